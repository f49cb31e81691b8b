//! One fighter on screen: its pose from tick to tick, its spotlight, and the signs of its moves.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::fighter::{Action, Event, Move, Phase, Side, Sight};

use super::{
    ZOOM,
    costumes::{Costume, TIGER},
    pixels,
    poses::Pose,
    puppet::{Face, Puppet},
    reactions::glow,
    ring,
};
use crate::{
    scene::Scene,
    views::{Flash, Glide},
};

/// The share of the way to its next pose that a fighter covers each tick.
const POSE_EASE: f32 = 0.42;
const LAMP: IVec2 = ivec2(100, -344);
/// What a fighter takes up, with its arms out.
const ROOM: IVec2 = ivec2(76, 92);
const FLASH_TICKS: u32 = 3;
/// How long lost life stays on the bar before it drains.
const WOUND_TICKS: u32 = 36;

#[derive(Default)]
pub struct Actor {
    pub face: Face,
    /// Its life as it was before the latest blows.
    pub earlier_life: f32,
    pub last_attack: u32,
    /// The player's has none, and is the tiger.
    costume: Option<&'static Costume>,
    feet: Glide,
    facing: f32,
    pose: Pose,
    glow: char,
    attack: Option<(Move, Phase, f32)>,
    is_blocking: bool,
    is_shaken: bool,
    /// Ticks left of the signs of a hit.
    wound: u32,
    flash: Flash,
}

impl Actor {
    pub fn new(sight: &Sight, side: Side, rival: &'static Costume) -> Self {
        let body = sight.body(side);
        Self {
            costume: (side == Side::Opponent).then_some(rival),
            feet: Glide::still(pixels(body.at)),
            pose: Pose::of(body, 0),
            glow: glow(side),
            ..Self::default()
        }
    }

