//! Models of players: how well they predict, how they are kept, and what they refuse.

mod made_up;

use gridrules::extend::Rng;
use gridrules::{Bot, Calibration, Engine, Fit, Level, Observed, PlayerModel, Playtest, calibrate, report};
use gridrules_testing::level;
use made_up::{Played, SORTS, rates_of, score};
use serde_json::{Value, json};
use std::sync::LazyLock;

fn small(moves: u32, count: u32, kinds: u32) -> Value {
    json!({
        "game": "match3", "name": format!("<{count} in {moves}>"), "rows": 5, "cols": 5, "kinds": kinds,
        "end": {"moves": moves}, "goals": [{"collect": 1, "count": count}],
    })
}

/// Players who win more the more moves they have.
fn table() -> Vec<Observed> {
    let observed = |moves| Observed { level: level(small(moves, 14, 5)), attempts: 100, wins: u64::from(moves) * 5 };
    (3..17).map(observed).collect()
}

static FITTED: LazyLock<Calibration> = LazyLock::new(|| calibrate(&table(), &Playtest::default().games(40)).unwrap());

fn warnings(players: &PlayerModel, level: &Level) -> String {
    players.predict(level, &Playtest::default()).unwrap().unwrap().warnings.join("\n")
}

#[test]
fn made_up_players_are_predicted_within_five_points_and_the_intervals_hold() {
    let mut rng = Rng::new(1);
    let mut next = || {
        let (moves, kinds) = (4 + rng.below(5), 4 + rng.below(2));
        level(small(moves, moves * (10 + rng.below(20)) * (7 - kinds) / 22, kinds))
    };
    let levels: Vec<Played> = (0..100).map(|_| Played::new(next(), &Playtest::default(), 150, 400)).collect();
    for (name, sort) in SORTS {
        for attempts in [[30, 100], [300, 5000]] {
            let score = score(&levels, &rates_of(sort, &levels), attempts, 4);
            assert!(score.error < 0.05 && score.covered > 0.86 && score.width < 0.3, "{name}, {attempts:?}: {score:?}");
        }
    }

    // Here nearly all of the error is scatter that no feature explains, so the intervals must be wide, but no wider.
    let unexplained = rates_of(|_, rng| 0.5 + 0.2 * (made_up::chance(rng) - made_up::chance(rng)), &levels);
    let score = score(&levels, &unexplained, [5000, 5000], 8);
    assert!((0.9..0.995).contains(&score.covered), "{score:?}");
    assert!((score.claimed_error / score.error - 1.0).abs() < 0.2, "{score:?}");
}

#[test]
fn a_prediction_follows_the_model_and_not_the_playtest() {
    let level = level(small(9, 14, 5));
    let usual = FITTED.players.predict(&level, &Playtest::default()).unwrap().unwrap();
    let other = Playtest::default().bot(Bot::Random).seed(3).games(7).threads(1).max_moves(2);
    let stored = PlayerModel::from_json(&FITTED.players.to_json()).unwrap();
    assert_eq!(stored, FITTED.players);
    assert_eq!(stored.predict(&level, &other).unwrap().unwrap(), usual);
    assert!((usual.win_rate - 0.45).abs() < 0.1 && usual.warnings.is_empty(), "{usual:?}");
    for game in [json!({"game": "match3", "end": {"moves": 5}}), json!("gomoku")] {
        assert_eq!(stored.predict(&gridrules_testing::level(game), &other).unwrap(), None);
    }
}

#[test]
fn a_level_unlike_those_fitted_is_warned_of() {
    let mut with_crate = small(9, 14, 5);
    with_crate["board"] = json!(["crate ? ? ? ?", "? ? ? ? ?", "? ? ? ? ?", "? ? ? ? ?", "? ? ? ? ?"]);
    let mut larger = small(9, 14, 5);
    larger["rows"] = 12.into();
    for (unlike, how) in [
        (json!({"game": "link", "rows": 2, "cols": 4, "kinds": 2}), "none of them is a level of link"),
        (with_crate, "none of them starts with \"crate\""),
        (larger, "the number of cells is 60 here, and 25 there"),
    ] {
        let warnings = warnings(&FITTED.players, &level(unlike));
        assert!(warnings.contains(how), "{warnings}");
    }
}

#[test]
fn the_level_that_fits_worst_is_named_first() {
    let mut data = table();
    data[11].wins = 2;
    let calibration = calibrate(&data, &Playtest::default().games(20)).unwrap();
    let worst = &calibration.levels[0];
    assert_eq!((worst.level.as_str(), worst.is_outlier), ("<14 in 14>", true));
    let page = report::calibration(&calibration);
    let body = &page[page.find("<main>").unwrap()..page.find("</body>").unwrap()];
    let document = roxmltree::Document::parse(body).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("circle")).count(), data.len());
}

