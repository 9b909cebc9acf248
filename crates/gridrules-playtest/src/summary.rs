//! The figures of a playtest.

use super::interval::wilson;
use super::run::PreparedPlaytest;
use super::tune::TOLERANCE;
use super::{Spread, Totals};
use gridrules_core::grid::{Cell, Grid, Tile};
use gridrules_core::rules::{Goal, GoalKind, Medal, Reason, Standing};
use gridrules_play::bots::Bot;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a bot made of a level. A bot's win rate is not a player's; it serves to compare levels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// The level's name, or else its game's.
    pub level: String,
    /// The level's game.
    pub game: String,
    /// Who played.
    pub bot: Bot,
    /// In a two-player game, who played the second side. Wins are the first side's.
    pub opponent: Option<Bot>,
    /// The setting of ease that the games started with. JSON leaves it out if the playtest set none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ease: Option<i32>,
    /// Whether the level has anything to win. One that has not is judged by its score.
    pub winnable: bool,
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn, which is how a level with nothing to win ends.
    pub draws: u64,
    /// Games stopped by `max_moves`.
    pub unfinished: u64,
    /// Wins as a share of all games.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub win_rate_ci: [f64; 2],
    /// The share of their attempts that players are predicted to win. JSON leaves it out without a model of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_win_rate: Option<f64>,
    /// The 95% interval of that prediction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_win_rate_ci: Option<[f64; 2]>,
    /// The win rate that the level is meant to have. JSON leaves it out where none was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_win_rate: Option<f64>,
    /// The win rate in the earlier run that this one was compared with. JSON leaves it out where there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_win_rate: Option<f64>,
    /// The 95% interval of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_win_rate_ci: Option<[f64; 2]>,
    /// Whether the two intervals lie apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved: Option<bool>,
    /// How many games ended for each reason.
    pub reasons: BTreeMap<Reason, u64>,
    /// Moves in all games.
    pub moves_total: u64,
    /// The moves that a game starts with.
    pub move_limit: Option<u32>,
    /// The moves that wins needed.
    pub win_moves: Option<Spread>,
    /// The moves by which games that ran out of them were played on.
    pub overtime: u32,
    /// Of the games that were won only in overtime, the moves that they lacked.
    pub extra_moves: Option<Spread>,
    /// The share of all games that was won within so many moves, overtime included, wherever it rises.
    pub win_rate_by_moves: Vec<LimitRate>,
    /// How much of their goals lost games had met, in percent.
    pub loss_progress: Option<Spread>,
    /// The level's goals, and then the score that wins, if there is one.
    pub goals: Vec<GoalSummary>,
    /// What lost games left uncleared. It is `None` if they left nothing.
    pub uncleared: Option<HeatMap>,
    /// The mean score.
    pub mean_score: f64,
    /// The scores of all games.
    pub scores: Option<Spread>,
    /// How many games had each medal as their best.
    pub medals: BTreeMap<Medal, u64>,
    /// The same for the games that were won.
    pub win_medals: BTreeMap<Medal, u64>,
    /// Reshuffles in all games.
    pub reshuffles_total: u64,
    /// Games with at least one reshuffle.
    pub reshuffled_games: u64,
    /// Waves in all games.
    pub waves_total: u64,
    /// How many moves set off one wave, two waves, and so on.
    pub cascades: Vec<u64>,
    /// Games to look at.
    pub examples: Examples,
    /// What is allowed in the level, but probably not meant.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl Summary {
    /// The win rate that a target is for: the players' if it is predicted, and else the bot's.
    #[doc(hidden)]
    pub fn aimed_win_rate(&self) -> f64 {
        self.player_win_rate.unwrap_or(self.win_rate)
    }

    /// How far that lies above the target.
    pub(crate) fn off_target(&self) -> Option<f64> {
        Some(self.aimed_win_rate() - self.target_win_rate?)
    }

    /// Whether there is a target, and the win rate is within 5 points of it.
    #[doc(hidden)]
    pub fn is_on_target(&self) -> bool {
        self.winnable && self.off_target().is_some_and(|off| off.abs() <= TOLERANCE)
    }
}

/// A win rate at a move limit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LimitRate {
    /// The limit.
    pub moves: u64,
    /// Wins as a share of all games.
    pub win_rate: f64,
}

/// How a goal fared in the games that were lost.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GoalSummary {
    /// The goal as a game starts.
    pub goal: Goal,
    /// Lost games that did not meet it.
    pub missed: u64,
    /// How much of it those games left, on average.
    pub mean_left: f64,
}

