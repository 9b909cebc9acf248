//! Comparing a playtest with an earlier one.

use crate::Summary;
use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_play::bots::Bot;
use gridrules_spec::json::check_length;
use serde::Deserialize;
use std::collections::{BTreeMap, VecDeque};
use unicode_normalization::UnicodeNormalization;

const ADVICE: &str = "give what simulate printed with --json";

/// The win rates of an earlier playtest, to hold a new one against.
///
/// ```
/// use gridrules::{EarlierRun, Level, Playtest, simulate};
///
/// let play = |moves: u32| {
///     let level = serde_json::json!({"game": "match3", "end": {"moves": moves, "score": 5000}});
///     simulate(&Level::from_value(&level)?, &Playtest::default().games(100))
/// };
/// let mut now = play(20)?;
/// EarlierRun::new(&[play(5)?]).compare(&mut now);
/// assert_eq!(now.moved, Some(true));
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct EarlierRun {
    /// Win rates with their intervals. Levels that share a name are paired in their order.
    rates: BTreeMap<Played, VecDeque<(f64, [f64; 2])>>,
}

/// The level, the bot, its opponent and the ease.
type Played = (String, &'static str, Option<&'static str>, i32);

/// What is read of a summary, so that those of other releases serve too.
#[derive(Deserialize)]
#[serde(expecting = "the figures of a playtest")]
struct Line {
    level: Option<String>,
    bot: Option<Bot>,
    opponent: Option<Bot>,
    ease: Option<i32>,
    win_rate: Option<f64>,
    win_rate_ci: Option<[f64; 2]>,
    /// Where `tune` has its summary.
    check: Option<Box<Self>>,
}

/// macOS may store the accent in a file's name apart from its letter.
fn played(level: &str, bot: Bot, opponent: Option<Bot>, ease: Option<i32>) -> Played {
    (level.nfkc().collect(), bot.name(), opponent.map(Bot::name), ease.unwrap_or(0))
}

impl EarlierRun {
    /// From the summaries of that run.
    pub fn new(summaries: &[Summary]) -> Self {
        let mut run = Self::default();
        for own in summaries {
            let rates = run.rates.entry(played(&own.level, own.bot, own.opponent, own.ease)).or_default();
            rates.push_back((own.win_rate, own.win_rate_ci));
        }
        run
    }

    /// Reads what `simulate --json` or `tune --json` printed, also if it was indented or made a list.
    ///
    /// # Errors
    /// The text is something else, or is cut short.
    pub fn from_json(text: &str) -> Result<Self> {
        check_length(text.len())?;
        // Files that were joined have a byte order mark before each part. Remarks leave their lines, for messages.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let is_remark = |line: &str| line.starts_with("//") || line.starts_with("```");
        let text = lines.map(|line| if is_remark(line) { "" } else { line }).collect::<Vec<_>>().join("\n");
        let lines: serde_json::Result<Vec<Line>> = match text.trim_start().starts_with('[') {
            true => serde_json::from_str(&text),
            false => serde_json::Deserializer::from_str(&text).into_iter().collect(),
        };
        let lines = lines.map_err(unreadable)?;
        if lines.is_empty() {
            return Err(Error::new(ErrorKind::Parse, format!("it holds no playtest; {ADVICE}")));
        }
        let mut run = Self::default();
        for (number, line) in (1..).zip(lines) {
            run.add(line).ok_or_else(|| {
                Error::params(format!("entry {number} has no level, bot and win rate with its interval; {ADVICE}"))
            })?;
        }
        Ok(run)
    }

    fn add(&mut self, mut line: Line) -> Option<()> {
        let line = line.check.take().map_or(line, |check| *check);
        let (win_rate, [low, high]) = (line.win_rate?, line.win_rate_ci?);
        let rates = [0.0, low, win_rate, high, 1.0].is_sorted().then_some((win_rate, [low, high]))?;
        self.rates.entry(played(&line.level?, line.bot?, line.opponent, line.ease)).or_default().push_back(rates);
        Some(())
    }

    /// Whether this bot played a level of this name.
    pub fn has(&self, level: &str, bot: Bot) -> bool {
        let first = played(level, bot, None, Some(i32::MIN));
        self.rates.range(&first..).next().is_some_and(|(own, _)| own.0 == first.0 && own.1 == first.1)
    }

    /// Gives a summary the earlier win rate of its level, bot and ease, if there is one that no other has taken.
    pub fn compare(&mut self, summary: &mut Summary) {
        let rates = self.rates.get_mut(&played(&summary.level, summary.bot, summary.opponent, summary.ease));
        let Some((win_rate, [low, high])) = rates.and_then(VecDeque::pop_front).filter(|_| summary.winnable) else {
            return;
        };
        summary.earlier_win_rate = Some(win_rate);
        summary.earlier_win_rate_ci = Some([low, high]);
        summary.moved = Some(summary.win_rate_ci[0] > high || summary.win_rate_ci[1] < low);
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    let cause: String = error.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
    let fault = if error.is_eof() { "the JSON is cut short" } else { "this is no playtest as JSON" };
    Error::new(ErrorKind::Parse, format!("{fault} ({cause}); {ADVICE}"))
}