    pub fn costume(&self) -> &'static Costume {
        self.costume.unwrap_or(&TIGER)
    }

    pub fn tick(&mut self, sight: &Sight, side: Side, events: &[Event], clock: u32) {
        let body = sight.body(side);
        let is_hurt = matches!(body.action, Action::Reel | Action::Fall | Action::Down);
        let is_done = sight.is_over() && body.life > 0 && body.at[1] == 0;
        let mut ease = if sight.is_frozen() { 0.0 } else { POSE_EASE };
        self.wound = self.wound.saturating_sub(1);
        self.flash.tick();
        for event in events {
            match *event {
                Event::Began(by, _) if by == side => self.last_attack = clock,
                Event::Swung(by, _) if by == side => ease = 1.0,
                Event::Struck(blow) if blow.by != side && blow.is_blocked => ease = 1.0,
                Event::Struck(blow) if blow.by != side => {
                    (ease, self.wound) = (0.6, WOUND_TICKS);
                    self.flash.start();
                }
                _ => {}
            }
        }
        let next = match is_done {
            true => Pose::afterwards(sight.lead(side) > 0, clock),
            false => Pose::of(body, clock.wrapping_add(17 * side as u32)),
        };
        self.pose = self.pose.towards(next, ease);
        self.feet.move_to(pixels(body.at));
        self.facing = body.facing as f32;
        self.attack = match body.action {
            Action::Attack(blow) if !sight.is_over() => {
                let (phase, share) = blow.phase(body.elapsed);
                Some((blow, phase, share))
            }
            _ => None,
        };
        self.is_blocking = matches!(body.action, Action::BlockHigh | Action::BlockLow) && !is_done;
        self.is_shaken = sight.is_frozen() && (is_hurt || self.is_blocking);
        self.face = match self.attack {
            _ if is_done && sight.lead(side) > 0 => Face::Shouting,
            _ if is_done || is_hurt => Face::Hurt,
            Some((_, Phase::Active, _) | (_, Phase::Recovery, ..0.4)) => Face::Shouting,
            _ => Face::Calm,
        };
        let drain = if self.wound == 0 { 0.5 } else { 0.0 };
        self.earlier_life = (self.earlier_life - drain).max(body.life as f32);
    }

    /// Where a sign goes that hangs over its head.
    pub fn overhead(&self, fraction: f32) -> IVec2 {
        let head = self.pose.0[2] * vec2(self.facing, -1.0) * ZOOM;
        (self.feet.at(fraction) + head).round().as_ivec2() - ivec2(0, 15)
    }

    pub fn draw_light(&self, fraction: f32, scene: &mut Scene) {
        let feet = self.feet.at(fraction).round().as_ivec2();
        let lamp = LAMP * ivec2(if self.costume.is_none() { -1 } else { 1 }, 1);
        for y in (scene.camera.y.max(lamp.y)..0).step_by(2) {
            let along = |from: i32, to: i32| to + (from - to) * y / lamp.y;
            let (x, half) = (along(lamp.x, feet.x), along(3, 38));
            scene.rectangle(ivec2(x - half, y), ivec2(2 * half, 2), 's').fade(0.08);
        }
        ring::oval(lamp - ivec2(0, 3), ivec2(7, 6), ('k', 1.0), scene);
        ring::oval(lamp, ivec2(5, 3), ('y', 1.0), scene);
        ring::oval(ivec2(feet.x, 0), ivec2(40, 9), ('w', 0.3), scene);
        ring::oval(ivec2(feet.x, 1), ivec2(24 + feet.y / 8, 4), ('k', 0.35), scene);
    }

    pub fn draw(&self, clock: u32, fraction: f32, scene: &mut Scene) {
        let shudder = if self.is_shaken { (clock / 2 % 2) as f32 * 3.0 - 1.5 } else { 0.0 };
        let puppet = Puppet {
            costume: self.costume(),
            pose: self.pose,
            face: self.face,
            feet: (self.feet.at(fraction) + vec2(shudder, 0.0)).round(),
            facing: self.facing,
            is_flashing: self.flash.is_lit(FLASH_TICKS),
        };
        puppet.draw(clock, scene);
        scene.keep_clear(puppet.feet.as_ivec2() - ivec2(ROOM.x / 2, ROOM.y), ROOM + ivec2(0, 4));
        let at = |point: Vec2| puppet.place(point).as_ivec2();
        if self.is_blocking {
            let shield = scene.figure("ring.guard", at(self.pose.0[3] + vec2(6.0, -13.0)));
            shield.squash(-4).sized(ivec2(12, 30)).tint('c').flip(self.facing < 0.0);
        }
        let Some((blow, phase, share)) = self.attack else { return };
        let tip = self.pose.tip(blow);
        match (blow, phase) {
            (Move::Fireball, Phase::StartUp) => {
                let radius = 2 + (5.0 * share) as i32 + (clock / 2 % 2) as i32;
                for (radius, colour) in [(radius + 2, (self.glow, 0.7)), (radius - 1, ('w', 1.0))] {
                    ring::oval(at(tip + vec2(0.0, 4.0)), ivec2(radius, radius), colour, scene);
                }
            }
            // A glint warns of the strong blows.
            (Move::Uppercut | Move::Sweep, Phase::StartUp) => {
                let glint = scene.figure("ring.impact", at(tip) + ivec2(0, 12));
                glint.frame(3 - (3.9 * share) as u32).tint('y');
            }
            (Move::Fireball, _) | (_, Phase::StartUp | Phase::Recovery) => {}
            (_, Phase::Active) => {
                for (side, length) in [(-8, 14), (8, 20), (11, 9)] {
                    let (offset, size) = match blow {
                        Move::Uppercut => (ivec2(side, 2), ivec2(1, 2 * length)),
                        _ if self.facing < 0.0 => (ivec2(4, -side), ivec2(length, 1)),
                        _ => (ivec2(-4 - length, -side), ivec2(length, 1)),
                    };
                    scene.rectangle(at(tip) + offset, size, 'w').fade(0.8);
                }
            }
        }
    }
}
