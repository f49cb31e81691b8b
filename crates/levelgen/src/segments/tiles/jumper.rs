//! Where a player can get to, tile by tile, within a [`TileSet`]'s limits.
//!
//! A jump goes one way, rises and then falls. As with a thrown stone, the higher it is to end, the less
//! far it goes: at its full height, half as far.

use super::{TileSet, TileSlice};

/// Across to the right, and up.
pub type Place = (i32, i32);

pub struct Terrain<'a> {
    pub set: &'a TileSet,
    pub slices: &'a [TileSlice],
}

/// A jump or a fall under way.
#[derive(Clone, Copy)]
struct Flight {
    across: i32,
    y: i32,
    is_rising: bool,
}

impl Terrain<'_> {
    /// The lowest place to stand in a column, or the one nearest to the middle of a row.
    pub fn footing(&self, slice: usize) -> Option<Place> {
        let (along, breadth) = (slice as i32, self.breadth());
        match self.set.vertical {
            false => (0..breadth).map(|y| (along, y)).find(|it| self.is_standing(*it)),
            true => (0..breadth)
                .map(|x| (x, along))
                .filter(|it| self.is_standing(*it))
                .min_by_key(|(x, _)| (2 * x - breadth).abs()),
        }
    }

    /// The error is the furthest slice that was stood in.
    pub fn reaches(&self, from: Place, is_goal: impl Fn(Place) -> bool) -> Result<(), usize> {
        let mut seen = vec![0_u64; self.slices.len()];
        let (mut pending, mut furthest) = (vec![from], 0);
        while let Some(place) = pending.pop() {
            let (slice, tile) = self.slice_and_tile(place);
            if seen[slice as usize] >> tile & 1 == 1 {
                continue;
            }
            if is_goal(place) {
                return Ok(());
            }
            seen[slice as usize] |= 1 << tile;
            furthest = furthest.max(slice as usize);
            // The last to be found is tried first, and that is the way forward.
            [-1, 1].into_iter().for_each(|side| self.leap(place, side, &mut pending));
        }
        Err(furthest)
    }

    /// Adds every place where a step or a jump from `start` towards `side` can end.
    fn leap(&self, start: Place, side: i32, landings: &mut Vec<Place>) {
        let (height, widest) = (self.set.jump_height as i32, self.set.jump_width as i32 + 1);
        let reach = |rise: i32| {
            let share = f64::from(height - rise.max(0)) / f64::from(height);
            (f64::from(widest) * (1.0 + share.sqrt()) / 2.0) as i32
        };
        // For each height from the jump's top down, the distances that were seen rising and falling.
        let mut seen = vec![[0_u32; 2]; (start.1 + height + 1) as usize];
        let mut flights = vec![Flight { across: 0, y: start.1, is_rising: true }];
        while let Some(flight @ Flight { across, y, is_rising }) = flights.pop() {
            let place = (start.0 + side * across, y);
            if y > start.1 + height || !self.fits(place) || across > reach(y - start.1) {
                continue;
            }
            let seen = &mut seen[y as usize][usize::from(is_rising)];
            if std::mem::replace(seen, *seen | 1 << across) >> across & 1 == 1 {
                continue;
            }
            let is_standing = self.is_standing(place);
            landings.extend(is_standing.then_some(place));
            // Only a fall goes on below where it began, and steers no further than one tile a tile.
            let is_aloft = y > start.1 || across == 0;
            let is_coming_down = y == start.1 && !is_rising && !is_standing;
            if is_aloft || is_coming_down {
                flights.push(Flight { across: across + 1, ..flight });
            }
            if !is_standing {
                flights.push(Flight { y: y - 1, is_rising: false, ..flight });
                if self.fits((place.0, y - 1)) && !self.is_standing((place.0, y - 1)) {
                    flights.push(Flight { across: across + 1, y: y - 1, is_rising: false });
                }
            }
            if is_rising && is_aloft {
                flights.push(Flight { y: y + 1, ..flight });
            }
        }
    }

    fn is_standing(&self, (x, y): Place) -> bool {
        let is_inside = self.set.vertical || y < self.breadth();
        is_inside && self.fits((x, y)) && self.has((x, y - 1), |it| it.solid | it.platforms)
    }

    /// Whether the player's body is clear there. Only a level that runs to the right has open sky.
    fn fits(&self, (x, y): Place) -> bool {
        let is_clear = |y: i32| {
            let (slice, tile) = self.slice_and_tile((x, y));
            (0..self.slices.len() as i32).contains(&slice)
                && (0..if self.set.vertical { self.breadth() } else { i32::MAX }).contains(&tile)
                && !self.has((x, y), |it| it.solid | it.deadly)
        };
        (y..y + self.set.player_height as i32).all(is_clear)
    }

    fn has(&self, place: Place, kind: impl Fn(&TileSlice) -> u32) -> bool {
        let (slice, tile) = self.slice_and_tile(place);
        let slice = usize::try_from(slice).ok().and_then(|it| self.slices.get(it));
        (0..32).contains(&tile) && slice.is_some_and(|it| kind(it) >> tile & 1 == 1)
    }

    pub fn slice_and_tile(&self, (x, y): Place) -> (i32, i32) {
        if self.set.vertical { (y, x) } else { (x, y) }
    }

    fn breadth(&self) -> i32 {
        self.slices.first().map_or(0, |it| it.breadth as i32)
    }
}
