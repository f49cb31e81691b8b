//! Randomness, maths and checksums that give the same bits on wasm32 and x86-64.
//!
//! ```
//! use tightrope_determinism::Seed;
//!
//! let roll = |purpose| Seed::new(7).stream(purpose, 0).below(1_000_000);
//! assert_eq!(roll("walls"), roll("walls"));
//! assert_ne!(roll("walls"), roll("pigs"));
//! ```

mod checksum;
mod seed;
mod stream;

pub use checksum::Checksum;
pub use seed::{Seed, SeedError};
pub use stream::Stream;

/// Portable stand-ins for the standard library's functions, whose last bits differ by platform.
pub mod maths {
    pub use libm::{cos, erfc, exp, log as ln, pow, sin};

    /// The value that lies `share` of the way from `from` to `to`.
    pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
        from + (to - from) * share
    }

    /// Rounds to `places` decimals, or 15 at most, which keeps stored figures short.
    ///
    /// ```
    /// use tightrope_determinism::maths::round_to;
    ///
    /// assert_eq!(round_to(2.0 / 3.0, 2), 0.67);
    /// assert_eq!(round_to(0.1 + 0.2, 40), 0.3);
    /// ```
    pub fn round_to(value: f64, places: u32) -> f64 {
        let unit = 10_u64.pow(places.min(15)) as f64;
        (value * unit).round() / unit
    }
}
