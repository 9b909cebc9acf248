//! How a person looks for a pair: which ones they notice, and how long it takes.

use super::{Link, State};
use gridrules_core::functions::links::{EMPTY, Field, Line, Pair, Spot};
use gridrules_core::rules::Rng;
use gridrules_core::work::Work;

/// The pace at which a bot or a deal reckons a search.
pub(super) const USUAL_MS: u64 = 1000;
/// Tiles that are further apart are no harder to match.
const FAR: u8 = 16;
/// A player's eyes are still on the cells this near to their last pair.
const IN_FOCUS: u8 = 2;
/// With so few moves left, a countdown draws the eye.
const ALARMING: u32 = 4;

/// How much the eye has to follow: 1 for neighbours, and 20 for far tiles with two turns or more.
pub(super) fn span<L: Line>(field: &Field<L>, pair @ [a, b]: Pair) -> u32 {
    u32::from(a.distance(b).min(FAR)) + 2 * turns(field, pair)
}

/// The fewest turns of a pair that links, up to 2.
fn turns<L: Line>(field: &Field<L>, [a, b]: Pair) -> u32 {
    let is_free_between = |Spot(from): Spot, Spot(to): Spot| {
        let axis = usize::from(from[0] == to[0]);
        let mut between = from[axis].min(to[axis]) + 1..from[axis].max(to[axis]);
        between.all(|place| field.get(Spot::on(axis, from[1 - axis].into(), place.into())) == EMPTY)
    };
    let is_free_by =
        |corner: Spot| field.get(corner) == EMPTY && is_free_between(a, corner) && is_free_between(corner, b);
    if a.0[0] == b.0[0] || a.0[1] == b.0[1] {
        if is_free_between(a, b) { 0 } else { 2 }
    } else if is_free_by(Spot([a.0[0], b.0[1]])) || is_free_by(Spot([b.0[0], a.0[1]])) {
        1
    } else {
        2
    }
}

/// The mean time of the search for a pair, in thousandths of the player's pace. `open` pairs link.
fn search_time<L: Line>(field: &Field<L>, pair: Pair, open: usize) -> u64 {
    let kinds = field.counts().iter().filter(|&&tiles| tiles > 0).count() as u64;
    // The eye takes in many tiles at once, so the time grows more slowly than the tiles for each open pair.
    let crowding = (10_000 * u64::from(field.tiles) / open.max(1) as u64).isqrt();
    let glance = 150;
    glance + crowding * (20 + kinds.min(40)) * u64::from(4 + span(field, pair)) / 64
}

/// The mean time for a pair at the pace of [`USUAL_MS`].
pub(super) fn mean_ms<L: Line>(field: &Field<L>, pair: Pair, open: usize) -> u64 {
    USUAL_MS + search_time(field, pair, open)
}

/// `usual_ms` to make sure of a pair and pick it, after a search that is mostly short and now and then long.
pub(super) fn time_to_find<L: Line>(state: &State<L>, pair: Pair, usual_ms: u64, rng: &mut Rng) -> u64 {
    let open = state.pairs(&mut Work::new(Work::CHOICE.left() / 4)).len();
    // A product of three draws has a long tail. Its mean is a million.
    let luck: u64 = (0..3).map(|_| u64::from(rng.below(201))).product();
    let thousandths = search_time(&state.field, pair, open) * luck / 1_000_000;
    usual_ms.saturating_add(usual_ms.saturating_mul(thousandths) / 1000)
}

/// In 100.
pub(super) fn chance_to_notice<L: Line>(rules: &Link<L>, state: &State<L>, pair: Pair, last: Option<Pair>) -> u32 {
    let is_near = |spots: &[Spot]| spots.iter().any(|&spot| pair.iter().any(|tile| tile.distance(spot) <= IN_FOCUS));
    let mut missed = 100 - 720 / (7 + span(&state.field, pair));
    if last.is_some_and(|last| is_near(&last)) {
        missed = missed * 2 / 3;
    }
    for (spot, marks) in state.overlay.marked() {
        let Some(moves) = rules.mechanics.moves_left(marks, 0) else { continue };
        // Under a cover, it is the cover or its key that must go first.
        let wanted = state.overlay.key_to(&rules.mechanics, spot).unwrap_or(spot);
        let is_alarming = moves <= ALARMING + u32::from(marks.hp);
        if pair.contains(&wanted) {
            missed = if is_alarming { 0 } else { missed / 2 };
        } else if is_alarming && is_near(&[wanted]) {
            missed /= 2;
        }
    }
    100 - missed
}
