//! A whole game: history, undo, the clock, piece ids, hints, saves and verification. It is written once for all games.

mod diff;
mod game;
mod ids;
mod opponent;
mod record;
mod referee;
mod save;
mod stage;
#[cfg(test)]
mod tests;
mod timeline;
mod verify;

pub use game::Game;
pub use opponent::Opponent;
pub use referee::{Hint, Risk};
pub use save::Save;
pub use verify::{Expect, Verdict, Verification, verify};
