//! The hero, the monsters in sight, and those that are remembered.

use std::collections::BTreeMap;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::roguelike::{End, Event, Foe, Kind, Mood, Sight};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{TILE, middle};
use crate::{
    scene::{Piece, Scene},
    views::{Flash, Glide},
};

/// The share of the way to its tile that a figure covers each tick, and the least in pixels.
const EASE: f32 = 0.28;
const LEAST_STRIDE: f32 = 1.5;
const LUNGE_TICKS: u8 = 9;
const FLINCH_TICKS: u8 = 16;
const FLASH_TICKS: u32 = 6;
const ALARM_TICKS: u8 = 30;
/// From the middle of a tile to where feet go.
const FOOT: IVec2 = ivec2(0, 7);

#[derive(Default)]
pub struct Actors {
    hero: Figure,
    foes: BTreeMap<u32, Figure>,
    /// Monsters that were seen to be keeping still, until their tiles are seen again.
    remembered: BTreeMap<u32, Foe>,
    /// Ticks since the floor ended.
    after: i32,
}

#[derive(Clone, Copy, Default)]
struct Figure {
    at: Glide,
    /// Pixels still to go.
    behind: f32,
    faces_left: bool,
    lunge: (Vec2, u8),
    flinch: u8,
    flash: Flash,
    alarm: u8,
}

impl Figure {
    fn on(tile: Tile) -> Self {
        Self { at: Glide::still(middle(tile)), ..Self::default() }
    }

    fn chase(&mut self, tile: Tile) {
        let gap = middle(tile) - self.at.now;
        let stride = (gap.length() * EASE).max(LEAST_STRIDE);
        self.at.move_to(self.at.now.move_towards(middle(tile), stride));
        self.behind = self.at.now.distance(middle(tile));
        self.flash.tick();
        for timer in [&mut self.lunge.1, &mut self.flinch, &mut self.alarm] {
            *timer = timer.saturating_sub(1);
        }
    }

    fn take_blow(&mut self) {
        self.flinch = FLINCH_TICKS;
        self.flash.start();
    }

    fn face(&mut self, towards: Vec2) {
        if towards.x != 0.0 {
            self.faces_left = towards.x < 0.0;
        }
    }

    fn lunge(&mut self, towards: Vec2, pixels: f32) {
        self.face(towards);
        self.lunge = (towards.normalize_or_zero() * pixels, LUNGE_TICKS);
    }

    fn foot(&self, fraction: f32) -> IVec2 {
        let reach = self.lunge.0 * f32::from(self.lunge.1) / f32::from(LUNGE_TICKS);
        (self.at.at(fraction) + reach).round().as_ivec2() + FOOT
    }

    /// Draws it over its shadow, in the middle of a hop if it is on the move.
    fn draw<'a>(&self, sprite: &str, fraction: f32, scene: &'a mut Scene) -> &'a mut Piece {
        let (foot, way) = (self.foot(fraction), (self.behind / TILE as f32).min(1.0));
        let hop = (12.0 * way * (1.0 - way)).round() as i32;
        scene.figure("crypt.shadow", foot + ivec2(0, 1)).fade(0.4);
        let is_flashing = self.flash.is_lit(FLASH_TICKS);
        let piece = scene.figure(sprite, foot - ivec2(0, hop)).flip(self.faces_left);
        piece.skin(is_flashing.into()).squash(is_flashing.into())
    }
}

impl Actors {
    pub fn new(sight: &Sight) -> Self {
        Self { hero: Figure::on(sight.hero().at), ..Self::default() }
    }

