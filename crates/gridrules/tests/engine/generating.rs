//! Few games are played here, so win rates are rough. `cargo xtask bench generate` measures them.

use gridrules::{
    Bot, Campaign, Engine, Fit, GenerateOptions, GeneratedLevel, Level, PlayerModel, Playtest, Progress, TemplatePart,
    generate, simulate,
};
use gridrules_testing::in_project;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn quick() -> Playtest {
    Playtest::default().games(12).seed(3)
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

/// The words of a grid, with the legend spelt out. A large piece is the same in all its cells.
fn grid(level: &Value, key: &str) -> Vec<Vec<String>> {
    let spelt = |word: &str| level["legend"][word].as_str().unwrap_or(word).to_string();
    let word = |word: &str| if spelt(word).starts_with("big_crate") { "=".into() } else { spelt(word) };
    let rows = level[key].as_array().into_iter().flatten();
    rows.map(|row| row.as_str().unwrap().split(' ').map(word).collect()).collect()
}

#[track_caller]
fn assert_sound(made: &GeneratedLevel) {
    let level = Level::from_value(&made.level).unwrap();
    assert_eq!(level.warnings(), Vec::<String>::new(), "{}", made.level);
    assert_eq!(level.name(), Some(&*made.name));
    assert!((15..=40).contains(&made.moves), "{}", made.level);
    for row in ["board", "ground", "cover"].into_iter().flat_map(|key| grid(&made.level, key)) {
        assert!(row.iter().eq(row.iter().rev()), "{}", made.level);
    }
}

#[test]
fn every_game_gets_sound_and_symmetric_levels() {
    for game in ["match3", "blast", "chain", "link"] {
        generate(&GenerateOptions::new(game, vec![0.8, 0.4]), &quick()).unwrap().iter().for_each(assert_sound);
    }
}

#[test]
fn a_level_meets_its_target_and_simulate_repeats_its_check() {
    for game in ["match3", "link"] {
        let options = GenerateOptions::new(game, vec![0.3]).rows(6).cols(6);
        let playtest = Playtest::default().bot(Bot::Casual).games(400);
        let made = generate(&options, &playtest).unwrap().remove(0);
        let level = Level::from_value(&made.level).unwrap();
        assert_eq!(simulate(&level, &playtest.clone().games(made.games)).unwrap().win_rate, made.win_rate);
        let fresh = simulate(&level, &playtest.seed(99)).unwrap().win_rate;
        assert!((fresh - 0.3).abs() < 0.1, "{game}: {fresh}");
    }
}

#[test]
fn elements_come_in_one_at_a_time_in_easy_levels_and_have_goals() {
    let targets: Vec<f64> = (0..14).map(|level| [0.9, 0.85, 0.4][level % 3]).collect();
    let all = ["treasure", "jelly", "ingredient", "chain", "paint", "chocolate", "big_crate", "bomb"];
    let made = generate(&GenerateOptions::new("match3", targets).elements(names(&all)), &quick()).unwrap();
    let mut seen = BTreeSet::new();
    for level in &made {
        assert_sound(level);
        let new: Vec<_> = level.elements.iter().filter(|&name| seen.insert(name.clone())).cloned().collect();
        assert!(new.is_empty() || new.len() == 1 && level.target > 0.8, "{level:?}");
        assert_eq!(new, level.introduces);
        let goals = level.level["goals"].to_string();
        assert!(level.elements.iter().all(|name| goals.contains(name)), "{}", level.level);
    }
    assert_eq!(seen.len(), all.len());
    let looks: BTreeSet<_> =
        made.iter().map(|level| [grid(&level.level, "board"), grid(&level.level, "ground")]).collect();
    assert_eq!(looks.len(), made.len());
}

#[test]
fn a_level_depends_only_on_the_options_and_its_index() {
    let options = GenerateOptions::new("match3", vec![0.7, 0.6, 0.5]).rows(7).cols(7);
    let all = generate(&options, &quick().threads(3)).unwrap();
    let params = json!({
        "game": "match3", "win_rates": [0.7, 0.6, 0.5], "indexes": [2], "rows": 7, "cols": 7,
        "games": 12, "seed": 3, "threads": 1,
    });
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "generate", "params": params});
    let reply: Value = serde_json::from_str(&Engine::default().call(request.to_string()).unwrap()).unwrap();
    assert_eq!(reply["result"][0]["level"], all[2].level);
    let reseeded = Campaign::plan(&options, &quick().seed(4)).unwrap().make_all(&[2]).unwrap();
    assert_ne!(reseeded[0].level, all[2].level);
}

#[test]
fn own_elements_are_laid_out_and_copied_into_the_levels_that_use_them() {
    let shared = json!({"elements": {
        "keg": {"like": "stone", "on_destroy": {"drop": "plank"}},
        "plank": {"like": "crate"},
        "fence": {"layer": "edge"},
    }});
    let options = GenerateOptions::new("match3", vec![0.6; 2]).include(shared).elements(names(&["KEG", "fence"]));
    let made = generate(&options, &quick()).unwrap();
    made.iter().for_each(assert_sound);
    let defined = |level: &GeneratedLevel| Vec::from_iter(level.level["elements"].as_object().unwrap().keys().cloned());
    assert_eq!(made.iter().map(defined).collect::<Vec<_>>(), [names(&["keg", "plank"]), names(&["fence"])]);
    assert_eq!(made[1].level["goals"][0], json!({"clear": "fence"}));
}

