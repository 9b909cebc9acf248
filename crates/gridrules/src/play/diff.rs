//! The events that take a host from one view to another, for undo and redo.

use super::stage::report;
use crate::rules::{Cause, Coating, Event, EventKind, PlacedPiece, Recorder, Sink, View, Waypoint};
use std::collections::BTreeMap;

pub(super) fn diff(before: &View, after: &View, cause: Cause) -> Vec<Event> {
    fn by_id(view: &View) -> BTreeMap<u32, &PlacedPiece> {
        view.pieces.iter().map(|piece| (piece.id, piece)).collect()
    }
    let (old, new, mut events) = (by_id(before), by_id(after), Recorder::default());
    for piece in before.pieces.iter().filter(|piece| !new.contains_key(&piece.id)) {
        events.emit(|| EventKind::Remove { id: piece.id, cell: piece.cell, cause, by: None, to: None, order: 0 });
    }
    let kept = || after.pieces.iter().filter_map(|piece| Some((*old.get(&piece.id)?, piece)));
    for (&PlacedPiece { id, cell: from, .. }, &PlacedPiece { cell: to, .. }) in
        kept().filter(|(was, is)| was.cell != is.cell)
    {
        events.emit(|| EventKind::Move {
            id,
            from,
            to,
            cause,
            path: vec![Waypoint::new(from, 0), Waypoint::new(to, 1)],
        });
    }
    for (_, PlacedPiece { id, cell, piece }) in kept().filter(|(was, is)| was.piece != is.piece) {
        events.emit(|| EventKind::Change { id: *id, cell: *cell, piece: piece.clone(), cause, order: 0 });
    }
    for PlacedPiece { id, cell, piece } in after.pieces.iter().filter(|piece| !old.contains_key(&piece.id)).cloned() {
        events.emit(|| EventKind::Spawn { id, cell, piece, cause, path: Vec::new(), formed_from: Vec::new() });
    }

    let mut coatings: BTreeMap<_, &Coating> =
        before.layers.iter().map(|coating| ((coating.layer, coating.cell), coating)).collect();
    for coating in &after.layers {
        if coatings.remove(&(coating.layer, coating.cell)) != Some(coating) {
            events.emit(|| EventKind::Layer { coating: coating.clone(), order: 0 });
        }
    }
    for gone in coatings.into_values() {
        events.emit(|| EventKind::Layer { coating: Coating { hp: 0, ..gone.clone() }, order: 0 });
    }
    for (index, (_, goal)) in before.goals.iter().zip(&after.goals).enumerate().filter(|(_, (was, is))| was != is) {
        events.emit(|| EventKind::Goal { index, left: goal.left });
    }
    let standing = |view: &View| (view.status, view.hand.clone(), view.outcome);
    report(&mut events, standing(before), standing(after));
    events.events
}
