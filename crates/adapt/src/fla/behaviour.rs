use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::{ln, round_to};

/// What a player did in one round: the paper's six features (its Table 1), then how much chance
/// the round gave to show them, then how it went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Behaviour {
    /// Cancels and escapes.
    pub c: u32,
    /// Victories: prizes taken and foes beaten.
    pub b: u32,
    /// Wrong turns.
    pub m: u32,
    /// Seconds taken.
    pub t: f64,
    /// Prizes missed.
    pub o: u32,
    /// Requests for information.
    pub i: u32,
    /// Seconds that a perfect run takes.
    pub par: f64,
    /// Seconds of `t` spent doing something.
    pub busy: f64,
    /// Wrong turns that were on offer along the way.
    pub turns: u32,
    /// Prizes in the round.
    pub prizes: u32,
    /// Prizes that needed a detour, and were taken or passed close by.
    pub detours: u32,
    /// How many of those were taken.
    pub detours_taken: u32,
    /// Foes that came for the player.
    pub foes_met: u32,
    /// Blows taken.
    #[serde(default)]
    pub hits: u32,
    /// The round's [`Margin`](crate::Margin): above 0 for a win, and below for a loss.
    #[serde(default)]
    pub margin: f64,
}

/// The paper's four derived features (its equations 1 to 4).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Derived {
    /// `0.5 b + 0.3 m + 0.2 c`
    pub e: f64,
    /// `(b + m) / 2`
    pub tr: f64,
    /// `(b + m + c) / 3`
    pub q: f64,
    /// `(o + i + q + tr) / 4`
    pub st: f64,
}

impl Behaviour {
    /// The derived features, to four decimals.
    pub fn derived(&self) -> Derived {
        let [c, b, m, o, i] = [self.c, self.b, self.m, self.o, self.i].map(f64::from);
        let (tr, q) = ((b + m) / 2.0, (b + m + c) / 3.0);
        let [e, tr, q, st] = [0.5 * b + 0.3 * m + 0.2 * c, tr, q, (o + i + q + tr) / 4.0]
            .map(|value| round_to(value, 4));
        Derived { e, tr, q, st }
    }
}

/// A number that a classifier can read from a [`Behaviour`].
///
/// The first ten are the paper's features, scaled as its source scales them. The next set a
/// feature against the chances to show it, so that a small and a large level compare. The last
/// three say how the player fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// `c / max(m, b, c, 1)`
    C,
    /// `b`, over the same divisor.
    B,
    /// `m`, over the same divisor.
    M,
    /// `t / par`
    T,
    /// `o`, over the same divisor.
    O,
    /// `i`, over the same divisor.
    I,
    /// `e`, over the same divisor.
    E,
    /// `tr`, over the same divisor.
    Tr,
    /// `q`, over the same divisor.
    Q,
    /// `st`, over the same divisor.
    St,
    /// The share of the time spent doing something.
    BusyShare,
    /// The square root of cancels per busy second.
    CancelRate,
    /// The square root of requests for information per busy second.
    LookupRate,
    /// The share of wrong turns that were taken.
    WrongTurnShare,
    /// The share of detours for prizes that were made.
    PrizeShare,
    /// The share of attacking foes that were beaten.
    FightShare,
    /// `ln(1 + par)`, which says how much evidence the round could give.
    Length,
    /// The square root of blows taken for each foe.
    HitRate,
    /// The margin.
    Margin,
    /// 1 for a win, -1 for a loss, and 0 if the margin is not known.
    Result,
}

impl Input {
    /// The paper's ten.
    pub const PAPER: &[Self] = Self::ALL.split_at(10).0;

    /// Every input.
    pub const ALL: &[Self] = &[
        Self::C,
        Self::B,
        Self::M,
        Self::T,
        Self::O,
        Self::I,
        Self::E,
        Self::Tr,
        Self::Q,
        Self::St,
        Self::BusyShare,
        Self::CancelRate,
        Self::LookupRate,
        Self::WrongTurnShare,
        Self::PrizeShare,
        Self::FightShare,
        Self::Length,
        Self::HitRate,
        Self::Margin,
        Self::Result,
    ];

    pub(super) fn read(self, round: &Behaviour) -> f64 {
        let scaled = |value: f64| value / f64::from(round.m.max(round.b).max(round.c).max(1));
        let rate = |count: u32| (f64::from(count) / round.busy.max(1.0)).sqrt();
        // With no chances at all, a share is one half.
        let share = |count: u32, of: u32| (f64::from(count) + 0.25) / (f64::from(of) + 0.5);
        let foes_beaten = round.b.saturating_sub(round.prizes.saturating_sub(round.o));
        match self {
            Self::C => scaled(round.c.into()),
            Self::B => scaled(round.b.into()),
            Self::M => scaled(round.m.into()),
            Self::T => round.t / round.par.max(0.1),
            Self::O => scaled(round.o.into()),
            Self::I => scaled(round.i.into()),
            Self::E => scaled(round.derived().e),
            Self::Tr => scaled(round.derived().tr),
            Self::Q => scaled(round.derived().q),
            Self::St => scaled(round.derived().st),
            Self::BusyShare => round.busy / round.t.max(0.1),
            Self::CancelRate => rate(round.c),
            Self::LookupRate => rate(round.i),
            Self::WrongTurnShare => share(round.m, round.turns),
            Self::PrizeShare => share(round.detours_taken, round.detours),
            Self::FightShare => share(foes_beaten, round.foes_met),
            Self::Length => ln(1.0 + round.par.max(0.0)),
            Self::HitRate => share(round.hits, round.foes_met).sqrt(),
            Self::Margin => round.margin,
            Self::Result => f64::from(i8::from(round.margin > 0.0) - i8::from(round.margin < 0.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round() -> Behaviour {
        Behaviour { c: 2, b: 10, m: 6, t: 30.0, o: 3, i: 1, par: 12.0, ..Behaviour::default() }
    }

    #[test]
    fn derived_features_follow_the_equations() {
        assert_eq!(round().derived(), Derived { e: 7.2, tr: 8.0, q: 6.0, st: 4.5 });
    }

    #[test]
    fn counts_are_scaled_by_the_largest_and_time_by_par() {
        assert_eq!([Input::M, Input::St, Input::T].map(|it| it.read(&round())), [0.6, 0.45, 2.5]);
    }

    #[test]
    fn an_empty_round_gives_finite_inputs() {
        assert!(Input::ALL.iter().all(|input| input.read(&Behaviour::default()).is_finite()));
    }
}
