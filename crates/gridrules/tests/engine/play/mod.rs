mod clock;
mod migration;
mod work;

use gridrules::{Allow, Expect, Game, Opponent, Save, Verdict, verify};
use gridrules::{Bot, ErrorKind, Level};
use gridrules_core::rules::{EventKind, Grant, Help, Reason, Standing, Usage};
use gridrules_spec::json;
use gridrules_testing::level;
use serde_json::{Value, json};

fn hard() -> Level {
    level(json!({"game": "match3", "end": {"moves": 4, "score": 900_000}}))
}

/// Plays to the end, a second a move.
fn finish(game: &mut Game) {
    while game.outcome().is_none() {
        game.tick(1000);
        game.play(&game.moves()[0]).unwrap();
    }
}

fn finished(level: &Level, seed: u64) -> Value {
    let mut game = Game::new(level, seed).unwrap();
    finish(&mut game);
    json::write(&game.save())
}

fn fault(save: &Value, expect: &Expect) -> (Verdict, String) {
    let found = verify(&Save::from_value(save).unwrap(), expect).unwrap();
    (found.verdict, found.place.unwrap_or_default())
}

fn expecting(game: &Game) -> Expect {
    Expect::default().level(game.level().clone()).seed(game.seed())
}

fn allowing(game: &Game, allow: Value) -> Verdict {
    let allow: Option<Allow> = serde_json::from_value(allow).unwrap();
    let expect = allow.into_iter().fold(expecting(game), Expect::allow);
    verify(&game.save().without_snapshot(), &expect).unwrap().verdict
}

#[test]
fn an_edited_save_neither_loads_nor_verifies() {
    let save = finished(&hard(), 7);
    assert_eq!(fault(&save, &Expect::default().level(hard()).seed(7)), (Verdict::Valid, "".into()));
    for (pointer, forged, place) in [
        ("/score", json!(900_000), "score"),
        ("/outcome/result", json!("win"), "outcome.result"),
        ("/snapshot/position/state/tally/score", json!(900_000), "snapshot.position.state.tally.score"),
        ("/seed", json!(8), "record[0]"),
        ("/level/end/moves", json!(40), "level"),
        ("/record/1/move", json!("0,0-5,5"), "record[1]"),
        ("/record/2/at", json!(5), "record[2]"),
        ("/record", json!([]), "score"),
        ("/used", json!({"undo": 1}), "used.undo"),
        ("/elapsed_ms", json!(9000), "elapsed_ms"),
    ] {
        let mut edited = save.clone();
        *edited.pointer_mut(pointer).unwrap() = forged;
        assert_eq!(fault(&edited, &Expect::default()), (Verdict::Invalid, place.into()));
        let error = Game::load(&Save::from_value(&edited).unwrap()).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidSave && error.to_string().contains(place), "{error}");
    }
}

#[test]
fn a_true_game_on_other_terms_does_not_verify() {
    let expect = Expect::default().level(hard()).seed(7);
    let easier = level(json!({"game": "match3", "kinds": 4, "end": {"moves": 4, "score": 900_000}}));
    assert_eq!(fault(&finished(&hard(), 8), &expect), (Verdict::Invalid, "seed".into()));
    assert_eq!(fault(&finished(&easier, 7), &expect), (Verdict::Invalid, "level.kinds".into()));
    assert_eq!(fault(&finished(&hard(), 7), &expect.clone().min_move_ms(1000)).0, Verdict::Valid);
    assert_eq!(fault(&finished(&hard(), 7), &expect.min_move_ms(1001)), (Verdict::Invalid, "record[0]".into()));
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    let text = finished(&hard(), 7).to_string();
    for length in 0..text.len() {
        assert_eq!(Save::from_json(&text[..length]).unwrap_err().kind(), ErrorKind::InvalidSave);
    }
}

