//! The bot across the board.

use gridrules::{Bot, Budget, Event, Game, Move, Result};

pub fn is_to_move(game: &Game) -> bool {
    let has_turn = |side| game.view().status.turn == Some(side);
    game.outcome().is_none() && game.opponent().is_some_and(|opponent| has_turn(opponent.side))
}

/// Its move, if it is its turn. That is not counted as a hint of the player's.
pub fn choose(game: &Game) -> Result<Option<Move>> {
    match game.opponent().filter(|_| is_to_move(game)).map(|opponent| opponent.bot) {
        None => Ok(None),
        Some(Bot::Strong) => Ok(game.think(Budget::default(), &[])?.map(|thought| thought.mv)),
        Some(bot) => Ok(Some(game.clone().hint(bot)?.mv)),
    }
}

/// Whether a line would claim, offer, answer or resign in the bot's name.
pub fn is_spoken_for(game: &Game, line: &str) -> bool {
    let line = line.to_lowercase();
    let is_by = |side: u8| {
        let mut named = ["claim", "offer", "resign"].into_iter().filter_map(|word| line.strip_prefix(word));
        named.any(|named| named.trim() == side.to_string())
    };
    // `accept` is listed when the offer is to the side to move, which is the person's.
    let is_offered = || game.moves().iter().any(|mv| mv.as_str() == "accept");
    let answers_own_offer = || matches!(&*line, "accept" | "decline") && !is_offered();
    game.opponent().is_some_and(|opponent| is_by(opponent.side) || answers_own_offer())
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
