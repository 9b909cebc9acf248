//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::{Player, Position, Preset};
use crate::arbiter::Draws;
use crate::duel::Match;
use crate::level::level;
use gridrules_core::error::Result;
use gridrules_core::error::within;
use gridrules_core::grid::{Board, Bytes, Tile, Width, with_line};
use gridrules_core::limits::MAX_SIDE;
use gridrules_core::notation::Rows;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_spec::LevelSpec;

level! {
    /// A level of Gomoku.
    {
        preset: Preset = Preset::Freestyle,
        /// Rows, if there is no `board`. 15 by default.
        rows: Option<usize> = None,
        /// Columns, if there is no `board`. 15 by default.
        cols: Option<usize> = None,
        /// The stones: 1 Black, 2 White, . empty.
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<Rows> = None,
        /// Who is to move: 1 Black, 2 White. By default White if Black has more stones, and else Black.
        #[serde(skip_serializing_if = "Option::is_none")]
        turn: Option<u8> = None,
    }
}

impl Spec {
    /// The board, and the side to move if the level names it.
    fn opening(&self) -> Result<(Board, Option<usize>)> {
        let blank = || Board::from_fn(self.rows.unwrap_or(0), self.cols.unwrap_or(0), |_| Tile::Empty);
        let board = self.board.as_ref().map_or_else(blank, |rows| Board::read(rows, None))?;
        let turn = self.turn.map(|turn| within("turn", turn, 1..=2)).transpose()?;
        Ok((board, turn.map(|turn| usize::from(turn) - 1)))
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;
    const PRESETS: &'static [&'static str] = &["freestyle", "standard", "renju"];

    fn read(level: serde_json::Value) -> Result<Self> {
        let mut spec = Self::parse(&level)?;
        Rows::fit([("board", &spec.board)], [&mut spec.rows, &mut spec.cols], [15, 15])?;
        Ok(spec)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let (board, side) = self.opening()?;
        let longest = if visitor.least_width() == Width::Heap { MAX_SIDE } else { board.rows().max(board.cols()) };
        with_line!(longest, L => {
            visitor.visit(Match::new(Position::<L>::new(&board, self.preset, side)?, self.terms(Draws::Never))?)
        })
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let (board, side) = self.opening()?;
        pack::check_size(board.rows(), board.cols())?;
        let stones: Vec<u8> = board.codes().iter().map(|&code| code as u8).collect();
        let stones = Bytes { rows: board.rows(), cols: board.cols(), cells: stones.into() };
        Ok(pack::encode(&(stones, self.preset, side, self.terms(Draws::Never))))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
