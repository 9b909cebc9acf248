//! The type and meaning of each parameter, for the schema and so for every binding.

use super::calls::EXPECT;
use super::params::WrittenCell;
use super::players::OBSERVED;
use gridrules_core::functions::{Difficulty, Shift};
use gridrules_core::grid::{Direction, Grid, Mode};
use gridrules_core::notation::schema::{GameName, Level};
use gridrules_core::notation::{Move, Rows, Seed};
use gridrules_core::rules::{Booster, Edit, End, Grant, Help, Usage};
use gridrules_generate::TemplatePart;
use gridrules_levels::Save;
use gridrules_play::PlayerSave;
use gridrules_play::bots::Bot;
use gridrules_playtest::PlayerModel;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A name, whether it is required, its type and its description.
type Key = (&'static str, bool, fn(&mut SchemaGenerator) -> Schema, &'static str);

const fn required<T: JsonSchema>(name: &'static str, description: &'static str) -> Key {
    (name, true, SchemaGenerator::subschema_for::<T>, description)
}

const fn optional<T: JsonSchema>(name: &'static str, description: &'static str) -> Key {
    (name, false, SchemaGenerator::subschema_for::<T>, description)
}

/// A name means the same in every call, unless there is a row for `call.name`.
const KEYS: &[Key] = &[
    required::<Rows>("board", "Rows from the top, each a list of cells or a string of cells separated by spaces."),
    optional::<i64>("empty", "The number that stands for an empty cell. Give -1 if 0 is a kind."),
    optional::<Mode>("mode", "Straight runs, which is the default, or connected groups."),
    optional::<u32>("min", "The fewest pieces that match; 3 by default."),
    optional::<bool>("diagonals", "Whether runs along diagonals count."),
    optional::<Grid>("grid", "The shape of the cells; square by default."),
    required::<WrittenCell>("from", "The first tile."),
    required::<WrittenCell>("to", "The second tile."),
    optional::<u32>("turns", "The most turns in a path; 2 by default."),
    optional::<bool>("outside", "Whether a path may use the ring round the board, as it may by default."),
    optional::<Shift>("gravity", "Where tiles go after each pair; by default they stay."),
    optional::<Direction>("settle.gravity", "Where pieces fall; down by default."),
    optional::<Difficulty>("difficulty", "How hard the new board is; normal by default."),
    required::<Direction>("direction", "The side that the tiles slide to."),
    optional::<u64>("score", "The score so far."),
    optional::<u64>("elapsed_ms", "The time so far."),
    optional::<bool>("quit", "Whether the player has given up."),
    optional::<End>("end", "The limits: `time_ms`, `score` and `crowded`."),
    required::<WrittenCell>("at", "A cell of the line."),
    optional::<u32>("length", "How many pieces make a line; 5 by default."),
    optional::<bool>("exact", "Whether a longer line fails to count."),
    required::<Either<Level, GameName>>("level", "A level, or a game's name for its default level."),
    optional::<Seed>("seed", "Where the luck comes from; 0 by default."),
    optional::<Either<Vec<Help>, Help>>("help", "Help to start with, which no undo takes back."),
    required::<u64>("id", "The game, as `new` or `load` numbered it."),
    optional::<WrittenCell>("moves.from", "Only the moves of the piece on this cell."),
    required::<Move>("move", "A move in the game's notation, such as `3,4-3,5`, `left` or `e2e4`."),
    required::<f64>("ms", "Milliseconds. A fraction is carried over to the next tick."),
    optional::<Booster>("booster", "A tool that the player uses."),
    optional::<Grant>("grant", "More of what the level limits. It revives a game whose ending it cures."),
    optional::<Edit>("edit", "Any change to the board."),
    optional::<Bot>("bot", "Who chooses the moves; greedy by default."),
    optional::<Bot>("search.bot", "Who looks for the move; strong by default."),
    optional::<u64>("nodes", "The most positions to look at in this call; by default it searches to the end."),
    optional::<u64>("budget", "The most positions to look at; in SameGame, games to try."),
    optional::<u32>("playouts", "The random games for each move; 100 by default, or fewer on a large board."),
    required::<Either<Save, PlayerSave>>("save", "What `save` gave. To verify it, its snapshot may be left out."),
    optional::<Either<Level, GameName>>("load.level", "For a player's save, the level that was packed."),
    required::<String>("text", "The text of a level's file."),
    optional::<BTreeMap<String, String>>("files", "The text of each shared file, by its path from the level's folder."),
    optional::<Expect>("expect", "What to hold the save to. Without a level and a seed it is at best `consistent`."),
    optional::<Either<Level, GameName>>("expect.level", "The level that was to be played."),
    optional::<Seed>("expect.seed", "The seed that the server issued."),
    optional::<Usage>(
        "allow",
        "The most of each kind of help. Hints are free unless named. Without it, undos are free too.",
    ),
    optional::<u64>("min_move_ms", "The least time on the game's clock before each move."),
    optional::<Bot>("opponent", "In a two-player game, who plays the second side; by default the same bot."),
    optional::<u64>("games", "How many games; 1,000 by default. With `precision`, the most."),
    optional::<f64>(
        "precision",
        "Plays until the win rate's interval reaches at most this far each way, such as 0.02.",
    ),
    optional::<u32>("overtime", "Plays a game that ran out of moves on by so many, to learn how many it lacked."),
    required::<u64>("number", "Which game, from 0."),
    required::<f64>(
        "win_rate",
        "The share of games that the bot is to win, such as 0.4; with `players`, that they are.",
    ),
    optional::<u64>("tune.games", "Games for each limit near the answer; 4,000 by default, or 1,000 with strong."),
    optional::<bool>("adjust", "Whether goals, layers, kinds and weights may change, where no sensible limit will do."),
    optional::<[u32; 2]>(
        "move_range",
        "With `adjust`, the lowest and the highest move limit; about 15 to 40 by default.",
    ),
    optional::<u32>("count", "How many easy seeds, and how many hard ones; 5 by default."),
    optional::<u64>("rank_seeds.games", "How many seeds to choose from; 500 by default."),
    optional::<Bot>("rank_seeds.bot", "Who plays each seed many times; casual by default."),
    required::<GameName>("generate.game", "One of match3, blast, chain and link."),
    required::<Vec<f64>>("win_rates", "The target of each level of the campaign, in order, such as 0.4."),
    optional::<Vec<u32>>("indexes", "Which of them to make, from 0; all by default. No level depends on this."),
    optional::<Vec<String>>("names", "A name for each level of the campaign; `match3-001` and so on by default."),
    optional::<String>("prefix", "What those usual names start with, in place of the game."),
    optional::<u32>("generate.rows", "The rows of every board; by default they vary."),
    optional::<u32>("generate.cols", "The columns of every board; by default they vary."),
    optional::<Vec<u32>>("generate.moves", "The fewest and the most moves, or pairs in link; 15 and 40 by default."),
    optional::<Vec<String>>("generate.elements", "The elements to use, in the order in which they come in."),
    optional::<Value>("generate.include", "Your own elements: a shared object, or a list of them."),
    optional::<Level>("template", "A level that every level starts from."),
    optional::<Vec<TemplatePart>>("keep", "The template's fixed parts; its shape, pieces and kinds by default."),
    optional::<u64>("generate.games", "Games that confirm a level, and that check it; by default up to 2,400."),
    required::<Vec<Observed>>("data", "How players have fared on each level."),
    required::<u64>("attempts", "Their games, won or lost."),
    required::<u64>("wins", "Those that they won."),
    optional::<u64>("calibrate.games", "Games for each level and each of eight bots; 400 by default."),
    optional::<PlayerModel>("players", "The `players` that `calibrate` gave, to predict their win rate with."),
    required::<PlayerModel>("predict.players", "The `players` that `calibrate` gave."),
    optional::<u32>("threads", "How many threads play. The result does not depend on it; WebAssembly has one."),
    optional::<u64>("max_moves", "The moves after which a game is counted as unfinished; 100,000 by default."),
    optional::<u64>("think_ms", "The time that each move costs on the game's clock; a second by default."),
    optional::<i32>("ease", "How much luck favours the bot, from -100 to 100. Every game starts with a grant of it."),
];

