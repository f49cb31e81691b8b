//! The tiles that are about to be struck, and the blows as they land.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::roguelike::{Event, Item, Kind, Mark, Sight, Threat};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{TILE, corner, middle};
use crate::scene::Scene;

const BLOW_TICKS: u32 = 14;

/// Each threat has its own sign, so that colour is never the only cue.
pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let pulse = [0.34, 0.38, 0.44, 0.38][(clock / 9 % 4) as usize];
    let mut drawn = Vec::new();
    for mark in sight.marks().filter(|_| sight.end().is_none()) {
        if drawn.contains(&mark.at) {
            continue;
        }
        drawn.push(mark.at);
        let at = corner(mark.at);
        scene.rectangle(at + 1, IVec2::splat(TILE - 2), 'r').fade(pulse);
        scene.tile("crypt.brackets", at).tint('r');
        let sign = match (mark.threat, (at - corner(mark.from)).signum().into()) {
            (Threat::Spikes | Threat::Hunger, _) => continue,
            (Threat::Monster(Kind::Bat), _) => 4,
            (Threat::Monster(Kind::Witch), _) => 6,
            (Threat::Monster(Kind::Ogre), _) if is_smash(sight, mark) => 5,
            (Threat::Monster(Kind::Spider), _) => 7,
            (Threat::Monster(Kind::Wraith), _) => 8,
            (Threat::Monster(Kind::Warden), _) => 9,
            (_, (0, -1)) => 0,
            (_, (0, _)) => 1,
            (_, (-1, _)) => 2,
            _ => 3,
        };
        scene.tile("crypt.mark", at + 4).frame(sign).tint('p');
    }
    for landing in Direction::ALL.into_iter().filter_map(|side| sight.leap(side)) {
        scene.tile("crypt.brackets", corner(landing)).frame(1).tint('c');
    }
}

fn is_smash(sight: &Sight, mark: Mark) -> bool {
    sight.marks().any(|other| other.from == mark.from && other.at != mark.at)
}

/// What is still to be seen of the last turn or two.
#[derive(Default)]
pub struct Blows {
    /// Each with its age in ticks.
    showing: Vec<(Blow, u32)>,
    rising: Vec<Tile>,
}

#[derive(Clone, Copy)]
enum Blow {
    Landed(Mark),
    Bolt(Vec2, Vec2),
    Blast(Tile),
}

impl Blows {
    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        self.showing.retain_mut(|(_, age)| {
            *age += 1;
            *age < BLOW_TICKS
        });
        let hero = sight.hero().at;
        for event in events {
            let blows = match *event {
                Event::Landed(mark) => vec![Blow::Landed(mark)],
                Event::Lightning(tile) => vec![Blow::Bolt(middle(hero), middle(tile))],
                Event::Used(Item::Bomb) => {
                    let near = sight.walks_from(hero).take_while(|(_, steps)| *steps <= 3);
                    near.skip(1).map(|(tile, _)| Blow::Blast(tile)).collect()
                }
                _ => continue,
            };
            self.showing.extend(blows.into_iter().map(|blow| (blow, 0)));
        }
        let spikes = sight.marks().filter(|mark| mark.threat == Threat::Spikes);
        self.rising = spikes.map(|mark| mark.at).collect();
    }

    /// The frame for the spikes on `tile`: down, about to rise, or up.
    pub fn spikes(&self, tile: Tile) -> u32 {
        let is_up = |(blow, _): &(Blow, u32)| matches!(blow, Blow::Landed(mark) if mark.at == tile && mark.threat == Threat::Spikes);
        if self.showing.iter().any(is_up) { 2 } else { self.rising.contains(&tile).into() }
    }

    pub fn draw(&self, scene: &mut Scene) {
        for &(blow, age) in &self.showing {
            let (left, frame) = (1.0 - age as f32 / BLOW_TICKS as f32, 4 * age / BLOW_TICKS);
            match blow {
                Blow::Landed(Mark { at, from, threat: Threat::Monster(Kind::Archer), .. }) => {
                    let is_level = at.y == from.y;
                    let size = if is_level { ivec2(TILE, 2) } else { ivec2(2, TILE) };
                    scene.rectangle(corner(at) + (TILE - size) / 2, size, 'w').fade(left * left);
                }
                Blow::Landed(Mark { at, threat: Threat::Monster(Kind::Witch), .. })
                | Blow::Blast(at) => _ = scene.tile("crypt.flame", corner(at) + 3).frame(frame),
                Blow::Landed(Mark { at, from, threat: Threat::Monster(Kind::Warden), .. }) => {
                    let (end, back) = (middle(at).as_ivec2(), (corner(from) - corner(at)).signum());
                    for point in (0..TILE).step_by(2).map(|along| end + back * along) {
                        scene.rectangle(point - 2, IVec2::splat(4), 'o').fade(left * left / 2.0);
                        scene.rectangle(point - 1, IVec2::splat(2), 'w').fade(left);
                    }
                }
                Blow::Landed(_) => {}
                Blow::Bolt(from, to) => draw_bolt(from, to, age, scene),
            }
        }
    }
}

fn draw_bolt(from: Vec2, to: Vec2, age: u32, scene: &mut Scene) {
    let (length, across) = (from.distance(to), (to - from).normalize_or_zero().perp());
    for along in 0..length as u32 {
        // A triangle wave that jumps every few ticks, and is pinned at both ends.
        let zigzag = ((along + age / 3 * 5) % 16).abs_diff(8) as f32 - 4.0;
        let slack = ((along as f32).min(length - along as f32) / 8.0).min(1.0);
        let at = from.lerp(to, along as f32 / length) + across * zigzag * slack - vec2(1.0, 3.0);
        scene.rectangle(at.as_ivec2(), IVec2::splat(3), 'C').fade(0.5);
        scene.rectangle(at.as_ivec2() + 1, IVec2::ONE, 'w');
    }
}
