//! A calibration as text.

use super::table::interval;
use crate::text;
use gridrules::{Calibration, FeatureEffect, FittedLevel};
use unicode_width::UnicodeWidthStr;

const WORST_SHOWN: usize = 5;
const EFFECTS_SHOWN: usize = 8;
/// The picture's steps from 0% to 100%, across and up.
const WIDTH: usize = 60;
const HEIGHT: usize = 20;

pub fn describe(calibration: &Calibration) -> String {
    let levels = &calibration.levels;
    let attempts = text::grouped(levels.iter().map(|level| level.attempts).fold(0, u64::saturating_add));
    let mut out = format!(
        "{} levels, {attempts} attempts. Cross-validated: each level is predicted by a fit that has not seen it.\n\n",
        levels.len()
    );
    out += &accuracy(calibration);
    out += "\n";
    out += &picture(levels);
    out += "\n";
    out += &worst_fits(&levels[..WORST_SHOWN.min(levels.len())]);
    out += "\nWhat counts most, in points of win rate for a standard deviation more:\n";
    out.extend(calibration.effects.iter().take(EFFECTS_SHOWN).map(effect));
    out
}

fn accuracy(calibration: &Calibration) -> String {
    let line = |name: &str, error: &str, correlation: &str| format!("{name:<31}  {error:>11}  {correlation:>16}\n");
    let mut out = line("predicted by", "mean error", "rank correlation");
    for (name, own) in calibration.comparison() {
        let correlation = own.rank_correlation.map_or("-".into(), |correlation| format!("{correlation:.2}"));
        out += &line(name, &format!("{:.1} points", own.error * 100.0), &correlation);
    }
    out + &format!(
        "Luck in the attempts alone gives {:.1} points. The 95% intervals held for {:.0}% of the levels.\n",
        calibration.luck * 100.0,
        calibration.coverage * 100.0
    )
}

/// A level is an `o`, and several are an `O`. Those that fit worst have their numbers.
fn picture(levels: &[FittedLevel]) -> String {
    let mut rows = [[' '; WIDTH + 1]; HEIGHT + 1];
    for (up, row) in rows.iter_mut().enumerate() {
        row[up * WIDTH / HEIGHT] = '.';
    }
    let step = |rate: f64, steps: usize| (rate * steps as f64).round() as usize;
    for (at, level) in levels.iter().enumerate().rev() {
        let mark = &mut rows[step(level.observed, HEIGHT)][step(level.predicted, WIDTH)];
        *mark = match *mark {
            _ if at < WORST_SHOWN => char::from(b'1' + at as u8),
            ' ' | '.' => 'o',
            _ => 'O',
        };
    }
    let mut out = String::from("observed\n");
    for (up, row) in rows.iter().enumerate().rev() {
        let label = if up % (HEIGHT / 4) == 0 { format!("{}%", up * 100 / HEIGHT) } else { String::new() };
        out += &format!("{label:>4} |{}\n", String::from_iter(row).trim_end());
    }
    let ticks: String = [0, 25, 50, 75].map(|percent| text::pad_right(&format!("{percent}%"), WIDTH / 4)).concat();
    out + &format!("     +{}\n      {ticks}100% predicted\n", "-".repeat(WIDTH + 1))
}

fn worst_fits(levels: &[FittedLevel]) -> String {
    const HEAD: &str = "The worst fits";
    let names: Vec<_> =
        (1..).zip(levels).map(|(number, own)| format!("{number} {}", text::inert(&own.level))).collect();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).clamp(HEAD.len(), 42);
    let line = |name: &str, [attempts, observed, predicted, interval]: [&str; 4]| {
        format!("{}  {attempts:>9}  {observed:>8}  {predicted:>9}  {interval:>12}\n", text::pad_right(name, width))
    };
    let mut out = line(HEAD, ["attempts", "observed", "predicted", "95% interval"]);
    for (name, own) in names.iter().zip(levels) {
        let [observed, predicted] = [own.observed, own.predicted].map(|rate| format!("{:.1}%", rate * 100.0));
        out += &line(name, [&text::grouped(own.attempts), &observed, &predicted, &interval(own.predicted_ci)]);
    }
    out
}

fn effect(own: &FeatureEffect) -> String {
    let [low, high] = own.gain_ci.map(|gain| gain * 100.0);
    format!("{:>+6.1}  {} ({low:+.1} to {high:+.1})\n", own.gain * 100.0, own.about)
}
