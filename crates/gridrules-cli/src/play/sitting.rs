//! A game that is being played, and when it is saved.

use super::save_files::{SaveFiles, Saved};
use super::{Replay, opponent};
use crate::output;
use anyhow::Result;
use gridrules::{Bot, Game, Hint, Move, Opponent, Outcome, Usage};
use std::path::Path;

/// What the players have done. The clock is apart from it, since it runs by itself.
#[derive(PartialEq)]
struct Progress {
    moves: Vec<Move>,
    used: Usage,
    outcome: Option<Outcome>,
}

impl Progress {
    fn of(game: &Game) -> Self {
        Self { moves: game.history(), used: game.used(), outcome: game.outcome() }
    }
}

/// How a game stood when it was last opened or saved.
#[derive(PartialEq)]
struct Kept {
    progress: Progress,
    opponent: Option<Opponent>,
    position: String,
    time_left_ms: Option<u64>,
}

impl Kept {
    fn of(game: &Game) -> Self {
        let view = game.view();
        Self {
            progress: Progress::of(game),
            opponent: game.opponent(),
            position: view.hash,
            time_left_ms: view.status.time_left_ms,
        }
    }
}

pub struct Sitting {
    pub game: Game,
    pub files: SaveFiles,
    kept: Kept,
}

impl Sitting {
    pub fn new(game: Game, files: SaveFiles) -> Self {
        Self { kept: Kept::of(&game), game, files }
    }

    /// Goes back to the start of the game. What is played from there is not saved over it.
    pub fn rewind(&mut self) -> Replay {
        self.files = SaveFiles::none();
        let replay = Replay::start(&mut self.game);
        self.mark_kept();
        replay
    }

    /// Says that nothing would be lost if the game were left now.
    pub fn mark_kept(&mut self) {
        self.kept = Kept::of(&self.game);
    }

    /// Deals the level again. The game so far stays in its file, if it has one, and the new game gets another.
    pub fn deal(&mut self, seed: u64) -> Result<()> {
        let mut game = Game::new(self.game.level(), seed)?;
        game.set_opponent(self.game.opponent());
        if self.files.current().is_some() && self.kept.progress != Progress::of(&self.game) {
            self.save()?;
        }
        *self = Self::new(game, self.files.for_next_game());
        Ok(())
    }

    pub fn waits_for_bot(&self) -> bool {
        opponent::is_to_move(&self.game)
    }

    /// A hint from the best bot that the game has.
    pub fn hint(&mut self) -> gridrules::Result<Hint> {
        self.game.hint(if self.game.view().status.turn.is_some() { Bot::Strong } else { Bot::Greedy })
    }

    pub fn save(&mut self) -> Result<Saved> {
        let saved = self.files.write(self.game.level().game(), &output::save_bytes(&self.game.save()))?;
        self.mark_kept();
        Ok(saved)
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        self.files.write_to(path, &output::save_bytes(&self.game.save()))?;
        self.mark_kept();
        Ok(())
    }

    /// Whether the game has a file that does not hold it as it stands.
    pub fn is_ahead_of_its_file(&self) -> bool {
        self.files.current().is_some() && (self.files.last_written().is_none() || self.kept != Kept::of(&self.game))
    }

    /// Whether the game has been played, and has neither an end nor a file.
    pub fn is_unsaved(&self) -> bool {
        let is_under_way = self.game.outcome().is_none() && self.kept.progress != Progress::of(&self.game);
        is_under_way && self.files.current().is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridrules::{Level, Save};
    use std::fs;

    fn sitting_for(path: &Path) -> Sitting {
        let mut files = SaveFiles::none();
        files.choose(path).unwrap();
        Sitting::new(Game::new(&Level::named("chess").unwrap(), 1).unwrap(), files)
    }

    fn load(path: &Path) -> Game {
        Game::load(&Save::from_json(&fs::read_to_string(path).unwrap()).unwrap()).unwrap()
    }

    #[test]
    fn a_new_game_is_not_saved_over_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let first = folder.path().join("a.json");
        let mut sitting = sitting_for(&first);
        sitting.save().unwrap();
        sitting.game.play("e2e4").unwrap();
        sitting.deal(2).unwrap();
        assert!(!sitting.is_ahead_of_its_file() && !sitting.is_unsaved());
        assert!(sitting.save_as(&first).is_err());

        let second = sitting.save().unwrap().in_its_own_file().unwrap();
        assert_eq!(second, folder.path().join("chess.save.json"));
        assert_eq!(load(&first).history(), [Move::from("e2e4")]);
        assert_eq!(load(&second).seed(), 2);
    }

    #[test]
    fn a_game_that_was_never_played_leaves_its_file_to_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        let mut sitting = sitting_for(&path);
        sitting.deal(2).unwrap();
        sitting.save().unwrap();
        assert_eq!(load(&path).seed(), 2);
    }
}