#[test]
fn a_revived_game_verifies_only_where_a_revive_is_allowed() {
    let mut game = Game::new(&hard(), 7).unwrap();
    finish(&mut game);
    let mut grant = Grant::default();
    grant.moves = 5;
    let events = game.help(&Help::Grant(grant)).unwrap();
    assert_eq!(events.last().unwrap().what, EventKind::Resume);
    finish(&mut game);
    assert_eq!(game.history().len(), 9);

    let verdict = |allow| allowing(&game, allow);
    assert_eq!(verdict(json!({"revive": 1, "moves": 5})), Verdict::Valid);
    for allow in [Value::Null, json!({}), json!({"moves": 5}), json!({"revive": 1, "moves": 4})] {
        assert_eq!(verdict(allow), Verdict::Invalid);
    }
}

#[test]
fn ease_verifies_only_as_far_as_it_was_allowed() {
    let eased = |settings: &[i32]| {
        let mut game = Game::new(&hard(), 7).unwrap();
        for ease in settings {
            gridrules_testing::act(&mut game, &json!({"grant": {"ease": ease}}).to_string());
            game.play(&game.moves()[0]).unwrap();
        }
        assert_eq!(Game::load(&game.save()).unwrap().view(), game.view());
        game
    };
    for (settings, allow, verdict) in [
        (&[40, 30, 0][..], json!({"ease": 40}), Verdict::Valid),
        (&[41, 0], json!({"ease": 40}), Verdict::Invalid),
        (&[1], Value::Null, Verdict::Invalid),
        (&[0], Value::Null, Verdict::Valid),
        (&[-50], json!({"ease": -50}), Verdict::Valid),
        (&[50], json!({"ease": -50}), Verdict::Invalid),
        (&[-50, 20], json!({"ease": 20, "negative_ease": 50}), Verdict::Valid),
    ] {
        assert_eq!(allowing(&eased(settings), allow), verdict, "{settings:?}");
    }
}

#[test]
fn undos_and_hints_are_counted_and_a_hint_leaves_luck_alone() {
    let (mut game, mut plain) = (Game::new(&hard(), 7).unwrap(), Game::new(&hard(), 7).unwrap());
    let hint = game.hint(Bot::Greedy).unwrap();
    assert_eq!(game.hint(Bot::Greedy).unwrap(), hint);
    assert_eq!(game.play(&hint.mv), plain.play(&hint.mv));
    game.undo().unwrap();
    assert_eq!(json!(game.used()), json!({"hint": 2, "undo": 1}));
    assert_eq!(game.undo().unwrap_err().kind(), ErrorKind::NothingToUndo);
    assert_eq!(verify(&game.save(), &Expect::default().allow(Usage::default())).unwrap().verdict, Verdict::Invalid);

    let mut loaded = Game::load(&game.save()).unwrap();
    loaded.redo().unwrap();
    assert_eq!(loaded.view(), plain.view());
    assert_eq!(loaded.redo().unwrap_err().kind(), ErrorKind::NothingToRedo);
}

#[test]
fn quitting_loses_for_the_side_to_move() {
    let mut game = Game::new(&level("jungle".into()), 1).unwrap();
    let standing = |game: &Game| {
        let mut quitter = game.clone();
        quitter.quit().unwrap();
        assert_eq!(quitter.play(&game.moves()[0]).unwrap_err().kind(), ErrorKind::GameOver);
        quitter.outcome().map(|outcome| (outcome.result, outcome.reason))
    };
    assert_eq!(standing(&game), Some((Standing::Loss, Reason::Quit)));
    game.play(&game.moves()[0]).unwrap();
    assert_eq!(standing(&game), Some((Standing::Win, Reason::Quit)));
}

#[test]
fn the_clock_stops_when_time_is_up() {
    let mut game = Game::new(&level(json!({"game": "match3", "end": {"time_ms": 1000}})), 7).unwrap();
    assert_eq!(game.tick(999), []);
    assert!(matches!(game.tick(u64::MAX)[0].what, EventKind::End { outcome, .. } if outcome.reason == Reason::Timeout));
    assert_eq!((game.tick(5), game.view().elapsed_ms), (vec![], 1000));
}