/// The schema of an object with these keys. Bindings take the required ones by position, in this order.
pub(super) fn object(owner: &str, names: &[&str], generator: &mut SchemaGenerator) -> Value {
    let (mut properties, mut needed) = (Map::new(), Vec::new());
    for &name in names {
        let row = |name: &str| KEYS.iter().find(|key| key.0 == name);
        let found = row(&format!("{owner}.{name}")).or_else(|| row(name));
        let (_, is_required, schema, description) = found.unwrap_or_else(|| panic!("add {name} to api/keys.rs"));
        properties.insert(name.into(), json!({"description": description, "allOf": [schema(generator)]}));
        needed.extend(is_required.then_some(name));
    }
    json!({"type": "object", "properties": properties, "required": needed, "additionalProperties": false})
}

/// A binding without unions offers the first.
#[derive(JsonSchema)]
#[schemars(untagged, inline, description = "")]
#[expect(dead_code, reason = "it only describes JSON")]
enum Either<A, B> {
    First(A),
    Second(B),
}

/// A parameter that is itself an object of named keys.
macro_rules! keyed {
    ($name:ident, $owner:literal, $keys:expr, $description:literal) => {
        enum $name {}

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let mut terms = object($owner, $keys, generator);
                terms["description"] = $description.into();
                terms.try_into().expect("an object is a schema")
            }
        }
    };
}

keyed!(Expect, "expect", EXPECT, "What a server holds a save to.");
keyed!(Observed, "data", OBSERVED, "How players have fared on a level.");
