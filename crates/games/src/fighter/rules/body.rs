//! One fighter: what it is doing, how it moves, and where it can hit and be hit.

use serde::Serialize;

use super::{
    Event, Side,
    controls::Controls,
    moves::{Guard, Move, Phase},
};
use crate::{Buttons, fighter::tuning::*};

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    Stand,
    /// Walking towards the rival.
    Advance,
    /// Walking away, with a high guard.
    Retreat,
    /// Crouching, with no guard.
    Crouch,
    /// Crouching with a low guard.
    GuardLow,
    /// In the air, by choice.
    Jump,
    /// Just back on the ground.
    Land,
    /// Making a move.
    Attack(Move),
    /// Held by a blow on a high guard.
    BlockHigh,
    /// Held by a blow on a low guard.
    BlockLow,
    /// Stunned by a hit.
    Reel,
    /// Knocked off its feet, and safe.
    Fall,
    /// On the floor, and safe.
    Down,
}

/// A fighter as anyone can see it. It holds nothing of the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Body {
    /// The place of its feet: right of the ring's middle and above the floor, in 16ths of an inch.
    pub at: [i32; 2],
    /// How far that changes in a tick.
    pub speed: [i32; 2],
    /// 1 for right and -1 for left.
    pub facing: i32,
    /// What it is doing.
    pub action: Action,
    /// For how many ticks it has done so.
    pub elapsed: u32,
    /// For how many more it must, unless it is in the air.
    pub left: u32,
    /// From 100 down to 0.
    pub life: i32,
    pub(in crate::fighter) mana: i32,
    /// Whether the move under way has been taken or blocked.
    pub(in crate::fighter) has_connected: bool,
    /// The last move, and how many times in a row it has been made.
    pub(in crate::fighter) streak: (Move, u32),
}

/// A hit box or a hurt box: its least and greatest `x`, then `y`.
#[derive(Clone, Copy)]
pub struct Area(pub [[i32; 2]; 2]);

impl Area {
    pub fn overlaps(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own[0] < other[1] && other[0] < own[1])
    }
}

impl Body {
    pub(super) fn new(facing: i32) -> Self {
        Self {
            at: [-facing * OPENING_GAP / 2, 0],
            speed: [0, 0],
            facing,
            action: Action::Stand,
            elapsed: 0,
            left: 0,
            life: LIFE,
            mana: FIREBALL_COST,
            has_connected: false,
            streak: (Move::Jab, 0),
        }
    }

    /// Its mana, in fireballs: from 0 to 2.
    pub fn fireballs(&self) -> f32 {
        self.mana as f32 / FIREBALL_COST as f32
    }

    pub(in crate::fighter) fn is_free(&self) -> bool {
        use Action::*;
        matches!(self.action, Stand | Advance | Retreat | Crouch | GuardLow)
    }

    /// The ticks until it is back on the floor.
    pub(in crate::fighter) fn airtime(&self) -> u32 {
        let (height, rise) = (self.at[1], self.speed[1]);
        ((rise + (rise * rise + 2 * GRAVITY * height).isqrt()) / GRAVITY) as u32
    }

    pub(super) fn start(&mut self, action: Action, ticks: u32) {
        (self.action, self.elapsed, self.left, self.has_connected) = (action, 0, ticks, false);
    }

    /// Does what the controls ask, as far as it can. `towards` is the rival's side.
    pub(super) fn obey(
        &mut self,
        side: Side,
        controls: &mut Controls,
        towards: i32,
    ) -> Option<Event> {
        let is_low = controls.held.has(Buttons::DOWN);
        match self.action {
            Action::BlockHigh | Action::BlockLow => {
                self.action = if is_low { Action::BlockLow } else { Action::BlockHigh };
                return None;
            }
            Action::Jump => {
                let wanted = controls.take().filter(|wanted| *wanted != Move::Fireball);
                return wanted.map(|_| self.attack(side, Move::FlyingKick));
            }
            _ if !self.is_free() => return None,
            _ => {}
        }
        self.facing = if towards == 0 { self.facing } else { towards };
        let lean = controls.held.across();
        match controls.take() {
            Some(Move::Fireball) if self.mana < FIREBALL_COST => return Some(Event::Fizzled(side)),
            Some(wanted) => return Some(self.attack(side, wanted)),
            None if controls.held.has(Buttons::UP) => {
                self.start(Action::Jump, 0);
                self.speed = [lean * JUMP_SPEED[0], JUMP_SPEED[1]];
                return Some(Event::Jumped(side));
            }
            None => {}
        }
        let (action, speed) = match (is_low, lean * self.facing) {
            (true, -1) => (Action::GuardLow, 0),
            (true, _) => (Action::Crouch, 0),
            (false, 1) => (Action::Advance, ADVANCE_SPEED),
            (false, -1) => (Action::Retreat, RETREAT_SPEED),
            (false, _) => (Action::Stand, 0),
        };
        if action != self.action {
            self.start(action, 0);
        }
        self.speed[0] = lean * speed;
        None
    }

