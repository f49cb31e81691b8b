//! A side-scrolling platformer whose levels are assembled from a graph of forged segments.

mod bot;
mod declaration;
mod directors;
mod forging;
mod grading;
mod heuristics;
mod library;
mod measures;
mod plan;
mod rules;
mod sight;
mod solver;
mod tuning;

pub use bot::Acrobat;
pub use declaration::Cause;
pub use forging::Forging;
pub use measures::Measures;
pub use plan::Plan;
pub use rules::{End, Event, Harm, Point, column::Tile, enemy::Species};
use serde::Deserialize;
use serde_json::Value;
pub use sight::{Foe, Sight};
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_levelgen::segments::Graph;
use tightrope_log::Declaration;

use self::{
    measures::Meter,
    rules::{World, level::Level},
};
use crate::{Buttons, Ending, Game, GameDirector, assembly};

/// The segments and links that levels are made from.
pub fn graph() -> &'static Graph {
    &library::GRAPH
}

/// One level of the platformer.
pub struct Platformer {
    world: World,
    meter: Meter,
    plan: Plan,
}

impl Platformer {
    /// A solver's buttons for each tick from the level's start to its flag, with no heart lost.
    /// Each of its moves would also work a little early or late.
    pub fn solution(&self) -> Option<Vec<Buttons>> {
        solver::prove(&self.world.level)
    }

    fn on(level: Level, segments: Vec<u32>, plan: Plan) -> Self {
        let world = World::new(level, plan.hearts);
        Self { meter: Meter::new(&world, segments), world, plan }
    }
}

impl Game for Platformer {
    const NAME: &str = "platformer";
    const VERSION: u32 = 1;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &assembly::kinds();
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl"), assembly::MESSAGES];

    type Plan = Plan;
    type Event = Event;
    type Cause = Cause;
    type Measures = Measures;
    type Sight<'a> = Sight<'a>;
    type Bot = Acrobat;

    fn plan(difficulty: Difficulty) -> Plan {
        Plan::at(difficulty)
    }

    fn read_plan(recorded: &Value) -> Option<Plan> {
        Plan::through(&Vec::deserialize(&recorded["segments"]).ok()?)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let segments = plan.segments(seed);
        Self::on(library::level(&segments), segments, plan.clone())
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.end.is_none() {
            let earlier = events.len();
            self.world.step(buttons, events);
            self.meter.observe(&self.world, &events[earlier..]);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight(self)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.end.map(|end| self.meter.ending(&self.world, end, &self.plan))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&self.world)
    }
}