fn template() -> Value {
    json!({
        "game": "match3", "name": "Mine", "meta": {"id": 7}, "preset": "royal", "kinds": 5, "end": {"moves": 21},
        "goals": [{"clear": "crate"}], "legend": {"c": "crate:2"},
        "board": ["# ? ? ? ? ? ?", "? ? ? ? ? ? ?", "? ? ? ? ? ? ?", "? ? ? ? ? ? ?", "? ? ? ? ? ? ?", "? c c ? ? ? #"],
    })
}

#[test]
fn a_template_keeps_what_it_has_and_is_added_to() {
    let options = GenerateOptions::new("match3", vec![0.6]).template(template()).elements(names(&["jelly"]));
    let level = generate(&options, &quick()).unwrap().remove(0).level;
    for key in ["board", "preset", "kinds"] {
        assert_eq!(level[key], template()[key]);
    }
    assert_eq!(level["goals"].as_array().unwrap()[..2], [json!({"clear": "crate"}), json!({"clear": "jelly"})]);
    assert!(level.get("meta").is_none());
}

#[test]
fn a_templates_goals_and_moves_can_be_kept_without_its_pieces() {
    let keep = vec![TemplatePart::Shape, TemplatePart::Goals, TemplatePart::Moves];
    let options = GenerateOptions::new("match3", vec![0.6]).template(template()).keep(keep).elements(Vec::new());
    let level = generate(&options, &quick()).unwrap().remove(0).level;
    assert_eq!([&level["goals"], &level["end"]], [&template()["goals"], &template()["end"]]);
    let walls = |level: &Value| Vec::from_iter(grid(level, "board").concat().into_iter().map(|word| word == "#"));
    assert_eq!(walls(&level), walls(&template()));
    assert_ne!(grid(&level, "board"), grid(&template(), "board"));
}

#[test]
fn a_target_that_the_fixed_parts_rule_out_is_said_to_be_missed() {
    let template = json!({"game": "match3", "rows": 5, "cols": 5, "goals": [{"collect": 1, "count": 3}]});
    let keep = vec![TemplatePart::Shape, TemplatePart::Goals, TemplatePart::Kinds];
    let options = GenerateOptions::new("match3", vec![0.1]).template(template).keep(keep).elements(Vec::new());
    assert_eq!(generate(&options, &quick()).unwrap()[0].verdict, Fit::TooEasy);
}

#[test]
fn with_players_the_win_rate_is_their_prediction() {
    let text = std::fs::read_to_string(in_project("compat/player-model-1.json")).unwrap();
    let players = PlayerModel::from_json(&text).unwrap();
    let options = GenerateOptions::new("match3", vec![0.5]).rows(6).cols(6).players(players.clone());
    let made = generate(&options, &quick()).unwrap().remove(0);
    let prediction = players.predict(&Level::from_value(&made.level).unwrap(), &quick()).unwrap().unwrap();
    assert_eq!((made.win_rate, made.win_rate_ci), (prediction.win_rate, prediction.win_rate_ci));
}

#[test]
fn a_stopped_campaign_starts_no_further_level() {
    let progress = Progress::default();
    let playtest = quick().threads(1).progress(progress.clone());
    let campaign = Campaign::plan(&GenerateOptions::new("match3", vec![0.5; 3]), &playtest).unwrap();
    let stop = |level: GeneratedLevel| {
        assert_eq!(level.index, 0);
        progress.stop();
        Ok(())
    };
    assert!(campaign.make(&[0, 1, 2], &stop).unwrap_err().to_string().contains("stopped"));
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let one = |game| GenerateOptions::new(game, vec![0.5]);
    for (options, cause) in [
        (one("chess"), "choose match3, blast, chain or link"),
        (GenerateOptions::new("link", vec![40.0]), "write 0.4 for 40%"),
        (GenerateOptions::new("link", Vec::new()), "the number of levels"),
        (one("match3").rows(3), "rows"),
        (one("match3").moves([30, 20]), "the most moves"),
        (one("match3").names(Vec::new()), "one name for each"),
        (one("match3").elements(names(&["crates"])), r#"did you mean "crate"?"#),
        (one("match3").elements(names(&["crate", "ice", "stone", "jelly"])), "make more levels"),
        (one("match3").include("shared.json".into()), "no file is opened"),
        (one("match3").keep(Vec::new()), "there is none"),
        (one("blast").template(template()), "template: it is a level of match3"),
        (one("match3").template(template()).cols(9), "the template has 7"),
        (one("link").rows(5).cols(5).moves([30, 40]), "change the size or the moves"),
    ] {
        let error = Campaign::plan(&options, &quick()).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}
