//! Limits on input. Past one, a call is refused with [`ErrorKind::Limit`](crate::ErrorKind::Limit).

/// Rows or columns of a board.
pub const MAX_SIDE: usize = 128;
/// Different kinds of piece on a board.
pub const MAX_KINDS: usize = 255;
/// Bytes in a request or a file.
pub const MAX_INPUT_BYTES: usize = 16 << 20;
/// Levels of nesting in JSON.
pub const MAX_NESTING: usize = 64;
/// The budget of one call of `solve`.
pub const MAX_BUDGET: u64 = 20_000_000;

/// Points for one thing in a level's scoring. It keeps any score that can be played within what JSON holds exactly.
pub(crate) const MAX_POINTS: u32 = 1_000_000;
