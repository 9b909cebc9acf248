//! Playtests written up for designers: a web page, and a table for spreadsheets.

mod beside;
mod calibration;
mod charts;
mod page;
mod spikes;
mod table;
#[cfg(test)]
mod tests;
mod words;

use crate::{Calibration, Summary, Tuning};

/// One self-contained HTML page, with no script. Give the summaries in the order of the levels, and those of one level
/// by several bots or with several settings of ease together. `problems` are shown above them, for levels that could not be played.
///
/// ```
/// use gridrules::{Level, Playtest, report, simulate};
///
/// let summary = simulate(&Level::named("link")?, &Playtest::default().games(20))?;
/// assert!(report::html(&[summary], &[]).contains("not a player"));
/// # Ok::<(), gridrules::Error>(())
/// ```
pub fn html(summaries: &[Summary], problems: &[String]) -> String {
    page::write(&Campaign::new(summaries), problems)
}

/// The page of [`html`] for the checks of tuned levels, with the target curve and each level's changes.
pub fn tunings(tunings: &[Tuning], problems: &[String]) -> String {
    let checks: Vec<Summary> = tunings.iter().map(|tuning| tuning.check.clone()).collect();
    let campaign = Campaign { levels: checks.chunks(1).collect(), tunings, ..Campaign::new(&checks) };
    page::write(&campaign, problems)
}

/// A row for each summary, as CSV that spreadsheets open: UTF-8 with a byte order mark. A name that would be taken for
/// a formula gets an apostrophe in front.
pub fn csv(summaries: &[Summary]) -> String {
    table::write(&Campaign::new(summaries))
}

/// A page like that of [`html`] on how well a model of players fits.
pub fn calibration(calibration: &Calibration) -> String {
    calibration::write(calibration)
}

/// Levels in their order, each with a summary for some bots and settings of ease.
struct Campaign<'a> {
    levels: Vec<&'a [Summary]>,
    /// The setting nearest to 0. Pictures with a line for each bot show only this one.
    pictured_ease: Option<i32>,
    /// One for each level, or none.
    tunings: &'a [Tuning],
}

impl<'a> Campaign<'a> {
    fn new(mut summaries: &'a [Summary]) -> Self {
        let pictured_ease =
            summaries.iter().map(|own| own.ease).min_by_key(|ease| ease.map(i32::unsigned_abs)).flatten();
        let mut levels = Vec::new();
        while let [first, ..] = summaries {
            // Two levels may share a name, so a bot that comes again starts the next one.
            let is_same_level = |&at: &usize| {
                let (own, earlier) = (&summaries[at], &summaries[..at]);
                own.level == first.level && earlier.iter().all(|other| (other.bot, other.ease) != (own.bot, own.ease))
            };
            let (level, rest) = summaries.split_at((0..summaries.len()).take_while(is_same_level).count());
            levels.push(level);
            summaries = rest;
        }
        Self { levels, pictured_ease, tunings: &[] }
    }

    fn has_players(&self) -> bool {
        self.summaries().any(|(_, summary)| summary.player_win_rate.is_some())
    }

    fn is_pictured(&self, summary: &Summary) -> bool {
        summary.ease == self.pictured_ease
    }

    /// Every summary, with the place of its level.
    fn summaries(&self) -> impl Iterator<Item = (usize, &'a Summary)> {
        self.levels.iter().enumerate().flat_map(|(at, level)| level.iter().map(move |summary| (at, summary)))
    }
}
