//! Summaries as rows of text.

use crate::text;
use gridrules::{Spread, Summary};
use unicode_width::UnicodeWidthStr;

/// Rows are printed as their levels finish, so that stopping the command loses none.
pub struct Table {
    name_width: usize,
    extras: Extras,
    has_head: bool,
}

/// The columns that follow the interval, if they are asked for.
#[derive(Clone, Copy)]
pub struct Extras {
    pub players: bool,
    pub target: bool,
    pub earlier: bool,
}

impl Table {
    const COLUMNS: [(&str, usize); 7] = [
        ("bot", 6),
        ("games", 6),
        ("win rate", 8),
        ("95% interval", 12),
        ("win needs", 9),
        ("loss gets to", 12),
        ("score", 7),
    ];

    pub fn new(names: impl Iterator<Item = String>, extras: Extras) -> Self {
        let widths = names.map(|name| text::inert(&name).width());
        Self { name_width: widths.max().unwrap_or(0).clamp(5, 40), extras, has_head: false }
    }

    fn line(&self, name: &str, ease: Option<String>, figures: [&str; 7], extras: [&str; 4], endings: &str) -> String {
        let figures = figures.iter().zip(Self::COLUMNS).map(|(figure, (_, width))| text::pad_left(figure, width));
        let mut figures: Vec<_> = figures.collect();
        let Extras { players, target, earlier } = self.extras;
        let widths = [players.then_some(11), players.then_some(12), target.then_some(6), earlier.then_some(12)];
        figures
            .splice(4..4, extras.iter().zip(widths).filter_map(|(extra, width)| Some(text::pad_left(extra, width?))));
        figures.splice(1..1, ease.map(|ease| text::pad_left(&ease, 4)));
        format!("{}  {}  {endings}", text::pad_right(name, self.name_width), figures.join("  "))
    }

    pub fn row(&mut self, summary: &Summary) -> String {
        let (rate, interval) = match summary.winnable {
            true => (format!("{:.1}%", summary.win_rate * 100.0), interval(summary.win_rate_ci)),
            false => ("-".into(), "-".into()),
        };
        let median = |spread: Option<Spread>, unit| spread.map_or("-".into(), |own| format!("{}{unit}", own.median));
        let figures = [
            summary.bot.name(),
            &text::grouped(summary.games),
            &rate,
            &interval,
            &median(summary.win_moves, " moves"),
            &median(summary.loss_progress, "%"),
            &text::grouped(summary.mean_score.round() as u64),
        ];
        let endings = summary.reasons.iter().map(|(reason, &count)| (reason.to_string(), count));
        let mut endings: Vec<_> = endings.chain([("unfinished".into(), summary.unfinished)]).collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let ease = summary.ease.map(|ease| ease.to_string());
        let percent = |rate: Option<f64>| rate.map_or("-".into(), |rate| format!("{:.1}%", rate * 100.0));
        let moved = if summary.moved == Some(true) { "moved " } else { "" };
        let extras = [
            &*percent(summary.player_win_rate),
            &summary.player_win_rate_ci.map_or("-".into(), self::interval),
            &percent(summary.target_win_rate),
            &format!("{moved}{}", percent(summary.earlier_win_rate)),
        ];
        let row = self.line(&text::inert(&summary.level), ease, figures, extras, &shares(endings, summary.games));
        if std::mem::replace(&mut self.has_head, true) {
            return row;
        }
        let heads = Self::COLUMNS.map(|(head, _)| head);
        let ease = summary.ease.map(|_| "ease".into());
        self.line("level", ease, heads, ["players win", "95% interval", "target", "earlier"], "ended by") + "\n" + &row
    }
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1}-{:.1}%", low * 100.0, high * 100.0)
}

fn shares(counts: Vec<(String, u64)>, whole: u64) -> String {
    let share = |(name, count): (String, u64)| match (count * 100 + whole / 2) / whole.max(1) {
        0 => format!("{name} <1%"),
        100 if count < whole => format!("{name} >99%"),
        percent => format!("{name} {percent}%"),
    };
    counts.into_iter().filter(|&(_, count)| count > 0).map(share).collect::<Vec<_>>().join(", ")
}
