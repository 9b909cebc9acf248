//! Bots at one level, playing a game at a time and counting what happens.

use super::Playtest;
use super::histogram::{add_counts, count_at};
use super::totals::Totals;
use crate::bots::{Bot, Player};
use crate::error::{Error, Result};
use crate::rules::{GoalsLeft, Grant, Help, Position, Reason, Rng, Rules, Silent, Standing};
use crate::work::Work;

/// The moves of a rush between two looks at whether to stop.
const RUSH_SLICE: u64 = 1 << 16;

/// What a playtest needs to know of a level beyond its rules.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub playtest: &'a Playtest,
    /// The score that wins at once.
    pub winning_score: Option<u64>,
    pub size: [usize; 2],
    /// The seed of every game, where only the bot's luck is to differ between them.
    pub deal: Option<u64>,
}

pub(super) struct Table<'a, R: Rules> {
    rules: &'a R,
    brief: Brief<'a>,
    players: [Player<R>; 2],
    pub totals: Totals,
    /// The moves of the game, if they are wanted.
    pub record: Option<Vec<R::Move>>,
    /// The current game's part of [`Totals::cascades`], so that a stopped game leaves no trace.
    cascades: Vec<u64>,
}

/// A game as it stands.
struct Course<R: Rules> {
    position: Position<R>,
    /// The bots' own random numbers.
    dice: Rng,
    notes: Silent,
    moves: u64,
    /// The move that won a game which goes on.
    won_at: Option<u64>,
}

impl<'a, R: Rules> Table<'a, R> {
    pub fn new(rules: &'a R, brief: Brief<'a>) -> Result<Self> {
        let Playtest { bot, opponent, think_ms, .. } = *brief.playtest;
        if opponent.is_some() && R::PLAYERS == 1 {
            return Err(Error::lacking("second player; leave the opponent out"));
        }
        let players = [Player::new(bot, think_ms)?, Player::new(opponent.unwrap_or(bot), think_ms)?];
        Ok(Self { rules, brief, players, totals: Totals::default(), record: None, cascades: Vec::new() })
    }

    /// Plays a game and counts it, unless the playtest is stopped first.
    pub fn play(&mut self, game: u64) -> Result<()> {
        let (rules, playtest) = (self.rules, self.brief.playtest);
        let own_seed = playtest.seed_of(game);
        let (mut position, mut notes) =
            (Position::start(rules, self.brief.deal.unwrap_or(own_seed))?, Silent::default());
        for help in &playtest.help {
            notes.work = Work::MOVE;
            position.help(rules, help, &mut notes)?;
        }
        let goals = rules.goals_left(&position.state);
        // Game seeds stay below 2^53, so the bot's never is one of them.
        let mut course = Course { position, dice: Rng::new(!own_seed), notes, moves: 0, won_at: None };
        let Course { position, dice, moves, .. } = &mut course;
        let is_random = playtest.bot == Bot::Random && playtest.opponent.is_none_or(|bot| bot == Bot::Random);
        if is_random && self.record.is_none() && position.outcome(rules).is_none() {
            // In slices, so that a stop is heard in the middle of a long game.
            while !playtest.progress.is_stopped() {
                let slice = RUSH_SLICE.min(playtest.max_moves - *moves);
                let played = rules.rush(&mut position.state, &mut position.rng, dice, slice);
                *moves += played;
                if played < RUSH_SLICE || position.outcome(rules).is_some() {
                    break;
                }
            }
        }
        self.cascades.clear();
        if self.play_on(&mut course) {
            self.count(game, &course, &goals);
            self.play_overtime(&mut course);
        }
        course.notes.work.check("a move")
    }

