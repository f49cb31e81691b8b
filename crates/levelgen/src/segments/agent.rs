use super::Orientation;

/// Jumps, as steps up, forward and down.
const ARCS: [&[u8]; 5] = [b"UUUFU", b"UUUUF", b"UFUUUF", b"UFUFUFUFFDFFDFD", b"UFUFUFUFFFDFDFD"];

/// A platformer's body, one tile in size, that cares only where it can get to.
///
/// On a solid it steps sideways or begins an arc. In the air, even during an arc, it drops
/// straight or diagonally. An arc lasts while its next tile is free. The bottom row is a dead end.
///
/// A slice is a bit mask, so all the positions in one slice move at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileAgent {
    /// Which way the level runs. A vertical level wraps round from side to side.
    pub orientation: Orientation,
    /// Tiles in a slice, from 1 to 32.
    pub breadth: u32,
    /// Whether arcs may go left as well as right.
    pub jumps_left: bool,
    /// Whether it may also drop two tiles for one across.
    pub drops_steeply: bool,
}

/// Some of the tiles in one slice.
#[derive(Clone, Copy)]
struct Places {
    slice: usize,
    tiles: u32,
}

struct Flood<'a> {
    agent: TileAgent,
    solids: &'a [u32],
    /// For each slice, the tiles that have been reached and those not yet moved on from.
    seen: Vec<(u32, u32)>,
    furthest: usize,
}

impl TileAgent {
    /// The furthest slice that can be reached from the second tile of the second slice.
    /// `solids` has a bit set for each solid tile.
    ///
    /// # Panics
    /// If the breadth is not from 1 to 32.
    pub fn furthest(&self, solids: &[u32]) -> usize {
        assert!((1..=32).contains(&self.breadth), "a slice has 1 to 32 tiles");
        let mut flood =
            Flood { agent: *self, solids, seen: vec![(0, 0); solids.len()], furthest: 0 };
        flood.enter(Places { slice: 1, tiles: 2 }, 0, 0);
        // Working from the front means that most levels are crossed in a few jumps.
        while flood.furthest + 1 < solids.len()
            && let Some(slice) = (0..=flood.furthest).rfind(|slice| flood.seen[*slice].1 != 0)
        {
            let tiles = std::mem::take(&mut flood.seen[slice].1);
            flood.move_on(Places { slice, tiles });
        }
        flood.furthest
    }
}

impl Flood<'_> {
    fn move_on(&mut self, from: Places) {
        let supported = match self.agent.orientation {
            Orientation::Horizontal => self.solids[from.slice] << 1,
            Orientation::Vertical => self.solids[from.slice - 1],
        };
        let standing = Places { tiles: from.tiles & supported, ..from };
        let falling = Places { tiles: from.tiles & !supported, ..from };
        if falling.tiles != 0 {
            self.enter(falling, 0, -1);
            for side in [1, -1] {
                self.enter(falling, side, -1);
                if self.agent.drops_steeply {
                    self.enter(falling, side, -2);
                }
            }
        }
        if standing.tiles != 0 {
            for side in [1, -1] {
                self.enter(standing, side, 0);
                if side == 1 || self.agent.jumps_left {
                    ARCS.iter().for_each(|arc| _ = self.jump(standing, arc, side));
                }
            }
        }
    }

    fn jump(&mut self, from: Places, arc: &[u8], side: i32) -> Option<Places> {
        arc.iter().try_fold(from, |at, step| match step {
            b'U' => self.enter(at, 0, 1),
            b'D' => self.enter(at, 0, -1),
            _ => self.enter(at, side, 0),
        })
    }

    /// Moves right and up. Returns the free tiles arrived at, from which there is a way on.
    #[inline]
    fn enter(&mut self, from: Places, right: i32, up: i32) -> Option<Places> {
        let (breadth, tiles) = (self.agent.breadth, from.tiles);
        let (top, all) = (1 << (breadth - 1), u32::MAX >> (32 - breadth));
        let (along, tiles) = match (self.agent.orientation, right, up) {
            // The sky is no ceiling: an arc runs along the top row.
            (Orientation::Horizontal, _, 1) => (right, tiles << 1 | tiles & top),
            (Orientation::Horizontal, ..) => (right, tiles >> -up),
            (Orientation::Vertical, 1, _) => (up, tiles << 1 | tiles >> (breadth - 1)),
            (Orientation::Vertical, -1, _) => (up, tiles >> 1 | tiles << (breadth - 1)),
            (Orientation::Vertical, ..) => (up, tiles),
        };
        let slice = from.slice.checked_add_signed(along as isize)?;
        let free = tiles & all & !self.solids.get(slice)?;
        if free == 0 {
            return None;
        }
        self.furthest = self.furthest.max(slice);
        let tiles = match self.agent.orientation {
            Orientation::Horizontal => free & !1,
            Orientation::Vertical if slice == 0 => 0,
            Orientation::Vertical => free,
        };
        let (reached, pending) = &mut self.seen[slice];
        *pending |= tiles & !*reached;
        *reached |= tiles;
        (tiles != 0).then_some(Places { slice, tiles })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNNER: TileAgent = TileAgent {
        orientation: Orientation::Horizontal,
        breadth: 14,
        jumps_left: true,
        drops_steeply: false,
    };

    fn crosses(agent: TileAgent, parts: &[&[u32]]) -> bool {
        let level = parts.concat();
        agent.furthest(&level) == level.len() - 1
    }

    #[test]
    fn it_climbs_four_tiles_and_not_five() {
        let wall = |height: u32| crosses(RUNNER, &[&[1; 4], &[(2 << height) - 1], &[1; 4]]);
        assert!(wall(4) && !wall(5));
    }

    #[test]
    fn it_clears_a_gap_only_so_wide() {
        let gap = |width: usize| crosses(RUNNER, &[&[1; 3], &vec![0; width], &[1; 9]]);
        assert!(gap(9) && !gap(10));
    }

    #[test]
    fn a_vertical_level_wraps_round() {
        let climber = TileAgent { orientation: Orientation::Vertical, breadth: 6, ..RUNNER };
        // The only way through the ceiling lies beyond a wall, or round the edge.
        assert!(crosses(climber, &[&[0b111111, 0b000100, 0b011111, 0, 0]]));
        assert!(!crosses(climber, &[&[0b111111, 0b000101, 0b011111, 0, 0]]));
    }
}
