use gridrules::{Fit, Playtest, Progress, SeedRating, rank_seeds, simulate, tune};
use gridrules_core::rules::{Medal, Reason, Standing};
use gridrules_levels::Level;
use gridrules_levels::{Expect, Verdict, verify};
use gridrules_play::bots::Bot;
use gridrules_testing::{level, shipped_levels};
use serde_json::json;

fn games(bot: Bot, games: u64) -> Playtest {
    Playtest::default().bot(bot).games(games)
}

fn jelly(moves: u32) -> Level {
    let ground = ["jelly:2 . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . jelly . .", ". . . . . ."];
    let goals = json!([{"clear": "jelly"}, {"collect": 1, "count": 3}]);
    level(
        json!({"game": "match3", "kinds": 5, "ground": ground, "goals": goals, "end": {"moves": moves}, "medals": {"bronze": 1500}}),
    )
}

#[test]
fn the_figures_are_those_of_the_games_when_each_is_played_again() {
    let (level, playtest) = (jelly(10), games(Bot::Casual, 100));
    let summary = simulate(&level, &playtest).unwrap();
    let ends: Vec<_> = (0..100).map(|number| playtest.game(&level, number).unwrap().view()).collect();
    let (wins, losses): (Vec<_>, Vec<_>) = ends.iter().partition(|end| end.outcome.unwrap().result == Standing::Win);
    assert!(wins.len() > 10 && losses.len() > 10);
    assert_eq!((summary.wins, summary.losses), (wins.len() as u64, losses.len() as u64));
    assert_eq!(summary.mean_score, ends.iter().map(|end| end.status.score).sum::<u64>() as f64 / 100.0);
    assert_eq!(summary.win_medals[&Medal::Bronze], wins.iter().filter(|end| end.status.score >= 1500).count() as u64);

    let mut needed: Vec<u64> = wins.iter().map(|end| end.status.moves.into()).collect();
    needed.sort_unstable();
    assert_eq!(summary.win_moves.unwrap().median, needed[(needed.len() - 1) / 2]);
    for point in &summary.win_rate_by_moves {
        assert_eq!(point.win_rate, needed.iter().filter(|&&moves| moves <= point.moves).count() as f64 / 100.0);
    }
    for (at, goal) in summary.goals.iter().enumerate() {
        let left: Vec<u64> = losses.iter().map(|end| end.goals[at].left).filter(|&left| left > 0).collect();
        assert_eq!(goal.missed, left.len() as u64);
        assert_eq!(goal.mean_left, left.iter().sum::<u64>() as f64 / left.len().max(1) as f64);
    }
    let progress = |end: &&gridrules::View| ((2 - end.goals[0].left) * 50 + (3 - end.goals[1].left) * 100 / 3) / 2;
    assert_eq!(
        summary.loss_progress.unwrap().mean,
        losses.iter().map(progress).sum::<u64>() as f64 / losses.len() as f64
    );

    let heat = summary.uncleared.unwrap().rows;
    let in_corner = losses.iter().filter(|end| end.layers.iter().any(|coat| coat.cell.row == 0)).count();
    assert!((heat[0][0].unwrap() - in_corner as f64 / losses.len() as f64).abs() <= 0.001);
    assert!(heat[0][0] > heat[4][3] && heat[2][2] == Some(0.0));
    assert_eq!(ends[summary.examples.best.unwrap() as usize].status.score, summary.scores.unwrap().max);
    let waves: u64 = summary.cascades.iter().zip(1..).map(|(moves, waves)| moves * waves).sum();
    assert_eq!((summary.cascades.iter().sum::<u64>(), waves), (summary.moves_total, summary.waves_total));
}

#[test]
fn a_game_of_any_playtest_is_a_valid_save_with_the_score_that_was_counted() {
    let timed = json!({"game": "match3", "end": {"time_ms": 4500}});
    for level in Level::games().map(|game| json!(game)).chain([timed]).map(level) {
        for bot in [Bot::Random, Bot::Greedy] {
            let playtest = games(bot, 3).max_moves(150);
            let (totals, game) = (playtest.play(&level, 2..3).unwrap(), playtest.game(&level, 2).unwrap());
            let (summary, end) = (playtest.summary(&level, &totals).unwrap(), game.view());
            assert_eq!(
                (summary.mean_score, summary.moves_total),
                (end.status.score as f64, game.history().len() as u64)
            );
            assert_eq!(summary.reasons.keys().next().copied(), end.outcome.map(|outcome| outcome.reason), "{level:?}");
            assert_eq!(verify(&game.save(), &Expect::default()).unwrap().verdict, Verdict::Consistent);
        }
    }
}

