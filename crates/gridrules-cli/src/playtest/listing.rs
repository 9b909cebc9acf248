//! Generated levels as rows of text.

use super::table::interval;
use crate::text;
use gridrules::{Fit, GeneratedLevel};
use std::collections::BTreeMap;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Prints the levels in the campaign's order, whichever thread finishes first.
pub struct Listing<'a> {
    pub made: BTreeMap<usize, GeneratedLevel>,
    unprinted: &'a [usize],
    name_width: usize,
    as_json: bool,
    has_head: bool,
}

impl<'a> Listing<'a> {
    pub fn new(names: &[String], indexes: &'a [usize], as_json: bool) -> Self {
        let name_width = names.iter().map(|name| text::inert(name).width()).max().unwrap_or(0).clamp(5, 40);
        Self { made: BTreeMap::new(), unprinted: indexes, name_width, as_json, has_head: false }
    }

    pub fn add(&mut self, level: GeneratedLevel) {
        self.made.insert(level.index, level);
        while self.unprinted.first().is_some_and(|index| self.made.contains_key(index)) {
            self.print_next();
        }
    }

    pub fn print_rest(&mut self) {
        while !self.unprinted.is_empty() {
            self.print_next();
        }
    }

    fn print_next(&mut self) {
        let Some(level) = self.unprinted.split_off_first().and_then(|index| self.made.get(index)) else { return };
        let mut lines = if self.as_json { serde_json::json!(level).to_string() } else { self.row(level) };
        if !self.as_json && !std::mem::replace(&mut self.has_head, true) {
            lines = self.line("level", ["target", "win rate", "95% interval", "moves"], "elements") + "\n" + &lines;
        }
        // The files matter more than the list, so a reader that has gone stops nothing.
        let _ = writeln!(io::stdout(), "{lines}");
    }

    fn row(&self, level: &GeneratedLevel) -> String {
        let percent = |rate: f64| format!("{:.1}%", rate * 100.0);
        let marked =
            |name: &String| if level.introduces.contains(name) { format!("{name} (new)") } else { name.clone() };
        let elements: Vec<String> = level.elements.iter().map(marked).collect();
        let figures =
            [percent(level.target), percent(level.win_rate), interval(level.win_rate_ci), level.moves.to_string()];
        self.line(&level.name, figures.each_ref().map(String::as_str), &elements.join(", "))
    }

    fn line(&self, name: &str, [target, rate, interval, moves]: [&str; 4], elements: &str) -> String {
        let name = text::pad_right(&text::inert(name), self.name_width);
        format!("{name}  {target:>6}  {rate:>8}  {interval:>12}  {moves:>5}  {}", text::inert(elements))
            .trim_end()
            .into()
    }

    /// Returns whether a level is off its target. The warning that was `told` holds for all levels.
    pub fn note_faults(&self, told: Option<&String>) -> bool {
        let mut by_rules = BTreeMap::new();
        for level in self.made.values() {
            let warn = |warning: &str| text::note(&format!("warning: {}: {warning}", level.name));
            level.warnings.iter().filter(|&warning| Some(warning) != told).for_each(|warning| warn(warning));
            match level.verdict {
                Fit::Reached => {}
                Fit::TooEasy => warn("it is too easy; hold less fixed, allow fewer moves, or give more --games"),
                _ => warn("it is too hard; hold less fixed, allow more moves, or give more --games"),
            }
            let design =
                ["board", "ground", "cover", "goals", "kinds", "edges"].map(|key| level.level[key].to_string());
            if let Some(twin) = by_rules.insert(design, &level.name) {
                warn(&format!("it has the same board and goals as {twin}, since the options leave little to vary"));
            }
        }
        self.made.values().any(|level| level.verdict != Fit::Reached)
    }
}
