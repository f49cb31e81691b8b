//! The guardians, their lairs and what they throw.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::platformer::{Event, Guardian, LairSight, Phase, Sight};

use super::{TILE, pixels};
use crate::{
    scene::Scene,
    views::{Flash, Glide},
};

const FLASH_TICKS: u32 = 8;
const FLIGHT_TICKS: u32 = 90;
const COILS: i32 = 16;
const MISSILE_FRAMES: [Guardian; 3] = [Guardian::BeetleKing, Guardian::Condor, Guardian::Drake];

#[derive(Default)]
pub struct Guardians {
    /// The one that is being fought.
    foe: Option<Glide>,
    flash: Flash,
    /// The last to be driven off, from where, and how long ago.
    fleeing: Option<(Guardian, Vec2, u32)>,
}

impl Guardians {
    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        self.flash.tick();
        self.foe = sight.lairs().find(|lair| lair.phase.is_some()).map(|lair| {
            let mut glide = self.foe.unwrap_or(Glide::still(pixels(lair.at)));
            glide.move_to(pixels(lair.at));
            glide
        });
        self.fleeing = self.fleeing.map(|(who, from, since)| (who, from, since + 1));
        self.fleeing.take_if(|(.., since)| *since > FLIGHT_TICKS);
        for event in events {
            match *event {
                Event::GuardianStomped(..) => _ = self.flash.start(),
                Event::LairOpened(who, at) => self.fleeing = Some((who, pixels(at), 0)),
                _ => {}
            }
        }
    }

    /// The gates' posts, and the drake's neck, which rises from the lava.
    pub fn draw_behind_terrain(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for lair in sight.lairs() {
            for (foot, is_shut) in lair.gates {
                draw_gate(pixels(foot).as_ivec2(), is_shut, sight.scenery(), scene);
            }
            if lair.guardian == Guardian::Drake && lair.hits.0 > 0 {
                let root = pixels(lair.middle) + vec2(60.0, 70.0);
                draw_neck(root, self.position(&lair, fraction) - vec2(0.0, 2.0), '4', clock, scene);
            }
        }
    }

    pub fn draw(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for lair in sight.lairs().filter(|lair| lair.hits.0 > 0) {
            self.draw_keeper(&lair, pixels(sight.position()).x, clock, fraction, scene);
            let frame = MISSILE_FRAMES.iter().position(|it| *it == lair.guardian).unwrap_or(0);
            for missile in &lair.missiles {
                scene.figure("guardian.mark", pixels(missile.target).as_ivec2() + IVec2::Y);
                let piece =
                    scene.figure("guardian.missile", pixels(missile.at).as_ivec2() + IVec2::Y);
                piece.frame(frame as u32).flip(clock % 12 < 6);
            }
        }
        if let Some((who, from, since)) = self.fleeing {
            let time = since as f32;
            let (shift, frame) = match who {
                Guardian::Condor => (vec2(time * time / 14.0, -time * 1.5), clock / 5 % 2),
                _ => (vec2(time, time * (time - 30.0) / 7.0), 2),
            };
            let piece = scene.figure(sprite(who), (from + shift).as_ivec2()).frame(frame);
            piece.skin(self.flash.is_lit(FLASH_TICKS).into());
        }
    }

    fn position(&self, lair: &LairSight, fraction: f32) -> Vec2 {
        lair.phase.and(self.foe).map_or(pixels(lair.at), |glide| glide.at(fraction))
    }

    fn draw_keeper(
        &self,
        lair: &LairSight,
        fox: f32,
        clock: u32,
        fraction: f32,
        scene: &mut Scene,
    ) {
        let mut at = self.position(lair, fraction).round().as_ivec2() + IVec2::Y;
        let [middle, goal] = [lair.middle, lair.resting_place].map(|it| pixels(it).x);
        let is_resting = lair.phase == Some(Phase::Rest) || lair.guardian == Guardian::Dozer;
        let frame = match (lair.guardian, lair.phase) {
            (Guardian::Dozer, _) => 0,
            _ if is_resting => 2,
            (Guardian::Drake, phase) => (phase == Some(Phase::Attack)).into(),
            (Guardian::Condor, Some(Phase::Attack)) => 1,
            (Guardian::BeetleKing, Some(_)) => clock / 4 % 2,
            _ => clock / 12 % 2,
        };
        let faces_left = match lair.guardian {
            Guardian::Drake if lair.phase == Some(Phase::Attack) || is_resting => {
                goal < at.x as f32 - 1.0 || is_resting && goal > middle
            }
            Guardian::Drake => fox < at.x as f32,
            _ => goal <= middle,
        };
        if lair.phase == Some(Phase::Warning) {
            scene.figure("alarm", at - ivec2(0, 31)).squash((clock / 10 % 2) as i32);
            at.x += (clock / 3 % 2) as i32;
        }
        if lair.guardian == Guardian::Drake && lair.phase == Some(Phase::Attack) {
            let target = pixels(lair.resting_place).as_ivec2() + IVec2::Y;
            for x in [-10, 0, 10] {
                scene.figure("guardian.mark", target + ivec2(x, 0));
            }
        }
        let piece = scene.figure(sprite(lair.guardian), at).frame(frame).flip(faces_left);
        piece.skin(self.flash.is_lit(FLASH_TICKS).into());
        if lair.guardian == Guardian::Dozer {
            let rise = (clock / 6 % 12) as i32;
            scene.figure("guardian.snore", at + ivec2(rise / 2 - 8, -12 - rise));
        } else if is_resting {
            for star in 0..3 {
                let along = ((clock + 16 * star) % 48) as i32;
                let round = ivec2((along - 24).abs() - 12, if along < 24 { -27 } else { -24 });
                scene.figure("star", at + round);
            }
        }
        if lair.phase.is_some() {
            let floor = pixels(lair.middle).as_ivec2();
            scene.keep_clear(floor - ivec2(7, 8) * TILE, ivec2(14, 8) * TILE);
        }
    }
}

pub fn sprite(guardian: Guardian) -> &'static str {
    match guardian {
        Guardian::Dozer => "beetle",
        Guardian::BeetleKing => "guardian.king",
        Guardian::Condor => "guardian.condor",
        Guardian::Drake => "guardian.drake",
    }
}

/// An open gate has sunk to a stump.
fn draw_gate(foot: IVec2, is_shut: bool, world: u32, scene: &mut Scene) {
    let top = if is_shut { scene.camera.y - TILE } else { foot.y - 3 };
    let lowest = if is_shut { foot.y } else { foot.y + TILE - 4 };
    for y in (top..=lowest).rev().step_by(TILE as usize).filter(|y| is_shut || *y == lowest) {
        scene.figure("guardian.gate", ivec2(foot.x, y)).skin(world.min(2));
    }
}

pub fn draw_neck(root: Vec2, head: Vec2, shade: char, clock: u32, scene: &mut Scene) {
    let bend = vec2(root.x + 30.0, head.y.min(root.y - 110.0) - 50.0);
    for coil in 0..COILS {
        let along = coil as f32 / COILS as f32;
        let at = root.lerp(bend, along).lerp(bend.lerp(head, along), along);
        let sway = ((clock / 5) as i32 + 2 * coil).rem_euclid(16);
        scene
            .figure("guardian.coil", at.as_ivec2() + ivec2(0, (sway - 8).abs() / 2 - 2))
            .tint(shade);
    }
}
