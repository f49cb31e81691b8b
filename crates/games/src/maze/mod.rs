//! The maze of the Fibonacci Level Adjustment paper: a King, his diamonds and the Pigs that
//! guard them.

mod bot;
mod declaration;
mod directors;
mod measures;
mod plan;
mod reactions;
mod rules;
mod sight;
mod tuning;

pub use bot::{Explorer, Habits};
pub use declaration::Cause;
pub use directors::plan_after;
pub use measures::Measures;
pub use plan::Plan;
pub use reactions::Reaction;
pub use rules::{End, Event, King, Minds, Mood, Pig, Point, Points};
use serde::Deserialize;
use serde_json::Value;
pub use sight::{Ground, Sight};
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_log::Declaration;

use self::{measures::Meter, rules::World};
use crate::{Buttons, Ending, Game, GameDirector, Place};

/// One round of the maze.
pub struct MazeGame {
    world: World,
    meter: Meter,
}

impl Game for MazeGame {
    const NAME: &str = "maze";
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
    type Bot = Explorer;

    fn plan(difficulty: Difficulty) -> Plan {
        Plan::at(difficulty)
    }

    fn plan_chosen(difficulty: Difficulty) -> Plan {
        Plan::of_level(difficulty)
    }

    fn read_plan(recorded: &Value) -> Option<Plan> {
        Plan::deserialize(recorded).ok().map(Plan::playable)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let world = World::new(plan, seed);
        Self { meter: Meter::new(&world), world }
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.end.is_none() {
            let earlier = events.len();
            self.world.step(buttons, events);
            self.meter.observe(&self.world, &events[earlier..]);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight::of(&self.world)
    }

    fn place(&self, _event: Option<Event>) -> Place {
        Place::new(self.world.king.position().in_tiles(), None)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.end.map(|end| self.meter.ending(&self.world, end))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&self.world)
    }
}
