//! A campaign: planned as a whole, and then made level by level on all threads.

use crate::generated::GeneratedLevel;
use crate::maker::Maker;
use crate::options::GenerateOptions;
use crate::plan::Plan;
use gridrules_core::error::{Error, Result, within};
use gridrules_levels::Level;
use gridrules_playtest::{PlayerModel, Playtest};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// With more, a time limit could not be counted.
const MAX_THINK_MS: u64 = 60_000;

/// Makes a level for each win rate, with the playtest's bot, seed and threads. `docs/generating.md` says how.
///
/// ```
/// use gridrules::{GenerateOptions, Level, Playtest, generate};
///
/// let options = GenerateOptions::new("match3", vec![0.8, 0.4]).elements(vec!["jelly".into()]);
/// for made in generate(&options, &Playtest::default().seed(7).games(200))? {
///     assert!(Level::from_value(&made.level)?.warnings().is_empty());
///     assert!((15..=40).contains(&made.moves));
/// }
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// As [`Campaign::plan`] and [`Campaign::make`].
pub fn generate(options: &GenerateOptions, playtest: &Playtest) -> Result<Vec<GeneratedLevel>> {
    let campaign = Campaign::plan(options, playtest)?;
    campaign.make_all(&Vec::from_iter(0..campaign.names().len()))
}

/// [`generate`] in steps. A level depends only on the options and its index, so any may be made alone, or elsewhere.
pub struct Campaign {
    plan: Plan,
    playtest: Playtest,
    players: Option<PlayerModel>,
}

impl Campaign {
    /// Checks the options, and decides each level's shape and elements. It plays no game.
    ///
    /// # Errors
    /// An option is out of range or at odds with another, or an element is unknown or finds no room.
    pub fn plan(options: &GenerateOptions, playtest: &Playtest) -> Result<Self> {
        let settings = playtest.settings();
        let plan = Plan::new(options, settings.seed)?;
        // This checks the playtest's numbers and its bot.
        playtest.play(&Level::named(plan.setup.family.name())?, 0..0)?;
        if plan.setup.family.is_link() && !(1..=MAX_THINK_MS).contains(&settings.think_ms) {
            return Err(Error::params(format!(
                "think_ms is {}; give the time that a pair takes, from 1 to {MAX_THINK_MS}",
                settings.think_ms
            )));
        }
        Ok(Self { plan, playtest: playtest.clone(), players: options.players.clone() })
    }

    /// The name of each level.
    pub fn names(&self) -> &[String] {
        &self.plan.names
    }

    /// Makes the levels with these indexes, and gives them in that order.
    ///
    /// # Errors
    /// As [`Self::make`].
    pub fn make_all(&self, indexes: &[usize]) -> Result<Vec<GeneratedLevel>> {
        let made = Mutex::new(vec![None; self.names().len()]);
        self.make(indexes, &|level| {
            let index = level.index;
            made.lock().expect("no thread has panicked")[index] = Some(level);
            Ok(())
        })?;
        let made = made.into_inner().expect("no thread has panicked");
        Ok(indexes.iter().filter_map(|&index| made[index].clone()).collect())
    }

    /// Makes the levels with these indexes on all threads, and hands each to `finished` as soon as it is checked.
    ///
    /// # Errors
    /// An index is past the campaign, the playtest was stopped, `finished` failed, or every design of a level was
    /// refused or drew a warning, as a template can cause. No further level is started then.
    pub fn make(&self, indexes: &[usize], finished: &(dyn Fn(GeneratedLevel) -> Result<()> + Sync)) -> Result<()> {
        for &index in indexes {
            within("an index", index, 0..=self.names().len() - 1)?;
        }
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads =
            if cfg!(target_family = "wasm") { 1 } else { self.playtest.settings().threads.unwrap_or_else(cores) };
        let workers = threads.min(indexes.len()).max(1);
        let playtest = self.playtest.clone().threads(threads.div_ceil(workers));
        let next = AtomicUsize::new(0);
        let failures = Mutex::new(Vec::new());
        let work = || {
            while let Some(&index) = indexes.get(next.fetch_add(1, Relaxed)) {
                let maker = Maker { plan: &self.plan, playtest: &playtest, players: self.players.as_ref(), index };
                if let Err(error) = maker.make().and_then(finished) {
                    next.store(indexes.len(), Relaxed);
                    failures.lock().expect("no thread has panicked").push((index, error));
                }
            }
        };
        if cfg!(target_family = "wasm") {
            work();
        } else {
            thread::scope(|scope| {
                // Where a thread cannot be had, the others take its share.
                (1..workers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
                work();
            });
        }
        let failures = failures.into_inner().expect("no thread has panicked");
        failures.into_iter().min_by_key(|(index, _)| *index).map_or(Ok(()), |(_, error)| Err(error))
    }
}
