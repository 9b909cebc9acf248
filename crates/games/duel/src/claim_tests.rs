//! Claims, offers of a draw, resigning, and the checks in Xiangqi's move count.

use crate::testing::{Bot, Expect, Game, Playtest, Save, Verdict, act, check_conformance, level, simulate, verify};
use serde_json::{Value, json};

const KNIGHTS: &str = "g1f3,g8f6,f3g1,f6g8,";
/// Red's chariot checks with every move.
const CHECKS: (&str, &str) = ("3k5/9/9/9/9/9/9/9/R8/5K3 w", "a1d1,d9e9,d1e1,e9d9,e1d1,d9e9,d1e1,e9d9,e1d1");

/// The moves have commas between them.
fn play(game: &mut Game, moves: &str) {
    moves.split(',').filter(|mv| !mv.is_empty()).for_each(|mv| drop(act(game, mv)));
}

fn after(options: Value, moves: &str) -> Game {
    let mut game = Game::new(&level(options), 0).unwrap();
    play(&mut game, moves);
    game
}

fn claiming(game: &str, fen: &str) -> Value {
    let mut options = json!({"game": game, "repetition": "claim", "out_of_turn": true});
    if !fen.is_empty() {
        options["fen"] = fen.into();
    }
    options
}

/// How the game stands, once its save has been seen to verify and to load.
fn ending(game: &Game) -> String {
    let save = Save::from_json(&game.save().to_json()).unwrap();
    let found = verify(&save, &Expect::default().level(game.level().clone()).seed(0)).unwrap();
    assert_eq!((found.verdict, found.why), (Verdict::Valid, None));
    assert_eq!(Game::load(&save).unwrap().view(), game.view());
    game.outcome().map_or("none".into(), |outcome| format!("{} {}", outcome.result, outcome.reason))
}

/// The ending after one more move, or the reason for refusing it.
fn result(game: &Game, mv: &str) -> String {
    let mut game = game.clone();
    game.play(mv).map_or_else(|error| error.reason().unwrap().into(), |_| ending(&game))
}

fn lists(game: &Game, mv: &str) -> bool {
    game.moves().contains(&mv.into())
}

#[test]
fn a_third_occurrence_allows_a_claim_until_the_position_changes() {
    for (name, cycle, other) in [
        ("chess", KNIGHTS, "e2e4"),
        ("xiangqi", "h0g2,h9g7,g2h0,g7h9,", "a3a4"),
        ("jungle", "a1a2,a9a8,a2a1,a8a9,", "g1g2"),
    ] {
        let mut game = after(claiming(name, ""), cycle);
        assert_eq!((result(&game, "claim"), lists(&game, "claim")), ("no_claim".into(), false), "{name}");
        // Words between the moves do not hide the repetition.
        play(&mut game, &format!("offer,decline 2,{cycle}"));
        assert_eq!((ending(&game), lists(&game, "claim")), ("none".into(), true), "{name}");
        assert_eq!(["claim", "claim 2"].map(|mv| result(&game, mv)), ["draw repetition"; 2], "{name}");
        play(&mut game, other);
        assert_eq!(result(&game, "claim"), "no_claim", "{name}");
        game.undo().unwrap();
        assert_eq!(result(&game, "claim"), "draw repetition", "{name}");
    }
}

#[test]
fn a_level_without_claims_refuses_one_and_is_written_as_before() {
    for options in [json!("chess"), json!("gomoku"), json!({"game": "chess", "repetition": "claim", "draws": false})] {
        assert_eq!(result(&after(options, ""), "claim"), "no_claim");
    }
    let written = level(json!({"game": "chess", "repetition": "automatic", "out_of_turn": false})).to_value();
    assert_eq!([written.get("repetition"), written.get("out_of_turn")], [None; 2]);
}

#[test]
fn chess_ends_by_itself_at_the_fifth_occurrence_and_after_75_moves() {
    assert_eq!(ending(&after(claiming("chess", ""), &KNIGHTS.repeat(3))), "none");
    assert_eq!(ending(&after(claiming("chess", ""), &KNIGHTS.repeat(4))), "draw repetition");
    let at = |plies: u32| after(claiming("chess", &format!("k7/8/1K6/8/8/8/8/7R w - - {plies} 90")), "");
    assert_eq!([99, 100].map(|plies| result(&at(plies), "claim")), ["no_claim", "draw no_progress"]);
    assert_eq!([148, 149].map(|plies| result(&at(plies), "h1h2")), ["none", "draw no_progress"]);
    assert_eq!(result(&at(149), "h1h8"), "win checkmate");
    let bare = after(claiming("chess", "k7/8/8/8/8/8/1r6/K7 w"), "a1b2");
    assert_eq!(ending(&bare), "draw insufficient_material");
}

