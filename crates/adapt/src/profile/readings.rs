//! What an attempt says besides its result.

/// The kinds of reading, by their names in a profile.
pub const NAMES: [&str; KINDS] = ["loss_margin", "win_margin", "loss_challenges", "win_challenges"];
pub const KINDS: usize = 4;

/// A value x of this kind has the log likelihood `(base + slope × x) × lead − weight × lead² / 2`.
/// With all three at 0, it is not trusted at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub base: f64,
    pub slope: f64,
    pub weight: f64,
}

/// The margin, and the share of challenges passed. NaN stands for none, to keep attempts small.
#[derive(Clone, Copy, Debug)]
pub struct Readings([f32; 2]);

impl Readings {
    pub const NONE: Self = Self([f32::NAN; 2]);

    /// A margin of 0 is none, and so is one that contradicts the result.
    pub fn new(won: bool, margin: f64, passed: u32, challenges: u32) -> Self {
        let is_graded = if won { margin > 0.0 } else { margin < 0.0 };
        let share = if challenges > 0 { passed as f32 / challenges as f32 } else { f32::NAN };
        Self([if is_graded { margin as f32 } else { f32::NAN }, share])
    }

    /// The kind and the value of each that there is.
    pub fn each(self, won: bool) -> impl Iterator<Item = (usize, f64)> {
        let of = move |at: usize| (2 * at + usize::from(won), f64::from(self.0[at]));
        (0..2).map(of).filter(|(_, value)| !value.is_nan())
    }
}
