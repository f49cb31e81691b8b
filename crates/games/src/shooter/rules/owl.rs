use serde::Serialize;

use super::{events::Event, geometry::Point, missiles::Shot};
use crate::{Buttons, shooter::tuning::*};

/// Each pair of shots: how far from the middle it starts, in pixels, and its angle.
const BARRELS: [(i32, i32); 1 + MOST_POWER as usize] = [(4, 0), (7, 22), (9, 52)];

/// The player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Owl {
    /// The middle of its chest, which is all that can be hit.
    pub at: Point,
    /// How far it moved in the last tick.
    pub velocity: Point,
    /// What is left of [`Self::HEALTH`].
    pub health: i32,
    /// Ticks for which nothing can hurt it.
    pub safety: u32,
    /// Ticks until it can screech.
    pub recharge: u32,
    /// The feathers that it holds. Each adds a pair of shots.
    pub power: u8,
    /// Whether it is flying slowly, with its fire drawn in.
    pub is_gliding: bool,
    reload: u32,
}

impl Owl {
    /// Its health at the start of a stage.
    pub const HEALTH: i32 = HEALTH;
    /// Ticks from one screech to the next.
    pub const RECHARGE: u32 = SCREECH_RECHARGE;
    /// How far a screech reaches, in pixels.
    pub const SCREECH_REACH: i32 = SCREECH_RADIUS / PIXEL;

    pub(super) fn new() -> Self {
        Self {
            at: Point::new(FIELD / 2, FIELD * 3 / 4),
            velocity: Point::default(),
            health: HEALTH,
            safety: 0,
            recharge: 0,
            power: 0,
            is_gliding: false,
            reload: 0,
        }
    }

    /// How far these buttons move it in a tick. Diagonals are no faster.
    pub(in crate::shooter) fn stride(buttons: Buttons) -> Point {
        let x = buttons.across();
        let y = i32::from(buttons.has(Buttons::DOWN)) - i32::from(buttons.has(Buttons::UP));
        let speed = if buttons.has(Buttons::B) { GLIDE_SPEED } else { SPEED };
        let speed = if x != 0 && y != 0 { speed * 181 / 256 } else { speed };
        Point::new(x * speed, y * speed)
    }

    pub(super) fn fly(&mut self, buttons: Buttons, shots: &mut Vec<Shot>, events: &mut Vec<Event>) {
        let Point { x, y } = self.at + Self::stride(buttons);
        let [x, y] = [x, y].map(|it| it.clamp(OWL_MARGIN, FIELD - OWL_MARGIN));
        (self.velocity, self.at) = (Point::new(x, y) - self.at, Point::new(x, y));
        self.is_gliding = buttons.has(Buttons::B);
        if self.recharge == 1 {
            events.push(Event::Recharged);
        }
        for timer in [&mut self.safety, &mut self.recharge, &mut self.reload] {
            *timer = timer.saturating_sub(1);
        }
        if self.reload == 0 {
            self.reload = RELOAD;
            self.fire(shots);
            events.push(Event::Fired);
        }
    }

    fn fire(&self, shots: &mut Vec<Shot>) {
        for (offset, angle) in &BARRELS[..=usize::from(self.power)] {
            let angle = if self.is_gliding { angle / 4 } else { *angle };
            shots.extend([-1, 1].map(|side| Shot {
                at: self.at + Point::new(side * offset * PIXEL, -6 * PIXEL),
                velocity: Point::new(0, -SHOT_SPEED).turned(side * angle),
            }));
        }
    }
}
