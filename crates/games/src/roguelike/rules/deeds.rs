//! What comes of pressing a direction, and the events that tell of it.

use tightrope_levelgen::grid::Direction;

use super::{Action, Deed, Event, Kind, Relic, World};
use crate::roguelike::{Foe, Ground, Sight, Source, Thing, tuning::POINTS_PER_TOUGHNESS};

impl World {
    /// Returns whether it took a turn.
    pub(super) fn advance(&mut self, direction: Direction, events: &mut Vec<Event>) -> bool {
        let (here, target) = (self.hero.at, self.hero.at.step(direction));
        let within = self.skirmish().filter(|(_, it)| it.hero.step(direction).is_some());
        let done = within.and_then(|(room, mut skirmish)| {
            let deed = skirmish.deed(room, Action::Move(direction))?;
            skirmish.act(room, deed);
            Some((deed, skirmish))
        });
        let Some((deed, skirmish)) = done else {
            let is_open =
                within.is_none() && self.floor.ground.get(target).is_some_and(Ground::is_walkable);
            events.push(if is_open { Event::Stepped(direction) } else { Event::Bumped(direction) });
            if is_open {
                self.move_to(target, events);
            }
            return is_open;
        };
        let foes = Vec::from_iter(Sight::of(self).foes_in_reach());
        self.adopt(skirmish);
        match deed {
            Deed::Wait | Deed::Step(_) => events.push(Event::Stepped(direction)),
            Deed::Leap(_, relic) => {
                events.extend([Event::Stepped(direction), Event::Invoked(relic)])
            }
            Deed::Hide => events.push(Event::Invoked(Relic::Cloak)),
            Deed::Strike(_) => {
                events.push(Event::Swung(direction));
                events.extend(self.invoked(Relic::Sash).filter(|_| self.hero.at != here));
                self.report_strike(&foes, events);
            }
        }
        true
    }

    pub(super) fn invoked(&self, relic: Relic) -> Option<Event> {
        self.hero.ready.has(relic).then_some(Event::Invoked(relic))
    }

    /// `foes` are those that were round the hero before it.
    fn report_strike(&mut self, foes: &[Foe], events: &mut Vec<Event>) {
        let slain = self.slain;
        let struck = foes.iter().filter(|foe| self.report_blow(**foe, events)).count();
        events.extend(self.invoked(Relic::Sickle).filter(|_| struck > 1));
        events.extend(self.invoked(Relic::Drum).filter(|_| self.slain > slain));
    }

    /// Counts and tells what has just become of `foe`. Returns whether it was hurt.
    pub(super) fn report_blow(&mut self, foe: Foe, events: &mut Vec<Event>) -> bool {
        let (room, index) = foe.whereabouts();
        match self.stays[room].garrison.monsters[index] {
            Some(monster) if monster.health == foe.health => return false,
            Some(_) => events.push(Event::Wounded(foe)),
            None => {
                let points = POINTS_PER_TOUGHNESS * u32::from(foe.kind.toughness());
                events.push(Event::Slew(foe, self.award(Source::Slaying, points)));
                self.slain += 1;
                if foe.kind == Kind::Ogre && self.floor.things.get(foe.at) == Some(None) {
                    self.floor.things.set(foe.at, Some(Thing::Food));
                }
            }
        }
        self.stays[room].visit.blows += 1;
        true
    }
}
