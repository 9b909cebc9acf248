//! The 100 levels of a published game, through the example that converts them.

#[path = "../../../../examples/juicy_match/convert.rs"]
mod convert;

use crate::testing::{level, outside_data};
use crate::{Level, Playtest, conformance, simulate};

fn levels() -> Option<Vec<Level>> {
    let levels = convert::levels(&outside_data("match3/juicy-match-levels.xml")?).unwrap();
    assert_eq!(levels.len(), 100);
    Some(levels.into_iter().map(level).collect())
}

#[test]
fn every_level_conforms() {
    for level in levels().unwrap_or_default() {
        conformance::check(&level, 1);
        conformance::check_no_allocation(&level);
    }
}

#[test]
fn greedy_wins_at_least_90() {
    let Some(levels) = levels() else { return };
    let wins = |level: &Level, games| simulate(level, &Playtest::default().games(games)).unwrap().wins > 0;
    let lost: Vec<_> =
        levels.iter().filter(|level| ![10, 1000].iter().any(|&games| wins(level, games))).map(Level::name).collect();
    assert!(lost.len() <= 10, "{lost:?}");
}
