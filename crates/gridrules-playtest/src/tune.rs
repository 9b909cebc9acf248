//! Finding the limit on moves or time, and the medal scores, that give a level a wanted difficulty.
//!
//! Every limit is measured by playing it. Bots and the bonus for moves left depend on the limit, so one long run cannot
//! stand in for the others.

use super::limit::Limit;
use super::run::PreparedPlaytest;
use super::{LimitRate, PlayerModel, Playtest, Summary, Totals};
use gridrules_core::error::{Error, Result};
use gridrules_core::rules::{End, Medal, Outcome, Reason, Standing};
use gridrules_levels::{Change, EditedLevel, Level};
use gridrules_play::bots::Bot;
use gridrules_play::rollout::Histogram;
use gridrules_spec::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

/// How far from its target a win rate may land.
pub(crate) const TOLERANCE: f64 = 0.05;
/// A time limit has so many steps that the search stops at one whose win rate is this near.
const NEAR_ENOUGH: f64 = 0.005;
/// With fewer losses to the limit than this, a higher one changes nothing.
pub(crate) const NO_LACK: f64 = 0.005;
/// Each medal goes to the scores from this percentile up.
const MEDALS: [(Medal, u64); 4] = [(Medal::Bronze, 2), (Medal::Silver, 50), (Medal::Gold, 85), (Medal::Rainbow, 98)];

/// Whether a limit on moves or time gives the wanted win rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fit {
    /// The proposed limit is within 5 points of it on fresh seeds.
    Reached,
    /// One move more, or the time for one, takes the win rate from well below it to well above.
    Skipped,
    /// Even the lowest limit wins too often.
    TooEasy,
    /// No limit wins often enough.
    TooHard,
    /// The level has no goal, so only medals are proposed.
    NothingToWin,
}

/// A win rate at a time limit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TimeRate {
    /// The limit.
    pub time_ms: u64,
    /// Wins as a share of all games.
    pub win_rate: f64,
}

/// What [`tune`] proposes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tuning {
    /// Whether the target is met.
    pub verdict: Fit,
    /// The same in a sentence, with the reason where it is not.
    pub message: String,
    /// The move limit that comes nearest to the target.
    pub moves: Option<u32>,
    /// The same for a level with a time limit and no move limit, in place of `moves`.
    pub time_ms: Option<u64>,
    /// Scores that nearly all, half, and 15% of the wins reach; of all games, in a level with nothing to win.
    /// There are none if the scores do not vary.
    pub medals: BTreeMap<Medal, u64>,
    /// The limits near `moves` that were measured, each with its win rate: the players', if they are the target.
    pub tried: Vec<LimitRate>,
    /// The same for `time_ms`.
    pub tried_times: Vec<TimeRate>,
    /// Every edit that is proposed, with those of the limit and the medals.
    pub changes: Vec<Change>,
    /// A playtest of the level with these changes, on seeds that the search did not use.
    pub check: Summary,
    /// The level with the changes beyond its limit and medals, if there are any.
    #[serde(skip)]
    changed_level: Option<Value>,
}

impl Tuning {
    /// The level with the proposed changes.
    ///
    /// # Errors
    /// The level is not the one that was tuned, and takes no medals.
    pub fn apply(&self, level: &Level) -> Result<Level> {
        let changed = |json| Level::from_value(json)?.with_meta_from(&level.to_json(), &[]);
        let changed = self.changed_level.as_ref().map(changed).transpose()?;
        adjusted(changed.as_ref().unwrap_or(level), self.moves, self.time_ms, &self.medals)
    }

    /// `proposed` is a limit with its steps, and `tried` has steps with their win rates.
    pub(crate) fn new(
        verdict: Fit,
        message: String,
        proposed: Option<(Limit, u64)>,
        medals: BTreeMap<Medal, u64>,
        tried: Vec<(u64, f64)>,
        check: Summary,
    ) -> Self {
        let (limit, steps) = proposed.unzip();
        let by_moves = |&(steps, win_rate): &_| Some(LimitRate { moves: limit?.moves(steps)?.into(), win_rate });
        let by_time = |&(steps, win_rate): &_| Some(TimeRate { time_ms: limit?.time_ms(steps)?, win_rate });
        Self {
            verdict,
            message,
            moves: limit.zip(steps).and_then(|(limit, steps)| limit.moves(steps)),
            time_ms: limit.zip(steps).and_then(|(limit, steps)| limit.time_ms(steps)),
            medals,
            tried: tried.iter().filter_map(by_moves).collect(),
            tried_times: tried.iter().filter_map(by_time).collect(),
            changes: Vec::new(),
            check,
            changed_level: None,
        }
    }