    pub fn hero_at(&self, fraction: f32) -> IVec2 {
        self.hero.foot(fraction) - FOOT
    }

    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        let hero = sight.hero().at;
        self.after += i32::from(sight.end().is_some());
        self.hero.chase(hero);
        let follow = |foe: Foe| {
            let mut figure = self.foes.get(&foe.id).copied().unwrap_or(Figure::on(foe.at));
            figure.chase(foe.at);
            if matches!(foe.mood, Mood::Attacking | Mood::Resting) {
                figure.face(middle(hero) - middle(foe.at));
            }
            (foe.id, figure)
        };
        self.foes = sight.foes().map(follow).collect();
        self.remembered.retain(|id, foe| !sight.is_lit(foe.at) && !self.foes.contains_key(id));
        let keeps_still =
            |foe: &Foe| foe.mood == Mood::Asleep || matches!(foe.kind, Kind::Archer | Kind::Witch);
        self.remembered.extend(sight.foes().filter(keeps_still).map(|foe| (foe.id, foe)));
        for event in events {
            match *event {
                Event::Slew(foe, _) => _ = self.remembered.remove(&foe.id),
                Event::Stepped(direction) => self.hero.face(vector(direction)),
                Event::Bumped(direction) => self.hero.lunge(vector(direction), 2.0),
                Event::Swung(direction) => self.hero.lunge(vector(direction), 8.0),
                Event::Waited | Event::Used(_) => self.hero.lunge(vec2(0.0, -1.0), 2.0),
                Event::Hurt(..) => self.hero.take_blow(),
                Event::Wounded(foe) => self.change(foe, Figure::take_blow),
                Event::Woke(foe) => self.change(foe, |it| it.alarm = ALARM_TICKS),
                Event::Attacked(foe) if foe.at.manhattan(hero) <= 2 => {
                    self.change(foe, |it| it.lunge(middle(hero) - middle(foe.at), 5.0));
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        for foe in self.remembered.values().filter(|foe| !self.foes.contains_key(&foe.id)) {
            let frame = if foe.mood == Mood::Asleep { 3 } else { 0 };
            scene.figure(look(foe.kind).0, middle(foe.at).as_ivec2() + FOOT).frame(frame).tint('4');
        }
        let mut foes: Vec<Foe> = sight.foes().collect();
        foes.sort_by_key(|foe| foe.at.y);
        let (behind, before) =
            foes.split_at(foes.partition_point(|it| it.at.y <= sight.hero().at.y));
        behind.iter().for_each(|foe| self.draw_foe(foe, clock, fraction, scene));
        self.draw_hero(sight, clock, fraction, scene);
        before.iter().for_each(|foe| self.draw_foe(foe, clock, fraction, scene));
    }

    fn change(&mut self, foe: Foe, change: impl FnOnce(&mut Figure)) {
        self.foes.get_mut(&foe.id).map(change);
    }

    fn draw_hero(&self, sight: &Sight, clock: u32, fraction: f32, scene: &mut Scene) {
        let hero = &self.hero;
        let frame = match sight.end() {
            Some(End::Descended) => 2 + clock / 5 % 2,
            Some(_) if hero.flinch == 0 => 6,
            _ if hero.flinch > 0 => 5,
            _ if hero.lunge.1 > 0 && hero.lunge.0.length() > 4.0 => 4,
            _ if hero.behind > 0.0 => 2 + sight.turns() % 2,
            _ => clock / 26 % 2,
        };
        let piece = hero.draw("crypt.hero", fraction, scene).frame(frame);
        if sight.end() == Some(End::Descended) {
            let sunk = (self.after / 4).min(8);
            piece.fade(1.0 - sunk as f32 / 8.0).target.y += sunk / 2;
        } else if sight.marks().any(|mark| mark.at == sight.hero().at) && sight.end().is_none() {
            // The hero hides the mark that they stand on.
            let bounce = (clock / 10 % 2) as i32;
            scene.figure("alarm", hero.foot(fraction) - ivec2(0, 17 + bounce));
        }
    }

    fn draw_foe(&self, foe: &Foe, clock: u32, fraction: f32, scene: &mut Scene) {
        let Some(figure) = self.foes.get(&foe.id) else { return };
        let (sprite, height) = look(foe.kind);
        let clock = clock + 11 * foe.id;
        let frame = match (foe.mood, foe.kind) {
            (Mood::Frozen, _) => 0,
            (_, Kind::Bat) => clock / 8 % 2,
            (Mood::Resting, _) => clock / 24 % 2,
            (Mood::Attacking, _) => 2,
            (Mood::Asleep, _) => 3,
        };
        figure.draw(sprite, fraction, scene).frame(frame);
        let (foot, toughness) = (figure.foot(fraction), i32::from(foe.kind.toughness()));
        let head = foot - ivec2(0, height);
        if foe.mood == Mood::Frozen {
            scene.figure(sprite, foot).flip(figure.faces_left).skin(2).fade(0.65);
        } else if foe.mood == Mood::Asleep {
            let drift = (clock / 14 % 5) as i32;
            scene.figure("crypt.snore", head + ivec2(5 + drift / 2, 5 - drift)).tint('c');
        } else if figure.alarm > 0 {
            scene.figure("alarm", head);
        }
        for pip in (0..toughness).filter(|_| i32::from(foe.health) < toughness) {
            let at = foot + ivec2(3 * pip - 3 * toughness / 2, 0);
            scene.tile("crypt.pip", at).frame((pip >= foe.health.into()).into());
        }
    }
}

/// A monster's sprite, and its height in pixels.
fn look(kind: Kind) -> (&'static str, i32) {
    match kind {
        Kind::Goblin => ("crypt.goblin", 15),
        Kind::Archer => ("crypt.archer", 17),
        Kind::Ogre => ("crypt.ogre", 19),
        Kind::Bat => ("crypt.bat", 14),
        Kind::Witch => ("crypt.witch", 18),
    }
}

pub fn vector(direction: Direction) -> Vec2 {
    IVec2::from(direction.offset()).as_vec2()
}
