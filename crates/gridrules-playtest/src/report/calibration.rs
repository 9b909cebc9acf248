//! A calibration as a web page. Users' text enters it only through [`escaped`].

use super::charts;
use super::page::{document, list, with_interval};
use super::words::{escaped, grouped, percent};
use crate::{Accuracy, Calibration, FeatureEffect, FittedLevel};

/// So many of the worst fits have their numbers in the picture.
const NUMBERED: usize = 5;

pub(super) fn write(calibration: &Calibration) -> String {
    let Calibration { levels, effects, warnings, .. } = calibration;
    let attempts = levels.iter().map(|level| level.attempts).fold(0, u64::saturating_add);
    let mut body = format!(
        "<h1>Calibration report</h1><p class=\"quiet\">{} levels with {} attempts, played by gridrules {}. \
         Each level was predicted by a fit that had not seen it.</p>",
        grouped(levels.len() as u64),
        grouped(attempts),
        env!("CARGO_PKG_VERSION"),
    );
    body += &list("Warnings", warnings.iter().map(|warning| escaped(warning)));
    body += &format!(
        "<h2>How near it comes</h2><p class=\"quiet\">Luck in the attempts alone gives an error of {:.1} points. \
         The 95% intervals held for {} of the levels.</p>",
        calibration.luck * 100.0,
        percent(calibration.coverage)
    );
    body += &table(["Predicted by", "Mean error", "Rank correlation"], calibration.comparison().map(accuracy));
    body += &format!(
        "<h2>Observed against predicted</h2><p class=\"quiet\">Below the line, a level is harder than predicted. \
         Bars are 95% intervals. A red level is further off than its interval and luck explain. \
         Numbers are those of the last table.</p><section class=\"agreement\">{}</section>",
        charts::agreement(levels, NUMBERED)
    );
    body += "<h2>What the model goes by</h2><p class=\"quiet\">What the average level’s win rate gains when one feature \
        is a standard deviation higher. The bots rise and fall together, so their sum is surer than each part.</p>";
    body += &table(["Feature", "Gain", "95% interval"], effects.iter().map(effect));
    body += "<h2>The levels, the worst fit first</h2>";
    body += &table(["", "Level", "Attempts", "Observed", "Predicted", "Miss"], (1..).zip(levels).map(level));
    document("Calibration report", &body)
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let row = |cells: [String; N]| format!("<tr class=\"first\"><td>{}</td></tr>\n", cells.join("</td><td>"));
    let rows: String = rows.into_iter().map(row).collect();
    let heads = heads.join("</th><th>");
    format!("<div class=\"wide\"><table><thead><tr><th>{heads}</th></tr></thead><tbody>{rows}</tbody></table></div>")
}

fn points(share: f64) -> String {
    format!("{:+.1}", share * 100.0)
}

fn accuracy((name, own): (&str, Accuracy)) -> [String; 3] {
    let correlation = own.rank_correlation.map_or("none".into(), |correlation| format!("{correlation:.2}"));
    [name.into(), format!("{:.1} points", own.error * 100.0), correlation]
}

fn effect(own: &FeatureEffect) -> [String; 3] {
    [escaped(&own.about), points(own.gain) + " points", own.gain_ci.map(points).join(" to ")]
}

fn level((number, own): (usize, &FittedLevel)) -> [String; 6] {
    let flag = if own.is_outlier { " <span class=\"flag\">outlier</span>" } else { "" };
    [
        number.to_string(),
        format!("<bdi>{}</bdi>", escaped(&own.level)),
        grouped(own.attempts),
        format!("{:.1}%", own.observed * 100.0),
        with_interval(own.predicted, own.predicted_ci),
        points(own.observed - own.predicted) + flag,
    ]
}
