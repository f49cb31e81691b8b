//! Everything that flies. Bullets are drawn last, so that nothing hides one.

use macroquad::math::{IVec2, Vec2, ivec2};
use tightrope_determinism::maths::{cos, sin};
use tightrope_games::shooter::{Enemy, Event, Gift, Owl, Shape, Sight, Species};

use super::{FIELD, between, pixels};
use crate::scene::{Piece, Scene};

const SCREECH_TICKS: u32 = 22;
const WINCE_TICKS: u32 = 24;
const LAP_TICKS: i32 = 90;
const SHADOW: IVec2 = ivec2(9, 16);

#[derive(Default)]
pub struct Actors {
    /// Where the last screech was made, and how long ago.
    screech: Option<(Vec2, u32)>,
    wince: u32,
    since_end: i32,
    /// Trails the real health, to show what a hit took.
    shown_health: f32,
}

impl Actors {
    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        self.screech =
            self.screech.map(|(at, age)| (at, age + 1)).filter(|it| it.1 < SCREECH_TICKS);
        self.wince = self.wince.saturating_sub(1);
        self.since_end = (self.since_end + i32::from(sight.is_over())).min(200);
        self.shown_health = (self.shown_health - 0.3).max(sight.owl().health as f32);
        for event in events {
            match event {
                Event::Screeched => self.screech = Some((pixels(sight.owl().at), 0)),
                Event::Hurt(..) => self.wince = WINCE_TICKS,
                _ => {}
            }
        }
    }

    pub fn shown_health(&self) -> i32 {
        self.shown_health as i32
    }

    pub fn draw(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for enemy in sight.enemies() {
            let at = between(enemy.at, enemy.velocity, fraction) + SHADOW;
            centred(scene, sprite(enemy.species), at).frame(flap(enemy)).tint('k').fade(0.3);
        }
        for pickup in sight.pickups() {
            draw_pickup(pickup.gift, between(pickup.at, pickup.velocity, fraction), clock, scene);
        }
        for shot in sight.shots().iter().filter(|_| !sight.is_over()) {
            centred(scene, "sky.shot", between(shot.at, shot.velocity, fraction)).fade(0.85);
        }
        sight.enemies().for_each(|enemy| draw_enemy(enemy, fraction, scene));
        self.draw_owl(sight, clock, fraction, scene);
        if let Some((at, age)) = self.screech {
            draw_screech(at, (age as f32 + fraction) / SCREECH_TICKS as f32, scene);
        }
        for bullet in sight.bullets() {
            let name = match bullet.shape {
                Shape::Mote => "sky.mote",
                Shape::Sting => "sky.sting",
                Shape::Orb => "sky.orb",
            };
            let at = between(bullet.at, bullet.velocity, fraction);
            centred(scene, name, at).frame((sight.tick() - bullet.fired) / 16);
        }
    }

    fn draw_owl(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        let owl = sight.owl();
        let core = between(owl.at, owl.velocity, fraction);
        let at = match sight.is_won() {
            true => lap_of_honour(core, self.since_end),
            // Once it has lost, it tumbles down.
            false => core + ivec2(0, self.since_end.pow(2) / 24),
        } - ivec2(0, 2);
        if sight.is_won() {
            for lag in 1..8 {
                let trail = lap_of_honour(core, (self.since_end - 3 * lag).max(0));
                centred(scene, "sky.firefly", trail).frame(clock / 8 + lag as u32);
            }
        }
        if !(-16..FIELD + 16).contains(&at.y) {
            return;
        }
        let name = if self.wince > 0 || owl.health == 0 { "sky.owl.hurt" } else { "sky.owl" };
        let frame = if owl.is_gliding { 1 } else { clock / 7 };
        // Banking foreshortens its wings.
        let size = ivec2(if pixels(owl.velocity).x.abs() > 1.2 { 23 } else { 27 }, 18);
        scene.tile(name, at + SHADOW - size / 2).sized(size).frame(frame).tint('k').fade(0.3);
        scene.tile(name, at - size / 2).sized(size).frame(frame);
        if sight.is_over() {
            return;
        }
        centred(scene, "sky.core", core);
        if owl.safety > 0 {
            centred(scene, "sky.halo", at).tint('c').fade((owl.safety as f32 / 24.0).min(1.0));
        }
        // The eye stays on the owl, so its health shows there when it matters.
        if owl.safety > 0 || 4 * owl.health <= Owl::HEALTH {
            bar(at + ivec2(0, 16), 20, (owl.health, Owl::HEALTH), 'r', scene);
        }
    }
}

