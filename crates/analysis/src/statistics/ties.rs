//! Values that are equal on paper, such as 0.8 − 0.7 and 0.9 − 0.8, tie in any unit.

/// The share of a value that may be rounding. A spreadsheet saves 15 digits, and a difference or a
/// fence adds up the errors of several values.
pub(super) const ROUNDING: f64 = 1e-13;

/// A value, and how far rounding may have moved it.
#[derive(Clone, Copy)]
pub(super) struct Rounded {
    pub value: f64,
    pub slack: f64,
}

impl Rounded {
    /// A value near zero may be what is left of larger ones, so it has the slack of a `typical` one.
    pub fn new(value: f64, typical: f64) -> Self {
        Self { value, slack: ROUNDING * value.abs().max(typical) }
    }

    pub fn ties(&self, other: &Self) -> bool {
        (self.value - other.value).abs() <= self.slack.max(other.slack)
    }
}

/// Each `a` less its `b`.
pub(super) fn changes<'a>(a: &'a [f64], b: &'a [f64]) -> impl Iterator<Item = Rounded> + 'a {
    let typical = typical_size(a.iter().chain(b));
    a.iter()
        .zip(b)
        .map(move |(a, b)| Rounded { value: a - b, ..Rounded::new(a.abs().max(b.abs()), typical) })
}

/// The upper quartile of the sizes, since one wild value must not make the others tie.
pub(super) fn typical_size<'a>(values: impl Iterator<Item = &'a f64>) -> f64 {
    let mut sizes = Vec::from_iter(values.map(|it| it.abs()));
    let Some(last) = sizes.len().checked_sub(1) else { return 0.0 };
    *sizes.select_nth_unstable_by(last * 3 / 4, f64::total_cmp).1
}
