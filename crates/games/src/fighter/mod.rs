//! A one-on-one fighting game whose opponents learn.

mod bot;
mod declaration;
mod directors;
mod hands;
mod measures;
mod opponent;
mod pilot;
mod plan;
mod rules;
mod sight;
mod situation;
mod sparring;
mod teaching;
#[cfg(test)]
mod tests;
mod tuning;

pub use bot::{Brawler, Style};
pub use declaration::Cause;
pub use measures::{Measures, Tally};
pub use opponent::schooling::Schooling;
pub use plan::{Character, Plan};
pub use rules::{
    Event, Fireball, Side,
    blows::Blow,
    body::{Action, Body},
    moves::{Move, Phase},
};
pub use sight::{Points, Sight};
pub use sparring::Record;
pub use teaching::{TAUGHT_BUDGETS, teach};
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_log::Declaration;

use self::{measures::Meter, opponent::Opponent, rules::World};
use crate::{Buttons, Ending, Game, GameDirector, Place};

/// One fight.
pub struct Fighter {
    world: World,
    opponent: Opponent,
    meter: Meter,
    character: Character,
    difficulty: Difficulty,
}

impl Game for Fighter {
    const NAME: &str = "fighter";
    const VERSION: u32 = 2;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = directors::ALL;
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl")];
    const PROFILE: Option<&str> = Some(include_str!("profile.json"));

    type Plan = Plan;
    type Event = Event;
    type Cause = Cause;
    type Measures = Measures;
    type Sight<'a> = Sight<'a>;
    type Bot = Brawler;

    fn plan(difficulty: Difficulty) -> Plan {
        Plan::at(difficulty)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        Self {
            world: World::new(plan.character.power()),
            opponent: Opponent::new(plan.mind.clone(), Side::Opponent, plan.reaction, seed),
            meter: Meter::default(),
            character: plan.character,
            difficulty: plan.difficulty,
        }
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.is_over() {
            return;
        }
        let (character, difficulty, earlier) = (self.character, self.difficulty, events.len());
        let answer = match self.world.is_knockout() {
            true => Buttons::NONE,
            false => self.opponent.press(&Sight { world: &self.world, character, difficulty }),
        };
        self.world.step([buttons, answer], events);
        let sight = Sight { world: &self.world, character, difficulty };
        self.meter.observe(&sight, &events[earlier..]);
        if sight.is_over() {
            self.opponent.finish(&sight);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight { world: &self.world, character: self.character, difficulty: self.difficulty }
    }

    fn place(&self, event: Option<Event>) -> Place {
        let side = match event {
            Some(
                Event::Jumped(side)
                | Event::Landed(side)
                | Event::Fizzled(side)
                | Event::Began(side, _)
                | Event::Swung(side, _),
            ) => Some(side),
            Some(Event::Struck(blow)) => Some(blow.by),
            _ => None,
        };
        let at = self.sight().body(side.unwrap_or(Side::Player)).at;
        Place::new(at.map(|it| it as f32 / tuning::INCH as f32), side.as_ref().map(|it| it as _))
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.is_over().then(|| self.meter.ending(&self.sight(), &self.opponent))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&(&self.world, &self.opponent.mind))
    }
}
