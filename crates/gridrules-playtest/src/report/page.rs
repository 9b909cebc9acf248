//! The report as a web page. Users' text enters it only through [`escaped`].

use super::spikes::Flag;
use super::words::{at_ease, escaped, goal, grouped, hardest_goal, percent, players, share, spaced};
use super::{Campaign, beside, charts};
use crate::{GoalSummary, Spread, Summary};
use gridrules_core::rules::GoalKind;
use gridrules_play::bots::Bot;
use std::collections::{BTreeMap, BTreeSet};

const CAVEAT: &str = "<strong>A bot’s win rate is not a player’s.</strong> Bots do not learn, tire, plan as people do or \
    buy boosters. Use these figures to compare levels with each other, and check a few levels against real players \
    before you rely on a number.";
const PLAYERS_CAVEAT: &str = "<strong>The players’ win rates are predictions.</strong> They come from a model that was \
    fitted on other levels, and hold for levels and players like those. A bot’s own win rate is not a player’s.";

pub(super) fn write(campaign: &Campaign, problems: &[String]) -> String {
    let games: u64 = campaign.summaries().map(|(_, summary)| summary.games).sum();
    let count = campaign.levels.len();
    let caveat = if campaign.has_players() { PLAYERS_CAVEAT } else { CAVEAT };
    let mut body = format!(
        "<h1>Playtest report</h1><p class=\"quiet\">{} level{}, {} games, played by gridrules {}.</p><p class=\"caveat\">{caveat}</p>",
        grouped(count as u64),
        if count == 1 { "" } else { "s" },
        grouped(games),
        env!("CARGO_PKG_VERSION"),
    );
    body += &list("Not played", problems.iter().map(|problem| escaped(problem)));
    let warnings = campaign.levels.iter().enumerate().flat_map(|(at, level)| {
        distinct_warnings(level)
            .into_iter()
            .map(move |warning| format!("{}: {}", link(at, &level[0]), escaped(warning)))
    });
    body += &list("Warnings", warnings);
    if campaign.levels.iter().filter(|level| level[0].winnable).count() > 1 {
        body += &format!(
            "<h2>Difficulty curve{}</h2>{}<div class=\"curve\">{}</div>",
            at_ease(campaign.pictured_ease),
            legend(campaign),
            charts::difficulty(campaign)
        );
    }
    body += &beside::moved(campaign);
    body += &beside::off_target(campaign);
    body += &list("Look at these first", campaign.summaries().filter_map(|(at, own)| finding(campaign, at, own)));
    if count > 1 {
        body += &overview(campaign);
    }
    body.extend(campaign.levels.iter().enumerate().map(|(at, level)| card(campaign, at, level)));
    document("Playtest report", &body)
}

pub(super) fn document(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
        <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
        <title>{title}</title><style>{}</style></head><body><main>\n{body}\n</main></body></html>\n",
        include_str!("style.css")
    )
}

fn distinct_warnings(level: &[Summary]) -> Vec<&String> {
    let mut seen = BTreeSet::new();
    level.iter().flat_map(|own| &own.warnings).filter(|&warning| seen.insert(warning)).collect()
}

pub(super) fn list(title: &str, items: impl Iterator<Item = String>) -> String {
    let items = bullets(items);
    if items.is_empty() { items } else { format!("<h2>{title}</h2>{items}\n") }
}

/// Nothing, if there are no items.
pub(super) fn bullets(items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("<li>{item}</li>")).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

fn bot_label(bot: Bot, text: &str) -> String {
    format!("<span class=\"bot {bot}\">{text}</span>")
}

fn legend(campaign: &Campaign) -> String {
    let played = Bot::EVERY.iter().filter(|&&bot| campaign.summaries().any(|(_, summary)| summary.bot == bot));
    let bots: String = played.map(|&bot| bot_label(bot, bot.name())).collect();
    let players = if campaign.has_players() { "<span class=\"bot players\">players, predicted</span>" } else { "" };
    let target =
        if campaign.has_targets() { "<span class=\"bot target\">target, 5 points each way</span>" } else { "" };
    let earlier = if campaign.is_compared() { "<span class=\"bot earlier\">earlier run</span>" } else { "" };
    let moved =
        if campaign.is_compared() { " A thick line leads from an earlier rate to one that has moved." } else { "" };
    format!(
        "<p class=\"quiet\">{bots}{players}{target}{earlier} Lower is harder. Bars are 95% intervals; a red ring marks a spike or a level never won.{moved}</p>"
    )
}

pub(super) fn link(at: usize, summary: &Summary) -> String {
    format!("<a href=\"#level-{at}\"><bdi>{}</bdi></a>", escaped(&summary.level))
}

fn badge(flag: Option<Flag>) -> String {
    flag.map_or(String::new(), |flag| format!(" <span class=\"flag\">{}</span>", flag.name()))
}

