//! What a user asks of the generator.

use gridrules_playtest::PlayerModel;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A part of a template that every level has just as the template has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TemplatePart {
    /// Its size and walls, with its portals, conveyors, spawners, exits and currents.
    Shape,
    /// All that is drawn on its grids, and so its shape too. Elements are added only where it has none.
    Pieces,
    /// Its goals, with none added.
    Goals,
    /// Its number of kinds.
    Kinds,
    /// Its move limit.
    Moves,
}

/// The campaign to generate: a game, and a win rate for each level.
#[derive(Debug, Clone)]
pub struct GenerateOptions {
    pub(crate) game: String,
    pub(crate) win_rates: Vec<f64>,
    pub(crate) names: Option<Vec<String>>,
    pub(crate) prefix: Option<String>,
    pub(crate) rows: Option<u32>,
    pub(crate) cols: Option<u32>,
    pub(crate) moves: Option<[u32; 2]>,
    pub(crate) elements: Option<Vec<String>>,
    pub(crate) include: Value,
    pub(crate) template: Option<Value>,
    pub(crate) keep: Option<Vec<TemplatePart>>,
    pub(crate) players: Option<PlayerModel>,
}

impl GenerateOptions {
    /// A level of `match3`, `blast`, `chain` or `link` for each win rate, in the order in which players meet them.
    pub fn new(game: &str, win_rates: Vec<f64>) -> Self {
        Self {
            game: game.into(),
            win_rates,
            names: None,
            prefix: None,
            rows: None,
            cols: None,
            moves: None,
            elements: None,
            include: Value::Null,
            template: None,
            keep: None,
            players: None,
        }
    }

    /// A name for each level, in place of `match3-001` and so on.
    pub fn names(self, names: Vec<String>) -> Self {
        Self { names: Some(names), ..self }
    }

    /// What those usual names start with, in place of the game.
    pub fn prefix(self, prefix: &str) -> Self {
        Self { prefix: Some(prefix.into()), ..self }
    }

    /// The rows of every board. By default they vary.
    pub fn rows(self, rows: u32) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// The columns of every board. By default they vary.
    pub fn cols(self, cols: u32) -> Self {
        Self { cols: Some(cols), ..self }
    }

    /// The lowest and the highest move limit, or in link number of pairs; 15 and 40 by default.
    pub fn moves(self, moves: [u32; 2]) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// The elements to use, in the order in which they come in.
    pub fn elements(self, elements: Vec<String>) -> Self {
        Self { elements: Some(elements), ..self }
    }

    /// Your own elements, as a shared object or a list of them. `files::read_shared` reads them from a file.
    pub fn include(self, include: Value) -> Self {
        Self { include, ..self }
    }

    /// A level, as JSON, that every level starts from.
    pub fn template(self, template: Value) -> Self {
        Self { template: Some(template), ..self }
    }

    /// The parts of the template that are held fixed; by default its shape, pieces and kinds.
    pub fn keep(self, keep: Vec<TemplatePart>) -> Self {
        Self { keep: Some(keep), ..self }
    }

    /// Makes the win rates those that these players are predicted to have, and not the bot's.
    pub fn players(self, players: PlayerModel) -> Self {
        Self { players: Some(players), ..self }
    }
}
