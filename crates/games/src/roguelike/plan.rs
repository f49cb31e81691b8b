use serde::{Deserialize, Serialize};
use tightrope_adapt::Difficulty;
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::{grid::Direction, layout::Layout};

use super::{
    Descent,
    dungeon::{CATALOGUE, OwnFloor},
    tuning::{LARGEST, SIZES, scale::DANGER},
};
use crate::curve::{place_of, through};

/// What a director asks of a floor. The floor itself is built from this and the round's seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// From 1, or 0 for one room alone. It sets how many rooms and keys there are.
    pub size: u32,
    /// The hearts that its rooms would take from an average bot with no items.
    pub danger: f64,
    /// The graph's node for each of the layout's rooms. Any left out are picked to meet `danger`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<u32>,
    /// Where on a descent it is. Without this the floor stands alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub descent: Option<Descent>,
    /// The rooms themselves, where they are someone's own. Then `rooms` numbers them among theirs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnFloor>,
}

impl Plan {
    pub(super) fn at(difficulty: Difficulty) -> Self {
        Self {
            size: 1 + (difficulty.get() * f64::from(LARGEST - 1)).round() as u32,
            danger: round_to(through(&DANGER, difficulty.get()), 3),
            rooms: Vec::new(),
            descent: None,
            own: None,
        }
    }

    /// Where its danger lies on the general scale.
    pub(super) fn difficulty(&self) -> Difficulty {
        Difficulty::nearest(place_of(&DANGER, self.danger))
    }

    /// How many rooms a floor of its danger has when it stands alone.
    pub(super) fn rooms_alone(&self) -> usize {
        rooms_and_keys(Self::at(self.difficulty()).size).0.into()
    }

    /// The floor that teaches and the Warden's are each one chain, so that rooms come in order.
    /// So is a drawn floor, which runs east.
    pub(super) fn layout(&self, seed: Seed) -> Layout {
        let rooms = usize::from(rooms_and_keys(self.size).0);
        match &self.descent {
            _ if self.own.as_ref().is_some_and(OwnFloor::is_drawn) => Layout::winding(
                self.rooms.iter().take(OwnFloor::MOST_ROOMS).map(|_| Direction::Right),
            ),
            Some(it) if it.is_first() => chain(CATALOGUE.lessons.len() + rooms, seed),
            Some(it) if it.is_last() => chain(rooms + 1, seed),
            _ => tree(self.size, seed),
        }
    }
}

/// A director and the game both call this, with the round's seed, and so agree.
pub(super) fn tree(size: u32, seed: Seed) -> Layout {
    let (rooms, keys) = rooms_and_keys(size);
    Layout::grow(rooms, keys, &mut seed.stream("layout", 0))
}

/// It begins eastwards through the lessons and ends northwards into the lair, as those are drawn.
fn chain(rooms: usize, seed: Seed) -> Layout {
    let mut stream = seed.stream("layout", 0);
    Layout::winding((1..=rooms).map(|room| {
        let goes_up = room > CATALOGUE.lessons.len() + 1 && (room == rooms || stream.chance(0.5));
        if goes_up { Direction::Up } else { Direction::Right }
    }))
}

fn rooms_and_keys(size: u32) -> (u8, u8) {
    (size as usize).checked_sub(1).map_or((1, 1), |at| SIZES[at.min(SIZES.len() - 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plans_danger_gives_back_its_difficulty() {
        for asked in (0..=40).map(|step| f64::from(step) / 40.0) {
            let found = Plan::at(Difficulty::nearest(asked)).difficulty().get();
            assert!((found - asked).abs() < 0.001, "{asked} came back as {found}");
        }
    }
}
