//! A campaign: planned as a whole with no game played, and then made level by level.

use crate::dials::Dials;
use crate::gauge::{Gauge, TIME_STEP_MS};
use crate::generated::GeneratedLevel;
use crate::lineup::{self, Lineup};
use crate::options::GenerateOptions;
use crate::palette::Element;
use crate::search::{CLOSE, Candidate, Search};
use crate::setup::Setup;
use crate::sketch::{Look, Sketch, Subject};
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::limits::MAX_GENERATED_LEVELS;
use gridrules_core::rules::Rng;
use gridrules_levels::Level;
use gridrules_play::bots::Bot;
use gridrules_playtest::{Fit, PlayerModel, Playtest};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// How far from its target a level's check may land.
const TOLERANCE: f64 = 0.05;
const MOST_SKETCHES: usize = 12;
/// From this sketch on, a level gives up its other elements and takes what it can get.
const DESPERATE_FROM: usize = 5;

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
    setup: Setup,
    playtest: Playtest,
    players: Option<PlayerModel>,
    targets: Vec<f64>,
    names: Vec<String>,
    lineups: Vec<Lineup>,
    /// The first sketch of each level, and how each looks.
    sketches: Vec<Sketch>,
    looks: Vec<Look>,
}

/// What a level draws random numbers for.
#[derive(Clone, Copy)]
enum Purpose {
    Plan,
    Design,
    Games,
}

fn seed_for(purpose: Purpose, playtest: &Playtest, index: usize) -> u64 {
    Rng::mix(Rng::mix(!playtest.settings().seed, purpose as u64), index as u64)
}

impl Campaign {
    /// Checks the options, and decides each level's shape and elements. It plays no game.
    ///
    /// # Errors
    /// An option is out of range or at odds with another, or an element is unknown or finds no room.
    pub fn plan(options: &GenerateOptions, playtest: &Playtest) -> Result<Self> {
        let targets = options.win_rates.clone();
        within("the number of levels", targets.len(), 1..=MAX_GENERATED_LEVELS)?;
        if let Some(index) = targets.iter().position(|&rate| !(rate > 0.0 && rate < 1.0)) {
            return Err(Error::params(format!("win_rates[{index}] must be between 0 and 1; write 0.4 for 40%")));
        }
        let rng = &mut Rng::new(seed_for(Purpose::Plan, playtest, 0));
        let mut setup = Setup::new(options, rng)?;
        playtest.play(&Level::named(setup.family.name())?, 0..0)?;
        if setup.family.is_link() && playtest.settings().think_ms == 0 {
            return Err(Error::params(
                "think_ms is 0, so no time limit ever runs out; give the time that a pair takes",
            ));
        }
        keep_what_fits(&mut setup, rng)?;
        let mut campaign = Self {
            names: names(options, &setup)?,
            lineups: lineup::plan(&targets, &setup.elements, setup.has_named_elements, rng)?,
            playtest: playtest.clone(),
            players: options.players.clone(),
            setup,
            targets,
            sketches: Vec::new(),
            looks: Vec::new(),
        };
        for index in 0..campaign.targets.len() {
            let sketch = (0..MOST_SKETCHES).find_map(|attempt| campaign.sketch(index, attempt, rng));
            let sketch = sketch.ok_or_else(|| no_room(&campaign.subject(index, 0).needed))?;
            campaign.looks.push(sketch.look.clone());
            campaign.sketches.push(sketch);
        }
        Ok(campaign)
    }

