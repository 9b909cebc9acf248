//! Replaying the saves of earlier releases.
//!
//! A save that no corrected rule touches becomes one of today's revision. One that is touched gets a record that
//! today's rules can play to the same position, and keeps its old revision, so that it never verifies.

use super::replay::{Claims, Failure, Replay};
use crate::Game;
use gridrules_core::rules::{Outcome, Reason, Standing};
use gridrules_play::record::{Command, Entry, standing};
use serde_json::Value;

/// Replays a save of any format and revision.
pub(super) fn reopen(replay: Replay) -> Result<Game, Failure> {
    match (replay.save.format, replay.save.revision) {
        (_, revision) if revision == replay.level.revision() => replay.run(|_, _| {}),
        (1, 1) if matches!(replay.level.game(), "chess" | "xiangqi") => with_old_endings(replay),
        (1, 1) => with_old_clock(replay),
        // It was touched, and has been migrated and saved again.
        (_, 1) => match run_touched(replay) {
            Err(Failure::False(..)) => Err(Failure::OtherRevision),
            other => other,
        },
        _ => Err(Failure::OtherRevision),
    }
}

fn run_untouched(replay: Replay) -> Result<Game, Failure> {
    replay.run(|saved, found| update_layout(replay, saved, found))
}

fn run_touched(replay: Replay) -> Result<Game, Failure> {
    // Xiangqi went on when no attacker was left.
    let overlooked = (replay.level.game() == "xiangqi").then_some(Reason::InsufficientMaterial);
    let mut game = Replay { overlooked, ..replay }.run(|saved, found| {
        update_layout(replay, saved, found);
        saved.used = found.used;
        if counted_every_check(replay)
            || found.outcome.is_some_and(|outcome| is_corrected(replay.level.game(), outcome.reason))
        {
            saved.outcome = found.outcome;
        }
    })?;
    game.revision = replay.save.revision;
    game.session.used = replay.save.used;
    Ok(game)
}

/// Whether revision 1 could give another result where a game now ends for this reason.
fn is_corrected(game: &str, reason: Reason) -> bool {
    match game {
        "chess" => reason == Reason::Timeout,
        "xiangqi" => matches!(reason, Reason::InsufficientMaterial | Reason::PerpetualChase | Reason::Repetition),
        _ => false,
    }
}

/// Whether revision 1 drew the game by Xiangqi's move count, in which it counted every check.
fn counted_every_check(replay: Replay) -> bool {
    let is_drawn_by_count = replay.save.outcome == Some(Outcome::new(Standing::Draw, Reason::NoProgress));
    replay.save.format == 1 && replay.level.game() == "xiangqi" && is_drawn_by_count
}

/// Passes over what format 1 wrote differently about the same position.
fn update_layout(replay: Replay, saved: &mut Claims, found: &Claims) {
    if replay.save.format != 1 {
        return;
    }
    let level = &replay.save.level;
    let has_buried_items = level.get("buried").is_some();
    if has_buried_items {
        // The hash took in the hidden ones too.
        saved.hash.clone_from(&found.hash);
    }
    let (Some(saved), Some(found)) = (saved.snapshot.get_mut("position"), found.snapshot.get("position")) else {
        return;
    };
    if let Some(items) = found["state"].get("covered_again").filter(|_| saved["state"].is_object()) {
        saved["state"]["covered_again"] = items.clone();
    }
    // An undo brought back a combo that had run out. Where that earned no points, the game is the same.
    let has_undo = replay.record.iter().any(|entry| entry.command == Command::Undo);
    if level["game"] == "link" && has_undo && saved["state"].is_object() {
        for key in ["combo", "combo_left_ms"] {
            saved["state"][key] = found["state"][key].clone();
        }
    }
    // Every earlier position was kept, with no rule that needed it.
    if level["draws"] == false && saved["history"].as_array().map(Vec::len) > found["history"].as_array().map(Vec::len)
    {
        saved["history"] = found["history"].clone();
    }
    // The count of quiet plies stopped at 100.
    let quiet_plies = |position: &Value| position["state"]["position"].as_str()?.split(' ').nth(4)?.parse::<u32>().ok();
    if level["game"] == "chess" && quiet_plies(saved) == Some(100) && quiet_plies(found) > Some(100) {
        saved["state"]["position"] = found["state"]["position"].clone();
    }
}

/// Chess and Xiangqi, where some endings have been corrected.
fn with_old_endings(replay: Replay) -> Result<Game, Failure> {
    let is_touched = |game: &Game| has_corrected_ending(game) || counted_every_check(replay) && has_quiet_spell(game);
    match run_untouched(replay) {
        Err(Failure::False(game, fault)) if game.as_deref().is_some_and(is_touched) => {
            run_touched(replay).map_err(|_| Failure::False(game, fault))
        }
        other => other,
    }
}

fn has_corrected_ending(game: &Game) -> bool {
    game.outcome().is_some_and(|outcome| is_corrected(game.level.game(), outcome.reason))
}

/// Whether 60 moves have passed with no capture.
fn has_quiet_spell(game: &Game) -> bool {
    game.view().fen.and_then(|fen| fen.split(' ').nth(4)?.parse::<u32>().ok()) >= Some(120)
}

/// One-player games, where an undo set the clock back.
fn with_old_clock(replay: Replay) -> Result<Game, Failure> {
    let Some((record, elapsed_ms)) = on_running_clock(replay.record, replay.elapsed_ms) else {
        return run_untouched(replay);
    };
    let is_timed = replay.save.level["end"]["time_ms"].is_u64();
    // Link has combos that run out, and Columns ends a game that is left alone.
    let can_feel_time = is_timed || matches!(replay.level.game(), "link" | "columns");
    let has_undo = replay.record.iter().any(|entry| entry.command == Command::Undo);
    if !is_timed || elapsed_ms == replay.elapsed_ms {
        match run_untouched(Replay { record: &record, elapsed_ms, ..replay }) {
            Err(Failure::False(..)) if can_feel_time && has_undo => {}
            other => return other,
        }
    }
    // The actions that stand, at the times that the old clock gave them, lead to the same position with the same time left.
    let record: Vec<Entry> = standing(replay.record).into_iter().cloned().collect();
    run_touched(Replay { record: &record, ..replay })
}

/// The record and the time played by a clock that is never set back. `None` if the record makes no sense.
fn on_running_clock(record: &[Entry], elapsed_ms: u64) -> Option<(Vec<Entry>, u64)> {
    let mut old_clock = 0;
    let mut new_clock = 0_u64;
    // When each action that stands was made; and for those that are undone, also when they were left.
    let mut made_at = Vec::new();
    let mut undone = Vec::new();
    let mut migrated = Vec::new();
    for entry in record {
        new_clock = new_clock.checked_add(entry.at.checked_sub(old_clock)?)?;
        migrated.push(Entry { at: new_clock, command: entry.command.clone() });
        old_clock = entry.at;
        match entry.command {
            Command::Act(_) => {
                made_at.push(entry.at);
                undone.clear();
            }
            Command::Undo => {
                old_clock = made_at.pop()?;
                undone.push((old_clock, entry.at));
            }
            Command::Redo => {
                let (made, left) = undone.pop()?;
                made_at.push(made);
                old_clock = left;
            }
            Command::Hint => {}
        }
    }
    Some((migrated, new_clock.checked_add(elapsed_ms.checked_sub(old_clock)?)?))
}
