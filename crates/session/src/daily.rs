//! The daily challenge: one round whose level and difficulty follow from the date alone.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use tightrope_determinism::{Seed, maths::round_to};
use tightrope_log::{Mode, Setup};

const YEARS: RangeInclusive<u32> = 2000..=9999;
/// Hard enough to be worth sharing, and within a newcomer's reach in a few tries.
const DIFFICULTIES: (f64, f64) = (0.25, 0.55);

/// A day of the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    year: u32,
    month: u32,
    day: u32,
}

/// Something that is not a [`Day`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use `today`, or a date with its year first, such as 2027-01-31")]
pub struct DayError;

impl Day {
    /// The earliest that has a challenge.
    pub const FIRST: Self = Self { year: *YEARS.start(), month: 1, day: 1 };

    /// This day's challenge in `game`.
    pub fn challenge(self, game: &str) -> Setup {
        let seed = Seed::new(u64::from(self.year * 10_000 + self.month * 100 + self.day));
        let difficulty = seed.stream(game, 0).between(DIFFICULTIES.0, DIFFICULTIES.1);
        let mut setup = Setup::new(game, "fixed", seed);
        setup.settings.set("difficulty", round_to(difficulty, 2));
        Setup { mode: Mode::Daily, rounds: 1.try_into().ok(), ..setup }
    }

    fn days_in_month(self) -> u32 {
        let divides = |by| self.year.is_multiple_of(by);
        match self.month {
            2 => 28 + u32::from(divides(4) && (!divides(100) || divides(400))),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        }
    }
}

impl FromStr for Day {
    type Err = DayError;

    fn from_str(text: &str) -> Result<Self, DayError> {
        let parts = Vec::from_iter(text.split(['-', '/', '.']).map(|part| part.parse().ok()));
        let [Some(year), Some(month), Some(day)] = parts[..] else { return Err(DayError) };
        let date = Self { year, month, day };
        let exists = YEARS.contains(&year) && (1..=date.days_in_month()).contains(&day);
        exists.then_some(date).ok_or(DayError)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_with_its_year_first_and_must_exist() {
        for text in ["2028-02-29", "2028/2/29", "2028.02.29"] {
            assert_eq!(text.parse::<Day>().unwrap().to_string(), "2028-02-29");
        }
        for text in ["2027-02-29", "2100-02-29", "01-02-2027", "2027-13-01", "2027-01", "", "x"] {
            assert_eq!(text.parse::<Day>(), Err(DayError), "{text}");
        }
    }
}
