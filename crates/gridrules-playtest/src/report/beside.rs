//! What a report holds its win rates against: a target curve, and an earlier run.

use super::Campaign;
use super::page::{bullets, link, with_interval};
use super::words::{escaped, percent, players};
use crate::{Fit, Summary};

impl Campaign<'_> {
    pub(super) fn has_targets(&self) -> bool {
        self.summaries().any(|(_, own)| own.target_win_rate.is_some())
    }

    pub(super) fn is_compared(&self) -> bool {
        self.summaries().any(|(_, own)| own.moved.is_some())
    }

    /// For each level with a target, the summary that is held to it: that of the first bot.
    pub(super) fn aimed(&self) -> impl Iterator<Item = (usize, &Summary, f64)> + Clone {
        self.levels.iter().enumerate().filter_map(|(at, level)| {
            let own = level.iter().find(|own| self.is_pictured(own))?;
            Some((at, own, own.target_win_rate?))
        })
    }
}

/// Such as "+3.5".
fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0).replace('-', "−")
}

pub(super) fn target(own: &Summary) -> Option<String> {
    let target = percent(own.target_win_rate?);
    let off = own.winnable.then(|| own.off_target()).flatten().map_or(String::new(), points);
    Some(format!("{target} <span class=\"quiet\">{off}</span>"))
}

pub(super) fn earlier(own: &Summary) -> Option<String> {
    let badge = if own.moved? { " <span class=\"flag moved\">moved</span>" } else { "" };
    Some(with_interval(own.earlier_win_rate?, own.earlier_win_rate_ci?) + badge)
}

fn section(title: &str, lead: &str, items: impl Iterator<Item = String>) -> String {
    format!("<h2>{title}</h2><p>{lead}</p><div class=\"columns\">{}</div>\n", bullets(items))
}

pub(super) fn off_target(campaign: &Campaign) -> String {
    let Some((_, first, _)) = campaign.aimed().next() else { return String::new() };
    let tuning = |at: usize| campaign.tunings.get(at);
    let is_met = |at, own: &Summary| tuning(at).map_or(own.is_on_target(), |tuning| tuning.verdict == Fit::Reached);
    let missed: Vec<_> = campaign.aimed().filter(|&(at, own, _)| !is_met(at, own)).collect();
    let count = campaign.aimed().count();
    let whose = if campaign.has_players() { "the players’ predicted".into() } else { format!("{}’s", first.bot) };
    let lead =
        format!("On {} of {count} levels, {whose} win rate is within 5 points of the target.", count - missed.len());
    let item = |(at, own, target): (usize, &Summary, f64)| {
        let why = match tuning(at) {
            Some(tuning) => escaped(&tuning.message),
            None if !own.winnable => "it has nothing to win".into(),
            None => format!("{}, for a target of {}", percent(own.aimed_win_rate()), percent(target)),
        };
        format!("{}: {why}.", link(at, own))
    };
    section("The target", &lead, missed.into_iter().map(item))
}

/// The largest move comes first.
pub(super) fn moved(campaign: &Campaign) -> String {
    if !campaign.is_compared() {
        return String::new();
    }
    let compared: Vec<_> =
        campaign.summaries().filter_map(|(at, own)| Some((at, own, own.earlier_win_rate?))).collect();
    let mut moved: Vec<_> = compared.iter().filter(|(_, own, _)| own.moved == Some(true)).collect();
    let size = |(_, own, earlier): &(usize, &Summary, f64)| (own.win_rate - earlier).abs();
    moved.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let mut lead =
        format!("{} of {} win rates moved so far that their intervals no longer meet.", moved.len(), compared.len());
    let new = campaign.summaries().filter(|(_, own)| own.winnable && own.moved.is_none()).count();
    if new > 0 {
        lead += &format!(" The earlier run lacks {new} more.");
    }
    let item = |&(at, own, earlier): &(usize, &Summary, f64)| {
        let way = if own.win_rate > earlier { "easier" } else { "harder" };
        let [now, before] = [own.win_rate, earlier].map(percent);
        format!("{} got {way}: {} wins {now}, and won {before}.", link(at, own), players(own))
    };
    section("Since the earlier run", &lead, moved.into_iter().map(item))
}

/// What `tune` proposes for a level.
pub(super) fn changes(campaign: &Campaign, at: usize) -> String {
    let Some(tuning) = campaign.tunings.get(at) else { return String::new() };
    let title = if tuning.verdict == Fit::Reached { "Changes" } else { "Changes that came nearest" };
    let items = bullets(tuning.changes.iter().map(|change| escaped(&change.says)));
    if items.is_empty() { items } else { format!("<div><h4>{title}</h4>{items}</div>") }
}
