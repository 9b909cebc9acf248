//! Making one level of a planned campaign: sketch after sketch until one comes close, and then the check.

use crate::dials::Dials;
use crate::gauge::{Gauge, TIME_STEP_MS};
use crate::generated::GeneratedLevel;
use crate::plan::{DESPERATE_FROM, MOST_SKETCHES, Plan, Purpose};
use crate::search::{CLOSE, Candidate, Search};
use crate::sketch::Sketch;
use gridrules_core::error::{Error, Result};
use gridrules_core::rules::Rng;
use gridrules_levels::Level;
use gridrules_play::bots::Bot;
use gridrules_playtest::{Fit, PlayerModel, Playtest, Totals, medals_of};
use serde_json::json;

/// How far from its target a level's check may land.
const TOLERANCE: f64 = 0.05;
/// A check that lands further off than this may have been unlucky, and goes on to so many times its games.
const DOUBTFUL: f64 = 0.035;
const LONGER_CHECK: u64 = 5;
const FEWEST_GAMES: u64 = 48;

pub struct Maker<'a> {
    pub plan: &'a Plan,
    pub playtest: &'a Playtest,
    pub players: Option<&'a PlayerModel>,
    pub index: usize,
}

impl Maker<'_> {
    pub fn make(&self) -> Result<GeneratedLevel> {
        let made = self.search().and_then(|(sketch, found)| self.check(&sketch, found));
        made.map_err(|error| error.at(&self.plan.names[self.index]))
    }

    fn target(&self) -> f64 {
        self.plan.targets[self.index]
    }

    /// The games that confirm a limit at a win rate of a half.
    fn usual_games(&self) -> u64 {
        if self.playtest.settings().bot == Bot::Strong && self.players.is_none() { 480 } else { 2400 }
    }

    /// Fewer tell a rate near 0 or 1 as well. A time can be set exactly, which leaves more room for luck.
    fn search_games(&self) -> u64 {
        let variance = (4.0 * self.target() * (1.0 - self.target())).max(0.5);
        let share = if self.plan.setup.family.is_link() { 0.6 } else { 1.0 };
        let usual = (self.usual_games() as f64 * variance * share) as u64;
        self.playtest.settings().games.unwrap_or(usual).max(FEWEST_GAMES)
    }

    fn search(&self) -> Result<(Sketch, Candidate)> {
        let Self { plan, index, .. } = *self;
        let setup = &plan.setup;
        let teaches = plan.teaches(index);
        let rng = &mut Rng::new(plan.seed_for(Purpose::Design, index));
        let gauge = &Gauge {
            playtest: self.playtest.clone().seed(plan.seed_for(Purpose::Games, index)),
            players: self.players,
            target: self.target(),
            counts_time: setup.family.is_link(),
        };
        let games = self.search_games();
        let mut best: Option<(Sketch, Candidate)> = None;
        let mut fault = Error::level("it has no room for its elements");
        for attempt in 0..MOST_SKETCHES {
            let Some(sketch) = plan.sketch(index, attempt, rng) else { continue };
            let [least, most] = setup.moves;
            let percent = if teaches { 12 + rng.below(25) } else { 16 + rng.below(54) };
            let search = Search {
                setup,
                sketch: &sketch,
                gauge,
                games,
                planned_moves: least + (most - least) * percent / 100,
                collects: !teaches && sketch.elements().count() < 3 && rng.below(4) == 0,
                is_desperate: attempt >= DESPERATE_FROM,
            };
            let miss = |found: &Candidate| gauge.miss(found.reading);
            match search.run(Dials::first(setup, &sketch, index, self.target(), teaches, rng)) {
                Ok(Some(found)) if best.as_ref().is_none_or(|(_, best)| miss(&found) < miss(best)) => {
                    best = Some((sketch, found));
                }
                Ok(_) => {}
                Err(error) => fault = error,
            }
            self.playtest.settings().progress.check()?;
            // Each further sketch is less likely to do better.
            let close = (CLOSE * (1.3 + 0.2 * attempt as f64)).max(0.5 / (games as f64).sqrt());
            if best.as_ref().is_some_and(|(_, best)| miss(best) <= close) {
                break;
            }
        }
        let advice = "every design of it has a fault, so change the template or the elements; the last one's is";
        best.ok_or_else(|| fault.at(advice))
    }

    /// On the playtest's own seeds, which no search uses.
    fn play_check(&self, level: &Level) -> Result<Totals> {
        let games = self.playtest.settings().games.unwrap_or(self.usual_games() / 3);
        let mut totals = self.playtest.play(level, 0..games)?;
        if self.players.is_none() && (totals.share(totals.wins()) - self.target()).abs() > DOUBTFUL {
            totals.merge(&self.playtest.play(level, games..games.saturating_mul(LONGER_CHECK))?);
        }
        Ok(totals)
    }

    /// Nothing is changed after the check but the medals.
    fn check(&self, sketch: &Sketch, found: Candidate) -> Result<GeneratedLevel> {
        let totals = self.play_check(&found.level)?;
        let mut summary = self.playtest.summary(&found.level, &totals)?;
        if let Some(prediction) =
            self.players.map(|own| own.predict(&found.level, self.playtest)).transpose()?.flatten()
        {
            summary.add_prediction(&prediction);
        }
        self.playtest.settings().progress.check()?;
        let name = self.plan.names[self.index].clone();
        let limit = found.reading.limit;
        let is_link = self.plan.setup.family.is_link();
        let mut level = found.json;
        level["name"] = name.as_str().into();
        match is_link {
            true => level["end"]["time_ms"] = (u64::from(limit) * TIME_STEP_MS).into(),
            false => level["end"]["moves"] = limit.into(),
        }
        let medals = medals_of(&totals.win_scores, false);
        if !medals.is_empty() {
            level["medals"] = json!(medals);
        }
        let win_rate = summary.player_win_rate.unwrap_or(summary.win_rate);
        Ok(GeneratedLevel {
            index: self.index,
            name,
            level,
            target: self.target(),
            win_rate,
            win_rate_ci: summary.player_win_rate_ci.unwrap_or(summary.win_rate_ci),
            games: summary.games,
            verdict: match win_rate - self.target() {
                miss if miss.abs() <= TOLERANCE => Fit::Reached,
                0.0.. => Fit::TooEasy,
                _ => Fit::TooHard,
            },
            moves: if is_link { summary.win_moves.map_or(sketch.pairs(), |moves| moves.max as u32) } else { limit },
            elements: sketch.elements().map(|element| element.name.clone()).collect(),
            introduces: self.plan.introduced(self.index),
            warnings: summary.warnings,
        })
    }
}
