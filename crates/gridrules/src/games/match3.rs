//! Match-3: the `cascade` board, played by swaps. `docs/match3.md` states the rules.

pub(crate) use super::cascade::Spec;

use super::{LevelSpec, Visitor};
use crate::error::Result;
use crate::functions::MatchOptions;

impl LevelSpec for Spec {
    const NAME: &'static str = "match3";
    const REVISION: u32 = 2;
    const PRESETS: &'static [&'static str] = &["classic", "plain", "royal", "diamond"];

    fn read(level: serde_json::Value) -> Result<Self> {
        Self::expand(level)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        self.visit(visitor)
    }

    fn match_options(&self) -> Option<MatchOptions> {
        Some(MatchOptions::default().mode(self.mode).min(self.min).diagonals(self.diagonals).grid(self.grid))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
