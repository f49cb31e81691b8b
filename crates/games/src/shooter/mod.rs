//! A scrolling shooter: an owl against waves of moths. Some of its directors adjust it during play.

mod bot;
mod declaration;
mod directors;
mod knobs;
mod measures;
mod plan;
mod rules;
mod sight;
mod tuning;

pub use bot::Pilot;
pub use declaration::Cause;
pub use knobs::{Knob, Knobs};
pub use measures::Measures;
pub use plan::Plan;
pub use rules::{
    enemy::{Enemy, Species},
    events::{End, Event, Harm},
    geometry::Point,
    missiles::{Bullet, Gift, Pickup, Shape, Shot},
    owl::Owl,
};
use serde_json::Value;
pub use sight::{Points, Sight};
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_log::Declaration;

use self::{directors::Adjuster, measures::Meter, rules::World};
use crate::{Buttons, Ending, Game, GameDirector, Place};

/// One stage of the shooter.
pub struct Shooter {
    world: World,
    meter: Meter,
    adjuster: Option<Adjuster>,
    difficulty: Difficulty,
}

impl Game for Shooter {
    const NAME: &str = "shooter";
    const VERSION: u32 = 1;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = directors::ALL;
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl")];
    const PROFILE: Option<&str> = Some(include_str!("profile.json"));

    type Plan = Plan;
    type Event = Event;
    type Cause = Cause;
    type Measures = Measures;
    type Sight<'a> = Sight<'a>;
    type Bot = Pilot;

    fn plan(difficulty: Difficulty) -> Plan {
        Plan::new(difficulty, Knobs::at(difficulty))
    }

    fn number_plan(plan: &mut Plan, number: u32) {
        plan.stage = number;
    }

    fn read_plan(recorded: &Value) -> Option<Plan> {
        Plan::read(recorded)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let mut knobs = plan.knobs;
        let adjuster = plan.adjuster.as_ref().map(|brief| Adjuster::start(brief, &mut knobs));
        let world = World::new(plan.stage, knobs, seed);
        Self { world, meter: Meter::default(), adjuster, difficulty: plan.difficulty }
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.end.is_some() {
            return;
        }
        let earlier = events.len();
        self.world.step(buttons, events);
        self.meter.observe(&self.world, &events[earlier..]);
        if let Some(adjuster) = &mut self.adjuster {
            adjuster.tick(&mut self.world, &events[earlier..]);
        }
    }

    fn sense(&mut self, reading: i32) {
        if let Some(adjuster) = &mut self.adjuster {
            adjuster.hear(reading);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight(self)
    }

    fn place(&self, event: Option<Event>) -> Place {
        let at = self.world.owl.at.in_pixels();
        match event {
            Some(Event::Hurt(harm, _)) => Place::new(at, Some(&harm)),
            Some(Event::Collected(gift)) => Place::new(at, Some(&gift)),
            Some(Event::Beaten(species, ..) | Event::Escaped(species)) => {
                Place::new(at, Some(&species))
            }
            _ => Place::new(at, None),
        }
    }

    fn segment(&self) -> Option<u32> {
        Some(self.sight().waves().0).filter(|arrived| *arrived > 0)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        let mut ending = self.meter.ending(&self.world, self.world.end?, self.sight().score());
        if let Some(adjuster) = &self.adjuster {
            adjuster.report(&self.world, &mut ending.measures);
        }
        Some(ending)
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&self.world)
    }
}
