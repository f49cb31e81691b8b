//! What an attempt says besides its result.

/// The kinds of reading that any game can give, by their names in a profile. A game's own follow.
pub const NAMES: [&str; 4] = ["loss_margin", "win_margin", "loss_challenges", "win_challenges"];
/// The most kinds of its own that a game may have.
pub const MOST_OWN: usize = 4;
pub const KINDS: usize = NAMES.len() + MOST_OWN;

/// A value x of this kind has the log likelihood `(base + slope × x) × lead − weight × lead² / 2`.
/// With all three at 0, it is not trusted at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub base: f64,
    pub slope: f64,
    pub weight: f64,
}

/// The margin, the share of challenges passed, and the game's own readings. NaN stands for none,
/// to keep attempts small.
#[derive(Clone, Copy, Debug)]
pub struct Readings {
    common: [f32; 2],
    pub own: [f32; MOST_OWN],
}

impl Readings {
    pub const NONE: Self = Self { common: [f32::NAN; 2], own: [f32::NAN; MOST_OWN] };

    /// A margin of 0 is none, and so is one that contradicts the result.
    pub fn new(won: bool, margin: f64, passed: u32, challenges: u32) -> Self {
        let is_graded = if won { margin > 0.0 } else { margin < 0.0 };
        let share = if challenges > 0 { passed as f32 / challenges as f32 } else { f32::NAN };
        Self { common: [if is_graded { margin as f32 } else { f32::NAN }, share], ..Self::NONE }
    }

    /// The kind and the value of each that there is.
    pub fn each(self, won: bool) -> impl Iterator<Item = (usize, f64)> {
        let of = move |at: usize| match self.common.get(at) {
            Some(value) => (2 * at + usize::from(won), f64::from(*value)),
            None => (at + 2, f64::from(self.own[at - 2])),
        };
        (0..2 + MOST_OWN).map(of).filter(|(_, value)| !value.is_nan())
    }
}

/// Whether a game may give one of its own readings this name and value. A larger value would swamp
/// the sums that it goes into.
pub fn is_allowed(name: &str, value: f64) -> bool {
    (1..=40).contains(&name.len()) && !NAMES.contains(&name) && value.abs() <= 1000.0
}

/// What [`is_allowed`] asks for.
pub const RULE: &str = "a round has up to 4 readings, each from -1000 to 1000, with a name of up to \
                        40 bytes that is not one of a profile's own";

/// The name of each kind, given those of the game's `own`.
pub fn names(own: &[String]) -> impl Iterator<Item = &str> {
    NAMES.into_iter().chain(own.iter().map(String::as_str))
}
