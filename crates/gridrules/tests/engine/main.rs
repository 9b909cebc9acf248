//! The whole engine, with every game in it.

mod calls;
mod corpus;
mod files;
mod generating;
mod golden;
mod hosting;
mod includes;
mod levels;
mod meta;
mod packs;
mod play;
mod players;
mod playtest;
mod schema;
mod sketch;
mod tuning;