/// For each cell, the share of lost games that left something on it which had to be cleared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HeatMap {
    /// Square or hex.
    pub grid: Grid,
    /// The shares, top row first. A wall has none.
    pub rows: Vec<Vec<Option<f64>>>,
}

/// Games by their numbers from 0, with which each can be played again and saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Examples {
    /// The first that was won.
    pub win: Option<u64>,
    /// The first that was lost.
    pub loss: Option<u64>,
    /// The one with the highest score.
    pub best: Option<u64>,
    /// The one with the lowest score.
    pub worst: Option<u64>,
}

impl PreparedPlaytest<'_> {
    pub(super) fn summary(&self, totals: &Totals) -> Summary {
        let (playtest, status) = (self.config.playtest, self.opening.status);
        let ended = |result| totals.ended(|outcome| outcome.result == result);
        let (wins, losses) = (totals.wins(), ended(Standing::Loss));
        let limit = u64::from(status.moves_left.unwrap_or(0));
        let in_time = totals.win_moves.running().map(|((_, moves), won)| (moves, won));
        let late = totals.extra_moves.running().map(|((_, moves), won)| (limit + moves, wins + won));
        Summary {
            level: self.level.name().unwrap_or(self.level.game()).into(),
            game: self.level.game().into(),
            bot: playtest.bot,
            opponent: status.turn.map(|_| playtest.opponent.unwrap_or(playtest.bot)),
            ease: playtest.ease,
            winnable: self.can_be_won(),
            games: totals.games,
            wins,
            losses,
            draws: ended(Standing::Draw),
            unfinished: totals.games - totals.ended(|_| true),
            win_rate: totals.share(wins),
            win_rate_ci: wilson(wins, totals.games),
            player_win_rate: None,
            player_win_rate_ci: None,
            target_win_rate: None,
            earlier_win_rate: None,
            earlier_win_rate_ci: None,
            moved: None,
            reasons: totals.reasons(),
            moves_total: totals.moves,
            move_limit: status.moves_left,
            win_moves: totals.win_moves.spread(),
            overtime: if status.moves_left.is_some() && status.turn.is_none() { playtest.overtime } else { 0 },
            extra_moves: totals.extra_moves.spread(),
            win_rate_by_moves: in_time
                .chain(late)
                .map(|(moves, won)| LimitRate { moves, win_rate: totals.share(won) })
                .collect(),
            loss_progress: totals.loss_progress.spread(),
            goals: self.goals(totals),
            uncleared: (!totals.uncleared.is_empty()).then(|| self.heat_map(&totals.uncleared, losses)),
            mean_score: totals.scores.mean(),
            scores: totals.scores.spread(),
            medals: totals.medals.clone(),
            win_medals: totals.win_medals.clone(),
            reshuffles_total: totals.reshuffles,
            reshuffled_games: totals.reshuffled_games,
            waves_total: totals.waves,
            cascades: totals.cascades.clone(),
            warnings: self.level.warnings(),
            examples: Examples {
                win: totals.first_win,
                loss: totals.first_loss,
                best: totals.best.map(|(_, game)| game.0),
                worst: totals.worst.map(|(_, game)| game),
            },
        }
    }

    fn goals(&self, totals: &Totals) -> Vec<GoalSummary> {
        let score = self.config.winning_score.map(|left| Goal::new(GoalKind::Score, left, left));
        let summary = |(at, goal): (usize, Goal)| {
            let (missed, left) = (totals.goals_missed.get(at).map_or(0, |&n| n), totals.goals_left.get(at));
            GoalSummary { goal, missed, mean_left: left.map_or(0.0, |&left| left as f64 / missed.max(1) as f64) }
        };
        self.opening.goals.iter().cloned().chain(score).enumerate().map(summary).collect()
    }

    fn heat_map(&self, uncleared: &[u64], losses: u64) -> HeatMap {
        let [rows, cols] = self.config.size;
        let share = |row: usize, col: usize| {
            let is_cell = self.opening.board.get(Cell::new(row as i32, col as i32)) != Some(Tile::Wall);
            let games = uncleared.get(row * cols + col).map_or(0, |&games| games);
            is_cell.then(|| (games * 1000).div_ceil(losses.max(1)) as f64 / 1000.0)
        };
        HeatMap {
            grid: self.opening.grid,
            rows: (0..rows).map(|row| (0..cols).map(|col| share(row, col)).collect()).collect(),
        }
    }
}
