//! A whole game: history, undo, the clock, piece ids, hints, saves and verification. It is written once for all games.

mod diff;
mod dyn_game;
mod event_log;
mod game;
mod ids;
mod load;
mod migrate;
mod opponent;
mod record;
mod replay;
mod save;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod verify;

pub use dyn_game::{Hint, Risk};
pub use game::Game;
pub use opponent::Opponent;
pub use save::Save;
pub use verify::{Allow, Expect, Verdict, Verification, verify};
