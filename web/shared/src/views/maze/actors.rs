//! The King, the Pigs, the diamonds and the door, with the state that animates them.

use std::f64::consts::TAU;

use macroquad::math::{IVec2, Vec2, ivec2};
use tightrope_determinism::maths::{cos, sin};
use tightrope_games::maze::{End, Event, Mood, Pig, Sight};

use super::{Glide, TILE, corner, pixels};
use crate::{ordering::sort_short, scene::Scene, views::Flash};

/// From the middle of a tile down to where feet stand.
const FEET: IVec2 = ivec2(0, 6);
const FLASH_TICKS: u32 = 5;
const MOST_SHOWN: u32 = 12;
const WHITE: u32 = 1;
const BRUISED: u32 = 2;

#[derive(Default)]
pub struct Actors {
    king: Body,
    pigs: Vec<(u32, Body)>,
    /// Ticks since the King's hammer fell, while the swing lasts.
    follow_through: u32,
    end: Option<(End, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Body {
    glide: Glide,
    faces_left: bool,
    faces_away: bool,
    /// Counts down after a blow.
    flinch: u32,
    flash: Flash,
    mood: Option<Mood>,
    ticks_in_mood: u32,
}

impl Body {
    fn at(position: Vec2) -> Self {
        Self { glide: Glide::still(position), ..Self::default() }
    }

    fn follow(&mut self, position: Vec2) {
        let step = position - self.glide.now;
        self.glide.move_to(position);
        self.flinch = self.flinch.saturating_sub(1);
        self.flash.tick();
        if step != Vec2::ZERO {
            self.faces_away = step.y < 0.0;
            self.face(position + step);
        }
    }

    fn take_blow(&mut self, flinch: u32) {
        self.flinch = flinch;
        self.flash.start();
    }

    fn face(&mut self, point: Vec2) {
        if point.x != self.glide.now.x {
            self.faces_left = point.x < self.glide.now.x;
        }
    }

    fn feet(&self, fraction: f32) -> IVec2 {
        self.glide.at(fraction).round().as_ivec2() + FEET
    }

    /// An offset that is given for facing right.
    fn held(&self, x: i32, y: i32) -> IVec2 {
        ivec2(if self.faces_left { -x } else { x }, y)
    }
}

impl Actors {
    pub fn new(sight: &Sight) -> Self {
        Self { king: Body::at(pixels(sight.king().position())), ..Self::default() }
    }

    pub fn king_at(&self, fraction: f32) -> Vec2 {
        self.king.glide.at(fraction)
    }

    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        let king = pixels(sight.king().position());
        self.king.follow(king);
        let is_striking = sight.king().is_swinging() && !sight.king().is_winding_up();
        self.follow_through = if is_striking { self.follow_through + 1 } else { 0 };
        self.end = self.end.map(|(end, ticks)| (end, ticks + 1));
        self.pigs = sight.pigs().map(|pig| (pig.id(), self.moved(pig, king))).collect();

        for event in events {
            match *event {
                Event::Swung => {
                    let hunters = sight
                        .pigs()
                        .filter(|pig| pig.is_hunting())
                        .map(|pig| pixels(pig.position()));
                    let nearest = hunters.min_by_key(|pig| pig.distance_squared(king) as u32);
                    self.king.face(nearest.unwrap_or(king));
                    self.king.faces_away = false;
                }
                Event::KingHit(_) => self.king.take_blow(16),
                Event::PigHit(point) => {
                    let struck =
                        self.pigs.iter_mut().filter(|(_, it)| it.glide.now == pixels(point));
                    struck.for_each(|(_, body)| body.take_blow(FLASH_TICKS));
                }
                Event::Ended(end) => self.end = Some((end, 0)),
                _ => {}
            }
        }
    }

    pub fn draw(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        if let Some(target) = sight.target().filter(|tile| sight.ground(*tile).is_floor()) {
            let at = corner(target) + ivec2(TILE / 2, TILE);
            scene.figure("door", at).frame(clock / 20);
            // It shows even when a Pig stands in the doorway.
            scene.figure("pointer", at - ivec2(0, 18 + (clock / 20 % 2) as i32));
            let drift =
                ivec2([-7, 6, -3, 8][(clock / 32 % 4) as usize], -10 - (clock % 32 / 3) as i32);
            scene.figure("sparkle", at + drift).frame(clock / 8).tint('y');
        }
        for diamond in sight.diamonds().filter(|tile| sight.ground(*tile).is_floor()) {
            let (at, beat) = (
                corner(diamond) + ivec2(TILE / 2, 13),
                clock / 6 + 5 * (diamond.x + diamond.y) as u32,
            );
            shadow(at + ivec2(0, 1), 6, scene);
            let bob = ivec2(0, [0, 0, -1, -2, -2, -1][(beat / 2 % 6) as usize]);
            scene.figure("diamond", at + bob).frame((beat % 16).saturating_sub(12));
        }
        let king = self.king.feet(fraction);
        let mut pigs: Vec<(&Pig, &Body)> =
            sight.pigs().zip(&self.pigs).map(|(pig, (_, body))| (pig, body)).collect();
        sort_short(&mut pigs, |(_, body)| body.feet(fraction).y);
        let (behind, before) =
            pigs.split_at(pigs.partition_point(|(_, it)| it.feet(fraction).y <= king.y));
        behind.iter().for_each(|(pig, body)| draw_pig(pig, body, clock, fraction, scene));
        self.draw_king(sight, king, clock, scene);
        before.iter().for_each(|(pig, body)| draw_pig(pig, body, clock, fraction, scene));
    }

    fn moved(&self, pig: &Pig, king: Vec2) -> Body {
        let position = pixels(pig.position());
        let known = self.pigs.iter().find(|(id, _)| *id == pig.id());
        let mut body = known.map_or(Body::at(position), |(_, body)| *body);
        body.follow(position);
        if pig.is_hunting() {
            body.face(king);
        }
        let same_mood = body.mood.replace(pig.mood()) == Some(pig.mood());
        body.ticks_in_mood = if same_mood { body.ticks_in_mood + 1 } else { 0 };
        body
    }

    fn draw_king(&self, sight: &Sight, feet: IVec2, clock: u32, scene: &mut Scene) {
        let (king, body) = (sight.king(), &self.king);
        shadow(feet, 12, scene);
        match self.end {
            Some((End::Escaped, ticks)) => {
                let hop = (ticks % 20) as i32;
                let lift = ivec2(0, -hop * (20 - hop) / 12);
                scene.figure("king.idle", feet + lift).squash(if hop < 3 { 1 } else { 0 });
                scene.figure("hammer.carried", feet + lift + ivec2(7, -8));
                draw_haul(sight.haul().0, feet, ticks, scene);
                return;
            }
            Some(_) => {
                scene.figure("king.down", feet).flip(body.faces_left);
                return;
            }
            None => {}
        }
        let (sprite, frame) = match (king.is_moving(), body.faces_away) {
            _ if body.flinch > 0 => ("king.hurt", 0),
            (true, true) => ("king.climb", clock / 7),
            (true, false) => ("king.run", clock / 5),
            (false, true) => ("king.climb", 0),
            (false, false) => ("king.idle", clock / 30),
        };
        let squash = match self.follow_through {
            _ if king.is_winding_up() => -1,
            1..=6 => 1,
            _ => 0,
        };
        let skin = if body.flash.is_lit(FLASH_TICKS) { WHITE } else { 0 };
        let opacity = if king.is_safe() && body.flinch == 0 { 0.65 } else { 1.0 };
        scene
            .figure(sprite, feet)
            .frame(frame)
            .flip(body.faces_left)
            .skin(skin)
            .squash(squash)
            .fade(opacity);

        let (hammer, grip) = match self.follow_through {
            _ if king.is_winding_up() => ("hammer.raised", body.held(-6, -11)),
            0 => ("hammer.carried", body.held(7, -2 - (frame % 2) as i32)),
            _ => ("hammer.struck", body.held(10, 0)),
        };
        scene.figure(hammer, feet + grip).flip(body.faces_left);
        if king.is_winded() {
            draw_sweat(feet, clock, scene);
        } else if (1..=8).contains(&self.follow_through) {
            // The blow lands all round him, and the arc shows how far.
            for (side, flipped) in [(1, false), (-1, true)] {
                let arc = scene.figure("slash", feet + ivec2(12 * side, 8));
                arc.frame(self.follow_through / 5)
                    .flip(flipped)
                    .fade(if flipped == body.faces_left { 1.0 } else { 0.5 });
                arc.target.y -= 13;
                arc.target.height *= 2;
            }
        }
    }
}

fn draw_sweat(feet: IVec2, clock: u32, scene: &mut Scene) {
    for (side, lag) in [(-1, 0), (1, 9)] {
        let age = ((clock + lag) % 18) as i32;
        let at = feet + ivec2(side * (6 + age / 3), (age - 6) * (age - 6) / 14 - 18);
        scene.figure("sweat", at);
    }
}

/// The diamonds that he has won back wheel round him.
fn draw_haul(diamonds: u32, feet: IVec2, ticks: u32, scene: &mut Scene) {
    let (count, radius) = (diamonds.min(MOST_SHOWN), f64::from(ticks.min(26)));
    for diamond in 0..count {
        let angle = TAU * (f64::from(diamond) / f64::from(count) + f64::from(ticks) / 150.0);
        let offset = ivec2((radius * cos(angle)) as i32, (radius * sin(angle)) as i32);
        scene.figure("diamond", feet + offset - ivec2(0, 3)).frame(ticks / 6 + diamond);
    }
}

fn draw_pig(pig: &Pig, body: &Body, clock: u32, fraction: f32, scene: &mut Scene) {
    let (mut feet, ticks) = (body.feet(fraction), body.ticks_in_mood as i32);
    shadow(feet, 12, scene);
    let (sprite, frame, squash) = match pig.mood() {
        Mood::Patrolling | Mood::Returning => ("pig.walk", clock / 11 + pig.id(), 0),
        Mood::Alert => {
            feet.y -= (ticks * (12 - ticks) / 8).max(0);
            scene.figure("alarm", feet - ivec2(0, 15));
            ("pig.charge", 0, -1)
        }
        Mood::Charging => ("pig.charge", clock / 5, 0),
        Mood::Wary => ("pig.walk", clock / 16, 1),
        Mood::WindingUp => {
            feet += body.held(-1 - ticks / 2 % 2, 0);
            scene.figure("alarm", feet - ivec2(0, 15)).tint('r');
            scene.figure("club.raised", feet + body.held(-6, -9));
            ("pig.charge", 1, 1)
        }
        Mood::Recovering => {
            feet += body.held((5 - ticks / 2).max(0), 0);
            scene.figure("club.struck", feet + body.held(10, 0)).flip(body.faces_left);
            ("pig.walk", 1, 0)
        }
        Mood::Stunned => ("pig.dazed", 0, if body.flinch > 0 { 2 } else { 0 }),
    };
    let skin = match body.flash.is_lit(FLASH_TICKS) {
        true => WHITE,
        false if pig.is_hurt() => BRUISED,
        false => 0,
    };
    scene.figure(sprite, feet).frame(frame).flip(body.faces_left).skin(skin).squash(squash);
}

fn shadow(feet: IVec2, width: i32, scene: &mut Scene) {
    scene.rectangle(feet - ivec2(width / 2, 2), ivec2(width, 3), 'k').fade(0.4);
}
