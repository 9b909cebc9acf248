//! Levels of any game, and the table of the games.

mod level;
mod numbering;
mod registry;
mod slips;
#[cfg(test)]
mod tests;

pub use level::Level;
pub use registry::register;
pub(crate) use registry::{Entry, games};
