//! A room's monsters and traps. They stir only while the hero is in the room or on its doors, and
//! otherwise go back to how they began.

use serde::Serialize;

use super::{
    Action, Kind, Threat,
    monster::{Intent, Monster},
};
use crate::roguelike::{
    room::{Room, Spot, Spots},
    tuning::{MAX_MONSTERS, SPIKE_PERIOD},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Garrison {
    /// A slain monster leaves a gap, so that the others keep their numbers.
    pub monsters: [Option<Monster>; MAX_MONSTERS],
    /// Turns of frost left.
    pub frozen: u8,
    beat: u8,
}

impl Garrison {
    /// Adds a monster, if there is space.
    pub fn post(&mut self, kind: Kind, spot: Spot) -> Option<()> {
        *self.monsters.iter_mut().find(|it| it.is_none())? = Some(Monster::posted(kind, spot));
        Some(())
    }

    pub fn living(&self) -> impl Iterator<Item = (usize, &Monster)> {
        self.monsters.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }

    /// The number of the monster on `spot`.
    pub fn at(&self, spot: Spot) -> Option<usize> {
        self.living().find(|(_, monster)| monster.at == spot).map(|(index, _)| index)
    }

    /// The spikes that are about to rise.
    pub fn spikes(&self, room: &Room) -> Spots {
        if self.frozen > 0 { Spots::NONE } else { room.spikes[usize::from(self.beat)] }
    }

    pub fn rouse(&mut self) {
        self.monsters.iter_mut().flatten().for_each(Monster::wake);
    }

    /// Deals a monster `blows`. The noise wakes the room.
    pub fn wound(&mut self, index: usize, blows: u8) {
        self.rouse();
        self.monsters[index] = self.monsters[index].filter(|it| it.health > blows).map(|mut it| {
            it.health -= blows;
            it.flinch();
            it
        });
    }

    /// Everything carries out its move and picks the next. Only the worst wound counts.
    pub fn answer(&mut self, room: &Room, hero: Spot) -> Option<(Threat, u8)> {
        if self.frozen > 0 {
            self.frozen -= 1;
            return None;
        }
        let blows = self.living().filter(|(_, monster)| monster.marks(room).has(hero));
        let wound = blows
            .map(|(_, monster)| (Threat::Monster(monster.kind), monster.damage()))
            .max_by_key(|(_, hearts)| *hearts)
            .or(self.spikes(room).has(hero).then_some((Threat::Spikes, 1)));
        self.beat = (self.beat + 1) % SPIKE_PERIOD;

        let vacant = room.air() - hero.into();
        for monster in self.monsters.iter_mut().flatten() {
            monster.at = monster.destination().filter(|to| vacant.has(*to)).unwrap_or(monster.at);
        }
        let mut crowd: Spots = self.living().map(|(_, monster)| monster.at).collect();
        for monster in self.monsters.iter_mut().flatten() {
            monster.decide(room, hero, crowd - monster.at.into());
            // Several may go for the hero's spot, but only the first can follow them into it.
            match monster.destination() {
                Some(to) if crowd.has(to) && to != monster.at => monster.intent = Intent::Lunge(to),
                Some(to) => crowd = crowd | to.into(),
                None => {}
            }
        }
        wound
    }

    /// A turn with the hero elsewhere.
    pub fn withdraw(&mut self, room: &Room) {
        (self.frozen, self.beat) = (0, 0);
        self.monsters.iter_mut().flatten().for_each(|monster| monster.withdraw(room));
    }
}

/// The hero in one room: all that the solver, or a bot that thinks ahead, has to imagine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skirmish {
    pub garrison: Garrison,
    pub hero: Spot,
    pub doors: Spots,
}

impl Skirmish {
    /// The hero has just stepped onto `door`, with the room at rest.
    pub fn entering(room: &Room, door: Spot, doors: Spots) -> Self {
        let mut skirmish = Self { garrison: room.garrison, hero: door, doors };
        skirmish.play(room, door);
        skirmish
    }

    /// The spot that a move or a wait aims at, unless that is solid or outside.
    pub fn target(&self, room: &Room, action: Action) -> Option<Spot> {
        let spot = match action {
            Action::Move(direction) => self.hero.step(direction)?,
            Action::Wait | Action::Use(_) => self.hero,
        };
        ((room.ground | self.doors).has(spot) || self.garrison.at(spot).is_some()).then_some(spot)
    }

    /// Steps to `target`, or strikes what is there. Returns the hearts lost.
    pub fn play(&mut self, room: &Room, target: Spot) -> u8 {
        match self.garrison.at(target) {
            Some(monster) => self.garrison.wound(monster, 1),
            None => self.hero = target,
        }
        self.garrison.answer(room, self.hero).map_or(0, |(_, hearts)| hearts)
    }
}
