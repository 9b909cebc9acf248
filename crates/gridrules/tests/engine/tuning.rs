//! Tuning beyond the limit.

use gridrules::{Bot, Fit, Level, PathStep, Playtest, TuneOptions, Tuning, tune_with};
use serde_json::{Value, json};

fn tuned(level: &Value, win_rate: f64, options: TuneOptions) -> Tuning {
    let tuning =
        tune_with(level, win_rate, &Playtest::default().bot(Bot::Random).games(600), &options.adjust(true)).unwrap();
    // A host that only follows the paths gets the level that was checked.
    let mut edited = level.clone();
    for change in &tuning.changes {
        let place = change.path.iter().fold(&mut edited, |parent, step| match step {
            PathStep::Key(key) => &mut parent[key],
            PathStep::Index(index) => &mut parent[*index as usize],
        });
        assert_eq!(std::mem::replace(place, change.to.clone()), change.from);
    }
    let [before, after] = [level, &edited].map(|json| Level::from_value(json).unwrap());
    assert_eq!(after.to_value(), tuning.apply(&before).unwrap().to_value());
    assert!(after.warnings().iter().all(|warning| before.warnings().contains(warning)));
    tuning
}

fn within(least: u32, most: u32) -> TuneOptions {
    TuneOptions::default().move_range(least..=most)
}

/// The first key of each change, but for the limit and the medals.
fn changed(tuning: &Tuning) -> Vec<Value> {
    let keys = tuning.changes.iter().map(|change| json!(change.path[0]));
    keys.filter(|key| key != "end" && key != "medals").collect()
}

#[test]
fn a_sensible_limit_is_preferred_to_any_other_change() {
    let level = json!({"game": "match3", "rows": 6, "cols": 6, "goals": [{"collect": 1, "count": 20}]});
    let tuning = tuned(&level, 0.5, TuneOptions::default());
    assert!(tuning.verdict == Fit::Reached && changed(&tuning).is_empty(), "{tuning:?}");
    assert!((15..=40).contains(&tuning.moves.unwrap()));
}

#[test]
fn only_the_goal_that_is_missed_is_lowered() {
    let goals = json!([{"collect": 2, "count": 1}, {"Collect": 0, "COUNT": 20}]);
    let level = json!({"game": "match3", "rows": 6, "cols": 6, "kinds": 5, "empty": -1, "Goals": goals});
    let tuning = tuned(&level, 0.5, within(10, 12));
    assert_eq!((tuning.verdict, changed(&tuning)), (Fit::Reached, vec![json!("Goals")]));
    assert_eq!(json!(tuning.changes[0].path), json!(["Goals", 1, "COUNT"]));
    assert!(tuning.changes[0].says.contains("kind 0"));
}

#[test]
fn layers_are_added_in_mirrored_pairs() {
    let row = ["jelly", "jelly", "jelly", "jelly", "jelly", "jelly"];
    let none = ". . . . . .";
    let level =
        json!({"game": "match3", "kinds": 6, "goals": [{"clear": "jelly"}], "ground": [none, none, row, none, none]});
    let tuning = tuned(&level, 0.4, within(14, 16));
    assert_eq!(tuning.verdict, Fit::Reached);
    let cols: Vec<_> =
        tuning.changes.iter().filter(|change| change.to == "jelly:2").map(|change| json!(change.path[2])).collect();
    assert!(!cols.is_empty() && cols.iter().all(|col| cols.contains(&json!(5 - col.as_u64().unwrap()))), "{tuning:?}");
}

#[test]
fn a_level_that_cannot_be_tuned_says_why() {
    let small = |goal| json!({"game": "match3", "rows": 5, "cols": 5, "kinds": 5, "goals": [goal]});
    for (goal, verdict, cause) in [
        (json!({"collect": "crate", "count": 9}), Fit::TooHard, "goals[0] cannot be met"),
        (json!({"collect": 1, "count": 900}), Fit::TooHard, "100% of the losses miss goals[0]"),
        (json!({"score": 1}), Fit::TooEasy, "5 moves is the least that is sensible"),
    ] {
        let tuning = tuned(&small(goal), 0.5, within(5, 8));
        assert!(tuning.verdict == verdict && tuning.message.contains(cause), "{}", tuning.message);
    }
}

#[test]
fn a_link_level_with_no_limit_gets_a_time() {
    let tuning = tuned(&json!({"game": "link", "rows": 4, "cols": 6, "kinds": 8}), 0.5, TuneOptions::default());
    assert!(tuning.moves.is_none() && tuning.time_ms.is_some(), "{tuning:?}");
}
