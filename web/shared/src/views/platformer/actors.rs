//! The fox and the enemies.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::platformer::{End, Event, Foe, Sight, Species};

use super::pixels;
use crate::{
    scene::Scene,
    views::{Flash, Glide},
};

/// The last beat of a win: the fox drops to the ground and hops for joy.
const VICTORY_FALL: f32 = 4.0;
const FLASH_TICKS: u32 = 6;

#[derive(Default)]
pub struct Actors {
    fox: Glide,
    faces_left: bool,
    /// Whether it slides over ice, and is slowing.
    is_coasting: bool,
    last_speed: f32,
    /// Wider (above zero) or taller, and wearing off.
    squash: f32,
    since_hurt: u32,
    flash: Flash,
    /// The spring that went off last, and how long ago.
    spring: Option<(IVec2, u32)>,
    /// Whether the game's own clock moved on the last tick.
    is_running: bool,
}

impl Actors {
    pub fn new(sight: &Sight) -> Self {
        Self { fox: Glide::still(pixels(sight.position())), ..Self::default() }
    }

    pub fn fox_at(&self, fraction: f32) -> Vec2 {
        self.fox.at(fraction)
    }

    pub fn spring(&self) -> Option<IVec2> {
        self.spring.filter(|(_, since)| *since < 9).map(|(foot, _)| foot)
    }

    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        let (at, speed) = (pixels(sight.position()), pixels(sight.speed()));
        self.is_running = sight.has_begun() && sight.end().is_none();
        self.squash *= 0.8;
        if speed.x.abs() != self.last_speed || !sight.is_on_ice() {
            self.is_coasting =
                sight.is_on_ice() && speed.x != 0.0 && speed.x.abs() < self.last_speed;
        }
        self.last_speed = speed.x.abs();
        self.since_hurt = if sight.is_down() { self.since_hurt + 1 } else { 0 };
        self.flash.tick();
        self.spring = self.spring.map(|(foot, since)| (foot, since + 1));
        self.faces_left = if speed.x == 0.0 { self.faces_left } else { speed.x < 0.0 };
        self.fox.move_to(match sight.end() {
            Some(End::Finished) => {
                vec2(at.x, (self.fox.now.y + VICTORY_FALL).min(pixels(sight.flag()).y))
            }
            _ => at,
        });
        for event in events {
            match event {
                Event::Jumped | Event::Stomped(..) | Event::GuardianStomped(..) => {
                    self.squash = -2.4
                }
                Event::Landed | Event::Bumped => self.squash = 2.4,
                Event::Sprang(foot) => {
                    (self.squash, self.spring) = (-3.4, Some((pixels(*foot).as_ivec2(), 0)));
                }
                Event::Returned => {
                    (self.fox, self.faces_left) = (Glide::still(at), false);
                    self.flash.start();
                }
                Event::Hurt(_) => _ = self.flash.start(),
                _ => {}
            }
        }
    }

    /// Flames rise out of the ground, and shots out of their cannons. A raft may dip into it.
    pub fn draw_behind_terrain(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for [before, now] in sight.rafts().map(|it| it.map(pixels)) {
            let top = if self.is_running { before.lerp(now, fraction) } else { now };
            scene.figure("world.leaf", top.round().as_ivec2() + ivec2(0, 10));
        }
        sight.foes().filter(emerges).for_each(|foe| self.draw_foe(foe, clock, fraction, scene));
    }

    pub fn draw(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for foe in sight.foes() {
            if emerges(&foe) {
                draw_warning(foe, clock, scene);
            } else {
                self.draw_foe(foe, clock, fraction, scene);
            }
        }
        self.draw_fox(sight, clock, fraction, scene);
    }

    fn draw_foe(&self, foe: Foe, clock: u32, fraction: f32, scene: &mut Scene) {
        let Some(now) = foe.at.map(pixels) else { return };
        let before = foe.before.map_or(now, pixels);
        let at = if self.is_running { before.lerp(now, fraction) } else { now };
        let (sprite, pace) = match foe.species {
            Species::Beetle => ("beetle", 9),
            Species::Hedgehog => ("hedgehog", 11),
            Species::Wasp => ("wasp", 4),
            Species::Flame => ("flame", 6),
            _ => ("shot", 5),
        };
        let piece = scene.figure(sprite, at.round().as_ivec2() + IVec2::Y);
        piece.frame(clock / pace).flip(now.x <= before.x);
    }

    fn draw_fox(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        let (mut at, speed) = (self.fox_at(fraction).round().as_ivec2(), pixels(sight.speed()));
        let (sprite, frame) = match sight.end() {
            Some(End::Finished) => ("fox.cheer", clock / 8),
            _ if sight.is_down() => {
                let ticks = self.since_hurt.min(90) as i32;
                at.y += ticks * (ticks - 22) / 5;
                ("fox.hurt", 0)
            }
            Some(_) => ("fox.hurt", 0),
            None if sight.is_in_wind() => ("fox.air", 1),
            None if !sight.is_grounded() => ("fox.air", (speed.y > 0.0).into()),
            None if self.is_coasting => ("fox.run", 0),
            None if speed.x != 0.0 => ("fox.run", clock / 5),
            None => ("fox.idle", clock / 28),
        };
        let piece = scene.figure(sprite, at + IVec2::Y).frame(frame).flip(self.faces_left);
        piece.skin(self.flash.is_lit(FLASH_TICKS).into()).squash(self.squash as i32);
    }
}

fn emerges(foe: &Foe) -> bool {
    matches!(foe.species, Species::Flame | Species::Shot)
}

/// A flame's vent always glows, and it and a cannon spark before they fire.
fn draw_warning(foe: Foe, clock: u32, scene: &mut Scene) {
    let source = pixels(foe.source).as_ivec2();
    let mouth = match foe.species {
        Species::Flame => ivec2(source.x, (source.y - 16).min(-10)),
        _ => source - ivec2(10, 6),
    };
    if foe.species == Species::Flame {
        scene.figure("vent", mouth + ivec2(0, 3)).frame(clock / 10);
    }
    if foe.is_coming {
        for (side, colour) in [(-3, 'o'), (3, 'y'), (0, 'r')] {
            let age = clock.wrapping_add_signed(side * 2) % 12;
            scene
                .figure("sparkle", mouth + ivec2(side, 2 - age as i32))
                .frame(age / 3)
                .tint(colour);
        }
    }
}