    /// Moves through one tick, and returns whether it has come down to the floor.
    pub(super) fn advance(&mut self) -> bool {
        self.mana = MANA.min(self.mana + 1);
        self.elapsed += 1;
        self.at = [self.at[0] + self.speed[0], 0.max(self.at[1] + self.speed[1])];
        if self.at[1] > 0 {
            self.speed[1] -= GRAVITY;
            return false;
        }
        if self.speed[1] < 0 {
            self.speed = [0, 0];
            match self.action {
                Action::Fall => self.start(Action::Down, DOWN_TICKS),
                Action::Attack(kick) => self.start(Action::Land, kick.frames().recovery),
                _ => self.start(Action::Land, LANDING_TICKS),
            }
            return true;
        }
        if !self.is_free() && self.life > 0 {
            self.speed[0] -= self.speed[0].clamp(-FRICTION, FRICTION);
            self.left = self.left.saturating_sub(1);
            if self.left == 0 {
                self.start(Action::Stand, 0);
            }
        }
        false
    }

    pub(super) fn hit_box(&self) -> Option<(Move, Area)> {
        let Action::Attack(blow) = self.action else { return None };
        let is_live = blow != Move::Fireball && blow.phase(self.elapsed).0 == Phase::Active;
        (is_live && !self.has_connected)
            .then(|| (blow, self.area(0, blow.frames().reach, blow.frames().heights)))
    }

    pub(super) fn is_touched_by(&self, blow: Move, hit_box: Area) -> bool {
        use Action::*;
        let phase = |own: Move| own.phase(self.elapsed).0;
        let heights = match self.action {
            Fall | Down => return false,
            Attack(Move::Uppercut)
                if blow == Move::FlyingKick && phase(Move::Uppercut) != Phase::Recovery =>
            {
                return false;
            }
            _ if self.at[1] > 0 => [TUCK, STANDING_HEIGHT - TUCK],
            Crouch | GuardLow | BlockLow | Attack(Move::Sweep) => [0, CROUCHING_HEIGHT],
            _ => [0, STANDING_HEIGHT],
        };
        let front = match self.action {
            Attack(own) if phase(own) != Phase::StartUp => own.frames().reach - LIMB_TIP,
            _ => HALF_WIDTH,
        };
        self.area(HALF_WIDTH, front, heights).overlaps(hit_box)
    }

    pub(super) fn guards_against(&self, blow: Move) -> bool {
        match self.action {
            Action::Retreat | Action::BlockHigh => blow.frames().guard != Guard::Low,
            Action::GuardLow | Action::BlockLow => blow.frames().guard != Guard::High,
            _ => false,
        }
    }

    fn attack(&mut self, side: Side, blow: Move) -> Event {
        self.start(Action::Attack(blow), blow.frames().total());
        self.streak = (blow, if self.streak.0 == blow { self.streak.1 + 1 } else { 1 });
        self.mana -= if blow == Move::Fireball { FIREBALL_COST } else { 0 };
        self.speed[0] = if blow == Move::FlyingKick { self.speed[0] } else { 0 };
        Event::Began(side, blow)
    }

    fn area(&self, behind: i32, ahead: i32, heights: [i32; 2]) -> Area {
        let [back, front] = [-behind, ahead].map(|it| self.at[0] + self.facing * it);
        Area([[back.min(front), back.max(front)], heights.map(|it| self.at[1] + it)])
    }
}
