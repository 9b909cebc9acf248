//! The table of calls. Each reads its parameters, calls the typed function, and writes the result.

use super::params::{Params, WrittenCell};
use super::results::{CheckedLevel, GameInfo, Includes, Opened, Tick, Update};
use super::{Engine, OpenGame, generating, level_files, players, playtests};
use gridrules_core::error::{Error, ErrorKind, Result, quoted, suggest};
use gridrules_core::functions::{
    Group, MatchOptions, Reshuffled, Settled, Slid, end_reason, find_line, find_link, find_matches, find_pairs,
    find_swaps, forbidden_points, reshuffle, reshuffle_matches, settle, slide,
};
use gridrules_core::grid::{Board, Cell};
use gridrules_core::notation::{Move, Seed};
use gridrules_core::rules::{Event, Reason, Solution, View};
use gridrules_generate::GeneratedLevel;
use gridrules_levels::{Expect, Game, Save, Verification, verify};
use gridrules_levels::{Level, Sketch, games};
use gridrules_play::bots::Bot;
use gridrules_play::{Hint, KeptSearch, Preview, Risk, SearchProgress};
use gridrules_playtest::{Calibration, Prediction, SeedRanking, Summary, Tuning};
use gridrules_spec::Entry;
use gridrules_spec::json;
use serde_json::Value;

/// A result as JSON.
type Answer = Result<String>;

/// A row of the table.
pub(super) struct Call {
    pub name: &'static str,
    /// The names of its parameters. `keys.rs` has their types.
    pub keys: &'static [&'static str],
    run: fn(&mut Engine, &Params) -> Answer,
    #[cfg(feature = "schema")]
    pub description: &'static str,
    #[cfg(feature = "schema")]
    pub result: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