    /// Adds the limit and the medals to the other changes. `level` is what `edited` reads as.
    pub(crate) fn set_changes(&mut self, level: &Level, mut edited: EditedLevel) {
        self.changed_level = (!edited.changes.is_empty()).then(|| edited.json.clone());
        let own = level.rules_value();
        let has_end = !edited.get(&["end".into()]).is_null();
        let limits = [("moves", self.moves.map(u64::from)), ("time_ms", self.time_ms)];
        let limits = limits.into_iter().filter_map(|(key, limit)| Some(("end", key.to_string(), limit?)));
        let medals = self.medals.iter().map(|(medal, &score)| ("medals", medal.to_string(), score));
        for (part, key, number) in limits.chain(medals).filter(|(part, key, number)| own[part][key] != *number) {
            let was = own[part][&key].as_u64().map_or("none".into(), |was| was.to_string());
            edited.set(&[part.into(), key.as_str().into()], number.into(), format!("{key}: {number} (was {was})"));
        }
        // An `end` that is new takes the place of the preset's, so it needs those limits too.
        if !has_end && !edited.get(&["end".into()]).is_null() {
            for (key, limit) in own["end"].as_object().into_iter().flatten() {
                let path = ["end".into(), key.as_str().into()];
                if edited.get(&path).is_null() {
                    edited.set(&path, limit.clone(), format!("{key}: {}, as the preset has it", json::text(limit)));
                }
            }
        }
        self.changes = edited.changes;
    }
}

pub(crate) fn adjusted(
    level: &Level,
    moves: Option<u32>,
    time_ms: Option<u64>,
    medals: &BTreeMap<Medal, u64>,
) -> Result<Level> {
    let mut limits = level.limits().ok_or_else(|| Error::lacking("move limit and medals to tune"))?;
    limits.end.moves = moves.or(limits.end.moves);
    limits.end.time_ms = time_ms.or(limits.end.time_ms);
    for (&medal, &score) in medals {
        limits.medals.set(medal, score);
    }
    level.with_limits(limits)
}

/// Proposes the move limit at which the playtest's bot wins `win_rate` of its games, and medal scores to go with it.
/// For a level with a time limit and no move limit, it proposes the time.
///
/// Each limit near the answer is played [`Playtest::games`] times: by default 4,000, or 1,000 with `strong`.
///
/// ```
/// use gridrules::{Fit, Level, Playtest, tune};
///
/// let level = Level::from_json(r#"{"game": "match3", "goals": [{"collect": 1, "count": 60}]}"#)?;
/// let tuning = tune(&level, 0.4, &Playtest::default().games(500))?;
/// assert_eq!(tuning.verdict, Fit::Reached);
/// assert_eq!(tuning.apply(&level)?.to_value()["end"]["moves"], tuning.moves.unwrap());
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// `win_rate` is not between 0 and 1, the game has two players, the playtest was stopped, or as [`simulate`](super::simulate).
pub fn tune(level: &Level, win_rate: f64, playtest: &Playtest) -> Result<Tuning> {
    tune_limit(None, level, &level.rules_value(), win_rate, playtest)
}

impl PlayerModel {
    /// [`tune`] for the players' predicted win rate. The playtest's bot only sets the medals and plays the check.
    ///
    /// # Errors
    /// As [`tune`] and [`Self::predict`].
    pub fn tune(&self, level: &Level, win_rate: f64, playtest: &Playtest) -> Result<Tuning> {
        tune_limit(Some(self), level, &level.rules_value(), win_rate, playtest)
    }
}