#[test]
fn threads_and_parts_change_no_figure() {
    let (level, playtest) = (jelly(10), Playtest::default().precision(0.04).overtime(5));
    let whole = simulate(&level, &playtest.clone().threads(1)).unwrap();
    assert_eq!(simulate(&level, &playtest.clone().threads(7)).unwrap(), whole);
    let mut totals = playtest.play(&level, 90..whole.games).unwrap();
    let sent = serde_json::to_string(&playtest.play(&level, 0..90).unwrap()).unwrap();
    totals.merge(&serde_json::from_str(&sent).unwrap());
    assert_eq!(playtest.summary(&level, &totals).unwrap(), whole);
}

#[test]
fn precision_plays_fewer_games_where_the_rate_is_plain() {
    let played = |moves| simulate(&jelly(moves), &Playtest::default().precision(0.03)).unwrap();
    let (hopeless, even) = (played(1), played(10));
    assert!(hopeless.games == 200 && (800..1400).contains(&even.games), "{}", even.games);
    assert!(even.win_rate_ci[1] - even.win_rate_ci[0] <= 0.06);
    assert_eq!(simulate(&jelly(10), &games(Bot::Greedy, 250).precision(0.01)).unwrap().games, 250);
}

/// One new tile in four is a 4, and the level is won if the first is.
#[test]
fn intervals_cover_a_level_whose_win_rate_is_known() {
    let level = level(
        json!({"game": "2048", "board": ["2 .", ". ."], "target": 4, "spawn": {"2": 3, "4": 1}, "end": {"moves": 1}}),
    );
    let covers = |&seed: &u64| {
        let [low, high] = simulate(&level, &games(Bot::Random, 300).seed(seed).threads(1)).unwrap().win_rate_ci;
        (low..=high).contains(&0.25)
    };
    let covered = (0..1000).filter(covers).count();
    assert!((930..=970).contains(&covered), "{covered}");
}

#[test]
fn overtime_foretells_a_higher_limit_and_changes_no_other_figure() {
    let play = |moves, overtime| simulate(&jelly(moves), &games(Bot::Random, 400).overtime(overtime)).unwrap();
    let (plain, longer) = (play(10, 0), play(10, 8));
    assert_eq!((plain.wins, plain.moves_total, &plain.cascades), (longer.wins, longer.moves_total, &longer.cascades));
    assert!(plain.extra_moves.is_none() && longer.extra_moves.unwrap().max == 8);
    assert_eq!(longer.win_rate_by_moves, play(18, 0).win_rate_by_moves);
}

#[test]
fn a_stopped_playtest_has_no_game_and_no_tuning() {
    let progress = Progress::default();
    progress.stop();
    let playtest = Playtest::default().progress(progress);
    assert_eq!(simulate(&jelly(10), &playtest).unwrap().games, 0);
    assert!(tune(&jelly(10), 0.5, &playtest).is_err() && rank_seeds(&jelly(10), 3, &playtest).is_err());
}

#[test]
fn better_bots_score_and_win_more() {
    let classic = level(json!({"game": "match3", "rows": 8, "cols": 8, "kinds": 5, "end": {"moves": 20}}));
    let score = |bot, count| simulate(&classic, &games(bot, count)).unwrap().mean_score;
    let (random, greedy) = (score(Bot::Random, 300), score(Bot::Greedy, 300));
    assert!(greedy > 1.2 * random && score(Bot::Strong, 20) > 1.1 * greedy);
    let wins =
        |bot| shipped_levels("match3").iter().map(|level| simulate(level, &games(bot, 2)).unwrap().wins).sum::<u64>();
    let wins: Vec<u64> = Bot::ALL.iter().map(|&bot| wins(bot)).collect();
    assert!(wins.is_sorted_by(|a, b| a < b), "{wins:?}");
}