#[test]
fn tune_aims_at_the_players() {
    let level = level(small(4, 14, 5));
    let playtest = Playtest::default().games(50);
    let tuning = FITTED.players.tune(&level, 0.6, &playtest).unwrap();
    assert!(tuning.verdict == Fit::Reached && (10..=14).contains(&tuning.moves.unwrap()), "{tuning:?}");
    let prediction = FITTED.players.predict(&tuning.apply(&level).unwrap(), &playtest).unwrap().unwrap();
    assert_eq!(tuning.check.player_win_rate, Some(prediction.win_rate));

    let hopeless = table().into_iter().map(|own| Observed { attempts: 10_000, wins: 1000, ..own });
    let players = calibrate(&Vec::from_iter(hopeless), &playtest.clone().games(20)).unwrap().players;
    assert_eq!(players.tune(&level, 0.9, &playtest).unwrap().verdict, Fit::TooHard);
    // These players win a tenth of any level, but one that cannot be won is no answer.
    let impossible = gridrules_testing::level(json!({
    "game": "match3", "rows": 5, "cols": 5, "goals": [{"counter": "n", "count": 0}], "counters": {"n": 5},
    "rules": [{"when": "move", "do": ["lose"]}], "end": {"moves": 4},
    }));
    let tuning = players.tune(&impossible, 0.1, &playtest.games(2)).unwrap();
    assert!(tuning.verdict == Fit::TooHard && tuning.message.contains("no bot wins"), "{tuning:?}");
}

#[test]
fn a_stored_model_notices_other_bots_and_damage() {
    let changed = |path: &str, value: Value| {
        let mut json: Value = serde_json::from_str(&FITTED.players.to_json()).unwrap();
        *json.pointer_mut(path).unwrap() = value;
        PlayerModel::from_value(&json)
    };
    let stale = changed("/bots/probes/1/results", "0".into()).unwrap();
    assert!(warnings(&stale, &level(small(9, 14, 5))).contains("fitted with other bots"));
    for (path, value, cause) in [
        ("", json!({"game": "match3"}), "not a model of players"),
        ("/players_format", json!(2), "update gridrules"),
        ("/formula/covariance", json!([]), "damaged"),
        ("/formula/scatter", json!(1e300), "damaged"),
        ("/formula/terms/0/name", json!("strong"), "damaged"),
        ("/bots/games", json!(0), "damaged"),
        ("/bots", json!(null), "damaged"),
    ] {
        assert!(changed(path, value).unwrap_err().to_string().contains(cause), "{path}");
    }
}

#[test]
fn a_model_of_the_first_format_keeps_opening() {
    let text = std::fs::read_to_string(gridrules_testing::in_project("compat/player-model-1.json")).unwrap();
    let players = PlayerModel::from_json(&text).unwrap();
    let rate = |moves| players.predict(&level(small(moves, 14, 5)), &Playtest::default()).unwrap().unwrap().win_rate;
    assert!(rate(4) + 0.2 < rate(15));
}

#[test]
fn too_little_data_and_wins_above_attempts_are_refused() {
    let refusal = |data: &[Observed]| calibrate(data, &Playtest::default()).unwrap_err().to_string();
    assert!(refusal(&[]).contains("too little data"));
    let mut data = table();
    data[..5].iter_mut().for_each(|own| (own.attempts, own.wins) = (9, 0));
    assert!(refusal(&data).contains("has 9; \"<14 in 3>\" and 4 more have fewer than 10 attempts"));
    data[6].wins = 101;
    assert!(refusal(&data).contains("\"<14 in 9>\" has 101 wins in only 100 attempts"));
}

#[test]
fn the_calls_give_what_rust_does() {
    let ask = |method: &str, params: Value| {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        serde_json::from_str::<Value>(&Engine::default().call(request.to_string()).unwrap()).unwrap()
    };
    let row = |own: Observed| json!({"level": own.level.to_value(), "attempts": own.attempts, "wins": own.wins});
    let data: Vec<Value> = table().into_iter().map(row).collect();
    let calibration = ask("calibrate", json!({"data": data, "games": 40}))["result"].take();
    assert_eq!(calibration, json!(*FITTED));

    let (level, players) = (small(9, 14, 5), &calibration["players"]);
    let prediction = ask("predict", json!({"level": level, "players": players}))["result"].take();
    let summary = ask("simulate", json!({"level": level, "players": players, "games": 1}))["result"].take();
    assert!(prediction["win_rate"].is_f64());
    assert_eq!(summary["player_win_rate"], prediction["win_rate"]);
    assert_eq!(summary["player_win_rate_ci"], prediction["win_rate_ci"]);
    let tuning = ask("tune", json!({"level": level, "players": players, "win_rate": 0.3, "games": 20}));
    assert!(tuning["result"]["message"].as_str().unwrap().contains("players are predicted to win"));
    assert_eq!(ask("calibrate", json!({"data": data, "games": 100_000}))["error"]["data"]["kind"], "limit");
}
