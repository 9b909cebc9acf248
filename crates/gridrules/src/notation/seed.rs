//! Seeds in JSON.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

/// A whole number, written as a decimal string where JavaScript would round it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Seed(pub u64);

impl Seed {
    /// The last number that cannot be the rounding of another.
    pub const MAX_NUMBER: u64 = (1 << 53) - 1;
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 <= Self::MAX_NUMBER { serializer.serialize_u64(self.0) } else { serializer.collect_str(&self.0) }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seed = match Value::deserialize(deserializer)? {
            Value::String(digits) => digits.parse().ok(),
            other => other.as_u64(),
        };
        let advice = "a seed is a whole number from 0 to 2^64 - 1; write one beyond 2^53 as a decimal string";
        seed.map(Self).ok_or_else(|| de::Error::custom(advice))
    }
}
