//! The table of calls. Each reads its parameters, calls the typed function, and writes the result.

use super::params::{Params, WrittenCell};
use super::{Engine, playtests};
use crate::error::{Error, ErrorKind, Result, quoted, suggest};
use crate::functions::{
    end_reason, find_line, find_link, find_matches, find_pairs, find_swaps, forbidden_points, reshuffle, settle, slide,
};
use crate::games::GAMES;
use crate::notation::{Move, Seed};
use crate::play::{Expect, Game, Save, verify};
use crate::rules::{Event, View};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

type Answer = Result<Box<RawValue>>;

/// A call's name, its parameters and its body.
type Call = (&'static str, &'static [&'static str], fn(&mut Engine, &Params) -> Answer);

const CALLS: &[Call] = &[
    ("find_matches", Params::MATCHING, |_, params| answer(&find_matches(&params.board()?, params.match_options()?)?)),
    ("find_swaps", Params::MATCHING, |_, params| answer(&find_swaps(&params.board()?, params.match_options()?)?)),
    ("settle", Params::MATCHING, |_, params| answer(&settle(&params.board()?, params.match_options()?)?)),
    ("find_link", &["board", "empty", "from", "to", "turns", "outside"], |_, params| {
        answer(&find_link(&params.board()?, params.cell("from")?, params.cell("to")?, params.link_options()?)?)
    }),
    ("find_pairs", &["board", "empty", "turns", "outside"], |_, params| {
        answer(&find_pairs(&params.board()?, params.link_options()?)?)
    }),
    ("reshuffle", &["board", "empty", "seed", "gravity", "difficulty", "turns", "outside"], |_, params| {
        answer(&reshuffle(&params.board()?, params.seed()?, params.link_options()?)?)
    }),
    ("slide", &["board", "empty", "direction"], |_, params| {
        answer(&slide(&params.board()?, params.get("direction")?)?)
    }),
    ("end_reason", &["board", "empty", "score", "elapsed_ms", "quit", "end"], |_, params| {
        answer(&end_reason(&params.board()?, &params.end_check()?)?)
    }),
    ("find_line", &["board", "empty", "at", "length", "exact"], |_, params| {
        let (length, exact) = (params.optional("length")?.unwrap_or(5), params.optional("exact")?.unwrap_or(false));
        answer(&find_line(&params.board()?, params.cell("at")?, length, exact)?)
    }),
    ("forbidden_points", &["board", "empty"], |_, params| answer(&forbidden_points(&params.board()?)?)),
    ("new", &["level", "seed", "help"], new),
    ("moves", &["id", "from"], moves),
    ("play", &["id", "move"], |engine, params| engine.change(params, |game| game.play(params.get::<Move>("move")?))),
    ("quit", &["id"], |engine, params| engine.change(params, Game::quit)),
    ("undo", &["id"], |engine, params| engine.change(params, Game::undo)),
    ("redo", &["id"], |engine, params| engine.change(params, Game::redo)),
    ("tick", &["id", "ms"], |engine, params| engine.change(params, |game| Ok(game.tick(params.get("ms")?)))),
    ("help", &["id", "booster", "grant", "edit"], |engine, params| {
        engine.change(params, |game| game.help(&params.help()?))
    }),
    ("view", &["id"], |engine, params| answer(&engine.game(params)?.view())),
    ("history", &["id"], |engine, params| answer(&engine.game(params)?.history())),
    ("close", &["id"], close),
    ("hint", &["id", "bot"], |engine, params| {
        answer(&engine.game(params)?.hint(params.optional("bot")?.unwrap_or_default())?)
    }),
    ("solve", &["id", "budget"], |engine, params| answer(&engine.game(params)?.solve(params.optional("budget")?)?)),
    ("risks", &["id", "playouts"], |engine, params| answer(&engine.game(params)?.risks(params.optional("playouts")?)?)),
    ("save", &["id"], |engine, params| answer(&engine.game(params)?.save())),
    ("load", &["save"], |engine, params| engine.open(Game::load(&Save::from_value(params.raw("save")?)?)?)),
    ("verify", &["save", "expect"], |_, params| {
        answer(&verify(&Save::from_value(params.raw("save")?)?, &expect(params)?))
    }),
    ("simulate", playtests::SIMULATE, |_, params| answer(&playtests::simulate(params)?)),
    ("check_level", &["level"], check_level),
    ("games", &[], games),
];

fn answer(result: &impl Serialize) -> Answer {
    Ok(serde_json::value::to_raw_value(result).expect("the engine's own data is JSON"))
}

impl Engine {
    pub(super) fn dispatch(&mut self, method: &str, params: Value) -> Answer {
        let Some((_, known, call)) = CALLS.iter().find(|(name, ..)| *name == method) else {
            let advice = suggest(method, CALLS.iter().map(|(name, ..)| *name));
            return Err(Error::new(ErrorKind::UnknownMethod, format!("unknown method {}; {advice}", quoted(method))));
        };
        call(self, &Params::new(params, known)?)
    }

    fn game(&mut self, params: &Params) -> Result<&mut Game> {
        let id: u64 = params.get("id")?;
        let unknown =
            || Error::new(ErrorKind::UnknownId, format!("no game with id {id} is open; use the id from new or load"));
        self.games.get_mut(&id).ok_or_else(unknown)
    }

    fn open(&mut self, game: Game) -> Answer {
        #[derive(Serialize)]
        struct Opened {
            id: u64,
            view: View,
        }
        self.last_id += 1;
        let opened = Opened { id: self.last_id, view: game.view() };
        self.games.insert(self.last_id, game);
        answer(&opened)
    }

    fn change(&mut self, params: &Params, change: impl FnOnce(&mut Game) -> Result<Vec<Event>>) -> Answer {
        #[derive(Serialize)]
        struct Changed {
            events: Vec<Event>,
            #[serde(skip_serializing_if = "Option::is_none")]
            view: Option<View>,
        }
        let game = self.game(params)?;
        let events = change(game)?;
        // A host ticks every frame, and most ticks bring nothing to draw.
        let view = (!events.is_empty() || !params.has("ms")).then(|| game.view());
        answer(&Changed { events, view })
    }
}

fn new(engine: &mut Engine, params: &Params) -> Answer {
    engine.open(Game::with_help(&params.level()?, params.seed()?, &params.opening_help()?)?)
}

fn moves(engine: &mut Engine, params: &Params) -> Answer {
    let game = engine.game(params)?;
    answer(&match params.optional("from")? {
        None => game.moves(),
        Some(WrittenCell::Pair(cell)) => game.moves_from(cell),
        Some(WrittenCell::Text(text)) => game.moves_from(game.read_cell(&text).map_err(|error| error.at("from"))?),
    })
}

fn close(engine: &mut Engine, params: &Params) -> Answer {
    engine.game(params)?;
    engine.games.remove(&params.get("id")?);
    answer(&())
}

fn expect(params: &Params) -> Result<Expect> {
    let read = || {
        let terms =
            Params::new(params.optional("expect")?.unwrap_or_default(), &["level", "seed", "allow", "min_move_ms"])?;
        Ok(Expect {
            level: terms.has("level").then(|| terms.level()).transpose()?,
            seed: terms.optional("seed")?.map(|Seed(seed)| seed),
            allow: terms.optional("allow")?,
            min_move_ms: terms.optional("min_move_ms")?.unwrap_or(0),
        })
    };
    read().map_err(|error: Error| error.at("expect"))
}

fn check_level(_: &mut Engine, params: &Params) -> Answer {
    let level = params.level()?;
    answer(&json!({"level": level.to_value(), "warnings": level.warnings()}))
}

fn games(_: &mut Engine, _: &Params) -> Answer {
    let games = GAMES.iter().map(|game| json!({"name": game.name, "revision": game.revision, "presets": game.presets}));
    answer(&games.collect::<Vec<_>>())
}