#[test]
fn strong_beats_greedy_in_every_other_one_player_game() {
    for written in [
        json!({"game": "2048", "end": {"moves": 500}}),
        json!({"game": "2048", "rows": 3, "cols": 3}),
        json!({"game": "blast", "end": {"moves": 10}}),
        json!({"game": "blast", "preset": "samegame", "rows": 9, "cols": 9}),
        json!({"game": "columns", "rows": 6, "cols": 4, "end": {"moves": 60}}),
        json!({"game": "merge", "preset": "drop", "rows": 3, "cols": 3, "end": {"moves": 100}}),
        json!({"game": "link", "rows": 6, "cols": 12, "kinds": 18, "difficulty": "hard", "gravity": "down", "reshuffles": 0}),
    ] {
        let score = |bot| simulate(&level(written.clone()), &games(bot, 8)).unwrap().mean_score;
        assert!(score(Bot::Strong) > score(Bot::Greedy), "{written}");
    }
}

#[test]
fn a_tuned_level_has_its_win_rate_on_other_seeds() {
    // With many pieces to collect, one move changes the win rate by only a few points.
    let level =
        level(json!({"game": "match3", "rows": 6, "cols": 6, "kinds": 5, "goals": [{"collect": 1, "count": 50}]}));
    for target in [0.2, 0.5, 0.85] {
        let tuning = tune(&level, target, &games(Bot::Greedy, 1000)).unwrap();
        let other = simulate(&tuning.apply(&level).unwrap(), &games(Bot::Greedy, 2000).seed(9)).unwrap();
        assert!(tuning.verdict == Fit::Reached && (other.win_rate - target).abs() < 0.05, "{}", tuning.message);
        let gold = other.win_medals[&Medal::Gold] as f64 / other.wins as f64;
        assert!((0.08..0.22).contains(&gold) && tuning.medals.values().is_sorted_by(|a, b| a < b), "{gold}");
    }
}

#[test]
fn tune_changes_the_time_of_a_timed_level_and_gives_it_no_move_limit() {
    let goals = json!([{"collect": 1, "count": 50}]);
    let timed =
        level(json!({"game": "match3", "rows": 6, "cols": 6, "kinds": 5, "goals": goals, "end": {"time_ms": 5000}}));
    let playtest = games(Bot::Random, 1000).think_ms(2000);
    let tuning = tune(&timed, 0.4, &playtest).unwrap();
    let tuned = tuning.apply(&timed).unwrap();
    assert_eq!(tuned.to_value()["end"], json!({"time_ms": tuning.time_ms.unwrap()}));
    assert!(tuning.moves.is_none() && tuning.tried.is_empty());
    assert!(tuning.tried_times.iter().any(|tried| Some(tried.time_ms) == tuning.time_ms));
    let other = simulate(&tuned, &playtest.clone().seed(9)).unwrap();
    assert!(tuning.verdict == Fit::Reached && (other.win_rate - 0.4).abs() < 0.06, "{}", tuning.message);
    assert!(tune(&timed, 0.4, &playtest.think_ms(0)).unwrap_err().to_string().contains("think_ms is 0"));
}

#[test]
fn the_ease_of_a_playtest_is_a_grant_that_its_games_start_with() {
    let link = level(json!({"game": "link", "rows": 4, "cols": 6, "kinds": 8, "reshuffles": 0}));
    let grant = || vec![serde_json::from_value(json!({"grant": {"ease": -60}})).unwrap()];
    let plain = games(Bot::Random, 20);
    let (set, granted) = (plain.clone().ease(-60), plain.clone().help(grant()));
    assert_eq!(set.game(&link, 3).unwrap().save().to_json(), granted.game(&link, 3).unwrap().save().to_json());
    assert_eq!(set.play(&link, 0..20).unwrap(), granted.play(&link, 0..20).unwrap());
    assert_eq!(simulate(&link, &set).unwrap().ease, Some(-60));

    let refusal = |level: &Level, playtest: Playtest| simulate(level, &playtest).unwrap_err().to_string();
    assert!(refusal(&link, plain.clone().ease(101)).contains("ease is 101"));
    assert!(refusal(&link, set.clone().help(grant())).contains("set twice"));
    assert!(refusal(&level(json!("2048")), set).contains("no ease"));
    assert_eq!(simulate(&level(json!("gomoku")), &plain.ease(0)).unwrap().ease, Some(0));
}

