//! The level format: that of match-3, with other defaults.

use super::Player;
use super::rules::Chain;
use crate::Cascade;
use crate::bots::Foresight;
use crate::packed::Packed;
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::grid::{Bits, Grid, with_bits};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::{End, Medals, Visitor};
use gridrules_spec::sketch::BoardSketch;
use gridrules_spec::{LevelSpec, json};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// Keys of the shared board that have no meaning where chains are drawn.
const NOT_FOR_CHAINS: [&str; 3] = ["preset", "mode", "max_waves"];

/// Whether a board has a move is found by a search that goes this deep.
const HIGHEST_MIN: usize = 12;

#[derive(Debug, Clone)]
pub(crate) struct Spec(Box<crate::level::Spec>);

impl Spec {
    fn board<B: Bits>(&self) -> Result<Cascade<B>> {
        within("min", self.0.min, 2..=HIGHEST_MIN)?;
        if self.0.diagonals && self.0.grid == Grid::Hex {
            return Err(Error::level("diagonals is for square grids; on hex a chain has six ways, so take it out"));
        }
        let mut board = Cascade::new(&self.0)?;
        if let Some(matcher) = board.tapped.as_mut().filter(|_| self.0.diagonals) {
            matcher.axes = 0..4;
        }
        Ok(board)
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;

    fn read(level: Value) -> Result<Self> {
        if let Some(key) = NOT_FOR_CHAINS.iter().find(|&&key| level.get(key).is_some()) {
            return Err(Error::level(format!("unknown key {}; match3 has it, but chain does not", quoted(key))));
        }
        let mut whole = json!({"preset": "royal", "specials": {"made": []}, "mode": "connected", "min": 2, "kinds": 5});
        json::merge(&mut whole, &level);
        Ok(Self(Box::new(crate::level::Spec::expand(whole)?.tapped())))
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let width = self.0.layout()?.width().max(visitor.least_width());
        with_bits!(width, B => visitor.visit(Chain::<B>::new(self.board()?)))
    }

    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        self.0.limits()
    }

    fn sketch(&self, written: &Value) -> Option<BoardSketch> {
        Some(self.0.sketch_board(written))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        pack::check_layout(&self.0.layout()?)?;
        let weights = with_bits!(self.0.layout()?.width(), B => Chain::<B>::new(self.board()?).weights().clone());
        Ok(pack::encode(&Packed::new(self.board()?, weights)))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = <crate::level::Spec as schemars::JsonSchema>::json_schema(generator);
        gridrules_spec::without_defaults(&mut schema);
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.retain(|key, _| !NOT_FOR_CHAINS.contains(&&**key));
            properties["min"]["description"] = "The fewest pieces in a chain, from 2 to 12. 2 by default.".into();
            properties["diagonals"]["description"] = "Whether a chain may go along diagonals, on a square grid.".into();
        }
        schema.insert("description".into(), "A level of chain.".into());
        schema
    }
}

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut level = json::write(&self.0);
        level.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, _| !NOT_FOR_CHAINS.contains(&&**key)));
        level.serialize(serializer)
    }
}