/// From `start`, it flies a figure of eight low over the field, and then soars away.
fn lap_of_honour(start: IVec2, ticks: i32) -> IVec2 {
    let angle = std::f64::consts::TAU * f64::from(ticks) / f64::from(LAP_TICKS);
    let eight = Vec2::new(56.0 * sin(angle) as f32, -20.0 * sin(2.0 * angle) as f32);
    let on_lap = Vec2::new(0.5, 0.68) * FIELD as f32 + eight;
    let climb = (ticks - LAP_TICKS).max(0).pow(2) / 3;
    start.as_vec2().lerp(on_lap, (ticks as f32 / 24.0).min(1.0)).as_ivec2() - ivec2(0, climb)
}

/// A mark at the edge for each enemy that is about to come in.
pub fn draw_warnings(sight: &Sight, clock: u32, scene: &mut Scene) {
    let is_general = sight.waves().0 == Sight::GROUPS;
    for entry in sight.warnings() {
        let at = pixels(entry).as_ivec2().clamp(IVec2::splat(9), IVec2::splat(FIELD - 9));
        let bob = ivec2(0, (clock / 6 % 4) as i32);
        if is_general {
            (-2..=2).for_each(|it| _ = centred(scene, "alarm", at + bob + ivec2(12 * it, 0)));
        } else {
            centred(scene, if at.y > 12 { "alarm" } else { "sky.arrow" }, at + bob).tint('y');
        }
    }
}

fn draw_enemy(enemy: &Enemy, fraction: f32, scene: &mut Scene) {
    let tremble = if enemy.is_poised() { enemy.age / 3 % 2 * 2 - 1 } else { 0 };
    let at = between(enemy.at, enemy.velocity, fraction) + ivec2(tremble, 0);
    let is_angry = enemy.is_poised() || enemy.is_diving;
    centred(scene, sprite(enemy.species), at).frame(flap(enemy)).skin(is_angry.into());
    let (width, above) = match enemy.species {
        Species::Leader => (18, 15),
        Species::General => (44, 19),
        Species::Moth | Species::Hornet => return,
    };
    let charge = ((enemy.readiness() - 0.6) * 22.0) as i32;
    if charge > 1 {
        let size = IVec2::splat(charge | 1);
        scene.tile("sky.glow", at + ivec2(0, 7) - size / 2).sized(size).tint('p').fade(0.8);
    }
    if enemy.health < enemy.species.health() {
        bar(at - ivec2(0, above), width, (enemy.health, enemy.species.health()), 'y', scene);
    }
}

fn draw_pickup(gift: Gift, at: IVec2, clock: u32, scene: &mut Scene) {
    let (name, glow, strength) = match gift {
        Gift::Firefly => ("sky.firefly", 'g', 0.16),
        Gift::Feather => ("sky.feather", 'c', 0.4),
        Gift::Heart => ("heart", 'g', 0.6),
    };
    centred(scene, "sky.glow", at).tint(glow).fade(strength);
    if gift != Gift::Firefly {
        let size = IVec2::splat(19 + 2 * (clock / 20 % 2) as i32);
        scene.tile("sky.halo", at - size / 2).sized(size).tint(glow);
    }
    centred(scene, name, at).frame(clock / 8);
}

fn draw_screech(centre: Vec2, progress: f32, scene: &mut Scene) {
    const DOTS: u32 = 96;
    let radius = Owl::SCREECH_REACH as f32 * (1.0 - (1.0 - progress) * (1.0 - progress));
    for dot in 0..DOTS {
        let angle = std::f64::consts::TAU * f64::from(dot) / f64::from(DOTS);
        let outwards = Vec2::new(cos(angle) as f32, sin(angle) as f32);
        for (share, side, colour) in [(1.0, 3, 'w'), (0.8, 2, 'c'), (0.6, 1, 'C')] {
            let at = (centre + outwards * radius * share).as_ivec2();
            scene.rectangle(at, IVec2::splat(side), colour).fade(1.0 - progress * progress);
        }
    }
}

fn bar(centre: IVec2, width: i32, (left, all): (i32, i32), colour: char, scene: &mut Scene) {
    let corner = centre - ivec2(width / 2, 1);
    scene.rectangle(corner - 1, ivec2(width + 2, 4), 'k');
    scene.rectangle(corner, ivec2((width * left + all - 1) / all, 2), colour);
}

fn centred<'a>(scene: &'a mut Scene, name: &str, at: IVec2) -> &'a mut Piece {
    let piece = scene.figure(name, at);
    piece.target.y += (piece.target.height + 1) / 2;
    piece
}

fn sprite(species: Species) -> &'static str {
    match species {
        Species::Moth => "sky.moth",
        Species::Hornet => "sky.hornet",
        Species::Leader => "sky.leader",
        Species::General => "sky.general",
    }
}

fn flap(enemy: &Enemy) -> u32 {
    enemy.age as u32 / if enemy.species == Species::General { 16 } else { 11 }
}
