//! The scale of a search's scores.

/// A win at once. One that is further off is worth a point less for each ply.
pub(crate) const WIN: i32 = 1_000_000;
pub(super) const MAX_PLY: usize = 96;

/// Alpha and beta.
pub(super) type Window = [i32; 2];

/// Whether a score is that of a forced win or loss.
pub(super) fn is_decided(score: i32) -> bool {
    WIN - score.abs() <= MAX_PLY as i32
}

/// The score of having lost at a ply.
pub(super) fn loss_at(ply: usize) -> i32 {
    ply as i32 - WIN
}

/// A score with a bias added. That never changes a forced win or loss, nor makes one.
pub(super) fn biased(score: i32, bias: i32) -> i32 {
    let most = WIN - MAX_PLY as i32 - 1;
    if is_decided(score) { score } else { (score + bias).clamp(-most, most) }
}
