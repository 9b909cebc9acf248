//! A position as a save keeps it.

use super::words::Content;
use super::{Link, State};
use gridrules_core::error::{Error, Result, within};
use gridrules_core::functions::links::{Line, Spot, WALL};
use gridrules_core::grid::Cell;
use gridrules_core::notation::Rows;
use gridrules_core::rules::Tally;
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    board: Rows,
    settled: bool,
    tally: Tally,
    combo: u32,
    combo_left_ms: u32,
    reshuffles_left: Option<u32>,
    dead: bool,
    /// The pairs since the gravities last started over.
    #[serde(default, skip_serializing_if = "is_zero")]
    phase: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    ease: i8,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

impl<L: Line> Link<L> {
    pub(super) fn freeze(&self, state: &State<L>) -> Snapshot {
        let &State { is_settled: settled, combo, combo_left_ms, reshuffles_left, dead, ease, .. } = state;
        let word = |cell: Cell| {
            let spot = Spot::on(1, cell.row as usize, cell.col as usize);
            let kind = if state.field.has_tile(spot) { state.faces[self.layout.offset(spot)] } else { 0 };
            if self.layout.get(spot) == WALL { "#".into() } else { self.mechanics.write(kind, state.overlay.get(spot)) }
        };
        let board = Rows::from_fn(self.layout.size[0], self.layout.size[1], word);
        let (tally, phase) = (state.tally.clone(), state.overlay.phase);
        Snapshot { board, settled, tally, combo, combo_left_ms, reshuffles_left, dead, phase, ease }
    }

    pub(super) fn thaw(&self, snapshot: Snapshot) -> Result<State<L>> {
        let Snapshot { board, settled: is_settled, tally, combo, combo_left_ms, reshuffles_left, dead, phase, ease } =
            snapshot;
        if board.size("board")? != self.layout.size.into() {
            return Err(Error::save("board is not the size of the level's board"));
        }
        let mut state = State { is_settled, tally, combo, combo_left_ms, reshuffles_left, ease, ..self.opening() };
        within("ease", ease, -100..=100)?;
        if phase >= self.mechanics.period() {
            return Err(Error::save("phase is past the end of the level's gravities"));
        }
        state.overlay.set_phase(&self.mechanics, &mut state.field, phase);
        for spot in self.layout.spots().filter(|&spot| self.layout.get(spot) != WALL) {
            let in_cell = |error: Error| error.at(format!("board cell {}", spot.cell()));
            let Content { kind, marks } = self.mechanics.read(board.at(spot.cell())).map_err(in_cell)?;
            let kind = kind.ok_or_else(|| in_cell(Error::save("the tile has no kind")))?;
            self.put(&mut state, spot, kind, marks);
            state.overlay.has_run_out |= self.mechanics.has_run_out(marks);
        }
        state.field.check_kinds(|class| self.classes.name(class))?;
        let mut work = Work::MOVE;
        state.dead = dead || self.ending(&state).is_none() && !state.has_pair(&mut work);
        work.check("finding a pair")?;
        Ok(state)
    }
}
