//! From a level as a designer writes it to the tables that play uses.

mod compile;
mod elements;
mod goals;
mod parts;
mod routes;
mod scoring;
mod script;
mod shapes;
mod short;
mod sketch;
mod spawners;
mod spec;
mod trials;
mod warnings;

pub(crate) use spec::Spec;

use crate::match3::Player;
use gridrules_core::error::Result;
use gridrules_core::functions::MatchOptions;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::{End, Medals, Visitor};
use gridrules_spec::LevelSpec;
use gridrules_spec::sketch::BoardSketch;

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;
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

    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        Some((&mut self.end, &mut self.medals))
    }

    fn sketch(&self, written: &serde_json::Value) -> Option<BoardSketch> {
        Some(self.sketch_board(written))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        Ok(pack::encode(&self.for_player()?))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
