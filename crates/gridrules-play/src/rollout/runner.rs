//! Bots at one level, playing a game at a time and counting what happens.

use super::Settings;
use super::histogram::{add_counts, count_at};
use super::totals::Totals;
use crate::bots::{Bot, Player};
use gridrules_core::error::{Error, Result};
use gridrules_core::rules::{GoalsLeft, Grant, Help, Playtesting, Position, Reason, Rng, Rules, Silent, Standing};
use gridrules_core::work::Work;

/// The moves of a fast rollout between two looks at whether to stop.
const FAST_SLICE: u64 = 1 << 16;

/// What a playtest needs to know of a level beyond its rules.
#[derive(Clone, Copy)]
pub struct RunConfig<'a> {
    pub playtest: &'a Settings,
    /// The score that wins at once.
    pub winning_score: Option<u64>,
    pub size: [usize; 2],
    /// The seed of every game, where only the bot's luck is to differ between them.
    pub deal: Option<u64>,
}

/// One game of a playtest, to play again.
#[derive(Default)]
pub struct RecordedGame {
    /// Each move, with the time that passed before it.
    pub moves: Vec<(u64, String)>,
    /// The time that passed after the last.
    pub rest_ms: u64,
}

pub struct Runner<'a, R: Rules> {
    rules: &'a R,
    config: RunConfig<'a>,
    opening_help: Vec<Help>,
    players: [Player<R>; 2],
    pub totals: Totals,
    /// The game, if it is wanted.
    record: Option<RecordedGame>,
    /// The current game's part of [`Totals::cascades`], so that a stopped game leaves no trace.
    cascades: Vec<u64>,
}

/// A game as it stands.
struct Rollout<R: Rules> {
    position: Position<R>,
    /// The bots' own random numbers.
    dice: Rng,
    notes: Silent,
    moves: u64,
    /// The move that won a game which goes on.
    won_at: Option<u64>,
    /// The time that the game started with.
    time_ms: Option<u64>,
}

impl<'a, R: Rules> Runner<'a, R> {
    pub fn new(rules: &'a R, config: RunConfig<'a>) -> Result<Self> {
        let Settings { bot, opponent, think_ms, .. } = *config.playtest;
        if opponent.is_some() && rules.two_player().is_none() {
            return Err(Error::lacking("second player; leave the opponent out"));
        }
        let players = [Player::new(rules, bot, think_ms)?, Player::new(rules, opponent.unwrap_or(bot), think_ms)?];
        let opening_help = config.playtest.opening_help();
        Ok(Self { rules, config, opening_help, players, totals: Totals::default(), record: None, cascades: Vec::new() })
    }

    /// Plays a game and counts it, unless the playtest is stopped first.
    pub fn play(&mut self, game: u64) -> Result<()> {
        let (rules, playtest) = (self.rules, self.config.playtest);
        let own_seed = playtest.seed_of(game);
        let (mut position, mut notes) =
            (Position::start(rules, self.config.deal.unwrap_or(own_seed))?, Silent::default());
        for help in &self.opening_help {
            notes.work = Work::MOVE;
            position.help(rules, help, &mut notes)?;
        }
        let goals = goals_left(rules, &position.state);
        let time_ms = rules.status(&position.state).time_left_ms;
        // Game seeds stay below 2^53, so the bot's never is one of them.
        let mut rollout = Rollout { position, dice: Rng::new(!own_seed), notes, moves: 0, won_at: None, time_ms };
        let Rollout { position, dice, moves, .. } = &mut rollout;
        let is_random = playtest.bot == Bot::Random && playtest.opponent.is_none_or(|bot| bot == Bot::Random);
        if let Some(game) = rules.playtesting()
            && is_random
            && self.record.is_none()
            && position.outcome(rules).is_none()
        {
            // In slices, so that a stop is heard in the middle of a long game.
            while !playtest.progress.is_stopped() {
                let slice = FAST_SLICE.min(playtest.max_moves - *moves);
                let played = game.fast_rollout(&mut position.state, &mut position.rng, dice, slice);
                *moves += played;
                if played < FAST_SLICE || position.outcome(rules).is_some() {
                    break;
                }
            }
        }
        self.cascades.clear();
        if self.play_on(&mut rollout) {
            self.count(game, &rollout, &goals);
            self.play_overtime(&mut rollout);
        }
        rollout.position.check_work(rules, rollout.notes.work, "a move")
    }

