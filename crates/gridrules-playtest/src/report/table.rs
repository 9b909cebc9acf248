//! The report as CSV.

use super::Campaign;
use super::spikes::Flag;
use super::words::{goal, hardest_goal, share};
use crate::{Spread, Summary};
use gridrules_core::rules::Medal;

/// Spreadsheets run a cell that starts with one of these, also after spaces.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

fn text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

fn cell(figure: Option<impl ToString>) -> String {
    figure.map_or(String::new(), |figure| figure.to_string())
}

/// The columns that a table has only if some row fills them.
#[derive(Clone, Copy)]
struct Optional {
    ease: bool,
    players: bool,
    target: bool,
    earlier: bool,
}

fn columns(own: &Summary, flag: Option<Flag>, has: Optional) -> Vec<(String, String)> {
    let rate = |rate: f64| cell(own.winnable.then(|| format!("{rate:.4}")));
    let mean = |total: u64, count: u64| format!("{:.3}", share(total, count));
    let reasons: Vec<_> = own.reasons.iter().map(|(reason, games)| format!("{reason} {games}")).collect();
    let plain = [
        ("level", text(&own.level)),
        ("game", text(&own.game)),
        ("bot", own.bot.to_string()),
        ("opponent", cell(own.opponent)),
        ("games", own.games.to_string()),
        ("wins", own.wins.to_string()),
        ("losses", own.losses.to_string()),
        ("draws", own.draws.to_string()),
        ("unfinished", own.unfinished.to_string()),
        ("win_rate", rate(own.win_rate)),
        ("win_rate_low", rate(own.win_rate_ci[0])),
        ("win_rate_high", rate(own.win_rate_ci[1])),
        ("flag", cell(flag.map(Flag::name))),
        ("move_limit", cell(own.move_limit)),
        ("mean_moves", mean(own.moves_total, own.games)),
        ("mean_score", format!("{:.1}", own.mean_score)),
        ("most_missed_goal", cell(hardest_goal(own).map(|missed| text(&goal(&missed.goal))))),
        ("reasons", reasons.join(" | ")),
        ("reshuffled_games", own.reshuffled_games.to_string()),
        ("mean_waves", mean(own.waves_total, own.moves_total)),
        ("most_waves", own.cascades.len().to_string()),
    ];
    let spreads = [("win_moves", own.win_moves), ("loss_progress", own.loss_progress), ("score", own.scores)];
    let spreads = spreads.into_iter().flat_map(|(name, spread)| {
        let figures = spread.map(|Spread { p10, median, p90, .. }| [p10, median, p90]);
        let parts = ["p10", "median", "p90"].into_iter().enumerate();
        parts.map(move |(at, part)| (format!("{name}_{part}"), cell(figures.map(|figures| figures[at]))))
    });
    let medals = [Medal::Bronze, Medal::Silver, Medal::Gold, Medal::Rainbow];
    let medals = medals.map(|medal| (medal.to_string(), own.medals.get(&medal).unwrap_or(&0).to_string()));
    let ease = has.ease.then(|| ("ease".into(), cell(own.ease)));
    let players = [
        ("player_win_rate", own.player_win_rate),
        ("player_win_rate_low", own.player_win_rate_ci.map(|[low, _]| low)),
        ("player_win_rate_high", own.player_win_rate_ci.map(|[_, high]| high)),
    ];
    let players = players.map(|(name, share)| (name.into(), share.map_or(String::new(), rate)));
    let plain = plain.into_iter().map(|(name, cell)| (name.into(), cell));
    let players = players.into_iter().filter(|_| has.players);
    let target = has.target.then(|| ("target_win_rate".into(), cell(own.target_win_rate)));
    let earlier =
        [("earlier_win_rate".into(), cell(own.earlier_win_rate.map(rate))), ("moved".into(), cell(own.moved))];
    let earlier = earlier.into_iter().filter(|_| has.earlier);
    plain.chain(spreads).chain(medals).chain(ease).chain(players).chain(target).chain(earlier).collect()
}

pub(super) fn write(campaign: &Campaign) -> String {
    // Where the list separator is not a comma, a spreadsheet splits a row elsewhere; quotes keep a name whole even there.
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::NonNumeric).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer(Vec::from("\u{feff}"));
    let has = Optional {
        ease: campaign.summaries().any(|(_, summary)| summary.ease.is_some()),
        players: campaign.has_players(),
        target: campaign.has_targets(),
        earlier: campaign.is_compared(),
    };
    for (row, (at, summary)) in campaign.summaries().enumerate() {
        let (names, cells): (Vec<_>, Vec<_>) = columns(summary, campaign.flag(at, summary), has).into_iter().unzip();
        for record in (row == 0).then_some(names).into_iter().chain([cells]) {
            writer.write_record(record).expect("rows of one length, into memory");
        }
    }
    String::from_utf8(writer.into_inner().expect("into memory")).expect("only text was written")
}
