//! What happens when a hit box meets a hurt box.

use super::{
    Event, Side, World,
    body::{Action, Area},
    moves::Move,
};
use crate::fighter::tuning::*;

/// A move that has reached its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// Who made it.
    pub by: Side,
    /// Which it was.
    pub with: Move,
    /// Where it struck.
    pub at: [i32; 2],
    /// The way that it pushes: 1 for right and -1 for left.
    pub heading: i32,
    /// The life that it took.
    pub damage: i32,
    /// Whether a guard stopped it.
    pub is_blocked: bool,
    /// Whether it was weakened by being repeated.
    pub is_stale: bool,
}

impl World {
    /// Both blows are found before either lands, so that neither side has the edge in a trade.
    pub(super) fn trade_blows(&mut self, events: &mut Vec<Event>) {
        let blows = Side::BOTH.map(|side| self.blow_by(side));
        for blow in blows.into_iter().flatten() {
            self.land(blow);
            events.push(Event::Struck(blow));
        }
        // In a trade, both have been knocked out of their moves already.
        if let [Some(blow), None] | [None, Some(blow)] = blows {
            self.follow_through(blow);
        }
    }

    fn blow_by(&self, by: Side) -> Option<Blow> {
        let (body, target) = (&self.bodies[by as usize], &self.bodies[by.rival() as usize]);
        let limb = body.hit_box().map(|(with, area)| (with, area, body.facing));
        let ball = self.fireballs[by as usize].map(|it| (Move::Fireball, it.area(), it.heading));
        let touches = |(with, area, _): &(Move, Area, i32)| target.is_touched_by(*with, *area);
        let (with, Area([across, up]), heading) = limb.filter(touches).or(ball.filter(touches))?;

        let is_blocked = target.guards_against(with);
        let is_stale = body.streak.0 == with && body.streak.1 > FRESH_REPEATS;
        let full = if is_blocked { with.frames().chip } else { with.frames().damage };
        let damage = (full * self.power[by as usize] + 50) / if is_stale { 300 } else { 100 };
        let x = (target.at[0] - heading * HALF_WIDTH / 2).clamp(across[0], across[1]);
        let at = [x, (up[0] + up[1]) / 2];
        Some(Blow { by, with, at, heading, damage: damage.min(target.life), is_blocked, is_stale })
    }

    fn land(&mut self, Blow { by, with, heading, damage, is_blocked, .. }: Blow) {
        let (frames, target) = (with.frames(), &mut self.bodies[by.rival() as usize]);
        target.life -= damage;
        target.speed[0] = heading * PUSH_SPEED;
        match frames.hit_stun.filter(|_| target.at[1] == 0 && target.life > 0) {
            _ if is_blocked && target.life > 0 => {
                let is_low = matches!(target.action, Action::GuardLow | Action::BlockLow);
                let block = if is_low { Action::BlockLow } else { Action::BlockHigh };
                target.start(block, frames.block_stun);
            }
            Some(stun) => target.start(Action::Reel, stun),
            None => {
                target.start(Action::Fall, 0);
                (target.speed, target.facing) =
                    ([heading * FALL_SPEED[0], FALL_SPEED[1]], -heading);
            }
        }
        self.hit_stop = self.hit_stop.max(if is_blocked { BLOCK_STOP } else { frames.hit_stop });

        if with == Move::Fireball {
            self.fireballs[by as usize] = None;
        }
    }

    fn follow_through(&mut self, Blow { by, with, heading, .. }: Blow) {
        if with == Move::Fireball {
            return;
        }
        let is_cornered = heading * self.bodies[by.rival() as usize].at[0] > RING - HALF_WIDTH;
        let body = &mut self.bodies[by as usize];
        body.has_connected = true;
        // The ropes push back, so that nobody can be pinned against them.
        if is_cornered && body.at[1] == 0 {
            body.speed[0] = -heading * PUSH_SPEED;
        }
    }
}
