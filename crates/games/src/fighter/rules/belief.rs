//! The fight as one side believes it to be. It holds nothing of the rival that has not been seen.

use super::{Fireball, Side, World, body::Body, controls::Controls};
use crate::fighter::tuning::*;

impl World {
    /// With the rival and its fireball carried on from how they were `late` ticks ago.
    pub fn believed_by(
        &self,
        side: Side,
        (mut rival, mut fireball): (Body, Option<Fireball>),
        late: u32,
    ) -> Self {
        let (mut world, at) = (self.clone(), side.rival() as usize);
        for tick in 0..late {
            // A walk may stop, so it counts for less.
            if rival.is_free() && tick >= late / 2 {
                rival.speed[0] = 0;
            }
            rival.advance();
            fireball.iter_mut().for_each(|ball| ball.at[0] += ball.heading * FIREBALL_SPEED);
        }
        world.bodies[at] = Body { life: self.bodies[at].life, ..rival };
        (world.fireballs[at], world.controls[at]) = (fireball, Controls::default());
        world
    }
}
