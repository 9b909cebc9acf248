//! The suite that every game must pass, under seeded random play. `docs/architecture.md` lists its rules.
//!
//! Each failure starts with the name of its rule.

mod corpus;
mod golden;
mod layers;
mod of_game;
mod of_rules;
mod soak;

use crate::cpu::BASE_ONLY;
use crate::games::{GAMES, Level};
use crate::grid::Width;
use crate::testing::{documented_levels, level, shipped_levels};
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The moves after which a game that has not ended is left.
const PLIES: usize = 40;

/// Plays a level from `seeds` seeds, and panics at the first rule that it breaks.
pub(crate) fn check(level: &Level, seeds: u64) {
    (0..seeds).for_each(|seed| check_seed(level, seed));
}

fn check_seed(level: &Level, seed: u64) {
    naming(level, seed, || {
        let [narrowest, wider @ ..] = [Width::Narrow, Width::Quad, Width::Heap]
            .map(|width| level.visit_at(width, of_rules::Check { seed, is_brief: width != Width::Narrow }));
        assert!(wider.iter().all(|course| *course == narrowest), "widths: they play different games");
        BASE_ONLY.set(true);
        let on_old_cpu = level.visit(of_rules::Check { seed, is_brief: true });
        BASE_ONLY.set(false);
        assert!(on_old_cpu == narrowest, "widths: a CPU without the newer instructions plays another game");
        // A level may be so tight that some seed deals nothing, which is a clear error.
        if narrowest.is_ok() {
            of_game::check(level, seed);
        }
    });
}

/// Says which game it was, if `play` panics.
fn naming<T>(level: &Level, seed: u64, play: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
        eprintln!("seed {seed} of {level:?}");
        resume_unwind(panic)
    })
}

/// Panics unless `check` finds that the toy breaks this rule.
fn assert_finds(rule: &str, check: impl FnOnce(&Level)) {
    let broken = level(json!({"game": "toy", "breaks": rule}));
    let failure = catch_unwind(AssertUnwindSafe(|| check(&broken))).expect_err(rule);
    let message = failure.downcast_ref::<String>().map(String::as_str).or(failure.downcast_ref().copied());
    assert!(message.unwrap().contains(&format!("{rule}: ")), "{rule} failed as {message:?}");
}

/// Panics if silent play allocates once it is warm. That holds at usual board sizes only.
pub(crate) fn check_no_allocation(level: &Level) {
    assert_eq!(level.visit(of_rules::Allocations), Ok(0), "allocation: in {level:?}");
}

#[test]
fn every_game_and_preset_conforms() {
    for game in GAMES {
        let presets = game.presets.iter().map(|preset| json!({"game": game.name, "preset": preset}));
        for level in presets.chain([json!(game.name)]).map(level) {
            check(&level, 3);
            check_no_allocation(&level);
        }
    }
}

#[test]
fn every_shipped_level_conforms_and_has_no_warning() {
    for level in GAMES.iter().flat_map(|game| shipped_levels(game.name)) {
        assert_eq!(level.warnings(), [""; 0], "{:?}", level.name());
        check(&level, 2);
        check_no_allocation(&level);
    }
}

#[test]
fn every_level_in_the_docs_conforms_and_has_no_warning() {
    let examples = documented_levels();
    assert!(examples.len() > 15);
    for level in examples.into_iter().map(level) {
        assert_eq!(level.warnings(), [""; 0], "{level:?}");
        check(&level, 1);
    }
}

#[test]
fn a_game_that_breaks_a_rule_fails_that_rule() {
    for rule in ["silence", "events", "legality", "rest", "history", "allocation", "fairness", "ticks", "widths"] {
        assert_finds(rule, |broken| {
            check(broken, 3);
            check_no_allocation(broken);
        });
    }
}
