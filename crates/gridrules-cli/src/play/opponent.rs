//! The bot across the board.

use gridrules::{Event, Game, Move, Result};

pub fn is_to_move(game: &Game) -> bool {
    let has_turn = |side| game.view().status.turn == Some(side);
    game.outcome().is_none() && game.opponent().is_some_and(|opponent| has_turn(opponent.side))
}

/// Its move, if it is its turn. That is not counted as a hint of the player's.
pub fn choose(game: &Game) -> Result<Option<Move>> {
    let opponent = game.opponent().filter(|_| is_to_move(game));
    opponent.map(|opponent| Ok(game.search(opponent.bot)?.finish())).transpose()
}

/// Whether a line would claim, offer, answer or resign in the bot's name.
pub fn is_spoken_for(game: &Game, line: &str) -> bool {
    let line = line.to_lowercase();
    let words = ["claim", "offer", "resign", "accept", "decline"];
    let speaker = words.into_iter().find_map(|word| line.strip_prefix(word)?.trim().parse().ok());
    game.opponent().is_some_and(|opponent| speaker == Some(opponent.side))
}

/// Undoes or redoes a move, and the bot's with it, so that it is the player's turn again.
pub fn step(game: &mut Game, step: fn(&mut Game) -> Result<Vec<Event>>) -> Result<Vec<Event>> {
    let mut events = step(game)?;
    if is_to_move(game) {
        // With nothing more to undo or redo, the bot just moves again.
        events.extend(step(game).unwrap_or_default());
    }
    Ok(events)
}