/// The comment and the result type of each call reach every binding, by way of the schema.
/// A result that holds a level names its own writer after `as`, which keeps `meta` as it was written.
macro_rules! calls {
    ($(#[doc = $doc:literal] $name:ident($keys:expr) -> $result:ty $(as $write:path)? = $body:expr;)*) => {
        pub(super) const CALLS: &[Call] = &[$(Call {
            name: stringify!($name),
            keys: $keys,
            run: |engine, params| {
                let body: fn(&mut Engine, &Params) -> Result<$result> = $body;
                Ok(writer!($($write)?)(&body(engine, params)?))
            },
            #[cfg(feature = "schema")]
            description: $doc,
            #[cfg(feature = "schema")]
            result: schemars::SchemaGenerator::subschema_for::<$result>,
        },)*];
    };
}

macro_rules! writer {
    () => {
        json::text
    };
    ($own:path) => {
        $own
    };
}

/// Keeps a large function out of a build that does not have its game.
macro_rules! comes_with {
    ($game:literal) => {
        if cfg!(not(feature = $game)) {
            let message = concat!("this call comes with ", $game, "; use a build that has that game");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    };
}

calls! {
    /// Every group on a board, ordered by first cell.
    find_matches(Params::MATCHING) -> Vec<Group> = |_, params| find_matches(&params.board()?, params.match_options()?);
    /// Neighbours of different kinds whose swap puts either in a group.
    find_swaps(Params::MATCHING) -> Vec<[Cell; 2]> = |_, params| find_swaps(&params.board()?, params.match_options()?);
    /// Lets a board fall and match until it rests, with no refill.
    settle(&["board", "empty", "mode", "min", "diagonals", "grid", "gravity"]) -> Settled = |_, params| {
        settle(&params.board()?, params.apply("gravity", params.match_options()?, MatchOptions::gravity)?)
    };
    /// Rearranges the pieces of a match-3 board so that nothing matches, and a swap would.
    reshuffle_matches(&["board", "empty", "mode", "min", "diagonals", "grid", "seed"]) -> Board = |_, params| {
        reshuffle_matches(&params.board()?, params.seed()?, params.match_options()?)
    };
    /// The ends and corners of the path between two equal tiles, if they link.
    find_link(&["board", "empty", "from", "to", "turns", "outside"]) -> Option<Vec<Cell>> = |_, params| {
        comes_with!("link");
        find_link(&params.board()?, params.cell("from")?, params.cell("to")?, params.link_options()?)
    };
    /// Every pair of tiles that links; none in a deadlock.
    find_pairs(&["board", "empty", "turns", "outside"]) -> Vec<[Cell; 2]> = |_, params| {
        comes_with!("link");
        find_pairs(&params.board()?, params.link_options()?)
    };
    /// Rearranges a link board so that it can be cleared, and gives the moves that do it.
    reshuffle(&["board", "empty", "seed", "gravity", "difficulty", "turns", "outside"]) -> Reshuffled = |_, params| {
        comes_with!("link");
        reshuffle(&params.board()?, params.seed()?, params.link_options()?)
    };
    /// Slides and merges the tiles of 2048, and adds no new one.
    slide(&["board", "empty", "direction"]) -> Slid = |_, params| slide(&params.board()?, params.get("direction")?);
    /// Why a merge game on this board has ended, if it has.
    end_reason(&["board", "empty", "score", "elapsed_ms", "quit", "end"]) -> Option<Reason> = |_, params| {
        end_reason(&params.board()?, &params.end_check()?)
    };
    /// The cells of a winning line through a cell, if there is one.
    find_line(&["board", "empty", "at", "length", "exact"]) -> Option<Vec<Cell>> = |_, params| {
        comes_with!("gomoku");
        let (length, exact) = (params.optional("length")?.unwrap_or(5), params.optional("exact")?.unwrap_or(false));
        find_line(&params.board()?, params.cell("at")?, length, exact)
    };
    /// The cells that renju forbids to Black.
    forbidden_points(&["board", "empty"]) -> Vec<Cell> = |_, params| {
        comes_with!("gomoku");
        forbidden_points(&params.board()?)
    };
    /// Deals a game. The same level and seed give the same game on every platform.
    new(&["level", "seed", "help"]) -> Opened = |engine, params| {
        let level = params.level_to_deal()?;
        let game = Game::with_help(&level, params.seed()?, &params.opening_help()?);
        Ok(engine.open(game.map_err(Level::blame_for_deal)?))
    };
    /// The legal moves. An ended game has none.
    moves(&["id", "from"]) -> Vec<Move> = moves;
    /// Makes a move. A refused one changes nothing.
    play(&["id", "move"]) -> Update = |engine, params| {
        engine.change(params, |game| game.play(params.get::<Move>("move")?))
    };
    /// What a move would clear in its first wave. It changes nothing, and is no hint.
    preview(&["id", "move"]) -> Preview = |engine, params| engine.game(params)?.preview(params.get::<Move>("move")?);
    /// Gives up.
    quit(&["id"]) -> Update = |engine, params| engine.change(params, Game::quit);
    /// Takes back one move, piece of help or quit. In a one-player game it gives back no time.
    undo(&["id"]) -> Update = |engine, params| engine.change(params, Game::undo);
    /// Does again what the last undo took back.
    redo(&["id"]) -> Update = |engine, params| engine.change(params, Game::redo);
    /// Lets time pass. The engine reads no clock, so call this each frame.
    tick(&["id", "ms"]) -> Tick = tick;
    /// Uses a booster, or makes a grant or an edit: exactly one of them. It costs no move.
    help(&["id", "booster", "grant", "edit"]) -> Update = |engine, params| {
        engine.change(params, |game| game.help(&params.help()?))
    };
    /// All that is needed to draw the game.
    view(&["id"]) -> View = |engine, params| Ok(engine.game(params)?.view());
    /// The moves that were played and not taken back.
    history(&["id"]) -> Vec<Move> = |engine, params| Ok(engine.game(params)?.history());
    /// Frees the game.
    close(&["id"]) -> () = close;
    /// A bot's move. It is counted in the save, and does not change the game's luck.
    hint(&["id", "bot"]) -> Hint = |engine, params| {
        engine.game(params)?.hint(params.optional("bot")?.unwrap_or_default())
    };
    /// Lets a bot of a two-player game look for its move. The next call goes on with the same search. It is no hint.
    search(&["id", "bot", "nodes"]) -> SearchProgress = |engine, params| {
        let OpenGame { game, search, .. } = engine.open_game(params)?;
        search.run(game.session(), params.optional("bot")?.unwrap_or(Bot::Strong), params.optional("nodes")?)
    };
    /// Searches for moves that clear the board. It counts as a hint.
    solve(&["id", "budget"]) -> Solution<Move> = |engine, params| {
        engine.game(params)?.solve(params.optional("budget")?)
    };
    /// For each move of link, the share of random games after it that run into a deadlock. It counts as a hint.
    risks(&["id", "playouts"]) -> Vec<Risk> = |engine, params| engine.game(params)?.risks(params.optional("playouts")?);
    /// The whole game as plain data.
    save(&["id"]) -> Save as Save::to_json = |engine, params| Ok(engine.game(params)?.save());
    /// Opens a saved game.
    load(&["save", "level"]) -> Opened = load;
    /// Replays a save, and holds it to what the server expects.
    verify(&["save", "expect"]) -> Verification = |_, params| {
        verify(&Save::from_value(params.raw("save")?)?, &expect(params)?)
    };
    /// Has a bot play a level many times.
    simulate(playtests::SIMULATE) -> Summary = |_, params| playtests::simulate(params);
    /// One game of a playtest, played again as a save.
    simulated_game(playtests::SIMULATED_GAME) -> Save as Save::to_json = |_, params| playtests::simulated_game(params);
    /// Proposes the move limit or the time for a wanted win rate, with medal scores, and checks them on fresh seeds.
    tune(playtests::TUNE) -> Tuning = |_, params| playtests::tune(params);
    /// Finds the easiest and the hardest seeds of a level.
    rank_seeds(playtests::RANK_SEEDS) -> SeedRanking = |_, params| playtests::rank_seeds(params);
    /// Fits a model of players to their attempts and wins. The command, Rust and Python have it, and other hosts do not.
    calibrate(players::CALIBRATE) -> Calibration = |_, params| players::calibrate(params);
    /// Predicts the players' win rate on a level. There is none with two players, or with nothing to win.
    predict(players::PREDICT) -> Option<Prediction> = |_, params| players::predict(params);
    /// Makes levels of match3, blast, chain or link to wanted win rates, and checks each on fresh seeds.
    generate(generating::GENERATE) -> Vec<GeneratedLevel> = |_, params| generating::generate(params);
    /// Checks a level without playing it.
    check_level(&["level"]) -> CheckedLevel as CheckedLevel::to_json = |_, params| params.level().map(CheckedLevel::of);
    /// Checks a level that is given as the text of its file, which may have comments and trailing commas.
    read_level(&["text", "files"]) -> CheckedLevel as CheckedLevel::to_json = |_, params| {
        level_files::read_level(params).map(CheckedLevel::of)
    };
    /// Says which shared file `read_level` needs next for the text of a level's file.
    find_includes(&["text", "files"]) -> Includes = |_, params| level_files::find_includes(params);
    /// Reads the text of a level's file for an editor, cell by cell and with no check, so a level with errors too.
    sketch_level(&["text", "files"]) -> Sketch = |_, params| level_files::sketch_level(params);
    /// Checks and compiles a level for its game's player, and gives the bytes of the pack.
    pack(&["level"]) -> Vec<u8> = |_, params| params.level()?.pack();
    /// The games in this build.
    games(&[]) -> Vec<GameInfo> = |_, _| {
        Ok(games().iter().map(|&Entry { name, presets, revision, .. }| GameInfo { name, presets, revision }).collect())
    };
}

impl Engine {
    pub(super) fn dispatch(&mut self, method: &str, params: Value, request: &str) -> Answer {
        let Some(call) = CALLS.iter().find(|call| call.name == method) else {
            let advice = suggest(method, CALLS.iter().map(|call| call.name));
            return Err(Error::new(ErrorKind::UnknownMethod, format!("unknown method {}; {advice}", quoted(method))));
        };
        (call.run)(self, &Params::new(params, call.keys)?.of_request(request))
    }

    fn game(&mut self, params: &Params) -> Result<&mut Game> {
        Ok(&mut self.open_game(params)?.game)
    }

    fn open_game(&mut self, params: &Params) -> Result<&mut OpenGame> {
        let id: u64 = params.get("id")?;
        let unknown =
            || Error::new(ErrorKind::UnknownId, format!("no game with id {id} is open; use the id from new or load"));
        self.games.get_mut(&id).ok_or_else(unknown)
    }

    fn open(&mut self, game: Game) -> Opened {
        self.last_id += 1;
        let opened = Opened { id: self.last_id, view: game.view(), trusted_snapshot: game.trusted_snapshot() };
        self.games.insert(self.last_id, OpenGame { game, carried_ms: 0.0, search: KeptSearch::default() });
        opened
    }

    fn change(&mut self, params: &Params, change: impl FnOnce(&mut Game) -> Result<Vec<Event>>) -> Result<Update> {
        let game = self.game(params)?;
        Ok(Update { events: change(game)?, view: game.view() })
    }
}

fn load(engine: &mut Engine, params: &Params) -> Result<Opened> {
    let mut save = params.save()?;
    if params.has("level") {
        save = save.with_level(&params.level_by(Level::playable)?)?;
    }
    Ok(engine.open(Game::load(&save)?))
}

fn tick(engine: &mut Engine, params: &Params) -> Result<Tick> {
    let ms: f64 = params.get("ms")?;
    if ms < 0.0 {
        return Err(Error::params(format!("ms is {ms}; give a number from 0")));
    }
    let OpenGame { game, carried_ms, .. } = engine.open_game(params)?;
    let total = ms + *carried_ms;
    *carried_ms = total.fract();
    // In the first version of WebAssembly a cast does not saturate.
    let events = game.tick(total.min(Seed::MAX_NUMBER as f64) as u64);
    // A host ticks every frame, and most ticks bring nothing to draw.
    Ok(Tick { view: (!events.is_empty()).then(|| game.view()), events })
}

fn moves(engine: &mut Engine, params: &Params) -> Result<Vec<Move>> {
    let game = engine.game(params)?;
    Ok(match params.has("from").then(|| params.written_cell("from")).transpose()? {
        None => game.all_moves()?,
        Some(WrittenCell::Pair(cell)) => game.moves_from(cell),
        Some(WrittenCell::Text(text)) => game.moves_from(game.read_cell(&text).map_err(|error| error.at("from"))?),
    })
}

fn close(engine: &mut Engine, params: &Params) -> Result<()> {
    engine.game(params)?;
    engine.games.remove(&params.get("id")?);
    Ok(())
}

pub(super) const EXPECT: &[&str] = &["level", "seed", "allow", "min_move_ms"];

fn expect(params: &Params) -> Result<Expect> {
    let read = || {
        let terms = Params::new(params.optional("expect")?.unwrap_or_default(), EXPECT)?;
        Ok(Expect {
            level: terms.has("level").then(|| Level::playable(terms.raw("level")?)).transpose()?,
            seed: terms.optional("seed")?.map(|Seed(seed)| seed),
            allow: terms.optional("allow")?,
            min_move_ms: terms.optional("min_move_ms")?.unwrap_or(0),
        })
    };
    read().map_err(|error: Error| error.at("expect"))
}
