//! The built-in games in the suite, at every mask width, with the transcripts and files that they must keep to.

mod allocations;
mod corpus;
mod golden;
mod layers;
mod soak;

use super::{naming, of_game, of_rules};
use crate::cpu::BASE_ONLY;
use crate::grid::Width;
use crate::levels::{Level, games};
use crate::testing::{AtWidth, documented_levels, level, shipped_levels};
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Plays a level from `seeds` seeds, and panics at the first rule that it breaks.
pub(crate) fn check(level: &Level, seeds: u64) {
    (0..seeds).for_each(|seed| check_seed(level, seed));
}

fn check_seed(level: &Level, seed: u64) {
    naming(level, seed, || {
        let [narrowest, wider @ ..] = [Width::Narrow, Width::Quad, Width::Heap]
            .map(|width| level.visit(AtWidth(width, of_rules::Check { seed, is_brief: width != Width::Narrow })));
        assert!(wider.iter().all(|course| *course == narrowest), "widths: they play different games");
        BASE_ONLY.set(true);
        let on_old_cpu = level.visit(AtWidth(Width::Narrow, of_rules::Check { seed, is_brief: true }));
        BASE_ONLY.set(false);
        assert!(on_old_cpu == narrowest, "widths: a CPU without the newer instructions plays another game");
        // A level may be so tight that some seed deals nothing, which is a clear error.
        if narrowest.is_ok() {
            of_game::check(level, seed);
        }
    });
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
    assert_eq!(level.visit(allocations::Allocations), Ok(0), "allocation: in {level:?}");
}

#[test]
fn every_game_and_preset_conforms() {
    for game in &games() {
        let presets = game.presets.iter().map(|preset| json!({"game": game.name, "preset": preset}));
        for level in presets.chain([json!(game.name)]).map(level) {
            check(&level, 3);
            check_no_allocation(&level);
        }
    }
}

#[test]
fn every_shipped_level_conforms_and_has_no_warning() {
    for level in games().iter().flat_map(|game| shipped_levels(game.name)) {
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

#[test]
fn the_public_suite_passes_a_sound_game_and_fails_a_broken_one() {
    let check = |level: &Level| super::check_conformance::<crate::games::toy::Spec>(level, 3);
    check(&level(json!("toy")));
    for rule in ["silence", "events", "legality", "rest", "history", "fairness", "ticks"] {
        assert_finds(rule, check);
    }
}
