//! The roguelike of Biemer's "Future Work": fetch the keys from a floor of guarded rooms, and
//! unlock the stairs.
//!
//! A *floor* is a safe *hall* with the stairs, and a tree of *rooms* joined by hallways. A *way* is
//! a proven crossing of one room, and a floor's *route* is its ways end to end.

mod bot;
mod declaration;
mod directors;
mod dungeon;
mod measures;
mod plan;
mod room;
mod rules;
mod sight;
mod tuning;

pub use bot::Delver;
pub use declaration::Cause;
pub use dungeon::{Forging, Ground, Thing, graph};
pub use measures::{Measures, Visit};
pub use plan::Plan;
pub use room::{Room, Way};
pub use rules::{Action, End, Event, Hero, Item, Kind, Threat};
use serde::Deserialize;
use serde_json::Value;
pub use sight::{Foe, Mark, Mood, Sight};
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_log::Declaration;

use self::{
    dungeon::Floor,
    rules::{Controls, World},
    tuning::FLOOR_TICKS,
};
use crate::{Buttons, Ending, Game, GameDirector, assembly};

/// One floor of the roguelike.
pub struct RoguelikeGame {
    world: World,
    controls: Controls,
    ticks: u32,
}

impl RoguelikeGame {
    /// Turns that win the floor from its start with no item, blow or wound. Players never see it.
    pub fn route(&self) -> &[Action] {
        &self.world.floor.route
    }
}

impl Game for RoguelikeGame {
    const NAME: &str = "roguelike";
    const VERSION: u32 = 1;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &assembly::kinds::<Self>();
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl"), assembly::MESSAGES];

    type Plan = Plan;
    type Event = Event;
    type Cause = Cause;
    type Measures = Measures;
    type Sight<'a> = Sight<'a>;
    type Bot = Delver;

    fn plan(difficulty: Difficulty) -> Plan {
        Plan::at(difficulty)
    }

    fn read_plan(recorded: &Value) -> Option<Plan> {
        Plan::deserialize(recorded).ok()
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let world = World::new(Floor::build(plan, seed));
        Self { world, controls: Controls::default(), ticks: 0 }
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.end.is_some() {
            return;
        }
        self.ticks += 1;
        let may_repeat = |direction| Sight::of(&self.world).is_clear(direction);
        if let Some(action) = self.controls.read(buttons, may_repeat) {
            self.world.play(action, events);
        }
        if self.ticks >= FLOOR_TICKS {
            self.world.finish(End::Abandoned, events);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight::of(&self.world)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.end.map(|end| measures::ending(&self.world, end))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&(&self.world, &self.controls, self.ticks))
    }
}
