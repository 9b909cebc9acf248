//! The keys that the levels of all two-player games have.

use crate::arbiter::Draws;

/// What a third occurrence of a position does, and the count of moves with no capture.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Repetition {
    /// It ends the game at once.
    Automatic,
    /// It allows the move `claim`, which asks for the ruling.
    Claim,
}

impl Repetition {
    pub fn is_automatic(&self) -> bool {
        *self == Self::Automatic
    }

    /// Together with the level's `draws`.
    pub fn with(self, draws: bool) -> Draws {
        match self {
            _ if !draws => Draws::Never,
            Self::Automatic => Draws::Automatic,
            Self::Claim => Draws::Claimed,
        }
    }
}

/// Declares the level of a two-player game: its own keys, and those that all have.
macro_rules! level {
    ($(#[$about:meta])* { $($(#[$doc:meta])* $key:ident: $type:ty = $default:expr,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub(crate) struct Spec {
            $($(#[$doc])* $key: $type,)*
            /// The limits: `time_ms` for each side, and `moves` of both together. There are none by default.
            end: gridrules_core::rules::End,
            /// Time that a side gains with each of its moves.
            increment_ms: u32,
            /// Whether the side that waits may claim, offer, answer and resign, as in `resign 2`. A server must then
            /// check that a client names only its own side.
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            out_of_turn: bool,
        }

        impl Default for Spec {
            fn default() -> Self {
                Self { $($key: $default,)* end: Default::default(), increment_ms: 0, out_of_turn: false }
            }
        }

        impl Spec {
            fn parse(level: &serde_json::Value) -> gridrules_core::error::Result<Self> {
                gridrules_spec::read_keys(level)
            }

            fn terms(&self, draws: $crate::arbiter::Draws) -> $crate::duel::Terms {
                let Self { increment_ms, out_of_turn, .. } = *self;
                $crate::duel::Terms { end: self.end.clone(), increment_ms, draws, out_of_turn }
            }
        }
    };
}
pub(super) use level;
