//! The hero in one room. Play, the solver and a bot that thinks ahead all take their turns here.

use tightrope_levelgen::grid::Direction;

use super::{Action, Garrison, Kind, Relic, Relics, Threat};
use crate::roguelike::{
    room::{Room, Spot, Spots},
    tuning::{CLOAK_TURNS, COSH_TURNS, SMOKE_TURNS},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skirmish {
    pub garrison: Garrison,
    pub hero: Spot,
    pub doors: Spots,
    /// The slabs under keys and flames, which wake the room when they are first stepped on.
    pub alarms: Spots,
    /// Those that would work now.
    pub relics: Relics,
}

/// What an action comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Wait,
    Step(Spot),
    /// Over water or through a wall, by this relic.
    Leap(Spot, Relic),
    /// At the monster with this number.
    Strike(usize),
    Hide,
}

/// What the room did to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Missed,
    Blocked,
    Wound(Threat, u8),
}

impl Skirmish {
    /// The hero has just stepped onto `door`, with the room at rest.
    pub fn entering(room: &Room, door: Spot, doors: Spots, alarms: Spots) -> Self {
        let mut skirmish =
            Self { garrison: room.garrison, hero: door, doors, alarms, relics: Relics::default() };
        skirmish.play(room, Deed::Step(door));
        skirmish
    }

    /// `None` if a move leaves the room, or meets something solid to no effect.
    pub fn deed(&self, room: &Room, action: Action) -> Option<Deed> {
        let Action::Move(direction) = action else { return Some(Deed::Wait) };
        let spot = self.hero.step(direction)?;
        match self.garrison.solid_at(spot) {
            Some((index, kind)) => return kind.feels_blows().then_some(Deed::Strike(index)),
            None if (room.ground | self.doors).has(spot) => return Some(Deed::Step(spot)),
            None => {}
        }
        let landing = self.landing(room, direction);
        if let Some((to, relic)) = landing.filter(|it| self.garrison.solid_at(it.0).is_none()) {
            return Some(Deed::Leap(to, relic));
        }
        let can_hide = self.relics.has(Relic::Cloak) && !room.water.has(spot);
        (can_hide && self.garrison.is_stirring()).then_some(Deed::Hide)
    }

    /// Where a relic would carry the hero past the water or wall that lies in `direction`.
    pub fn landing(&self, room: &Room, direction: Direction) -> Option<(Spot, Relic)> {
        let first = self.hero.step(direction).filter(|it| !room.ground.has(*it))?;
        let mut onward = std::iter::successors(first.step(direction), |it| it.step(direction));
        let (to, relic) = match room.water.has(first) {
            true => (onward.find(|it| !room.water.has(*it))?, Relic::Pole),
            false => (onward.next()?, Relic::Chalk),
        };
        (self.relics.has(relic) && room.ground.has(to)).then_some((to, relic))
    }

    /// The hero's half of a turn.
    pub fn act(&mut self, room: &Room, deed: Deed) {
        match deed {
            Deed::Wait => {}
            Deed::Step(to) | Deed::Leap(to, _) => self.hero = to,
            Deed::Strike(index) => self.strike(room, index),
            Deed::Hide => {
                self.relics.spend(Relic::Cloak);
                self.garrison.daze(CLOAK_TURNS + 1);
            }
        }
        if self.alarms.has(self.hero) {
            self.alarms = self.alarms - self.hero.into();
            self.garrison.raise_alarm();
        }
    }

    /// The room's half.
    pub fn answer(&mut self, room: &Room, has_waited: bool) -> Answer {
        match self.garrison.answer(room, self.hero) {
            None => Answer::Missed,
            Some((Threat::Spikes, _)) if self.relics.has(Relic::Clogs) => Answer::Missed,
            Some(_) if has_waited && self.relics.spend(Relic::Buckler) => Answer::Blocked,
            Some((threat, hearts)) => {
                if self.relics.has(Relic::Smoke) {
                    self.garrison.daze(SMOKE_TURNS);
                }
                Answer::Wound(threat, hearts)
            }
        }
    }

    /// A whole turn. Returns the hearts lost.
    pub fn play(&mut self, room: &Room, deed: Deed) -> u8 {
        self.act(room, deed);
        match self.answer(room, deed == Deed::Wait) {
            Answer::Wound(_, hearts) => hearts,
            Answer::Missed | Answer::Blocked => 0,
        }
    }

    fn strike(&mut self, room: &Room, target: usize) {
        let (before, relics) = (self.garrison, self.relics);
        for (index, monster) in before.living() {
            let is_swept = relics.has(Relic::Sickle) && self.hero.around().has(monster.at);
            if monster.kind.feels_blows() && (index == target || is_swept) {
                self.garrison.wound(index, 1);
                if let Some(monster) = &mut self.garrison.monsters[index]
                    && relics.has(Relic::Cosh)
                    && monster.kind != Kind::Boar
                {
                    monster.daze(COSH_TURNS + 1);
                }
            }
        }
        self.displace(room, target);
        if relics.has(Relic::Drum) && self.garrison.living().count() < before.living().count() {
            self.garrison.frozen = self.garrison.frozen.max(1);
        }
    }

    /// Swaps with a monster that has survived a blow, and then knocks it away. Nothing moves a boar.
    fn displace(&mut self, room: &Room, index: usize) {
        let monster = self.garrison.monsters[index].filter(|it| it.kind != Kind::Boar);
        let Some(mut monster) = monster else { return };
        let stand = self.hero;
        if self.relics.has(Relic::Sash) && room.ground.has(stand) && room.ground.has(monster.at) {
            self.hero = monster.at;
            monster.shove(stand);
        }
        let behind = monster.at.shifted(self.hero.gap(monster.at));
        let is_free = |to: &Spot| room.air().has(*to) && !self.garrison.crowd().has(*to);
        if let Some(to) = behind.filter(is_free).filter(|_| self.relics.has(Relic::Gauntlet)) {
            monster.shove(to);
        }
        let floats = room.ground.has(monster.at) || monster.kind == Kind::Bat;
        self.garrison.monsters[index] = floats.then_some(monster);
    }
}