/// Refuses what cannot be tuned.
pub(crate) fn prepare<'a>(level: &'a Level, win_rate: f64, playtest: &'a Playtest) -> Result<PreparedPlaytest<'a>> {
    if !(win_rate > 0.0 && win_rate < 1.0) {
        return Err(Error::params("win_rate must be between 0 and 1; write 0.4 for 40%"));
    }
    let prepared = PreparedPlaytest::new(level, playtest)?;
    if prepared.opening.status.turn.is_some() {
        return Err(Error::lacking("move limit to tune, since it has two players"));
    }
    Ok(prepared)
}

pub(crate) fn games_of(playtest: &Playtest) -> u64 {
    playtest.0.games.unwrap_or(if playtest.0.bot == Bot::Strong { 1000 } else { 4000 })
}

/// The changes are edits to `written`.
pub(crate) fn tune_limit(
    players: Option<&PlayerModel>,
    level: &Level,
    written: &Value,
    win_rate: f64,
    playtest: &Playtest,
) -> Result<Tuning> {
    let playtest = &playtest.without_precision_or_overtime();
    let prepared = prepare(level, win_rate, playtest)?;
    let mut games = games_of(playtest);
    let first_fresh = games;
    let mut tuning = if prepared.can_be_won() {
        let mut search = Search::new(&prepared, playtest, players, win_rate)?;
        let steps = search.run(players.map_or(games, PlayerModel::games_for_a_bot))?;
        if search.is_hopeless {
            games = games.min(search.games);
        }
        let scores = search.win_scores(steps, games)?;
        let tuned = search.limit.apply(level, steps)?;
        let Checked { medals, summary } = check(players, &tuned, &scores, playtest, first_fresh..first_fresh + games)?;
        let (verdict, message) = search.judge(steps, &summary);
        let tried = search.measured.iter().map(|(&steps, trial)| (steps, trial.win_rate)).collect();
        Tuning::new(verdict, message, Some((search.limit, steps)), medals, tried, summary)
    } else {
        let scores = prepared.play(0..games, None)?.scores;
        let Checked { medals, summary } = check(players, level, &scores, playtest, first_fresh..first_fresh + games)?;
        let message = "the level has no goal, so it has no win rate and its limits stay";
        Tuning::new(Fit::NothingToWin, message.into(), None, medals, Vec::new(), summary)
    };
    tuning.check.target_win_rate = Some(win_rate);
    tuning.set_changes(level, EditedLevel::new(written));
    Ok(tuning)
}

/// Medals for a level, and a playtest of it with them.
pub(crate) struct Checked {
    pub medals: BTreeMap<Medal, u64>,
    pub summary: Summary,
}

/// The medals come from `scores`, and the playtest from the `fresh` games.
pub(crate) fn check(
    players: Option<&PlayerModel>,
    level: &Level,
    scores: &Histogram,
    playtest: &Playtest,
    fresh: Range<u64>,
) -> Result<Checked> {
    let medals = medals_of(scores, level.limits().is_some_and(|limits| limits.medals.rainbow.is_some()));
    let tuned = adjusted(level, None, None, &medals)?;
    let prepared = PreparedPlaytest::new(&tuned, playtest)?;
    let mut summary = prepared.summary(&prepared.play(fresh, None)?);
    if let Some(prediction) = players.map(|players| players.predict(&tuned, playtest)).transpose()?.flatten() {
        summary.add_prediction(&prediction);
    }
    playtest.0.progress.check()?;
    Ok(Checked { medals, summary })
}

pub(crate) fn percent(rate: f64) -> String {
    format!("{}%", (rate * 100.0).round() as u64)
}

/// What ended most of the games that were not won.
pub(crate) fn commonest_loss(check: &Summary) -> String {
    let causes = check.reasons.iter().filter(|(reason, _)| !matches!(reason, Reason::Goals | Reason::Score));
    causes.max_by_key(|&(_, games)| games).map_or("max_moves".into(), |(why, _)| why.to_string())
}

