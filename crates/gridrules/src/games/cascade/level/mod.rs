//! From a level as a designer writes it to the tables that play uses.

mod compile;
mod elements;
mod goals;
mod routes;
mod scoring;
mod spawners;
mod spec;
mod trials;
mod warnings;
mod words;

pub(crate) use spec::Spec;

pub(super) use compile::{Grids, block};
pub(super) use elements::{Element, ElementId, ElementSet, HitBy, MAX_ELEMENTS};
pub(super) use goals::{Aim, MAX_GOALS, Target};
pub(super) use routes::{Routes, index};
pub(super) use scoring::Points;
pub(super) use spawners::{MAX_SPAWNERS, MAX_TIMED, Spawning, running_weights};
pub(super) use spec::{Area, Effect, Family, FiredBy, LineWay, Specials};
pub(super) use words::{Content, Stamp, Vocabulary};
