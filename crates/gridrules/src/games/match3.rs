//! Match-3: the `cascade` board, played by swaps. `docs/match3.md` states the rules.

pub(super) use super::cascade::Spec;

use super::{Design, Visitor};
use crate::error::Result;
use crate::functions::MatchOptions;
use crate::grid::Width;

impl Design for Spec {
    const NAME: &'static str = "match3";
    const REVISION: u32 = 2;
    const PRESETS: &'static [&'static str] = &["classic", "plain", "royal", "diamond"];

    fn read(level: serde_json::Value) -> Result<Self> {
        Self::expand(level)
    }

    fn build<V: Visitor>(&self, width: Width, visitor: V) -> Result<V::Output> {
        self.visit(width, visitor)
    }

    fn match_options(&self) -> Option<MatchOptions> {
        Some(MatchOptions::default().mode(self.mode).min(self.min).diagonals(self.diagonals).grid(self.grid))
    }
}
