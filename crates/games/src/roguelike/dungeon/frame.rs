use tightrope_levelgen::{grid::Tile, layout::Layout};

use crate::roguelike::{
    room::{SIDE, Spot},
    tuning::HALLWAY,
};

const PITCH: i32 = SIDE + HALLWAY;

/// The square of the floor that a room and its walls cover.
#[derive(Clone, Copy)]
pub struct Frame {
    corner: Tile,
}

impl Frame {
    /// The frame of each slot, and the width of a grid that holds them all.
    pub fn of_slots(layout: &Layout) -> (Vec<Self>, u16) {
        let places = || layout.slots().iter().map(|slot| slot.place);
        let (left, top) = places().fold((0, 0), |(x, y), place| (place.x.min(x), place.y.min(y)));
        let corners = places().map(|it| Tile { x: (it.x - left) * PITCH, y: (it.y - top) * PITCH });
        let frames: Vec<Self> = corners.map(|corner| Self { corner }).collect();
        let farthest = frames.iter().fold(0, |most, it| most.max(it.corner.x).max(it.corner.y));
        (frames, (farthest + SIDE) as u16)
    }

    pub fn tile(self, spot: Spot) -> Tile {
        let Tile { x, y } = spot.tile();
        Tile { x: self.corner.x + x, y: self.corner.y + y }
    }

    pub fn spot(self, tile: Tile) -> Option<Spot> {
        Spot::at(Tile { x: tile.x - self.corner.x, y: tile.y - self.corner.y })
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Tile { x: left, y: top } = self.corner;
        (top..top + SIDE).flat_map(move |y| (left..left + SIDE).map(move |x| Tile { x, y }))
    }

    /// Whether some of it is at most `reach` tiles across and down from `tile`.
    pub fn is_within(self, reach: i32, tile: Tile) -> bool {
        let near = -reach..SIDE + reach;
        near.contains(&(tile.x - self.corner.x)) && near.contains(&(tile.y - self.corner.y))
    }
}