#[test]
fn a_claim_gets_the_ruling_on_perpetual_check_and_bots_make_it_only_to_gain() {
    let mut game = after(claiming("xiangqi", CHECKS.0), CHECKS.1);
    assert_eq!(result(&game, "claim"), "loss perpetual_check");
    for bot in [Bot::Greedy, Bot::Strong, Bot::Skill1] {
        assert_eq!(game.hint(bot).unwrap().mv.as_str(), "claim");
    }
    play(&mut game, "d9e9");
    assert_eq!(result(&game, "claim"), "loss perpetual_check");
    for bot in [Bot::Casual, Bot::Greedy, Bot::Strong, Bot::Skill1] {
        assert_ne!(game.hint(bot).unwrap().mv.as_str(), "claim");
    }
}

#[test]
fn bots_take_a_draw_only_when_they_are_behind() {
    for bot in [Bot::Greedy, Bot::Strong, Bot::Skill3] {
        let hint = |turn: &str, plies: u32, moves: &str| {
            let fen = format!("7k/8/8/8/8/8/P7/KR6 {turn} - - {plies} 90");
            after(claiming("chess", &fen), moves).hint(bot).unwrap().mv.to_string()
        };
        assert_eq!([hint("b", 100, ""), hint("b", 0, "offer 1")], ["claim", "accept"]);
        assert_ne!(hint("w", 100, ""), "claim");
        assert_ne!(hint("w", 0, "offer 2"), "accept");
    }
}

#[test]
fn no_bot_accepts_a_draw_after_a_usual_first_move() {
    for (name, first) in [("chess", "e2e4"), ("xiangqi", "h2e2"), ("jungle", "a3a4"), ("gomoku", "h8")] {
        for seed in 0..8 {
            let mut game = Game::new(&level(name.into()), seed).unwrap();
            play(&mut game, &format!("offer,{first}"));
            for &bot in Bot::SKILLS[..8].iter().chain([&Bot::Greedy]) {
                assert_ne!(game.hint(bot).unwrap().mv.as_str(), "accept", "{name} {bot} {seed}");
            }
        }
    }
}

#[test]
fn an_offer_stands_until_it_is_answered_or_the_other_side_moves() {
    for (name, first, second) in
        [("chess", "e2e4", "e7e5"), ("xiangqi", "h2e2", "h9g7"), ("jungle", "a1a2", "a9a8"), ("gomoku", "h8", "h9")]
    {
        let open = |moves: &str| after(json!({"game": name, "out_of_turn": true}), moves);
        for (moves, answer) in [
            ("offer".into(), "accept 2"),
            ("offer 2".into(), "accept"),
            (format!("offer,{first}"), "accept"),
            (format!("{first},offer 1"), "accept 2"),
        ] {
            assert_eq!(result(&open(&moves), answer), "draw agreement", "{name} {moves}");
        }
        for moves in
            ["".into(), "offer,decline 2".into(), format!("offer,{first},{second}"), format!("offer 2,{first}")]
        {
            assert_eq!(["accept 1", "accept 2"].map(|mv| result(&open(&moves), mv)), ["no_offer"; 2], "{name} {moves}");
        }
        let mut game = after(name.into(), &format!("offer,{first}"));
        assert!(lists(&game, "accept") && game.view().status.moves == 1);
        assert_eq!(result(&game, "offer"), "offer_stands");
        play(&mut game, "accept");
        game.undo().unwrap();
        assert_eq!((ending(&game), lists(&game, "accept")), ("none".into(), true));
    }
}

#[test]
fn with_out_of_turn_either_side_resigns_at_any_time() {
    for name in ["chess", "xiangqi", "jungle", "gomoku"] {
        let game = after(json!({"game": name, "out_of_turn": true}), "");
        let said = ["resign", "resign 1", "Resign  2", "resign 3"].map(|mv| result(&game, mv));
        assert_eq!(said, ["loss quit", "loss quit", "win quit", "unreadable"], "{name}");
    }
}