fn finding(campaign: &Campaign, at: usize, own: &Summary) -> Option<String> {
    // That `random` fails at a level says little once a better bot has played it.
    if own.bot == Bot::Random && campaign.levels[at].iter().any(|other| other.bot != Bot::Random) {
        return None;
    }
    let flag = campaign.flag(at, own)?;
    let what = match flag {
        Flag::NeverWon => format!("won none of {} games", grouped(own.games)),
        Flag::Spike(usual) => {
            format!("wins {}, against {} on the levels around it", percent(own.win_rate), percent(usual))
        }
    };
    let why = hardest_goal(own).map_or(String::new(), |missed| format!(" {}.", missed_goal(own, missed)));
    Some(format!("{}{}: {} {what}.{why}", link(at, own), badge(Some(flag)), players(own)))
}

fn missed_goal(own: &Summary, missed: &GoalSummary) -> String {
    let by = match missed.goal.action {
        GoalKind::Reach => String::new(),
        _ if missed.mean_left < 100.0 => format!(", by {:.1} on average", missed.mean_left),
        _ => format!(", by {} on average", grouped(missed.mean_left.round() as u64)),
    };
    format!(
        "“{}” was missed in {} of losses{by}",
        escaped(&goal(&missed.goal)),
        percent(share(missed.missed, own.losses))
    )
}

pub(super) fn with_interval(rate: f64, interval: [f64; 2]) -> String {
    let [low, high] = interval.map(|rate| rate * 100.0);
    format!("<b>{:.1}%</b> <span class=\"quiet\">{low:.1}–{high:.1}</span>", rate * 100.0)
}

fn win_rate(own: &Summary) -> String {
    if own.winnable { with_interval(own.win_rate, own.win_rate_ci) } else { "nothing to win".into() }
}

fn player_win_rate(own: &Summary) -> Option<String> {
    Some(with_interval(own.player_win_rate?, own.player_win_rate_ci?))
}