/// Round scores that some game has reached, in rising order; none where scores do not tell games apart.
///
/// A rainbow medal is proposed only for a level that has one.
pub fn medals_of(scores: &Histogram, has_rainbow: bool) -> BTreeMap<Medal, u64> {
    let varies = scores.percentile(2) != scores.percentile(98);
    let Some(highest) = scores.spread().filter(|_| varies).map(|spread| spread.max) else { return BTreeMap::new() };
    let wanted = MEDALS.into_iter().filter(|&(medal, _)| medal != Medal::Rainbow || has_rainbow);
    let step = |score: u64| 10_u64.pow(score.max(1).ilog10().saturating_sub(2));
    let mut lowest = 1;
    let threshold = |(medal, percent)| {
        let score = scores.percentile(percent)?;
        let score = (score - score % step(score)).max(lowest).min(highest);
        lowest = score + step(score);
        Some((medal, score))
    };
    let mut medals = BTreeMap::new();
    medals.extend(wanted.filter_map(threshold));
    medals
}

/// It counts limits in the steps of its [`Limit`].
struct Search<'a> {
    level: &'a Level,
    playtest: &'a Playtest,
    /// With them, the target is their predicted win rate and not the bot's.
    players: Option<&'a PlayerModel>,
    target: f64,
    limit: Limit,
    /// The limit that is tried first, and the highest that is tried.
    first: u64,
    most: u64,
    games: u64,
    /// Whether the rough search came nowhere near, and so was the only one.
    is_hopeless: bool,
    measured: BTreeMap<u64, Trial>,
}

/// What came of one limit.
struct Trial {
    win_rate: f64,
    /// The games that tell whether a higher limit would help.
    totals: Totals,
}

impl<'a> Search<'a> {
    fn new(
        prepared: &PreparedPlaytest<'a>,
        playtest: &'a Playtest,
        players: Option<&'a PlayerModel>,
        target: f64,
    ) -> Result<Self> {
        let level = prepared.level;
        let end = level.limits().map_or(End::default(), |limits| limits.end);
        let limit = Limit::of(&end, playtest.0.think_ms)?;
        let own = limit.steps_in(&end);
        let usual = limit.usual_most(prepared.opening.input, playtest.0.think_ms);
        let most = own.unwrap_or(0).saturating_mul(4).max(usual).min(limit.most_steps());
        let first = own.unwrap_or(32);
        Ok(Self {
            level,
            playtest,
            players,
            target,
            limit,
            first,
            most,
            games: 0,
            is_hopeless: false,
            measured: BTreeMap::new(),
        })
    }

    /// Finds the limit roughly with a few games, and then with all.
    fn run(&mut self, games: u64) -> Result<u64> {
        self.games = (games / 16).clamp(50.min(games), 250);
        let guess = self.nearest(self.first)?;
        // Very long games that are seldom won would make the full search slow, and it would find nothing.
        self.is_hopeless = guess >= self.most && self.rate(guess)? <= self.target - 3.0 * TOLERANCE;
        if !self.is_hopeless {
            self.games = games;
            self.measured.clear();
        }
        let nearest = self.nearest(guess)?;
        // Players may tire of a long game, so their best limit need not be the highest.
        let miss = |steps: &u64| (self.measured[steps].win_rate - self.target).abs();
        let won = self.measured.keys().copied().filter(|steps| self.measured[steps].win_rate > 0.0);
        let best = won.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        Ok(best.filter(|_| self.players.is_some()).unwrap_or(nearest))
    }

    fn measure(&mut self, steps: u64) -> Result<&Trial> {
        if !self.measured.contains_key(&steps) {
            let level = self.limit.apply(self.level, steps)?;
            let (win_rate, totals) = match self.players {
                Some(players) => players.try_out(&level, self.playtest, self.games)?,
                None => {
                    self.playtest.play(&level, 0..self.games).map(|totals| (totals.share(totals.wins()), totals))?
                }
            };
            self.measured.insert(steps, Trial { win_rate, totals });
            self.playtest.0.progress.check()?;
        }
        Ok(&self.measured[&steps])
    }

    fn rate(&mut self, steps: u64) -> Result<f64> {
        self.measure(steps).map(|trial| trial.win_rate)
    }