    /// Plays until the game ends or has too many moves. Returns false if the playtest was stopped, or a move
    /// is past the limit on work.
    #[inline(never)]
    fn play_on(&mut self, Course { position, dice, notes, moves, won_at }: &mut Course<R>) -> bool {
        let (rules, playtest) = (self.rules, self.brief.playtest);
        self.players[0].forget();
        loop {
            if rules.has_won(&position.state) {
                won_at.get_or_insert(*moves);
            }
            if position.outcome(rules).is_some() || *moves >= playtest.max_moves {
                return true;
            }
            if playtest.progress.is_stopped() {
                return false;
            }
            notes.work = Work::UNLIMITED;
            position.advance(rules, playtest.think_ms, notes);
            if position.outcome(rules).is_some() {
                return true;
            }
            let Some(mv) = self.players[rules.turn(&position.state)].choose(rules, position, dice) else { return true };
            let waves_before = notes.waves;
            notes.work = Work::MOVE;
            position.apply(rules, mv, notes);
            if notes.work.is_used_up() {
                return false;
            }
            *moves += 1;
            if notes.waves > waves_before {
                count_at(&mut self.cascades, (notes.waves - waves_before - 1) as usize, 1);
            }
            if let Some(record) = &mut self.record {
                record.push(mv);
            }
        }
    }

    fn count(&mut self, game: u64, course: &Course<R>, goals: &GoalsLeft) {
        let (rules, totals, state) = (self.rules, &mut self.totals, &course.position.state);
        let (outcome, status) = (course.position.outcome(rules), rules.status(state));
        totals.count_game(game, outcome, status.score, status.medal);
        totals.moves += course.moves;
        totals.waves += course.notes.waves;
        totals.reshuffles += course.notes.reshuffles;
        totals.reshuffled_games += u64::from(course.notes.reshuffles > 0);
        add_counts(&mut totals.cascades, &self.cascades);
        match outcome.map(|outcome| outcome.result) {
            Some(Standing::Win) => totals.win_moves.add(course.won_at.unwrap_or(course.moves)),
            Some(Standing::Loss) if R::PLAYERS == 1 => {
                let [rows, cols] = self.brief.size;
                rules.uncleared(state, |cell| {
                    cell.offset(rows, cols).into_iter().for_each(|offset| count_at(&mut totals.uncleared, offset, 1))
                });
                count_goals(totals, goals, &rules.goals_left(state), status.score, self.brief.winning_score);
            }
            _ => {}
        }
    }

    /// Gives a game that was lost for lack of moves some more, to learn how many it lacked.
    fn play_overtime(&mut self, course: &mut Course<R>) {
        let (rules, moves) = (self.rules, self.brief.playtest.overtime);
        let has_ended = |course: &Course<R>, result| course.position.outcome(rules).filter(|own| own.result == result);
        if moves == 0 || has_ended(course, Standing::Loss).is_none_or(|outcome| outcome.reason != Reason::OutOfMoves) {
            return;
        }
        let (grant, limit) = (Help::Grant(Grant { moves, ..Grant::default() }), course.moves);
        if course.position.help(rules, &grant, &mut course.notes).is_ok()
            && self.play_on(course)
            && has_ended(course, Standing::Win).is_some()
        {
            self.totals.extra_moves.add(course.won_at.unwrap_or(course.moves) - limit);
        }
    }
}

/// Counts how far a lost game came: by the mean over its goals, or toward the winning score if that was nearer.
fn count_goals(totals: &mut Totals, asked: &[u64], left: &[u64], score: u64, winning_score: Option<u64>) {
    let score_goal = winning_score.map(|asked| (asked, asked.saturating_sub(score)));
    let goals = || asked.iter().copied().zip(left.iter().copied());
    for (goal, (_, left)) in goals().chain(score_goal).enumerate() {
        count_at(&mut totals.goals_missed, goal, (left > 0).into());
        totals.count_left(goal, left.into());
    }
    let percent = |(asked, left): (u64, u64)| (asked.max(1).saturating_sub(left) * 100) / asked.max(1);
    let by_goals = goals().map(percent).sum::<u64>().checked_div(asked.len() as u64);
    by_goals.max(score_goal.map(percent)).into_iter().for_each(|progress| totals.loss_progress.add(progress));
}
