use std::fmt;

use serde::Serialize;
use xxhash_rust::xxh64::xxh64;

/// A fingerprint of a value: XXH64 over its `postcard` bytes. It shows as 16 hex digits.
///
/// It catches accidents and divergence. It is no defence against forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of `value`.
    ///
    /// # Panics
    /// If the type cannot be written as `postcard`, as with `#[serde(flatten)]`.
    pub fn of(value: &impl Serialize) -> Self {
        let bytes = postcard::to_allocvec(value).expect("checksummed types have known lengths");
        Self(xxh64(&bytes, 0))
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_bytes_give_the_published_xxh64_value() {
        assert_eq!(Checksum::of(&()).to_string(), "ef46db3751d8e999");
    }

    #[test]
    fn order_matters() {
        assert_ne!(Checksum::of(&[1, 2]), Checksum::of(&[2, 1]));
    }
}