    /// Plays until the game ends or has too many moves. Returns false if the playtest was stopped, or a move
    /// is past the limit on work.
    #[inline(never)]
    fn play_on(&mut self, Rollout { position, dice, notes, moves, won_at, .. }: &mut Rollout<R>) -> bool {
        let (rules, playtest) = (self.rules, self.config.playtest);
        self.players.iter_mut().for_each(Player::forget);
        loop {
            if rules.playtesting().is_some_and(|game| game.has_won(&position.state)) {
                won_at.get_or_insert(*moves);
            }
            if position.outcome(rules).is_some() || *moves >= playtest.max_moves {
                return true;
            }
            if playtest.progress.is_stopped() {
                return false;
            }
            let Some(mv) = self.find_move(position, dice, notes) else { return true };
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
                record.moves.push((std::mem::take(&mut record.rest_ms), rules.write_move(mv)));
            }
        }
    }

    /// Lets the time for a move pass, and returns the move unless the game ends first.
    #[inline(always)]
    fn find_move(&mut self, position: &mut Position<R>, dice: &mut Rng, notes: &mut Silent) -> Option<R::Move> {
        let (rules, think_ms) = (self.rules, self.config.playtest.think_ms);
        self.wait(position, think_ms, notes)?;
        let slips = self.config.playtest.slips;
        let mv = match slips > 0 && dice.below(100) < slips {
            true => self.slip(position, dice)?,
            false => self.players[position.turn(rules)].choose(rules, position, dice)?,
        };
        let time_to_find = rules.playtesting().and_then(|game| game.time_to_find(&position.state, mv, think_ms, dice));
        let Some(ms) = time_to_find else { return Some(mv) };
        self.wait(position, ms.saturating_sub(think_ms), notes)?;
        if rules.check(&position.state, mv).is_ok() {
            return Some(mv);
        }
        // The board has changed meanwhile.
        let player = &mut self.players[position.turn(rules)];
        player.forget();
        player.choose(rules, position, dice)
    }

    #[cold]
    fn slip(&mut self, position: &Position<R>, dice: &mut Rng) -> Option<R::Move> {
        self.players[position.turn(self.rules)].forget();
        self.rules.random_move(&position.state, dice)
    }

    /// Returns `None` if the game ends meanwhile.
    #[inline(always)]
    fn wait(&mut self, position: &mut Position<R>, ms: u64, notes: &mut Silent) -> Option<()> {
        notes.work = Work::UNLIMITED;
        position.advance(self.rules, ms, notes);
        if let Some(record) = &mut self.record {
            record.rest_ms = record.rest_ms.saturating_add(ms);
        }
        position.outcome(self.rules).is_none().then_some(())
    }

    fn count(&mut self, game: u64, rollout: &Rollout<R>, goals: &GoalsLeft) {
        let (rules, totals, state) = (self.rules, &mut self.totals, &rollout.position.state);
        let (outcome, status) = (rollout.position.outcome(rules), rules.status(state));
        totals.count_game(game, outcome, status.score, status.medal);
        totals.moves += rollout.moves;
        totals.waves += rollout.notes.waves;
        totals.reshuffles += rollout.notes.reshuffles;
        totals.reshuffled_games += u64::from(rollout.notes.reshuffles > 0);
        add_counts(&mut totals.cascades, &self.cascades);
        match outcome.map(|outcome| outcome.result) {
            Some(Standing::Win) => {
                totals.win_moves.add(rollout.won_at.unwrap_or(rollout.moves));
                if let Some((start, left)) = rollout.time_ms.zip(status.time_left_ms) {
                    totals.win_ms.add(start.saturating_sub(left));
                }
            }
            Some(Standing::Loss) if rules.two_player().is_none() => {
                let [rows, cols] = self.config.size;
                if let Some(game) = rules.playtesting() {
                    game.uncleared(state, |cell| {
                        cell.offset(rows, cols)
                            .into_iter()
                            .for_each(|offset| count_at(&mut totals.uncleared, offset, 1))
                    });
                }
                count_goals(totals, goals, &goals_left(rules, state), status.score, self.config.winning_score);
            }
            _ => {}
        }
    }

    /// Gives a game that was lost for lack of moves some more, to learn how many it lacked.
    fn play_overtime(&mut self, rollout: &mut Rollout<R>) {
        let (rules, moves) = (self.rules, self.config.playtest.overtime);
        let has_ended =
            |rollout: &Rollout<R>, result| rollout.position.outcome(rules).filter(|own| own.result == result);
        if moves == 0 || has_ended(rollout, Standing::Loss).is_none_or(|outcome| outcome.reason != Reason::OutOfMoves) {
            return;
        }
        let limit = rollout.moves;
        let mut grant = Grant::default();
        grant.moves = moves;
        if rollout.position.help(rules, &Help::Grant(grant), &mut rollout.notes).is_ok()
            && self.play_on(rollout)
            && has_ended(rollout, Standing::Win).is_some()
        {
            self.totals.extra_moves.add(rollout.won_at.unwrap_or(rollout.moves) - limit);
        }
    }
}

/// One game of a playtest, by its number.
pub fn record_game<R: Rules>(rules: &R, config: RunConfig, number: u64) -> Result<RecordedGame> {
    let mut runner = Runner::new(rules, config)?;
    runner.record = Some(RecordedGame::default());
    runner.play(number)?;
    Ok(runner.record.unwrap_or_default())
}

fn goals_left<R: Rules>(rules: &R, state: &R::State) -> GoalsLeft {
    rules.playtesting().map(|game| game.goals_left(state)).unwrap_or_default()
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
