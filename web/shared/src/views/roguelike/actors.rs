//! The hero, the monsters in sight, and those that are remembered.

use std::collections::BTreeMap;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::roguelike::{End, Event, Foe, Kind, Mood, Sight};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{
    figure::{FOOT, Figure},
    middle,
};
use crate::{ordering::sort_short, scene::Scene};

const ALARM_TICKS: u8 = 30;
const CRUMBLE_TICKS: i32 = 50;

#[derive(Default)]
pub struct Actors {
    hero: Figure,
    foes: BTreeMap<u32, Figure>,
    /// Monsters that were seen to be keeping still, until their tiles are seen again.
    remembered: BTreeMap<u32, Foe>,
    /// Where the Warden was last seen, which is where it falls.
    warden: Option<Tile>,
    /// Ticks since the floor ended.
    after: i32,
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
        self.warden =
            sight.foes().find(|foe| foe.kind == Kind::Warden).map(|it| it.at).or(self.warden);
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
        let keeps_still = |foe: &Foe| {
            foe.mood == Mood::Asleep
                || matches!(foe.kind, Kind::Archer | Kind::Witch | Kind::Spider)
        };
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
        if let Some(tile) = self.warden.filter(|_| sight.end() == Some(End::Triumphed)) {
            let (has_fallen, foot) = (self.after > CRUMBLE_TICKS, middle(tile).as_ivec2() + FOOT);
            let shudder =
                if has_fallen { 0 } else { scene.scenery_clock(clock) as i32 / 3 % 3 - 1 };
            scene.figure("crypt.warden", foot + ivec2(shudder, 0)).frame(2 + u32::from(has_fallen));
            // Its company vanishes with it.
            return self.draw_hero(sight, clock, fraction, scene);
        }
        let mut foes: Vec<Foe> = sight.foes().collect();
        sort_short(&mut foes, |foe| foe.at.y);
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
            Some(End::Triumphed) => clock / 12 % 2,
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
        let opacity = match (foe.kind, foe.mood) {
            (Kind::Wraith, Mood::Resting) => 0.4,
            (Kind::Wraith, _) => 0.85,
            // It is taller than its tile, and must not hide a mark behind it.
            (Kind::Warden, Mood::Attacking) => 0.8,
            _ => 1.0,
        };
        figure.draw(sprite, fraction, scene).frame(frame).fade(opacity);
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
pub fn look(kind: Kind) -> (&'static str, i32) {
    match kind {
        Kind::Goblin => ("crypt.goblin", 15),
        Kind::Archer => ("crypt.archer", 17),
        Kind::Ogre => ("crypt.ogre", 19),
        Kind::Bat => ("crypt.bat", 14),
        Kind::Witch => ("crypt.witch", 18),
        Kind::Boar => ("crypt.boar", 13),
        Kind::Spider => ("crypt.spider", 16),
        Kind::Wraith => ("crypt.wraith", 18),
        Kind::Warden => ("crypt.warden", 32),
    }
}

pub fn vector(direction: Direction) -> Vec2 {
    IVec2::from(direction.offset()).as_vec2()
}
