//! Learning what a level's own rules make its counters and elements worth, from a few thousand random moves.
//!
//! Each position is paired with the progress that followed it, and a linear fit says which of its numbers foretold
//! that. The games have seeds of their own and the work is counted, so the weights are the same on every machine.

use super::Foresight;
use super::regression::fit;
use super::weights::{Feature, WHOLE_LEVEL, Weights};
use crate::Cascade;
use crate::state::State;
use crate::tables::{ElementId, ElementSet, MAX_GOALS, Target};
use gridrules_core::grid::Bits;
use gridrules_core::rules::{GoalKind, Outcome, Reason, Rng, Silent, Standing};
use gridrules_core::work::Work;

/// Separate sets of games. A weight counts only if they all agree on its sign, and then as the least of theirs.
const FOLDS: u64 = 4;
/// The moves of one set, the work that they may take, and the fewest that say anything.
const MOVES: usize = 2000;
const WORK: u64 = 25_000_000;
const FEWEST_MOVES: usize = 150;
/// The moves of one game, whatever the level allows, so that a far ending is reached too.
const GAME_MOVES: u32 = 60;
/// How much progress counts that comes one move later.
const DISCOUNT: f64 = 0.85;
/// Too little is known of what followed the last positions of a game that was cut short.
const BLIND_MOVES: usize = 8;
const MOST_FEATURES: usize = 32;
/// The gains that must have failed to come in an element's absence, before that is taken for the cause.
const MISSED_GAINS: usize = 12;

/// One move of the games.
struct Sample {
    /// The numbers of the position before it, and the progress that followed.
    numbers: Vec<f64>,
    future: f64,
    /// Before and after it: the elements on the board, and what each goal lacks.
    present: [ElementSet; 2],
    shortfalls: [[u64; MAX_GOALS]; 2],
}

/// Adds what playing a level teaches to the weights that its goals and properties give.
pub(super) fn refine<B: Bits>(game: &impl Foresight<B>, weights: Weights) -> Weights {
    super::luck::weigh_new_pieces(game, game.board().learn_rules(game, weights))
}

impl<B: Bits> Cascade<B> {
    fn learn_rules(&self, game: &impl Foresight<B>, mut weights: Weights) -> Weights {
        if self.script.rules.is_empty() {
            return weights;
        }
        let features = self.open_features();
        let is_made = |goal| self.shortfalls(&self.opening)[goal] > 0;
        if features.is_empty() && !(0..self.goals.len()).any(is_made) {
            return weights;
        }
        let (mut fits, mut all) = (Vec::new(), Vec::new());
        for fold in 0..FOLDS {
            let samples = self.sample(game, &weights, &features, &mut Rng::new(!fold));
            if samples.len() < FEWEST_MOVES {
                return weights;
            }
            fits.push(fit(&samples.iter().map(|sample| (&*sample.numbers, sample.future)).collect::<Vec<_>>()));
            all.extend(samples);
        }
        for (goal, supply) in weights.supplies.iter_mut().enumerate().filter(|(_, own)| own.makers.is_empty()) {
            supply.makers = makers(&all, goal, self.elements_in_play());
        }
        for (at, feature) in features.into_iter().enumerate() {
            let least = fits.iter().map(|fit| fit[at]).fold(f64::MAX, f64::min);
            let most = fits.iter().map(|fit| fit[at]).fold(f64::MIN, f64::max);
            let agreed = 0.0_f64.max(least).min(most).clamp(-f64::from(WHOLE_LEVEL), WHOLE_LEVEL.into()) as i32;
            weights.terms.extend((agreed != 0).then_some((feature, agreed)));
        }
        weights
    }

    /// The numbers whose worth no goal states.
    fn open_features(&self) -> Vec<Feature> {
        let is_goal = |target| self.goals.iter().any(|aim| aim.target == target);
        let slots = self.script.counters.iter().map(|counter| counter.slot);
        let mut features: Vec<_> =
            slots.filter(|&slot| !is_goal(Target::Counter(slot))).map(Feature::Counter).collect();
        for id in self.elements_in_play().filter(|&id| !is_goal(Target::Element(id))) {
            features.extend([Feature::Count(id), Feature::HitPoints(id)]);
            let places = 0..self.words.element(id).counters.len() as u8;
            features.extend(places.map(|place| Feature::ElementCounter(id, place)));
        }
        features.truncate(MOST_FEATURES);
        features
    }

