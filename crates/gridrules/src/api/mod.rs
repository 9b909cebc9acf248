//! Every call as JSON, for the command and for hosts in other languages.

mod calls;
mod generating;
#[cfg(feature = "python")]
mod hosting;
#[cfg(feature = "schema")]
mod keys;
mod level_files;
mod params;
mod players;
mod playtests;
mod results;
mod rpc;
#[cfg(feature = "schema")]
mod schema;

#[cfg(feature = "schema")]
pub use schema::{calls_schema, level_schema};

use gridrules_levels::Game;
use gridrules_play::KeptSearch;
use std::collections::BTreeMap;

/// A table of open games that answers JSON-RPC 2.0. `docs/api.md` lists the calls.
///
/// ```
/// let mut engine = gridrules::Engine::default();
/// let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "find_swaps", "params": {"board": ["1 1 2 1"]}}"#;
/// assert_eq!(engine.call(request).unwrap(), r#"{"jsonrpc":"2.0","id":1,"result":[[[0,2],[0,3]]]}"#);
/// ```
#[derive(Debug, Default)]
pub struct Engine {
    games: BTreeMap<u64, OpenGame>,
    /// Ids are never used again, so a stale one cannot reach another game.
    last_id: u64,
}

#[derive(Debug, Clone)]
struct OpenGame {
    game: Game,
    /// The part of a millisecond that its ticks have left over.
    carried_ms: f64,
    search: KeptSearch,
}
