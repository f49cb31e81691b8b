//! Where a dungeon's rooms go, and which doors each needs.
//!
//! A layout is a tree of *slots* on a lattice. It grows from the entrance, one slot at a time, so
//! every slot can be reached from every other.

use tightrope_determinism::Stream;

use crate::grid::{Direction, Tile};

/// A place for one room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Its place on the lattice, with the entrance at (0, 0).
    pub place: Tile,
    /// The side that leads back towards the entrance, and the slot there.
    pub back: Option<(Direction, usize)>,
    /// The sides that lead onwards, and the slots there.
    pub onward: Vec<(Direction, usize)>,
}

impl Slot {
    /// The sides that need a door, with the way back first.
    pub fn doors(&self) -> impl Iterator<Item = Direction> + Clone {
        self.back.iter().chain(&self.onward).map(|(side, _)| *side)
    }

    /// Whether nothing lies beyond it.
    pub fn is_dead_end(&self) -> bool {
        self.onward.is_empty()
    }
}

/// Slots joined by hallways. The entrance is first, and each slot comes after the one behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    slots: Vec<Slot>,
}

impl Layout {
    /// An entrance and `rooms` more slots, of which `dead_ends` lead nowhere if there is space.
    pub fn grow(rooms: u8, dead_ends: u8, stream: &mut Stream) -> Self {
        // A fork adds a dead end, and any other slot only moves one. The first cannot fork.
        let mut forks: Vec<bool> = (0..rooms).map(|room| (1..dead_ends).contains(&room)).collect();
        stream.shuffle(forks.get_mut(1..).unwrap_or_default());
        let mut layout = Self::winding([]);
        for is_fork in forks {
            let free = layout.free_sides();
            let mut wanted = free.clone();
            wanted.retain(|(slot, _)| layout.slots[*slot].is_dead_end() != is_fork);
            if let Some((slot, side)) = stream.pick(&wanted).or_else(|| stream.pick(&free)) {
                layout.attach(slot, side);
            }
        }
        layout
    }

    /// A single chain that leaves each slot by the next of `sides`, until it would cross itself.
    pub fn winding(sides: impl IntoIterator<Item = Direction>) -> Self {
        let entrance = Slot { place: Tile { x: 0, y: 0 }, back: None, onward: Vec::new() };
        let mut layout = Self { slots: vec![entrance] };
        for (slot, side) in sides.into_iter().enumerate() {
            if !layout.is_free(slot, side) {
                break;
            }
            layout.attach(slot, side);
        }
        layout
    }

    /// Every slot, the entrance first.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn is_free(&self, slot: usize, side: Direction) -> bool {
        let place = self.slots[slot].place.step(side);
        self.slots.iter().all(|other| other.place != place)
    }

    fn free_sides(&self) -> Vec<(usize, Direction)> {
        let sides = (0..self.slots.len()).flat_map(|slot| Direction::ALL.map(|side| (slot, side)));
        sides.filter(|(slot, side)| self.is_free(*slot, *side)).collect()
    }

    fn attach(&mut self, slot: usize, side: Direction) {
        let (place, index) = (self.slots[slot].place.step(side), self.slots.len());
        self.slots[slot].onward.push((side, index));
        self.slots.push(Slot { place, back: Some((side.opposite(), slot)), onward: Vec::new() });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tightrope_determinism::Seed;

    use super::*;

    #[test]
    fn slots_never_overlap_and_their_doors_face_each_other() {
        for seed in 0..300 {
            let (rooms, dead_ends) = (3 + seed as u8 % 5, 1 + seed as u8 % 3);
            let layout = Layout::grow(rooms, dead_ends, &mut Seed::new(seed).stream("layout", 0));
            let slots = layout.slots();
            let places: BTreeSet<Tile> = slots.iter().map(|slot| slot.place).collect();
            assert_eq!(places.len(), usize::from(rooms) + 1);
            assert_eq!(slots.iter().filter(|it| it.is_dead_end()).count(), dead_ends.into());
            for (index, slot) in slots.iter().enumerate().skip(1) {
                let (side, behind) = slot.back.unwrap();
                assert!(behind < index && slots[behind].place == slot.place.step(side));
                assert!(slots[behind].onward.contains(&(side.opposite(), index)));
            }
        }
    }

    #[test]
    fn odd_requests_still_give_a_layout() {
        let stream = &mut Seed::new(1).stream("layout", 0);
        assert_eq!(Layout::grow(0, 9, stream).slots().len(), 1);
        assert_eq!(Layout::grow(40, 200, stream).slots().len(), 41);
        assert_eq!(Layout::winding([Direction::Up, Direction::Down]).slots().len(), 2);
    }
}
