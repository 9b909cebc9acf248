//! Levels that are much harder than those around them.

use super::Campaign;
use crate::Summary;

/// A level is compared with so many on each side.
const NEIGHBOURS: usize = 3;
/// A spike is surely this far below its neighbours; or at most half of them, and below by `SMALL_DROP`.
const DROP: f64 = 0.2;
const SMALL_DROP: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Flag {
    NeverWon,
    /// With the median win rate of its neighbours.
    Spike(f64),
}

impl Flag {
    pub fn name(self) -> &'static str {
        match self {
            Self::NeverWon => "never won",
            Self::Spike(_) => "spike",
        }
    }
}

impl Campaign<'_> {
    /// `summary` is one of those of the level at `at`.
    pub fn flag(&self, at: usize, summary: &Summary) -> Option<Flag> {
        let has_difficulty = |own: &Summary| own.winnable && own.opponent.is_none() && own.games > 0;
        if !has_difficulty(summary) {
            return None;
        }
        if summary.wins == 0 {
            return Some(Flag::NeverWon);
        }
        // A hard level that was asked for is no fault.
        if self.levels[at].iter().any(Summary::is_on_target) {
            return None;
        }
        let around =
            (at.saturating_sub(NEIGHBOURS)..self.levels.len().min(at + NEIGHBOURS + 1)).filter(|&other| other != at);
        let is_peer = |own: &&Summary| (own.bot, own.ease) == (summary.bot, summary.ease) && has_difficulty(own);
        let peers = around.flat_map(|other| self.levels[other]).filter(is_peer);
        let mut rates: Vec<f64> = peers.map(|own| own.win_rate).collect();
        if rates.len() < 2 {
            return None;
        }
        rates.sort_by(f64::total_cmp);
        let (usual, at_most) = (rates[(rates.len() - 1) / 2].midpoint(rates[rates.len() / 2]), summary.win_rate_ci[1]);
        let drop = usual - at_most;
        (drop >= DROP || drop >= SMALL_DROP && drop >= at_most).then_some(Flag::Spike(usual))
    }
}