fn overview(campaign: &Campaign) -> String {
    /// A heading, and its cell for a summary.
    type Column = (&'static str, fn(&Summary) -> Option<String>);
    const AFTER_WIN_RATE: usize = 4;
    let optional: [Column; 3] =
        [("Players", player_win_rate), ("Target", beside::target), ("Earlier", beside::earlier)];
    let is_used = |(_, cell): &Column| campaign.summaries().any(|(_, own)| cell(own).is_some());
    let optional: Vec<_> = optional.into_iter().filter(is_used).collect();
    let mut heads = vec![
        "",
        "Level",
        "Bot",
        "Win rate",
        "Move limit",
        "A win needs",
        "A loss gets to",
        "Score",
        "Goal missed most",
    ];
    heads.splice(AFTER_WIN_RATE..AFTER_WIN_RATE, optional.iter().map(|&(head, _)| head));
    let row = |(at, own): (usize, &Summary)| {
        let is_first = std::ptr::eq(own, &campaign.levels[at][0]);
        let median = |spread: Option<Spread>, unit| spread.map_or(String::new(), |own| grouped(own.median) + unit);
        let mut cells = vec![
            if is_first { (at + 1).to_string() } else { String::new() },
            if is_first { link(at, own) } else { String::new() },
            bot_label(own.bot, &players(own)),
            win_rate(own) + &badge(campaign.flag(at, own)),
            own.move_limit.map_or(String::new(), |limit| limit.to_string()),
            median(own.win_moves, " moves"),
            median(own.loss_progress, "%"),
            median(own.scores, ""),
            hardest_goal(own).map_or(String::new(), |missed| escaped(&goal(&missed.goal))),
        ];
        cells.splice(AFTER_WIN_RATE..AFTER_WIN_RATE, optional.iter().map(|(_, cell)| cell(own).unwrap_or_default()));
        format!("<tr{}><td>{}</td></tr>\n", if is_first { " class=\"first\"" } else { "" }, cells.join("</td><td>"))
    };
    let rows: String = campaign.summaries().map(row).collect();
    format!(
        "<h2>All levels</h2><p class=\"quiet\">Moves, progress and score are medians.</p><div class=\"wide\"><table>\
        <thead><tr><th>{}</th></tr></thead><tbody>{rows}</tbody></table></div><h2>Level by level</h2>",
        heads.join("</th><th>")
    )
}

fn card(campaign: &Campaign, at: usize, level: &[Summary]) -> String {
    let figure = |caption: &str, picture: &str| format!("<figure><figcaption>{caption}</figcaption>{picture}</figure>");
    let by_ease = charts::eases(level).map(|curve| figure("Win rate against ease", &curve));
    let pictured: Vec<_> = level.iter().filter(|own| campaign.is_pictured(own)).collect();
    let ease = at_ease(campaign.pictured_ease);
    let curve =
        charts::move_limits(&pictured).map(|curve| figure(&format!("Win rate against the move limit{ease}"), &curve));
    let heat_maps = pictured.iter().filter_map(|own| {
        let caption = format!("Left uncleared, in % of {}’s {} losses{ease}", own.bot, grouped(own.losses));
        Some(figure(&caption, &charts::heat_map(own.uncleared.as_ref()?)))
    });
    let figures: String = by_ease.into_iter().chain(curve).chain(heat_maps).collect();
    let goals: Vec<_> = level[0].goals.iter().map(|own| escaped(&goal(&own.goal))).collect();
    let limit = level[0].move_limit.map(|limit| format!("{limit} moves"));
    let about: Vec<_> = [escaped(&level[0].game)].into_iter().chain(limit).chain(goals).collect();
    let bots: String =
        level.iter().map(|own| facts(own, campaign.flag(at, own))).chain([beside::changes(campaign, at)]).collect();
    format!(
        "<section id=\"level-{at}\"><h3><bdi>{}</bdi></h3><p class=\"quiet\">{}</p><div class=\"figures\">{figures}</div><div class=\"bots\">{bots}</div></section>\n",
        escaped(&level[0].level),
        about.join(" · ")
    )
}

fn shares(counts: impl Iterator<Item = (String, u64)>, whole: u64) -> Option<String> {
    let counts = counts.filter(|&(_, count)| count > 0);
    let parts: Vec<_> = counts.map(|(name, count)| format!("{name} {}", percent(share(count, whole)))).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn facts(own: &Summary, flag: Option<Flag>) -> String {
    let middle = |spread: Option<Spread>, unit: &str| {
        let [low, median, high] = spread.map(|own| [own.p10, own.median, own.p90].map(grouped))?;
        Some(format!("{median}{unit} <span class=\"quiet\">most {low}–{high}</span>"))
    };
    let with_more = |more: u32| {
        let limit = u64::from(own.move_limit?) + u64::from(more);
        let rate = own.win_rate_by_moves.iter().rfind(|point| point.moves <= limit).map_or(0.0, |point| point.win_rate);
        (more <= own.overtime && own.losses > 0).then(|| format!("+{more}: {}", percent(rate)))
    };
    let joined = |parts: Vec<String>, by| (!parts.is_empty()).then(|| parts.join(by));
    let missed = own.goals.iter().filter(|goal| goal.missed > 0).map(|missed| missed_goal(own, missed));
    let endings = own.reasons.iter().map(|(reason, &games)| (spaced(reason), games));
    let medals =
        |medals: &BTreeMap<_, u64>, whole| shares(medals.iter().map(|(medal, &games)| (spaced(medal), games)), whole);
    let outcomes = [("wins", own.wins), ("draws", own.draws), ("losses", own.losses)].map(|(name, n)| (name.into(), n));
    let examples = [
        ("win", own.examples.win),
        ("loss", own.examples.loss),
        ("best", own.examples.best),
        ("worst", own.examples.worst),
    ];
    let examples = examples.into_iter().filter_map(|(name, game)| Some(format!("{name} {}", game?)));
    let waves = format!("{:.2} waves a move, {} at most", share(own.waves_total, own.moves_total), own.cascades.len());
    let rows = [
        ("Win rate", Some(format!("{} <span class=\"quiet\">of {} games</span>", win_rate(own), grouped(own.games)))),
        ("Players", player_win_rate(own).map(|rate| rate + " <span class=\"quiet\">predicted</span>")),
        ("Target", beside::target(own)),
        ("Earlier", beside::earlier(own)),
        ("First side", own.opponent.and_then(|_| shares(outcomes.into_iter(), own.games))),
        ("A win needs", middle(own.win_moves, " moves")),
        ("With more moves", joined([1, 3, 5].into_iter().filter_map(with_more).collect(), ", ")),
        ("A loss gets to", middle(own.loss_progress, "% of its goals")),
        ("Missed", joined(missed.collect(), "<br>")),
        ("Ended by", shares(endings.chain([("being stopped".into(), own.unfinished)]), own.games)),
        ("Score", middle(own.scores.filter(|_| own.opponent.is_none()), "")),
        ("Medals", medals(&own.medals, own.games)),
        ("Medals of wins", medals(&own.win_medals, own.wins)),
        (
            "Reshuffles",
            (own.reshuffled_games > 0)
                .then(|| format!("in {} of games", percent(share(own.reshuffled_games, own.games)))),
        ),
        ("Cascades", (own.cascades.len() > 1).then(|| waves + &charts::cascades(&own.cascades))),
        ("Games to save", joined(examples.collect(), ", ")),
    ];
    let rows: String =
        rows.into_iter().filter_map(|(name, value)| Some(format!("<dt>{name}</dt><dd>{}</dd>", value?))).collect();
    format!("<div><h4>{}{}</h4><dl>{rows}</dl></div>", bot_label(own.bot, &players(own)), badge(flag))
}
