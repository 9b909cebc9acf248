//! Made-up players, and how well a model that is fitted on 60 levels predicts them on 40 others.
//!
//! Each sort really plays the levels, on other deals than the model's bots. The games that it played are the whole
//! population, so its true win rate is known exactly, and a table's attempts are drawn from them.

use gridrules::extend::Rng;
use gridrules::{Booster, Bot, Help, Level, Observed, Playtest, Special, Summary, simulate};
use gridrules_playtest::{Measured, calibrate_measured, measure};

const FITTED: usize = 60;
const PREDICTED: usize = 40;

/// A level, as the model sees it and as the kinds of player fare on it.
pub struct Played {
    pub level: Level,
    measured: Measured,
    careless: Summary,
    ordinary: Summary,
    careful: Summary,
    /// Ordinary players who start with a rainbow.
    boosted: Summary,
}

impl Played {
    pub fn new(level: Level, playtest: &Playtest, bot_games: u64, player_games: u64) -> Self {
        let players = playtest.clone().seed(77).games(player_games).overtime(5);
        let play = |bot, help| simulate(&level, &players.clone().bot(bot).help(help));
        let rainbow = Help::Booster(Booster::Place { special: Special::Rainbow, cell: None });
        let ordinary = play(Bot::Casual, vec![]).unwrap();
        Self {
            measured: measure(&level, playtest, bot_games).unwrap(),
            careless: play(Bot::Random, vec![]).unwrap(),
            careful: play(Bot::Greedy, vec![]).unwrap(),
            // Some boards have no piece to put it on.
            boosted: play(Bot::Casual, vec![rainbow]).unwrap_or_else(|_| ordinary.clone()),
            ordinary,
            level,
        }
    }
}

/// A number from 0 to 1.
pub fn chance(rng: &mut Rng) -> f64 {
    f64::from(rng.below(1 << 24)) / f64::from(1 << 24)
}

/// About normal, with a standard deviation of 1.
fn bell(rng: &mut Rng) -> f64 {
    (0..12).map(|_| chance(rng)).sum::<f64>() - 6.0
}

/// The win rate if a game that took so many moves, for such a limit, counts as won with the chance that `kept` gives.
fn won(own: &Summary, kept: impl Fn(f64, f64) -> f64) -> f64 {
    let limit = own.move_limit.map_or(f64::MAX, f64::from);
    let mut before = 0.0;
    let gains = own.win_rate_by_moves.iter().map(|point| {
        (point.win_rate - std::mem::replace(&mut before, point.win_rate)) * kept(point.moves as f64, limit)
    });
    gains.sum()
}

/// A population's win rate on a level. The random numbers are the level's hidden effects.
pub type Sort = fn(&Played, &mut Rng) -> f64;

pub const SORTS: [(&str, Sort); 5] = [
    ("careless, ordinary and careful players", |own, _| {
        0.3 * own.careless.win_rate + 0.5 * own.ordinary.win_rate + 0.2 * own.careful.win_rate
    }),
    ("players who start with a booster, or buy five moves", |own, _| {
        let buying = |moves, limit| if moves <= limit { 1.0 } else { 0.4 };
        0.35 * won(&own.boosted, buying) + 0.65 * won(&own.ordinary, buying)
    }),
    ("careful players who may quit at any move", |own, _| {
        won(&own.careful, |moves, limit| if moves <= limit { 0.985_f64.powf(moves) } else { 0.0 })
    }),
    ("players who waste a hidden share of each level's moves", |own, rng| {
        let used = 0.85 + 0.1 * chance(rng);
        let in_time = |moves: f64, limit: f64| (limit * used + 1.0 - moves).clamp(0.0, 1.0);
        0.6 * won(&own.ordinary, in_time) + 0.4 * won(&own.careful, in_time)
    }),
    ("players whose odds hang on something hidden in each level", |own, rng| {
        let rate = 0.02 + 0.96 * own.ordinary.win_rate;
        let odds = (rate / (1.0 - rate)).powf(0.7) * (0.25 * bell(rng) - 0.3).exp();
        odds / (1.0 + odds)
    }),
];

/// Means over all predictions.
#[derive(Debug, Default)]
pub struct Score {
    pub error: f64,
    /// What `calibrate` said that its error against the table would be, and that of `casual`'s own win rate.
    pub claimed_error: f64,
    pub casual_error: f64,
    pub covered: f64,
    pub width: f64,
    pub warned: f64,
}

/// Splits the levels at random, `rounds` times. A level has from `attempts[0]` to `attempts[1]`, most often few.
pub fn score(levels: &[Played], rates: &[f64], attempts: [u32; 2], rounds: u32) -> Score {
    let mut rng = Rng::new(5);
    let mut score = Score::default();
    let share = 1.0 / f64::from(rounds) / PREDICTED as f64;
    for _ in 0..rounds {
        let mut order: Vec<usize> = (0..levels.len()).collect();
        order.sort_by_cached_key(|_| rng.below(u32::MAX));
        let (fitted, others) = order.split_at(FITTED);
        let observe = |&at: &usize| {
            let [fewest, most] = attempts.map(f64::from);
            let attempts = (fewest * (most / fewest).powf(chance(&mut rng))) as u64;
            let wins = (0..attempts).filter(|_| chance(&mut rng) < rates[at]).count() as u64;
            Observed { level: levels[at].level.clone(), attempts, wins }
        };
        let data: Vec<Observed> = fitted.iter().map(observe).collect();
        let measured: Vec<&Measured> = fitted.iter().map(|&at| &levels[at].measured).collect();
        let calibration = calibrate_measured(&Vec::from_iter(&data), &measured, &Playtest::default()).unwrap();
        score.claimed_error += calibration.model.error / f64::from(rounds);
        score.casual_error += calibration.casual.error / f64::from(rounds);
        for &at in &others[..PREDICTED] {
            let prediction = calibration.players.predict_measured(&levels[at].level, &levels[at].measured);
            let [low, high] = prediction.win_rate_ci;
            score.error += share * (prediction.win_rate - rates[at]).abs();
            score.covered += share * f64::from((low..=high).contains(&rates[at]));
            score.width += share * (high - low);
            score.warned += share * prediction.warnings.len() as f64;
        }
    }
    score
}

/// A sort's true win rate on each level.
pub fn rates_of(sort: Sort, levels: &[Played]) -> Vec<f64> {
    let mut rng = Rng::new(9);
    levels.iter().map(|own| sort(own, &mut rng).min(1.0)).collect()
}
