//! Where the HUD's parts go, so that none of them covers the room.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::Item;

use super::TILE;
use crate::views::hud::ORIGIN;

/// With its walls.
pub const ROOM: IVec2 = IVec2::splat(11 * TILE);
pub const STATUS: IVec2 = ivec2(70, 48);
/// Large enough for a thumb.
pub const SLOT: IVec2 = ivec2(34, 28);
pub const RELIC: IVec2 = ivec2(18, 17);
/// What the HUD takes from the side of a screen, or from the top of a narrow one.
const SIDE: i32 = 78;
const TOP: i32 = 94;
/// The page's pause button and status have the top right corner down to here.
const CORNER: i32 = 46;

#[derive(Clone, Copy)]
pub struct Layout {
    screen: IVec2,
    is_narrow: bool,
}

impl Layout {
    pub fn of(screen: IVec2) -> Self {
        Self { screen, is_narrow: screen.x < ROOM.x + 2 * SIDE && screen.y > screen.x }
    }

    /// Where the middle of the room goes. A picture that is no taller than a room has no HUD.
    pub fn centre(self) -> IVec2 {
        if self.screen.y <= ROOM.y {
            return self.screen / 2;
        }
        let taken = if self.is_narrow { ivec2(0, TOP) } else { ivec2(SIDE, 0) };
        (self.screen / 2).max(taken + ROOM / 2)
    }

    pub fn slot(self, item: Item) -> IVec2 {
        let (index, across) = (item as i32, if self.is_narrow { 4 } else { 2 });
        ORIGIN + ivec2(0, STATUS.y + 2) + ivec2(index % across, index / across) * (SLOT + 2)
    }

    /// Its corner and its size.
    pub fn map(self) -> (IVec2, IVec2) {
        match self.is_narrow {
            true => (ivec2(self.screen.x - 74, CORNER), ivec2(70, TOP - CORNER - 1)),
            false => (ivec2(ORIGIN.x, 114), ivec2(70, 62)),
        }
    }

    /// Beside the other parts if there is space, since a phone has its stick below them.
    pub fn relic(self, index: usize) -> IVec2 {
        let (first, across) = match self.is_narrow {
            true => (ivec2(ORIGIN.x - 1, TOP), 1),
            false if self.screen.x >= ROOM.x + 2 * (SIDE + RELIC.x) => {
                (ivec2(SIDE - 2, ORIGIN.y), 1)
            }
            false => (ivec2(ORIGIN.x - 1, 178), 4),
        };
        first + ivec2(index as i32 % across, index as i32 / across) * RELIC
    }

    /// The item whose slot covers this point of the screen.
    pub fn item_at(self, point: IVec2) -> Option<Item> {
        Item::ALL.into_iter().find(|item| covers(self.slot(*item), SLOT, point))
    }
}

pub fn covers(corner: IVec2, size: IVec2, point: IVec2) -> bool {
    point.cmpge(corner).all() && point.cmplt(corner + size).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_any_screen_no_part_covers_the_room_or_another_part() {
        let sides =
            (240..480).step_by(7).flat_map(|short| [4, 5, 7].map(|it| (short, short * it / 3)));
        for screen in sides.flat_map(|(short, long)| [ivec2(short, long), ivec2(long, short)]) {
            let layout = Layout::of(screen);
            let mut parts =
                vec![(layout.centre() - ROOM / 2, ROOM), (ORIGIN, STATUS), layout.map()];
            parts.extend(Item::ALL.map(|item| (layout.slot(item), SLOT)));
            parts.extend((0..8).map(|index| (layout.relic(index), RELIC)));
            for (index, (at, size)) in parts.iter().enumerate() {
                assert!(
                    at.cmpge(IVec2::ZERO).all() && (*at + *size).cmple(screen).all(),
                    "{screen}"
                );
                let is_apart = |(other, reach): &(IVec2, IVec2)| {
                    (*at + *size).cmple(*other).any() || (*other + *reach).cmple(*at).any()
                };
                assert!(parts[..index].iter().all(is_apart), "part {index} on {screen}");
            }
        }
    }
}
