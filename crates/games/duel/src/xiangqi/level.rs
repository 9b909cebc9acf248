//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::{Player, START, rules_of};
use crate::level::{Repetition, level};
use gridrules_core::error::Result;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_spec::LevelSpec;

level! {
    /// A level of Xiangqi.
    {
        /// The position. The fields after the pieces may be left out.
        fen: String = START.into(),
        /// Whether repetition, the 60-move rule and a lack of attackers end the game.
        draws: bool = true,
        /// Whether a third occurrence or the move count ends the game at once, as by default, or allows the move `claim`.
        #[serde(skip_serializing_if = "Repetition::is_automatic")]
        repetition: Repetition = Repetition::Automatic,
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;

    fn read(level: serde_json::Value) -> Result<Self> {
        Self::parse(&level)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        visitor.visit(rules_of(&self.fen, self.terms(self.repetition.with(self.draws)))?)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        Ok(pack::encode(&(&self.fen, self.terms(self.repetition.with(self.draws)))))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