#[test]
fn a_save_of_another_revision_opens_from_its_snapshot_and_is_no_cheat() {
    for name in ["match3", "jungle"] {
        let mut game = Game::new(&level(name.into()), 7).unwrap();
        (0..3).for_each(|_| drop(game.play(&game.moves()[0]).unwrap()));
        let mut save = json::write(&game.save());
        save["revision"] = 0.into();
        assert_eq!(fault(&save, &Expect::default()).0, Verdict::OtherRevision);

        let mut opened = Game::load(&Save::from_value(&save).unwrap()).unwrap();
        assert_eq!((opened.view(), opened.history()), (game.view(), game.history()));
        assert!(opened.trusted_snapshot() && !Game::load(&game.save()).unwrap().trusted_snapshot());
        finish(&mut opened);
        finish(&mut game);
        assert_eq!(Game::load(&opened.save()).unwrap().view(), game.view());
    }
}

#[test]
fn a_save_is_valid_only_against_a_level_and_a_seed() {
    let save = finished(&hard(), 7);
    for expect in [Expect::default(), Expect::default().seed(7), Expect::default().level(hard())] {
        assert_eq!(fault(&save, &expect), (Verdict::Consistent, "".into()));
    }
}

#[test]
fn hints_are_free_unless_they_are_named_and_a_solver_gives_hints() {
    let mut game = Game::new(&level("link".into()), 7).unwrap();
    game.hint(Bot::Greedy).unwrap();
    game.solve(None).unwrap();
    game.risks(Some(1)).unwrap();
    assert_eq!(game.used().hint, 3);
    for allow in [Value::Null, json!({}), json!({"hammer": 1}), json!({"hint": 3})] {
        assert_eq!(allowing(&game, allow), Verdict::Valid);
    }
    for allow in [json!({"hint": 0}), json!({"hints": 0}), json!({"hint": 2})] {
        assert_eq!(allowing(&game, allow), Verdict::Invalid);
    }
    let typed = |allow: Allow| verify(&game.save(), &expecting(&game).allow(allow)).unwrap().verdict;
    assert_eq!(typed(Usage::default().into()), Verdict::Valid);
    assert_eq!(typed(Allow::from(Usage::default()).hints(0)), Verdict::Invalid);
}

#[test]
fn another_revision_does_not_excuse_another_game_level_or_seed() {
    for revision in [0, 999] {
        let mut save = finished(&hard(), 7);
        save["revision"] = revision.into();
        for (expected, seed, verdict, place) in [
            (hard(), 7, Verdict::OtherRevision, "revision"),
            (hard(), 8, Verdict::Invalid, "seed"),
            (level("link".into()), 8, Verdict::Invalid, "level.game"),
            (level("match3".into()), 7, Verdict::Invalid, "level.end.moves"),
        ] {
            assert_eq!(fault(&save, &Expect::default().level(expected).seed(seed)), (verdict, place.into()));
        }
    }
}

#[test]
fn a_save_of_a_later_revision_is_refused() {
    let mut save = finished(&hard(), 7);
    save["revision"] = 999.into();
    let error = Game::load(&Save::from_value(&save).unwrap()).unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidSave && error.to_string().contains("update gridrules"), "{error}");
}

#[test]
fn a_save_keeps_the_opponent() {
    let mut game = Game::new(&level("chess".into()), 7).unwrap();
    game.set_opponent(Some(Opponent::new(Bot::Strong, 2)));
    let loaded = Game::load(&Save::from_json(&game.save().to_json()).unwrap()).unwrap();
    assert_eq!(loaded.opponent(), Some(Opponent::new(Bot::Strong, 2)));
}

#[test]
fn a_save_from_a_newer_release_says_so() {
    let error = Save::from_value(&json!({"format": 3})).unwrap_err();
    assert!(error.to_string().contains("update gridrules"), "{error}");
}
