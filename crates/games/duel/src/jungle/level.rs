//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::{Leaps, Player, START, rules_of};
use crate::level::{Repetition, level};
use gridrules_core::error::Result;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_spec::LevelSpec;

level! {
    /// A level of Jungle.
    {
        /// The position, written as a FEN is: r rat, c cat, d dog, w wolf, p leopard, t tiger, l lion, e elephant.
        fen: String = START.into(),
        tiger_leaps: Leaps = Leaps::Both,
        /// Whether a threefold repetition ends the game.
        draws: bool = true,
        /// Whether a third occurrence ends the game at once, as by default, or allows the move `claim`.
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
        visitor.visit(rules_of(&self.fen, self.tiger_leaps, self.terms(self.repetition.with(self.draws)))?)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        Ok(pack::encode(&(&self.fen, self.tiger_leaps, self.terms(self.repetition.with(self.draws)))))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