    /// Those of the playtest's bot. A search for players has not played it yet.
    fn win_scores(&mut self, steps: u64, games: u64) -> Result<Histogram> {
        match self.players {
            Some(_) => Ok(self.playtest.play(&self.limit.apply(self.level, steps)?, 0..games)?.win_scores),
            None => Ok(self.measure(steps)?.totals.win_scores.clone()),
        }
    }

    /// Whether no higher limit comes nearer to the target.
    fn is_enough(&mut self, steps: u64) -> Result<bool> {
        let used_up = (Standing::Loss, self.limit.reason());
        let totals = &self.measure(steps)?.totals;
        let lack = totals.share(totals.ended(|own: Outcome| (own.result, own.reason) == used_up));
        Ok(self.rate(steps)? >= self.target || lack <= NO_LACK)
    }

    /// Steps away from `guess` in growing strides until the target lies behind, and then halves the gap.
    fn nearest(&mut self, guess: u64) -> Result<u64> {
        let (mut short, mut enough, mut probe) = (None::<u64>, None::<u64>, guess);
        for stride in (0..).map(|round| 1_u64 << round.min(60)) {
            *(if self.is_enough(probe)? { &mut enough } else { &mut short }) = Some(probe);
            // Where all games are won, a far shorter time may do as well.
            let is_near = self.rate(probe)? < 1.0 && (self.rate(probe)? - self.target).abs() <= NEAR_ENOUGH;
            if is_near && matches!(self.limit, Limit::Time { .. }) {
                return Ok(probe);
            }
            probe = match (short, enough) {
                (Some(short), Some(enough)) if short + 1 < enough => short.midpoint(enough),
                (Some(short), None) if short < self.most => short.saturating_add(stride).min(self.most),
                (None, Some(enough)) if enough > 1 => enough.saturating_sub(stride).max(1),
                _ => break,
            };
        }
        let (Some(short), Some(enough)) = (short, enough) else { return Ok(probe) };
        let is_short_nearer = self.target - self.rate(short)? < (self.rate(enough)? - self.target).abs();
        Ok(if is_short_nearer { short } else { enough })
    }

    fn judge(&self, steps: u64, check: &Summary) -> (Fit, String) {
        let limit = self.limit;
        if self.players.is_some() && self.measured[&steps].win_rate == 0.0 {
            let tried = limit.in_words(steps);
            return (Fit::TooHard, format!("no bot wins even with {tried}, so the goals may be out of reach"));
        }
        let win_rate = check.aimed_win_rate();
        let (who_wins, they_win, on_what) = match self.players {
            Some(_) => ("players are predicted to win".into(), "they win", ""),
            None => (format!("{} wins", check.bot), "it wins", " on fresh seeds"),
        };
        let result = format!("with {}, {who_wins} {}", limit.in_words(steps), percent(win_rate));
        let is_below = win_rate < self.target;
        let neighbour = if is_below { steps + 1 } else { steps - 1 };
        let across = self.measured.get(&neighbour).map(|trial| trial.win_rate);
        let (verdict, reason) = match across.filter(|&rate| (rate < self.target) != is_below) {
            _ if (win_rate - self.target).abs() <= TOLERANCE => {
                return (Fit::Reached, result + on_what);
            }
            Some(rate) => {
                (Fit::Skipped, format!("and with {} {they_win} {}", limit.in_words(neighbour), percent(rate)))
            }
            None if !is_below && steps == 1 => (Fit::TooEasy, "so the goals must ask for more".into()),
            None if is_below && steps == self.most => (Fit::TooHard, "so the goals may be out of reach".into()),
            None if self.players.is_some() => {
                (if is_below { Fit::TooHard } else { Fit::TooEasy }, "and no other that was tried comes nearer".into())
            }
            None if is_below && check.reasons.get(&limit.reason()) <= Some(&(check.games / 20)) => {
                let cause = commonest_loss(check);
                (Fit::TooHard, format!("and {}, since games end by {cause}", limit.more_does_not_help()))
            }
            None => (Fit::Skipped, "on fresh seeds; more games would tell the limits apart".into()),
        };
        (verdict, format!("no {} gives {}: {result}, {reason}", limit.name(), percent(self.target)))
    }
}
