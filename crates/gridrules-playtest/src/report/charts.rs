//! The report's pictures, as SVG.

use super::Campaign;
use super::words::{escaped, percent, share};
use crate::tune::TOLERANCE;
use crate::{FittedLevel, HeatMap, LimitRate, Summary};
use gridrules_core::grid::Grid;
use gridrules_play::bots::Bot;
use std::fmt::Display;

/// A plot of shares from 0 to 1, over whole numbers.
struct Plot {
    size: [f64; 2],
    across: [f64; 2],
    body: String,
}

impl Plot {
    /// Left, top, right and bottom.
    const MARGINS: [f64; 4] = [42.0, 20.0, 14.0, 38.0];

    fn new(size: [f64; 2], across: [f64; 2], title: &str) -> Self {
        let mut plot = Self { size, across, body: String::new() };
        let (left, right, bottom) = (plot.x(across[0]), plot.x(across[1]), plot.y(0.0));
        for rate in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let (y, label) = (plot.y(rate), percent(rate));
            plot.body += &format!(r#"<path class="rule" d="M{left} {y}H{right}"/>"#);
            plot.body += &format!(r#"<text class="end" x="{}" y="{}">{label}</text>"#, left - 6.0, y + 4.0);
        }
        let rough = (across[1] - across[0]) / (size[0] / 50.0);
        let mut steps = (0..17).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = steps.find(|&step| step as f64 >= rough).unwrap_or(i64::MAX);
        for tick in (across[0] / step as f64).ceil() as i64..=across[1] as i64 / step {
            plot.label((tick * step) as f64, bottom + 16.0, &(tick * step).to_string());
        }
        plot.label(across[0].midpoint(across[1]), bottom + 33.0, title);
        plot
    }

    fn x(&self, value: f64) -> f64 {
        let ([left, _, right, _], [low, high]) = (Self::MARGINS, self.across);
        tenths(left + (value - low) / (high - low) * (self.size[0] - left - right))
    }

    fn y(&self, share: f64) -> f64 {
        let [_, top, _, bottom] = Self::MARGINS;
        tenths(top + (1.0 - share) * (self.size[1] - top - bottom))
    }

    fn label(&mut self, at: f64, y: f64, text: &str) {
        self.body += &format!(r#"<text x="{}" y="{y}">{text}</text>"#, self.x(at));
    }

    fn line(&mut self, who: impl Display, points: impl Iterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.map(|(at, share)| format!("{},{}", self.x(at), self.y(share))).collect();
        self.body += &format!(r#"<polyline class="line {who}" points="{}"/>"#, points.join(" "));
    }

    fn finish(self, about: &str) -> String {
        picture(self.size, about, &self.body)
    }
}

fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn picture([width, height]: [f64; 2], about: &str, body: &str) -> String {
    format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{about}">{body}</svg>"#)
}

/// Each bot's win rate on each level, with its interval. A point is a link to its level.
pub(super) fn difficulty(campaign: &Campaign) -> String {
    let count = campaign.levels.len() as f64;
    let mut plot = Plot::new([1040.0, 320.0], [0.5, count + 0.5], "level, in the order of the table");
    let radius = tenths((400.0 / count).clamp(1.5, 4.5));
    draw_target(&mut plot, campaign);
    draw_earlier(&mut plot, campaign, radius);
    for &bot in Bot::EVERY {
        let is_drawn = |summary: &Summary| summary.bot == bot && summary.winnable && campaign.is_pictured(summary);
        let own = || campaign.summaries().filter(|(_, summary)| is_drawn(summary));
        plot.line(bot, own().map(|(at, summary)| (at as f64 + 1.0, summary.win_rate)));
        for (at, summary) in own() {
            let (x, y, [low, high]) =
                (plot.x(at as f64 + 1.0), plot.y(summary.win_rate), summary.win_rate_ci.map(|rate| plot.y(rate)));
            let flag = campaign.flag(at, summary);
            let ring = flag
                .map_or(String::new(), |_| format!(r#"<circle class="ring" cx="{x}" cy="{y}" r="{}"/>"#, radius + 4.0));
            let remark = flag.map_or(String::new(), |flag| format!(" ({})", flag.name()));
            let beside = [("; target", summary.target_win_rate), ("; earlier", summary.earlier_win_rate)];
            let beside: String =
                beside.iter().filter_map(|&(name, rate)| Some(format!("{name} {}", percent(rate?)))).collect();
            let tip = format!("{}: {bot} wins {}{remark}{beside}", escaped(&summary.level), percent(summary.win_rate));
            plot.body += &format!(
                r##"<a href="#level-{at}" class="{bot}"><title>{tip}</title><path class="whisker" d="M{x} {low}V{high}"/>{ring}<circle class="dot" cx="{x}" cy="{y}" r="{radius}"/></a>"##
            );
        }
    }
    draw_players(&mut plot, campaign, radius);
    plot.finish("Win rate by level")
}

/// A box for each level that has a target, as tall as what counts as met.
fn draw_target(plot: &mut Plot, campaign: &Campaign) {
    for (at, _, target) in campaign.aimed() {
        let [left, right] = [0.5, 1.5].map(|side| plot.x(at as f64 + side));
        let [low, middle, high] = [-TOLERANCE, 0.0, TOLERANCE].map(|off| plot.y((target + off).clamp(0.0, 1.0)));
        plot.body += &format!(r#"<path class="band target" d="M{left} {low}V{high}H{right}V{low}Z"/>"#);
        plot.body += &format!(r#"<path class="whisker target" d="M{left} {middle}H{right}"/>"#);
    }
}

fn draw_earlier(plot: &mut Plot, campaign: &Campaign, radius: f64) {
    for (at, own) in campaign.summaries().filter(|(_, own)| campaign.is_pictured(own)) {
        let Some(earlier) = own.earlier_win_rate else { continue };
        let (x, y) = (plot.x(at as f64 + 1.0), plot.y(earlier));
        if own.moved == Some(true) {
            plot.body += &format!(r#"<path class="shift" d="M{x} {y}V{}"/>"#, plot.y(own.win_rate));
        }
        plot.body += &format!(r#"<circle class="hollow" cx="{x}" cy="{y}" r="{radius}"/>"#);
    }
}

fn draw_players(plot: &mut Plot, campaign: &Campaign, radius: f64) {
    let predicted = campaign.levels.iter().enumerate().filter_map(|(at, level)| {
        let own = level.iter().find(|own| campaign.is_pictured(own))?;
        Some((at, &own.level, own.player_win_rate?, own.player_win_rate_ci?))
    });
    plot.line("players", predicted.clone().map(|(at, _, rate, _)| (at as f64 + 1.0, rate)));
    for (at, name, rate, interval) in predicted {
        let (x, y) = (plot.x(at as f64 + 1.0), plot.y(rate));
        let [low, high] = interval.map(|rate| plot.y(rate));
        let tip = format!("{}: players are predicted to win {}", escaped(name), percent(rate));
        plot.body += &format!(
            r##"<a href="#level-{at}" class="players"><title>{tip}</title><path class="whisker" d="M{x} {low}V{high}"/><circle class="dot" cx="{x}" cy="{y}" r="{radius}"/></a>"##
        );
    }
}

/// Each bot's win rate at each setting of ease, if there are several.
pub(super) fn eases(level: &[Summary]) -> Option<String> {
    if level.iter().all(|own| own.ease == level[0].ease || !own.winnable) {
        return None;
    }
    let mut plot = Plot::new([400.0, 240.0], [-100.0, 100.0], "ease");
    for &bot in Bot::EVERY {
        let own = level.iter().filter(|own| own.bot == bot);
        let mut points: Vec<_> = own.map(|own| (own.ease.unwrap_or(0), own.win_rate)).collect();
        points.sort_by_key(|&(ease, _)| ease);
        plot.line(bot, points.iter().map(|&(ease, rate)| (ease.into(), rate)));
        for (ease, rate) in points {
            let (x, y) = (plot.x(ease.into()), plot.y(rate));
            let tip = format!("{bot} wins {} at ease {ease}", percent(rate));
            plot.body += &format!(r#"<circle class="dot {bot}" cx="{x}" cy="{y}" r="4"><title>{tip}</title></circle>"#);
        }
    }
    Some(plot.finish("Win rate against ease"))
}

/// The share of games that each bot had won by each move.
pub(super) fn move_limits(level: &[&Summary]) -> Option<String> {
    let last_win =
        level.iter().filter_map(|summary| summary.win_rate_by_moves.last()).map(|point| point.moves).max()?;
    let end_of = |own: &Summary| own.move_limit.map_or(last_win, |limit| u64::from(limit) + u64::from(own.overtime));
    let limit = level.first()?.move_limit;
    let end = level.iter().copied().map(end_of).max()?.min(last_win + last_win / 4).max(limit.unwrap_or(0).into()) + 1;
    let mut plot = Plot::new([400.0, 240.0], [0.0, end as f64], "moves allowed");
    if let Some(limit) = limit {
        let (x, top, bottom) = (plot.x(limit.into()), plot.y(1.0), plot.y(0.0));
        plot.body += &format!(r#"<path class="limit" d="M{x} {top}V{bottom}"/>"#);
        plot.body += &format!(r#"<text x="{}" y="{}">limit {limit}</text>"#, x.min(370.0), top - 7.0);
    }
    for summary in level {
        let (mut points, mut rate) = (vec![(0.0, 0.0)], 0.0);
        for &LimitRate { moves, win_rate: next_rate } in &summary.win_rate_by_moves {
            points.extend([(moves.saturating_sub(1) as f64, rate), (moves as f64, next_rate)]);
            rate = next_rate;
        }
        points.push((end_of(summary).min(end) as f64, rate));
        points.dedup();
        plot.line(summary.bot, points.into_iter());
    }
    Some(plot.finish("Win rate against the move limit"))
}

/// A point for each level, on the diagonal where the prediction is right. The first `numbered` have their numbers.
pub(super) fn agreement(levels: &[FittedLevel], numbered: usize) -> String {
    let mut plot = Plot::new([520.0, 500.0], [0.0, 100.0], "predicted, in %");
    let (left, right, top, bottom) = (plot.x(0.0), plot.x(100.0), plot.y(1.0), plot.y(0.0));
    plot.body += &format!(r#"<path class="limit" d="M{left} {bottom}L{right} {top}"/>"#);
    plot.body += &format!(r#"<text x="{left}" y="11">observed</text>"#);
    for (at, own) in levels.iter().enumerate().rev() {
        let (x, y) = (plot.x(own.predicted * 100.0), plot.y(own.observed));
        let [low, high] = own.predicted_ci.map(|rate| plot.x(rate * 100.0));
        let class = if own.is_outlier { "outlier" } else { "players" };
        let name = escaped(&own.level);
        let tip = format!("{name}: predicted {}, observed {}", percent(own.predicted), percent(own.observed));
        plot.body += &format!(
            r#"<g class="{class}"><title>{tip}</title><path class="whisker faint" d="M{low} {y}H{high}"/><circle class="dot" cx="{x}" cy="{y}" r="3.5"/></g>"#
        );
        if at < numbered {
            plot.body += &format!(r#"<text class="mild" x="{x}" y="{}">{}</text>"#, tenths(y - 7.0), at + 1);
        }
    }
    plot.finish("Observed against predicted win rates")
}

/// The board, darker where more lost games left something.
pub(super) fn heat_map(HeatMap { grid, rows }: &HeatMap) -> String {
    const SIDE: f64 = 32.0;
    let (cols, is_hex) = (rows.first().map_or(0, Vec::len), *grid == Grid::Hex);
    let (mut body, hottest) = (String::new(), rows.iter().flatten().flatten().fold(f64::EPSILON, |a, &b| a.max(b)));
    for (row, shares) in rows.iter().enumerate() {
        for (col, share) in shares.iter().enumerate().filter_map(|(col, share)| Some((col, (*share)?))) {
            let (x, y) = ((col as f64 + if is_hex && row % 2 == 1 { 0.5 } else { 0.0 }) * SIDE, row as f64 * SIDE);
            let shape = format!(r#"x="{x}" y="{y}" width="30" height="30" rx="{}""#, if is_hex { 15 } else { 4 });
            body += &format!(r#"<rect class="cell" {shape}/>"#);
            if share == 0.0 {
                continue;
            }
            let (heat, tip) = (0.08 + 0.92 * share / hottest, format!("row {row}, column {col}: {}", percent(share)));
            body += &format!(r#"<rect class="heat" {shape} opacity="{heat:.2}"><title>{tip}</title></rect>"#);
            if cols.max(rows.len()) <= 18 {
                let (class, whole) = (if heat > 0.6 { "hot" } else { "mild" }, (share * 100.0).round().max(1.0));
                body += &format!(r#"<text class="{class}" x="{}" y="{}">{whole}</text>"#, x + 15.0, y + 19.5);
            }
        }
    }
    let size = [(cols as f64 + if is_hex { 0.5 } else { 0.0 }) * SIDE, rows.len() as f64 * SIDE];
    picture(size, "Cells that lost games left uncleared", &body)
}

/// A bar for the share of moves with one wave, two waves, and so on.
pub(super) fn cascades(cascades: &[u64]) -> String {
    const BARS: usize = 6;
    let (moves, mut body) = (cascades.iter().sum(), String::new());
    for bar in 0..BARS {
        let is_last = bar + 1 == BARS;
        let own = cascades.iter().skip(bar).take(if is_last { usize::MAX } else { 1 }).sum();
        let (x, height, more) = (bar * 30, tenths(share(own, moves) * 34.0), if is_last { "+" } else { "" });
        let tip = format!("{}{more}: {} of moves", bar + 1, percent(share(own, moves)));
        body += &format!(
            r#"<rect class="bar" x="{x}" y="{}" width="26" height="{height}"><title>{tip}</title></rect>"#,
            tenths(34.0 - height)
        );
        body += &format!(r#"<text x="{}" y="47">{}{more}</text>"#, x + 13, bar + 1);
    }
    picture([180.0, 50.0], "Moves by their number of waves", &body)
}
