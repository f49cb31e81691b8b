//! One room: nine tiles a side, with a place for a door in the middle of each wall.

mod cunning;
pub(super) mod foresight;
mod heuristics;
mod solver;
mod spots;

use tightrope_levelgen::grid::{Direction, Tile};

pub use self::solver::Way;
pub(super) use self::spots::{SIDE, Spot, Spots};
use super::{
    Kind,
    rules::Garrison,
    tuning::{KEY_DEPTH, LEAST_KEY_DEPTH, SPIKE_PERIOD},
};

/// Tiles a side, without the walls.
pub(super) const INSIDE: usize = SIDE as usize - 2;
/// Floor, wall, water, spikes, food and a coin, then each kind of monster.
pub(super) const TILES: &str = ".#~^%$gaobwrsh";

/// A room as it is before anyone enters.
#[derive(Clone, Debug, Default)]
pub struct Room {
    /// What can be walked on, without the doors.
    pub(super) ground: Spots,
    pub(super) water: Spots,
    /// The spikes that rise on each beat.
    pub(super) spikes: [Spots; SPIKE_PERIOD as usize],
    pub(super) food: Spots,
    pub(super) coins: Spots,
    /// Only the Warden's lair has any.
    pub(super) flames: Spots,
    /// The turns that the Warden rests after each glare. A text level spells one that does as a digit.
    pub(super) warden_rest: u8,
    /// Ground with nothing on it.
    pub(super) bare: Spots,
    pub(super) garrison: Garrison,
}

impl Room {
    /// Reads nine rows of nine tiles, top row first. `None` if they are anything else, or hold more
    /// than eight monsters.
    pub fn parse(rows: &[impl AsRef<[u8]>]) -> Option<Self> {
        if rows.len() != INSIDE || rows.iter().any(|row| row.as_ref().len() != INSIDE) {
            return None;
        }
        let mut room = Self::default();
        for (y, row) in (1..).zip(rows) {
            for (x, letter) in (1..).zip(row.as_ref()) {
                room.add(Spot::at(Tile { x, y })?, *letter)?;
            }
        }
        Some(room)
    }

    fn add(&mut self, spot: Spot, letter: u8) -> Option<()> {
        if !b"#~".contains(&letter) {
            self.ground = self.ground | spot.into();
        }
        let set = match letter {
            b'#' => return Some(()),
            b'.' => &mut self.bare,
            b'~' => &mut self.water,
            b'%' => &mut self.food,
            b'$' => &mut self.coins,
            b'f' => &mut self.flames,
            b'1'..=b'9' => {
                self.warden_rest = letter - b'0';
                return self.garrison.post(Kind::Warden, spot);
            }
            b'^' => &mut self.spikes[spot.tile().x as usize % usize::from(SPIKE_PERIOD)],
            _ => return self.garrison.post(Kind::from_letter(letter)?, spot),
        };
        *set = *set | spot.into();
        Some(())
    }

    /// What arrows and bats can cross, without the doors.
    pub(super) fn air(&self) -> Spots {
        self.ground | self.water
    }

    /// What there is to fetch when the room is a dead end with its door on `side`.
    pub(super) fn prizes(&self, side: Direction) -> Spots {
        if self.is_lair() { self.flames } else { self.key_spot(side).into_iter().collect() }
    }

    pub(super) fn is_lair(&self) -> bool {
        self.flames != Spots::NONE
    }

    /// Where the key lies when the room is a dead end with its door on `side`.
    pub(super) fn key_spot(&self, side: Direction) -> Option<Spot> {
        let (door, (dx, dy)) = (Spot::door(side), side.opposite().offset());
        let ideal = door.shifted((dx * KEY_DEPTH, dy * KEY_DEPTH))?;
        let far: Spots = self.ground.rings(door).skip(LEAST_KEY_DEPTH as usize).collect();
        (far & self.bare).iter().min_by_key(|spot| spot.manhattan(ideal))
    }

    /// Whether all its ground is in one piece, so that nothing is on show but out of reach.
    pub(super) fn is_connected(&self) -> bool {
        let first = self.ground.iter().next();
        first.is_some_and(|spot| self.ground.rings(spot).collect::<Spots>() == self.ground)
    }
}
