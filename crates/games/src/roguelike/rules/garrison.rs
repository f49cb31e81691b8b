//! A room's monsters and traps. They stir only while the hero is in the room or on its doors, and
//! otherwise go back to how they began.

use serde::Serialize;

use super::{
    Kind, Threat,
    monster::{Intent, Monster},
};
use crate::roguelike::{
    room::{Room, Spot, Spots},
    tuning::{MAX_MONSTERS, SPIKE_PERIOD, WRAITH_RECOVERY},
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

    /// The number and kind of the monster on `spot`, unless it can be walked through.
    pub fn solid_at(&self, spot: Spot) -> Option<(usize, Kind)> {
        let found = self.living().find(|(_, it)| it.at == spot && it.kind != Kind::Wraith);
        found.map(|(index, monster)| (index, monster.kind))
    }

    /// Where the monsters are.
    pub fn crowd(&self) -> Spots {
        self.living().map(|(_, monster)| monster.at).collect()
    }

    pub fn is_stirring(&self) -> bool {
        self.living().any(|(_, monster)| monster.intent != Intent::Sleep)
    }

    /// The spikes that are about to rise.
    pub fn spikes(&self, room: &Room) -> Spots {
        if self.frozen > 0 { Spots::NONE } else { room.spikes[usize::from(self.beat)] }
    }

    /// A key or a flame has been taken. The Warden falls with its last.
    pub fn raise_alarm(&mut self) {
        self.rouse();
        for place in &mut self.monsters {
            if let Some(warden) = place.as_mut().filter(|it| it.kind == Kind::Warden) {
                warden.health -= 1;
                *place = place.filter(|it| it.health > 0);
            }
        }
    }

    pub fn daze(&mut self, turns: u8) {
        self.monsters.iter_mut().flatten().for_each(|monster| monster.daze(turns));
    }

    fn rouse(&mut self) {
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

        let taken = self.crowd() | hero.into();
        for monster in self.monsters.iter_mut().flatten() {
            let fades = monster.kind == Kind::Wraith && monster.marks(room).has(hero);
            let vacant = monster.range(room) - taken;
            monster.at = monster.destination().filter(|to| vacant.has(*to)).unwrap_or(monster.at);
            if fades {
                monster.daze(WRAITH_RECOVERY + 1);
            }
        }
        let mut crowd = self.crowd();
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
