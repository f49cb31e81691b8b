use serde::Serialize;
use serde_json::Value;

/// A place on the journey. The trail is number 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Stage(u8);

impl Stage {
    /// The teaching trail.
    pub const TRAIL: Self = Self(0);
    /// The last world's set piece.
    pub const LAST: Self = Self(20);
    /// A world's levels and its set piece.
    pub const IN_A_WORLD: usize = 5;

    /// From the trail to the last.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::LAST.0).map(Self)
    }

    /// The one that a logged plan names.
    pub fn of_plan(plan: &Value) -> Option<Self> {
        Self::all().nth(plan["stage"].as_u64()?.try_into().ok()?)
    }

    /// How many come before it.
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// From 0 to 3. The trail lies in the first.
    pub fn world(self) -> usize {
        self.number().saturating_sub(1) / Self::IN_A_WORLD
    }

    /// Its place in its world, from 1. The trail's is 0.
    pub fn place(self) -> usize {
        self.number() - self.world() * Self::IN_A_WORLD
    }

    /// Whether it ends its world.
    pub fn is_set_piece(self) -> bool {
        self.place() == Self::IN_A_WORLD
    }

    /// Whether a prize lies off its path.
    pub fn has_prize(self) -> bool {
        self != Self::TRAIL && !self.is_set_piece()
    }

    pub(super) fn next(self) -> Option<Self> {
        (self < Self::LAST).then_some(Self(self.0 + 1))
    }
}

/// What a won stage has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Award {
    /// No heart was lost.
    pub unhurt: bool,
    /// Its prize reached the flag. A set piece's prize comes with winning.
    pub prize: bool,
}

/// For reaching the flag, and one better for each part of an [`Award`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// Neither.
    Bronze,
    /// One.
    Silver,
    /// Both.
    Gold,
}

impl Award {
    pub(in crate::platformer) fn of(harms: usize, prize: Option<bool>) -> Self {
        Self { unhurt: harms == 0, prize: prize.unwrap_or(true) }
    }

    /// The medal that it comes to.
    pub fn medal(self) -> Medal {
        match (self.unhurt, self.prize) {
            (true, true) => Medal::Gold,
            (false, false) => Medal::Bronze,
            _ => Medal::Silver,
        }
    }
}