#[test]
fn tune_says_why_no_limit_gives_the_rate() {
    let collect = |count| json!([{"collect": 1, "count": count}]);
    for (written, target, verdict, words) in [
        (json!({"game": "link", "rows": 2, "cols": 4, "kinds": 2}), 0.4, Fit::Skipped, "with 4 moves it wins 100%"),
        (json!({"game": "match3", "end": {"score": 1}}), 0.4, Fit::TooEasy, "with 1 move,"),
        (
            json!({"game": "match3", "goals": collect(60), "end": {"moves": 20, "time_ms": 12000}}),
            0.9,
            Fit::TooHard,
            "end by timeout",
        ),
        (json!({"game": "match3", "rows": 5, "cols": 5, "goals": collect(60000)}), 0.4, Fit::TooHard, "out of reach"),
        (json!("match3"), 0.4, Fit::NothingToWin, "no goal"),
        (json!({"game": "match3", "end": {"time_ms": 5000}}), 0.4, Fit::NothingToWin, "no goal"),
        (json!({"game": "match3", "end": {"score": 1, "time_ms": 5000}}), 0.4, Fit::Skipped, "with 1.1 s it wins 100%"),
        (
            json!({"game": "link", "board": ["1 2 3", "2 1 3"], "outside": false, "reshuffles": 0, "end": {"time_ms": 500}}),
            0.4,
            Fit::TooHard,
            "more time does not help, since games end by no_moves",
        ),
    ] {
        let tuning = tune(&level(written), target, &games(Bot::Greedy, 50)).unwrap();
        assert!(tuning.verdict == verdict && tuning.message.contains(words), "{:?} {}", tuning.verdict, tuning.message);
    }
    assert!(tune(&level(json!("chess")), 0.4, &Playtest::default()).is_err());
    assert!([0.0, 40.0, f64::NAN].iter().all(|&rate| tune(&jelly(3), rate, &Playtest::default()).is_err()));
}

#[test]
fn easy_seeds_stay_easier_than_hard_ones_for_another_bot() {
    let level = jelly(6);
    let ranking = rank_seeds(&level, 8, &games(Bot::Casual, 150)).unwrap();
    let wins = |seeds: &[SeedRating]| {
        let is_won = |rating: &&SeedRating| {
            let mut game = gridrules::Game::new(&level, rating.seed).unwrap();
            while let Ok(hint) = game.hint(Bot::Greedy) {
                game.play(hint.mv).unwrap();
            }
            game.outcome().unwrap().reason == Reason::Goals
        };
        seeds.iter().filter(is_won).count()
    };
    assert!(wins(&ranking.easy) >= wins(&ranking.hard) + 5);
    assert!(ranking.hard[7].win_rate < ranking.win_rate && ranking.win_rate < ranking.easy[7].win_rate);
}

#[test]
fn no_medals_are_proposed_where_scores_do_not_vary() {
    let flat = level(json!({"game": "link", "rows": 4, "cols": 4, "scoring": {"combo": 0}}));
    assert!(tune(&flat, 0.97, &Playtest::default().games(100)).unwrap().medals.is_empty());
}

#[test]
fn every_proposed_medal_is_reached() {
    let coarse = level(json!({"game": "match3", "preset": "plain", "kinds": 12, "end": {"moves": 1}}));
    let tuning = tune(&coarse, 0.5, &Playtest::default().games(500).bot(Bot::Random)).unwrap();
    assert!(!tuning.medals.is_empty());
    assert!(tuning.medals.values().all(|&score| score <= tuning.check.scores.unwrap().max), "{tuning:?}");
}

#[test]
fn a_stop_ends_one_endless_game() {
    let endless = level(json!({"game": "xiangqi", "draws": false, "fen": "3k5/9/9/9/9/9/9/9/9/5K3 w"}));
    let progress = Progress::default();
    let playtest = Playtest::default().bot(Bot::Random).games(1).max_moves(1 << 50).progress(progress.clone());
    let running = std::thread::spawn(move || simulate(&endless, &playtest).unwrap());
    std::thread::sleep(std::time::Duration::from_millis(100));
    progress.stop();
    assert_eq!(running.join().unwrap().games, 0);
}

#[test]
fn a_playtest_has_the_warnings() {
    let summary = simulate(&level(json!({"game": "link", "end": {"time_ms": 60}})), &Playtest::default().games(1));
    assert!(summary.as_ref().unwrap().warnings[0].contains("end.time_ms is 60"));
}
