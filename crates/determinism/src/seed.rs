use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::Stream;

/// The number that all of a session's randomness comes from.
///
/// It is stored as a string, because JSON readers round integers past 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(u64);

/// Text that is not a seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", u64::MAX)]
#[non_exhaustive]
pub struct SeedError;

impl Seed {
    /// The seed with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// An unrelated seed for one purpose and one round, player or other index.
    #[must_use]
    pub fn derive(self, purpose: &str, index: u32) -> Self {
        Self(xxh64(&index.to_le_bytes(), xxh64(purpose.as_bytes(), self.0)))
    }

    /// The stream for one purpose and index. Drawing from it disturbs no other stream.
    pub fn stream(self, purpose: &str, index: u32) -> Stream {
        Stream::new(self.derive(purpose, index).0)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        text.parse().map(Self).map_err(|_| SeedError)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = SeedError;

    fn try_from(text: String) -> Result<Self, SeedError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_seed_survives_json_as_a_string() {
        let json = serde_json::to_string(&Seed::new(u64::MAX)).unwrap();
        assert_eq!(json, "\"18446744073709551615\"");
        assert_eq!(serde_json::from_str::<Seed>(&json).unwrap(), Seed::new(u64::MAX));
    }

    #[test]
    fn seed_purpose_and_index_each_change_the_result() {
        let base = Seed::new(1).derive("a", 0);
        assert_ne!(base, Seed::new(2).derive("a", 0));
        assert_ne!(base, Seed::new(1).derive("b", 0));
        assert_ne!(base, Seed::new(1).derive("a", 1));
    }
}
