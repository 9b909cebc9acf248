//! The rules of the suite that are about a game's [`Rules`].

use super::PLIES;
use gridrules_core::error::{ErrorKind, Result};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{Audit, Event, Position, Recorder, Rng, Rules, Silent};
use gridrules_play::bots::{Bot, Player};
use gridrules_spec::json;
use serde_json::{Value, json};

pub struct Check {
    pub seed: u64,
    /// Only plays, for its course to be compared.
    pub is_brief: bool,
}

pub fn describe<R: Rules>(rules: &R, position: &Position<R>) -> Value {
    let (state, rng) = (&position.state, &position.rng);
    json!([rules.snapshot(state), rng, rules.view(state), rules.status(state), position.outcome(rules)])
}

fn legal_moves<R: Rules>(rules: &R, state: &R::State) -> Vec<R::Move> {
    let mut moves = Vec::new();
    rules.moves(state, &mut moves);
    moves
}

/// Whether [`Rules::moves`] leaves none out.
pub fn lists_all<R: Rules>(rules: &R, state: &R::State) -> bool {
    rules.all_moves(state, None, &mut Vec::new()).is_ok()
}

/// Holds [`Rules::check`] to the list of moves. A legal move may be missing from one that says it is cut short.
pub fn check_listed<R: Rules>(
    rules: &R,
    state: &R::State,
    listed: &[R::Move],
    mv: R::Move,
    is_whole: impl Fn() -> bool,
) {
    let is_legal = rules.check(state, mv).is_ok();
    assert!(is_legal == listed.contains(&mv) || is_legal && !is_whole(), "legality: of {}", rules.write_move(mv));
}

impl Visitor for Check {
    /// Each position, with the events that led to it.
    type Output = Vec<(Value, Vec<Event>)>;

    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output> {
        let (rules, mut dice) = (&rules, Rng::new(!self.seed));
        let mut position = Position::start(rules, self.seed)?;
        let (mut course, mut earlier) = (vec![(describe(rules, &position), Vec::new())], Vec::new());
        while position.outcome(rules).is_none() && course.len() <= PLIES {
            let moves = legal_moves(rules, &position.state);
            assert!(!moves.is_empty(), "rest: the game goes on with no move");
            let mv = rules.random_move(&position.state, &mut dice).expect("legality: no random move");
            let (ms, before, mut events) = (dice.below(900).into(), position.clone(), Recorder::default());
            position.apply(rules, mv, &mut events);
            if position.outcome(rules).is_none() {
                position.advance(rules, ms, &mut events);
            }
            course.push((describe(rules, &position), events.events));
            if self.is_brief {
                continue;
            }

            let replayed = |mut position: Position<R>, ticks: &[u64]| {
                position.apply(rules, mv, &mut Silent::default());
                for &ms in ticks {
                    if position.outcome(rules).is_none() {
                        position.advance(rules, ms, &mut Silent::default());
                    }
                }
                describe(rules, &position)
            };
            let after = &course[course.len() - 1].0;
            assert_eq!(&replayed(before.clone(), &[ms]), after, "silence: silent play differs");
            assert_eq!(&replayed(before.clone(), &[ms / 3, 0, ms - ms / 3]), after, "ticks: splitting one matters");
            let state =
                rules.restore(json::read(&json::write(&rules.snapshot(&before.state)), ErrorKind::InvalidSave)?);
            let restored = Position { state: state.expect("history: a snapshot does not open"), ..before.clone() };
            assert_eq!(legal_moves(rules, &restored.state), moves, "history: a snapshot has other moves");
            assert_eq!(&replayed(restored, &[ms]), after, "history: a snapshot goes on differently");

            assert!(rules.check(&before.state, mv).is_ok(), "legality: the random move is refused");
            earlier.push(mv);
            check_moves(rules, &before.state, &moves, &earlier);
            earlier.extend(moves.into_iter().step_by(3).take(20));
            check_rest(rules, &position.state, mv);
            if course.len() % 4 == 2 {
                check_fairness(rules, &before, course.len() as u64);
            }
        }
        Ok(course)
    }
}

pub fn check_rest<R: Rules>(rules: &R, state: &R::State, last_move: R::Move) {
    if let Some(audit) = rules.audit() {
        assert_eq!(audit.check_state(state), Ok(()), "rest: after {}", rules.write_move(last_move));
    }
}

/// The moves of earlier positions serve as likely illegal ones.
fn check_moves<R: Rules>(rules: &R, state: &R::State, legal: &[R::Move], earlier: &[R::Move]) {
    for (at, &mv) in legal.iter().enumerate().take(300) {
        assert!(!legal[..at].contains(&mv), "legality: {mv:?} is listed twice");
        assert_eq!(rules.read_move(state, &rules.write_move(mv)), Ok(mv), "legality: it does not read back");
    }
    let is_whole = lists_all(rules, state);
    for &mv in legal.iter().take(300).chain(earlier) {
        check_listed(rules, state, legal, mv, || is_whole);
    }
}

fn check_fairness<R: Rules>(rules: &R, position: &Position<R>, seed: u64) {
    let mut other = Position { rng: Rng::new(seed), ..position.clone() };
    if let Some(audit) = rules.audit() {
        audit.disturb_hidden(&mut other.state, &mut Rng::new(seed));
    }
    // The strong bot takes long, so it is asked only once in a game.
    for &bot in Bot::ALL.iter().filter(|&&bot| bot != Bot::Strong || seed == 2) {
        // A build may lack the strong bot.
        let choice = |position| Player::new(rules, bot, 500).ok()?.choose(rules, position, &mut Rng::new(seed));
        assert_eq!(choice(position), choice(&other), "fairness: {bot} sees what is hidden");
    }
}
