//! The table of games, their levels as people write them, and games with their saves.
//!
//! Use the crate `gridrules`. Only the names that it exports are promised.

mod changes;
mod draft;
#[cfg(feature = "files")]
pub mod files;
mod game;
mod include;
pub mod jsonc;
mod level;
mod level_text;
mod meta;
mod numbering;
mod opponent;
pub mod registry;
mod saves;
mod sketch;
mod slips;

pub use changes::{Change, EditedLevel, PathStep};
pub use draft::whole_value;
pub use game::Game;
pub use include::{Fetch, IncludedFile, no_files, shared_objects};
pub use level::Level;
pub use level_text::LevelText;
pub use opponent::Opponent;
pub use registry::{games, register};
pub use saves::{Allow, Expect, Save, Verdict, Verification, verify};
pub use sketch::Sketch;