/// A server may hand `play` whatever the client whose turn it is has sent.
#[test]
fn by_default_nothing_that_the_side_to_move_says_wins_or_draws_without_a_right() {
    let words = ["claim", "offer", "resign", "accept", "decline"];
    let texts: Vec<_> = words.iter().flat_map(|word| ["", " 1", " 2"].map(|side| format!("{word}{side}"))).collect();
    for name in ["chess", "xiangqi", "jungle", "gomoku"] {
        for moves in ["", "offer", "offer 1"] {
            let game = after(name.into(), moves);
            let mut endings = texts.iter().map(|text| result(&game, text));
            assert!(!endings.any(|ending| ending.starts_with("win") || ending.starts_with("draw")), "{name} {moves}");
            assert_eq!(["resign 2", "offer 2", "accept 2"].map(|mv| result(&game, mv)), ["not_your_turn"; 3]);
            assert_eq!(["accept", "resign 1"].map(|mv| result(&game, mv)), ["no_offer", "loss quit"]);
        }
    }
}

#[test]
fn a_word_gains_no_time_and_perft_counts_none() {
    let mut options = claiming("chess", "");
    (options["end"], options["increment_ms"]) = (json!({"time_ms": 1000}), json!(50));
    let game = after(options, &format!("{KNIGHTS}{KNIGHTS}offer 2"));
    assert_eq!((game.view().status.time_left_ms, game.perft(2).unwrap()), (Some(1200), 400));
}

#[test]
fn levels_with_claims_conform_and_their_playtests_end() {
    for (name, fen) in
        [("chess", "k7/8/1K6/8/8/8/8/7R w - - 98 90"), ("xiangqi", "3k5/9/9/9/9/P8/9/9/9/5K3 w - - 118 90")]
    {
        check_conformance(&level(claiming(name, fen)), 2);
        let report = simulate(&level(claiming(name, fen)), &Playtest::default().bot(Bot::Random).games(5)).unwrap();
        assert_eq!(report.unfinished, 0, "{name}");
    }
}

/// Red checks eleven times in the last 22 plies of the count, and no position occurs three times.
fn after_eleven_checks(mut options: Value) -> Game {
    options["fen"] = "3k5/9/9/9/9/9/9/9/R8/5K3 w - - 98 90".into();
    after(
        options,
        "a1a9,d9d8,a9a8,d8d7,a8a7,d7d8,a7d7,d8e8,d7d8,e8e9,d8d9,e9e8,d9e9,e8d8,e9e8,d8d7,e8e7,d7d8,e7e8,d8d9,e8e9,d9d8",
    )
}

#[test]
fn only_ten_checks_of_a_side_count_toward_its_draw() {
    let mut game = after_eleven_checks(json!({"game": "xiangqi"}));
    assert_eq!((ending(&game), game.view().fen.unwrap().ends_with(" 120 101")), ("none".into(), true));
    play(&mut game, "e9i9");
    assert_eq!([ending(&game), result(&game, "d8d7")], ["none", "draw no_progress"]);

    let game = after_eleven_checks(claiming("xiangqi", ""));
    assert_eq!(["claim", "claim 2"].map(|mv| result(&game, mv)), ["no_claim", "draw no_progress"]);
}

#[test]
fn a_save_of_revision_1_that_was_drawn_by_its_checks_opens_and_plays_on() {
    let as_drawn = |game: &Game| {
        let mut save = gridrules_spec::json::parse(&game.save().to_json()).unwrap();
        (save["format"], save["revision"]) = (json!(1), json!(1));
        save["outcome"] = json!({"result": "draw", "reason": "no_progress"});
        Save::from_value(&save).unwrap()
    };
    let verdict = |save: &Save| verify(save, &Expect::default()).unwrap().verdict;
    let game = after_eleven_checks(json!({"game": "xiangqi"}));
    let opened = Game::load(&as_drawn(&game)).unwrap();
    assert_eq!((opened.view(), opened.trusted_snapshot()), (game.view(), false));
    assert_eq!([as_drawn(&game), opened.save()].each_ref().map(verdict), [Verdict::OtherRevision; 2]);
    assert_eq!(verdict(&as_drawn(&after("xiangqi".into(), "h2e2"))), Verdict::Invalid);
}
