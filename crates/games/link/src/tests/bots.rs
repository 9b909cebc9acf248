use super::link;
use crate::testing::{Bot, Game, Level, Playtest, simulate};
use gridrules_core::rules::Reason;
use serde_json::{Value, json};

fn timed(kinds: u32, seconds: u64) -> Level {
    link(json!({"rows": 6, "cols": 8, "kinds": kinds, "end": {"time_ms": seconds * 1000}}))
}

fn win_rate(level: &Level, bot: Bot, games: u64) -> f64 {
    simulate(level, &Playtest::default().bot(bot).games(games)).unwrap().win_rate
}

/// The time on the clock at the end of ten games.
fn time_taken(level: &Level, playtest: &Playtest) -> u64 {
    (0..10).map(|number| playtest.game(level, number).unwrap().view().elapsed_ms).sum()
}

#[test]
fn the_win_rate_rises_gradually_with_the_time() {
    let rates = [40, 48, 54, 60, 66, 74, 100].map(|seconds| win_rate(&timed(24, seconds), Bot::Casual, 100));
    assert!(rates[0] < 0.1 && rates[6] > 0.9, "{rates:?}");
    assert!(rates.windows(2).all(|step| step[0] < step[1] && step[1] - step[0] < 0.35), "{rates:?}");
}

#[test]
fn every_bot_needs_more_time_for_more_kinds_and_at_a_slower_pace() {
    for bot in [Bot::Random, Bot::Casual, Bot::Greedy, Bot::Strong] {
        let playtest = Playtest::default().bot(bot);
        let [few, many] = [4, 24].map(|kinds| time_taken(&timed(kinds, 1000), &playtest));
        assert!(many * 2 > few * 3, "{bot}: {few} {many}");
        assert_eq!(time_taken(&timed(24, 1000), &playtest.think_ms(3000)), 3 * many);
    }
}

#[test]
fn with_no_clock_every_pair_takes_the_same_time() {
    assert_eq!(time_taken(&link(json!({"rows": 4, "cols": 4})), &Playtest::default()), 10 * 8 * 1000);
}

fn with_fuses() -> Value {
    let board = ["? ? ? ? ? ?", "? fuse ? ? ? ?", "? ? ? fuse clock ?", "? ? ? ? ? ?"];
    let elements =
        json!({"fuse": {"matches": true, "countdown_ms": 9000}, "clock": {"matches": true, "gives_ms": 2000}});
    json!({"kinds": 8, "board": board, "elements": elements, "end": {"time_ms": 18000}})
}

#[test]
fn a_game_that_is_played_again_takes_the_same_times_and_ends_alike() {
    let (level, playtest) = (link(with_fuses()), Playtest::default().bot(Bot::Casual));
    let mut reasons = Vec::new();
    for number in 0..40 {
        let counted = playtest.summary(&level, &playtest.play(&level, number..number + 1).unwrap()).unwrap();
        let game = playtest.game(&level, number).unwrap();
        let end = game.view();
        reasons.push(end.outcome.unwrap().reason);
        assert_eq!((counted.mean_score, counted.reasons.keys().last()), (end.status.score as f64, reasons.last()));
        assert_eq!(Game::load(&game.save()).unwrap().view(), end);
    }
    assert!(
        [Reason::Goals, Reason::Bomb, Reason::Timeout].iter().all(|reason| reasons.contains(reason)),
        "{reasons:?}"
    );
}

#[test]
fn better_bots_win_more_against_a_clock_and_for_a_score() {
    let gems = ["? ? ? ? ? ?", "? gem ? ? ? ?", "? ? ? gem ? ?", "? ? ? ? ? ?"];
    for options in [
        json!({"rows": 6, "cols": 8, "kinds": 12, "gravity": "down", "reshuffles": 0, "end": {"time_ms": 42000}}),
        with_fuses(),
        json!({"kinds": 6, "board": gems, "elements": {"gem": {"matches": true, "points": 500}}, "end": {"moves": 4, "score": 1400}}),
    ] {
        let level = link(options.clone());
        let [random, greedy, strong] = [Bot::Random, Bot::Greedy, Bot::Strong].map(|bot| win_rate(&level, bot, 150));
        assert!(greedy > random + 0.15 && strong > greedy, "{options}: {random} {greedy} {strong}");
    }
}

/// How often `casual` opens with a move, in 300 games.
fn openings(options: Value, mv: &str) -> usize {
    let (level, playtest) = (link(options), Playtest::default().bot(Bot::Casual).max_moves(1));
    (0..300).filter(|&number| playtest.game(&level, number).unwrap().history()[0].as_str() == mv).count()
}

#[test]
fn casual_sees_neighbours_sooner_than_far_tiles_unless_those_are_about_to_go_off() {
    let far = "0,0-0,7";
    assert!((20..80).contains(&openings(json!({"board": ["1 # # 2 2 # # 1"]}), far)));
    let ticking = |countdown: Value| json!({"board": ["1+t # # 2 2 # # 1"], "elements": {"t": countdown}});
    assert_eq!(openings(ticking(json!({"matches": true, "countdown": 1})), far), 300);
    assert!(openings(ticking(json!({"matches": true, "countdown_ms": 8000})), far) > 270);
}
