//! Timing two programs against each other.

use std::time::Instant;

/// How many things a second `work` does; it returns their number.
fn rate(work: impl FnOnce() -> u64) -> f64 {
    let start = Instant::now();
    work() as f64 / start.elapsed().as_secs_f64()
}

/// The best rates of two measurements that take turns.
pub fn best_of(first: impl Fn() -> u64, second: impl Fn() -> u64) -> [f64; 2] {
    (0..15).fold([0.0; 2], |[a, b]: [f64; 2], _| [a.max(rate(&first)), b.max(rate(&second))])
}
