//! The rules of any game behind object-safe traits, so that the layers above are compiled once and know no game.

#[cfg(feature = "python")]
mod actions;
mod dyn_game;
mod dyn_rules;
#[cfg(feature = "python")]
mod env_game;
mod event_log;
mod ids;

pub use dyn_game::{Hint, Risk};

pub(crate) use dyn_game::{DynGame, Init, Listener, PositionSnapshot};
pub(crate) use dyn_rules::{DynRules, Erase};
#[cfg(feature = "python")]
pub(crate) use env_game::EnvGame;
pub(crate) use event_log::EventLog;
pub(crate) use ids::Ids;
