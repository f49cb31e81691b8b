//! Where a panel of words should lie, so that it covers neither the play nor a button.
//! Lengths are in CSS pixels.

use macroquad::math::{Rect, Vec2, vec2};

/// How many steps across and down the screen are tried.
const STEPS: (u8, u8) = (6, 20);
/// Each of these is worth as much as covering that many square pixels of play.
const EACH_PIXEL_FROM_HOME: f32 = 0.4;
const EACH_LATER_SHAPE: f32 = 250.0;
const MOVING: f32 = 300.0;

/// Something that should stay visible.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub area: Rect,
    /// 1 for a part of the play.
    pub weight: f32,
}

/// Where a panel is, and which of its shapes it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub area: Rect,
    pub shape: usize,
}

pub struct Room<'a> {
    pub bounds: Rect,
    pub obstacles: &'a [Obstacle],
}

impl Room<'_> {
    /// The best spot for a panel that can take any of `shapes`, of which it prefers the first.
    /// `home` is where it likes to be, from 0 to 1 each way. It leaves `now` only for a clear gain.
    pub fn place(&self, shapes: &[Vec2], home: Vec2, now: Option<Spot>) -> Option<Spot> {
        let spot = |shape: usize, share: Vec2| {
            let size = shapes[shape];
            let corner = self.bounds.point() + (self.bounds.size() - size).max(Vec2::ZERO) * share;
            Spot { area: Rect::new(corner.x.round(), corner.y.round(), size.x, size.y), shape }
        };
        let mut best = now.map(|now| (self.covered(now.area) - MOVING, now));
        for shape in 0..shapes.len() {
            let share = |step: u8, steps: u8| f32::from(step) / f32::from(steps);
            let grid = (0..=STEPS.0).flat_map(|across| {
                (0..=STEPS.1).map(move |down| vec2(share(across, STEPS.0), share(down, STEPS.1)))
            });
            let usual = spot(shape, home).area.point();
            for candidate in std::iter::once(home).chain(grid).map(|share| spot(shape, share)) {
                let cost = self.covered(candidate.area)
                    + EACH_PIXEL_FROM_HOME * candidate.area.point().distance(usual)
                    + EACH_LATER_SHAPE * shape as f32;
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, candidate));
                }
            }
        }
        best.map(|(_, spot)| spot)
    }

    fn covered(&self, area: Rect) -> f32 {
        let overlap =
            |it: &Obstacle| Some(it.weight * area.intersect(it.area)?.size().element_product());
        self.obstacles.iter().filter_map(overlap).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPES: [Vec2; 2] = [vec2(400.0, 30.0), vec2(180.0, 70.0)];
    const BOTTOM: Vec2 = vec2(0.5, 1.0);

    fn place(play: &[Rect], now: Option<Spot>) -> Spot {
        let obstacles = Vec::from_iter(play.iter().map(|&area| Obstacle { area, weight: 1.0 }));
        let room = Room { bounds: Rect::new(0.0, 0.0, 660.0, 330.0), obstacles: &obstacles };
        room.place(&SHAPES, BOTTOM, now).unwrap()
    }

    #[test]
    fn a_panel_is_at_home_until_the_hero_comes_and_stays_away_once_it_has_moved() {
        let at_home = place(&[], None);
        assert_eq!(at_home, Spot { area: Rect::new(130.0, 300.0, 400.0, 30.0), shape: 0 });
        let hero = Rect::new(310.0, 290.0, 40.0, 40.0);
        let moved = place(&[hero], Some(at_home));
        assert!(!moved.area.overlaps(&hero), "{moved:?}");
        assert_eq!(place(&[], Some(moved)), moved);
    }

    #[test]
    fn beside_a_room_that_fills_the_height_a_panel_takes_its_narrow_shape() {
        let room = Rect::new(200.0, 0.0, 260.0, 330.0);
        let spot = place(&[room], None);
        assert!(spot.shape == 1 && !spot.area.overlaps(&room), "{spot:?}");
    }
}
