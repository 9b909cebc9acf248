//! The bot across the board.

use gridrules::{Bot, Budget, Event, Game, Move, Result};

#[derive(Clone, Copy)]
pub struct Opponent {
    pub bot: Bot,
    pub side: u8,
}

impl Opponent {
    pub fn is_to_move(self, game: &Game) -> bool {
        game.outcome().is_none() && game.view().status.turn == Some(self.side)
    }

    /// Its move, if it is its turn. That is not counted as a hint of the player's.
    pub fn choose(self, game: &Game) -> Result<Option<Move>> {
        match self.bot {
            _ if !self.is_to_move(game) => Ok(None),
            Bot::Strong => Ok(game.think(Budget::default(), &[])?.map(|thought| thought.mv)),
            bot => Ok(Some(game.clone().hint(bot)?.mv)),
        }
    }
}

/// Undoes or redoes a move, and the bot's with it, so that it is the player's turn again.
pub fn step(
    game: &mut Game,
    opponent: Option<Opponent>,
    step: fn(&mut Game) -> Result<Vec<Event>>,
) -> Result<Vec<Event>> {
    let mut events = step(game)?;
    if opponent.is_some_and(|opponent| opponent.is_to_move(game)) {
        // With nothing more to undo or redo, the bot just moves again.
        events.extend(step(game).unwrap_or_default());
    }
    Ok(events)
}
