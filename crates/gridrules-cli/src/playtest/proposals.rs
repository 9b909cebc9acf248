//! What `tune` proposes, as text.

use super::name;
use super::table::interval;
use crate::text;
use gridrules::{Change, Fit, Level, PathStep, Tuning};
use unicode_width::UnicodeWidthStr;

/// Those besides the limit and the medals.
fn other_changes(tuning: &Tuning) -> impl Iterator<Item = &Change> {
    let is_one_of = |step: &PathStep, keys: &[&str]| matches!(step, PathStep::Key(key) if keys.iter().any(|own| own.eq_ignore_ascii_case(key)));
    tuning.changes.iter().filter(move |change| match &change.path[..] {
        [part, key] if is_one_of(part, &["end"]) => !is_one_of(key, &["moves", "time_ms"]),
        [part, ..] => !is_one_of(part, &["medals"]),
        [] => true,
    })
}

/// A row for each level, printed as it finishes.
pub struct Proposals {
    name_width: usize,
    has_head: bool,
}

impl Proposals {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let widths = names.map(|name| text::inert(&name).width());
        Self { name_width: widths.max().unwrap_or(0).clamp(5, 40), has_head: false }
    }

    fn line(&self, [name, target, result, limit, medals]: [&str; 5]) -> String {
        let line =
            format!("{}  {target:>6}  {result:>8}  {limit:<22}  {medals}", text::pad_right(name, self.name_width));
        format!("{}\n", line.trim_end())
    }

    pub fn row(&mut self, level: &Level, tuning: &Tuning) -> String {
        let check = &tuning.check;
        let mut out = String::new();
        if !std::mem::replace(&mut self.has_head, true) {
            let whose = if check.player_win_rate.is_some() { "players" } else { "win rate" };
            out += &self.line(["level", "target", whose, "limit", "medals"]);
        }
        let percent = |rate: Option<f64>| rate.map_or("-".into(), |rate| format!("{:.1}%", rate * 100.0));
        let result = percent(check.winnable.then(|| check.aimed_win_rate()));
        let medals: Vec<_> = tuning.medals.values().map(|&score| text::grouped(score)).collect();
        let name = text::inert(&check.level);
        out +=
            &self.line([&name, &percent(check.target_win_rate), &result, &limit(level, tuning), &medals.join(" / ")]);
        out.extend(other_changes(tuning).map(|change| format!("    {}\n", text::inert(&change.says))));
        if tuning.verdict != Fit::Reached {
            out += &format!("    not met: {}\n", text::inert(&tuning.message));
        }
        out
    }
}

/// Such as "24 moves (was 20)".
fn limit(level: &Level, tuning: &Tuning) -> String {
    let end = level.limits().map(|limits| limits.end).unwrap_or_default();
    let seconds = |ms: u64| ms as f64 / 1000.0;
    let (new, old, unit) = match (tuning.moves, tuning.time_ms) {
        (Some(moves), _) => (moves.into(), end.moves.map(f64::from), "moves"),
        (None, Some(time_ms)) => (seconds(time_ms), end.time_ms.map(seconds), "s"),
        (None, None) => return "-".into(),
    };
    match old {
        Some(old) if old == new => format!("{new} {unit}"),
        Some(old) => format!("{new} {unit} (was {old})"),
        None => format!("{new} {unit} (was none)"),
    }
}

/// All about one level.
pub fn describe(level: &Level, tuning: &Tuning) -> String {
    let Tuning { message, moves, time_ms, medals, tried, tried_times, check, .. } = tuning;
    let (before, mut out) = (level.to_value(), text::inert(&format!("{}: {message}", name(level))) + "\n");
    let was = |value: &serde_json::Value| value.as_u64().map_or("none".into(), text::grouped);
    let limit = moves.map(|moves| ("moves", moves.into())).or(time_ms.map(|time_ms| ("time_ms", time_ms)));
    if let Some((key, limit)) = limit {
        let (games, rate, interval) = (text::grouped(check.games), check.win_rate * 100.0, interval(check.win_rate_ci));
        let by_moves = tried.iter().map(|own| (own.moves.to_string(), own.win_rate));
        let by_time = tried_times.iter().map(|own| (format!("{} s", own.time_ms as f64 / 1000.0), own.win_rate));
        let rates: Vec<_> =
            by_moves.chain(by_time).map(|(limit, rate)| format!("{limit}: {:.1}%", rate * 100.0)).collect();
        out += &format!("  {key:<8} {} (was {})\n", text::grouped(limit), was(&before["end"][key]));
        out += &match check.player_win_rate.zip(check.player_win_rate_ci) {
            Some((predicted, range)) => {
                let (predicted, range) = (predicted * 100.0, self::interval(range));
                format!("  players  {predicted:.1}% ({range}), where {} wins {rate:.1}%\n", check.bot)
            }
            None => format!("  check    {rate:.1}% ({interval}) of {games} games on fresh seeds\n"),
        };
        out.extend(other_changes(tuning).map(|change| format!("  also     {}\n", text::inert(&change.says))));
        out += &format!("  tried    {}\n", rates.join(", "));
    }
    let (earned, whole, of_what) =
        if limit.is_some() { (&check.win_medals, check.wins, "wins") } else { (&check.medals, check.games, "games") };
    for (medal, &score) in medals {
        let percent = earned.range(medal..).map(|(_, games)| games).sum::<u64>() as f64 * 100.0 / whole.max(1) as f64;
        let (name, score) = (medal.to_string(), text::grouped(score));
        out += &format!(
            "  {name:<8} {score} (was {}), reached by {percent:.0}% of {of_what}\n",
            was(&before["medals"][&name])
        );
    }
    if check.player_win_rate.is_some() {
        return out
            + &format!("The win rates are predictions for players. The medals come from {}'s scores.\n", check.bot);
    }
    out + "A bot's win rate is not a player's; use it to compare levels.\n"
}
