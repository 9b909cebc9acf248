//! Making levels to a wanted win rate: a campaign is planned and sketched, and each level is then balanced by playing it.
//!
//! Use the crate `gridrules`. Only the names that it exports are promised.

mod campaign;
mod canvas;
mod compose;
mod dials;
mod family;
mod gauge;
mod generated;
mod lineup;
mod maker;
mod options;
mod outline;
mod palette;
mod pattern;
mod placing;
mod plan;
mod search;
mod setup;
mod sketch;
mod template;

pub use campaign::{Campaign, generate};
pub use generated::GeneratedLevel;
pub use options::{GenerateOptions, TemplatePart};
