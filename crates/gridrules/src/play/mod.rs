//! A whole game: history, undo, the clock, piece ids, hints, saves and verification. It is written once for all games.

mod diff;
mod game;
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

pub use game::Game;
pub use opponent::Opponent;
pub use save::Save;
pub use verify::{Allow, Expect, Verdict, Verification, verify};
