//! How much planning a room needs, measured quickly enough for `forge` to search by it.

use tightrope_determinism::Seed;

use super::{
    Room, Spot, Way,
    foresight::{Foresight, HEART, TURN},
};
use crate::roguelike::{
    Pack,
    rules::Relics,
    tuning::{HEARTS, LONG_FORESIGHT, LONGEST_WAY, SHORT_FORESIGHT},
};

impl Room {
    /// The hearts that thinking far ahead saves on an average way, for one who overlooks no mark.
    /// Each way is tried with other relics, so that no one of them undoes a cunning room.
    pub(in crate::roguelike) fn cunning(&self) -> f64 {
        let saved = (0..).zip(Way::all()).filter_map(|(number, way)| {
            let relics = Relics::of(&Pack::sample(number, Seed::new(number.into())).relics);
            // Only wounds count. Being held up is not being outwitted.
            let short = self.hearts_lost(way, relics, SHORT_FORESIGHT).filter(|it| *it > 0)?;
            Some(u32::from(short.saturating_sub(self.hearts_lost(way, relics, LONG_FORESIGHT)?)))
        });
        f64::from(saved.sum::<u32>()) / Way::all().count() as f64
    }

    /// What `way` costs one who thinks `turns` ahead. `None` if they neither get there nor fall.
    fn hearts_lost(&self, way: Way, relics: Relics, turns: u32) -> Option<u8> {
        let (mut skirmish, mut lost, mut time) = (self.enter(way)?, 0, 0..LONGEST_WAY);
        skirmish.relics = relics;
        for goal in skirmish.alarms.iter().chain([Spot::door(way.to)]) {
            let (walk, mut bearings) = (self.walks(skirmish.doors, goal), [(0, 0); Spot::COUNT]);
            for spot in (self.ground | skirmish.doors).iter() {
                bearings[spot.index()].0 = walk(spot).min(LONGEST_WAY);
            }
            (walk(skirmish.hero) < LONGEST_WAY).then_some(())?;
            while skirmish.hero != goal && lost < HEARTS {
                time.next()?;
                bearings[skirmish.hero.index()].1 += 1;
                let foresight = Foresight {
                    room: self,
                    bearings: &|spot| bearings[spot.index()],
                    leads_out: &|_| false,
                    blow: TURN / 2,
                    heart: HEART,
                };
                let (action, _) = foresight.best(skirmish, turns, [0; 5]);
                match skirmish.deed(self, action) {
                    Some(deed) => lost += skirmish.play(self, deed),
                    // Backing out and coming in again lets monsters go home.
                    None => {
                        (0..2).for_each(|_| skirmish.garrison.withdraw(self));
                        skirmish.answer(self, false);
                    }
                }
            }
        }
        Some(lost.min(HEARTS))
    }
}
