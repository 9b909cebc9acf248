//! Playing any game of gridrules: piece ids, undo, the clock, the record and its replay, bots, and their silent games.
//!
//! It knows no game and no JSON. Use the crate `gridrules`. Only the names that it exports are promised.

pub mod bots;
mod dyn_game;
mod event_log;
mod ids;
mod player_save;
mod preview;
pub mod record;
mod replay;
pub mod rollout;
mod search;
mod session;
mod state;
mod timeline;

pub use dyn_game::{DynGame, Hint, Risk, TypedGame};
pub use ids::Ids;
pub use player_save::{PlayerSave, SAVE_FORMAT};
pub use preview::Preview;
pub use replay::{Fault, Stop};
pub use search::{KeptSearch, Search, SearchProgress};
pub use session::{Deal, Dealer, Session};
pub use state::{Detail, GameState};