    /// The name of each level.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Makes the levels with these indexes, and gives them in that order.
    ///
    /// # Errors
    /// As [`Self::make`].
    pub fn make_all(&self, indexes: &[usize]) -> Result<Vec<GeneratedLevel>> {
        let made = Mutex::new(vec![None; self.targets.len()]);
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
            within("an index", index, 0..=self.targets.len() - 1)?;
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
                if let Err(error) = self.make_one(index, &playtest).and_then(finished) {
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

    /// Each later attempt asks for less, since a sketch is nearly always given up for being too hard.
    fn subject(&self, index: usize, attempt: usize) -> Subject<'_> {
        let Lineup { elements, new } = &self.lineups[index];
        let elements: Vec<&Element> = elements.iter().map(|&element| &self.setup.elements[element]).collect();
        let is_optional = *new == 0 && self.setup.template.grids.is_some() && attempt >= DESPERATE_FROM;
        let (needed, extras) = elements.split_at(if is_optional { 0 } else { elements.len().min(1).max(*new) });
        let extras =
            &extras[..extras.len().saturating_sub(attempt / 2).max(usize::from(is_optional)).min(extras.len())];
        let load = if extras.len() > 1 { 80 } else { 100 };
        Subject {
            needed: self.setup.required.iter().chain(needed.iter().copied()).collect(),
            extras: extras.to_vec(),
            is_plain: *new > 0 || index == 0 || attempt >= DESPERATE_FROM,
            load: load - 5 * attempt,
        }
    }

    fn sketch(&self, index: usize, attempt: usize, rng: &mut Rng) -> Option<Sketch> {
        Sketch::unlike(&self.setup, &self.subject(index, attempt), &self.looks, rng)
    }

    fn make_one(&self, index: usize, playtest: &Playtest) -> Result<GeneratedLevel> {
        let (sketch, candidate) = self.search(index, playtest).map_err(|error| error.at(&self.names[index]))?;
        self.check(index, &sketch, candidate, playtest)
    }

    /// Fewer games tell a rate near 0 or 1 as well.
    fn games(&self, target: f64) -> u64 {
        let settings = self.playtest.settings();
        let usual = if settings.bot == Bot::Strong && self.players.is_none() { 500.0 } else { 2400.0 };
        settings.games.unwrap_or((usual * (4.0 * target * (1.0 - target)).max(0.5)) as u64)
    }

    /// Balances one sketch after another, until one comes close to the target.
    fn search(&self, index: usize, playtest: &Playtest) -> Result<(Sketch, Candidate)> {
        let setup = &self.setup;
        let target = self.targets[index];
        let teaches = self.lineups[index].new > 0 || index == 0;
        let rng = &mut Rng::new(seed_for(Purpose::Design, playtest, index));
        let gauge = &Gauge {
            playtest: playtest.clone().seed(seed_for(Purpose::Games, playtest, index)),
            players: self.players.as_ref(),
            target,
            counts_time: setup.family.is_link(),
        };
        let games = self.games(target).max(48);
        let mut best: Option<(Sketch, Candidate)> = None;
        let mut fault = Error::level("no design was found");
        for attempt in 0..MOST_SKETCHES {
            let sketch =
                if attempt == 0 { Some(self.sketches[index].clone()) } else { self.sketch(index, attempt, rng) };
            let Some(sketch) = sketch else { continue };
            let [least, most] = setup.moves;
            let percent = if teaches { 12 + rng.below(25) } else { 20 + rng.below(50) };
            let search = Search {
                setup,
                sketch: &sketch,
                gauge,
                games,
                planned_moves: least + (most - least) * percent / 100,
                collects: !teaches && sketch.elements().count() < 3 && rng.below(3) == 0,
                is_desperate: attempt >= DESPERATE_FROM,
            };
            match search.run(Dials::first(setup, &sketch, index, target, teaches, rng)) {
                Ok(Some(found)) => {
                    if best.as_ref().is_none_or(|(_, best)| gauge.miss(found.reading) < gauge.miss(best.reading)) {
                        best = Some((sketch, found));
                    }
                }
                Ok(None) => {}
                Err(error) => fault = error,
            }
            playtest.settings().progress.check()?;
            // Each further sketch is less likely to do better.
            let close = (CLOSE * (1.0 + 0.2 * attempt as f64)).max(0.5 / (games as f64).sqrt());
            if best.as_ref().is_some_and(|(_, best)| gauge.miss(best.reading) <= close) {
                break;
            }
        }
        best.ok_or_else(|| fault.at("no design of it is sound; change the template or the elements. The last one"))
    }

    /// Plays the level on the playtest's own seeds, which no search uses. Nothing is changed after it but the medals.
    fn check(&self, index: usize, sketch: &Sketch, found: Candidate, playtest: &Playtest) -> Result<GeneratedLevel> {
        let target = self.targets[index];
        let games = playtest.settings().games.unwrap_or(self.games(0.5) * 2 / 3);
        let playtest = playtest.clone().games(games);
        let totals = playtest.play(&found.level, 0..games)?;
        let mut summary = playtest.summary(&found.level, &totals)?;
        if let Some(players) = &self.players {
            players.predict(&found.level, &playtest)?.iter().for_each(|prediction| summary.add_prediction(prediction));
        }
        playtest.settings().progress.check()?;
        let mut level = found.json;
        level["name"] = self.names[index].as_str().into();
        let is_link = self.setup.family.is_link();
        match is_link {
            true => level["end"]["time_ms"] = (u64::from(found.reading.limit) * TIME_STEP_MS).into(),
            false => level["end"]["moves"] = found.reading.limit.into(),
        }
        let win_rate = summary.player_win_rate.unwrap_or(summary.win_rate);
        let new = &self.lineups[index].elements[..self.lineups[index].new];
        Ok(GeneratedLevel {
            index,
            name: self.names[index].clone(),
            level,
            target,
            win_rate,
            win_rate_ci: summary.player_win_rate_ci.unwrap_or(summary.win_rate_ci),
            verdict: match win_rate - target {
                miss if miss.abs() <= TOLERANCE => Fit::Reached,
                0.0.. => Fit::TooEasy,
                _ => Fit::TooHard,
            },
            moves: if is_link { sketch.pairs() } else { found.reading.limit },
            elements: sketch.elements().map(|element| element.name.clone()).collect(),
            introduces: new.iter().map(|&element| self.setup.elements[element].name.clone()).collect(),
            warnings: summary.warnings,
        })
    }
}

/// Leaves out the elements that find no room on these boards, unless the user asked for them.
fn keep_what_fits(setup: &mut Setup, rng: &mut Rng) -> Result<()> {
    let mut fitting = Vec::new();
    for element in [None].into_iter().chain(setup.elements.iter().map(Some)) {
        let needed = setup.required.iter().chain(element).collect();
        let subject = Subject { needed, extras: Vec::new(), is_plain: true, load: 100 };
        match Sketch::unlike(setup, &subject, &[], rng) {
            Some(_) => fitting.extend(element.cloned()),
            None if element.is_none() || setup.has_named_elements => return Err(no_room(&subject.needed)),
            None => {}
        }
    }
    setup.elements = fitting;
    Ok(())
}

fn no_room(elements: &[&Element]) -> Error {
    let names: Vec<String> = elements.iter().map(|element| quoted(&element.name)).collect();
    Error::params(match names.is_empty() {
        true => "no board of this size has that many pairs; change the size or the moves".into(),
        false => format!("there is no room for {}; choose a larger board or other elements", names.join(" with ")),
    })
}

fn names(options: &GenerateOptions, setup: &Setup) -> Result<Vec<String>> {
    let count = options.win_rates.len();
    let digits = count.to_string().len().max(3);
    let prefix = options.prefix.as_deref().unwrap_or(setup.family.name());
    let usual = || (1..=count).map(|number| format!("{prefix}-{number:0digits$}")).collect();
    let names: Vec<String> = options.names.clone().unwrap_or_else(usual);
    if names.len() != count {
        let given = names.len();
        return Err(Error::params(format!("names has {given} entries and win_rates {count}; give one name for each")));
    }
    Ok(names)
}