    fn sample(&self, game: &impl Foresight<B>, weights: &Weights, features: &[Feature], rng: &mut Rng) -> Vec<Sample> {
        let mut samples = Vec::new();
        let mut work = Work::new(WORK);
        while samples.len() < MOVES && !work.is_used_up() {
            // A game that ends at once must use some of the work too.
            work.spend(WORK / MOVES as u64);
            let Some(mut state) = game.start_practice(rng, &mut work) else { break };
            state.tally.moves_left = state.tally.moves_left.map(|left| left.max(GAME_MOVES + 1));
            let first = samples.len();
            let mut before = self.standing(weights, &state);
            while self.ending(&state).is_none() && samples.len() < first + GAME_MOVES as usize && !work.is_used_up() {
                let Some(mv) = game.random_move(&state, rng) else { break };
                let numbers = self.numbers(&state, features);
                let (present, shortfalls) = (state.present, self.shortfalls(&state));
                Silent::run(&mut work, |events| game.apply(&mut state, mv, rng, events));
                let after = self.standing(weights, &state);
                samples.push(Sample {
                    numbers,
                    future: (after - before) as f64,
                    present: [present, state.present],
                    shortfalls: [shortfalls, self.shortfalls(&state)],
                });
                before = after;
            }
            let mut later = 0.0;
            for sample in samples[first..].iter_mut().rev() {
                sample.future += DISCOUNT * later;
                later = sample.future;
            }
            if work.is_used_up() {
                samples.truncate(first);
            } else if self.ending(&state).is_none() {
                samples.truncate(first.max(samples.len().saturating_sub(BLIND_MOVES)));
            }
        }
        samples
    }

    /// For each goal, how much of it something has yet to make.
    fn shortfalls(&self, state: &State<B>) -> [u64; MAX_GOALS] {
        std::array::from_fn(|goal| match self.goals.get(goal).map(|aim| (aim.action, aim.target)) {
            Some((_, Target::Counter(_))) => self.left(state, goal),
            Some((GoalKind::Collect | GoalKind::BringDown, Target::Element(id))) => {
                self.left(state, goal).saturating_sub(state.count(id).into())
            }
            _ => 0,
        })
    }

    /// After the features come the age of the game and its goals, so that no feature takes the credit for those.
    fn numbers(&self, state: &State<B>, features: &[Feature]) -> Vec<f64> {
        let own = features.iter().map(|&feature| self.measure(state, feature) as f64);
        let goals = (0..self.goals.len()).map(|goal| self.left(state, goal) as f64);
        own.chain(goals).chain([state.tally.moves.into()]).collect()
    }

    /// The progress of a game, with a price on the endings that its goals do not show.
    fn standing(&self, weights: &Weights, state: &State<B>) -> i64 {
        let ending = match self.ending(state) {
            Some(Outcome { result: Standing::Win, reason: Reason::Rule, .. }) => WHOLE_LEVEL,
            Some(Outcome { result: Standing::Loss, reason: Reason::Rule | Reason::Bomb, .. }) => -WHOLE_LEVEL,
            _ => 0,
        };
        self.progress(weights, state) + i64::from(ending)
    }
}

/// The elements that a goal cannot do without: once one has gone it stays away, and the goal gains nothing more.
fn makers(samples: &[Sample], goal: usize, elements: impl Iterator<Item = ElementId>) -> Vec<ElementId> {
    let short: Vec<&Sample> = samples.iter().filter(|sample| sample.shortfalls[0][goal] > 0).collect();
    let gains = |sample: &Sample| sample.shortfalls[1][goal] < sample.shortfalls[0][goal];
    let all_gains = short.iter().filter(|sample| gains(sample)).count();
    let is_maker = |&id: &ElementId| {
        let without: Vec<_> = short.iter().filter(|sample| !sample.present[0].contains(id)).collect();
        let is_final = without.iter().all(|sample| !gains(sample) && !sample.present[1].contains(id));
        is_final && all_gains * without.len() > MISSED_GAINS * (short.len() - without.len())
    };
    elements.filter(is_maker).collect()
}
