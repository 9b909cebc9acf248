//! Limits on input, and on the work that it can ask for. Past one, a call is refused with
//! `ErrorKind::Limit`. A later release may raise a limit, but not lower it.

/// Rows or columns of a board.
pub const MAX_SIDE: usize = 128;
/// Different kinds of piece on a board.
pub const MAX_KINDS: usize = 255;
/// Bytes in a request or a file.
pub const MAX_INPUT_BYTES: usize = 16 << 20;
/// Levels of nesting in JSON.
pub const MAX_NESTING: usize = 64;

/// Values and objects in one piece of JSON. The longest save stays below both.
#[doc(hidden)]
pub const MAX_VALUES: usize = 1_000_000;
#[doc(hidden)]
pub const MAX_OBJECTS: usize = 250_000;
/// Lines in the record of a game, so that its save can always be read again.
#[doc(hidden)]
pub const MAX_RECORD: usize = 200_000;
/// The events of one move, counting each point of a path and each cell of a group too. More are summed up in one step.
#[doc(hidden)]
pub const MAX_ANIMATION: usize = 1_500_000;
/// Moves or pairs in one list.
pub(crate) const MAX_LISTED: usize = 500_000;
/// Cells times waves in one cascade. It bounds the events of a move.
#[doc(hidden)]
pub const MAX_CASCADE: usize = 1 << 20;
/// The budget of one call of `solve`.
#[doc(hidden)]
pub const MAX_BUDGET: u64 = 20_000_000;
/// Requests in a batch, and the bytes of replies after which the rest of one is refused.
#[doc(hidden)]
pub const MAX_BATCH: usize = 1000;
#[doc(hidden)]
pub const MAX_BATCH_REPLY: usize = 64 << 20;
/// Games that a JSON call may ask a playtest for, and the same with `strong`. Such a call cannot be stopped.
#[doc(hidden)]
pub const MAX_CALL_GAMES: u64 = 1_000_000;
#[doc(hidden)]
pub const MAX_CALL_STRONG_GAMES: u64 = 10_000;
/// The `max_moves` of such a call.
#[doc(hidden)]
pub const MAX_CALL_MOVES: u64 = 1_000_000;

/// Points for one thing in a level's scoring. It keeps any score that can be played within what JSON holds exactly.
#[doc(hidden)]
pub const MAX_POINTS: u32 = 1_000_000;
/// The levels of one generated campaign.
pub const MAX_GENERATED_LEVELS: usize = 2000;
