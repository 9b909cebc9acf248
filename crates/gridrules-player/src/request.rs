//! What JavaScript asks. `bindings/js/src/player/requests.ts` writes these, so keep both in the same order.

use gridrules_core::grid::Cell;
use gridrules_core::notation::Move;
use gridrules_core::rules::Help;
use gridrules_play::bots::Bot;
use gridrules_play::record::Command;
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) enum Request<'a> {
    Open { pack: &'a [u8], start: Start<'a> },
    Close { id: usize },
    Call { id: usize, call: Call<'a> },
}

/// The part of a save that leads to its game. A new game has no record yet.
#[derive(Deserialize)]
pub(crate) struct Start<'a> {
    /// In decimal, since JavaScript may have no integers of 64 bits.
    pub seed: &'a str,
    pub help: Vec<Help>,
    /// The revision of the rules, and the hash of the level.
    #[serde(borrow)]
    pub saved_under: Option<(u32, &'a str)>,
    pub record: Vec<(u64, Command)>,
    pub elapsed_ms: u64,
}

#[derive(Deserialize)]
pub(crate) enum Call<'a> {
    Perform(Command),
    Tick(u64),
    View,
    /// The view that a recent update led to.
    ViewAt(Moment),
    Moves,
    MovesFrom(Cell),
    MovesFromNamed(&'a str),
    History,
    Hint(Bot),
    Solve(Option<u64>),
    Risks(Option<u32>),
    Save,
    Preview(Move),
    Search(Bot, Option<u64>),
}

/// The length of the record and the clock. No two positions of a game have the same.
pub(crate) type Moment = (usize, u64);
