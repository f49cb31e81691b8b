//! A side-scrolling platformer whose levels are assembled from a graph of forged segments.

mod bot;
mod declaration;
mod directors;
mod features;
mod footwork;
mod forging;
mod grading;
mod heuristics;
mod journey;
mod library;
mod measures;
mod own_level;
mod packed;
mod plan;
mod pleasing;
mod proving;
mod rules;
mod sight;
mod solver;
mod stock;
mod survey;
mod tally;
mod tuning;
mod walk;

pub use bot::Acrobat;
pub use declaration::Cause;
pub use features::{FEATURES, LEVEL_FEATURES, features};
pub use forging::{Forging, WorldForging};
pub use journey::{Award, Medal, Stage, awards_after};
pub use measures::Measures;
pub use plan::Plan;
pub use rules::{
    End, Event, Harm, Point,
    column::Tile,
    enemy::Species,
    lair::{Guardian, Missile, Phase},
    pursuit::Pursuer,
};
use serde_json::Value;
pub use sight::{Foe, LairSight, Sight};
pub use survey::SURVEY;
pub use tally::Tally;
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_levelgen::segments::Graph;
use tightrope_log::Declaration;

use self::{
    measures::Meter,
    rules::{World, level::Level},
    tuning::{MAP_CLOSING, MAP_TIME},
};
use crate::{
    Buttons, Ending, Game, GameDirector, Journey, Place, assembly,
    own_levels::{Drawn, LevelSet, Scale, Trust},
};

/// The segments and links that levels are made from.
pub fn graph() -> &'static Graph {
    &library::GRAPH
}

/// Those of a journey's four worlds.
pub fn world_graphs() -> [&'static Graph; 4] {
    library::WORLD_GRAPHS.each_ref().map(|graph| &**graph)
}

/// One level of the platformer.
pub struct Platformer {
    world: World,
    meter: Meter,
    plan: Plan,
    /// Ticks until the map gives way to the level.
    map_ticks: u8,
}

impl Platformer {
    /// A solver's buttons for each tick from the level's start to its flag, with no heart lost
    /// and with its prize, if it has one.
    /// Each of its moves would also work a little early or late.
    pub fn solution(&self) -> Option<Vec<Buttons>> {
        let on_map = vec![Buttons::NONE; self.map_ticks.into()];
        Some([on_map, solver::prove(&self.world.level, true)?].concat())
    }

    fn on(level: Level, segments: Vec<u32>, plan: Plan) -> Self {
        let world = World::new(level, plan.hearts);
        let map_ticks =
            if plan.awards.as_ref().is_some_and(|_| !plan.is_trail()) { MAP_TIME } else { 0 };
        Self { meter: Meter::new(&world, segments, &plan), world, plan, map_ticks }
    }
}

impl Game for Platformer {
    const NAME: &str = "platformer";
    const VERSION: u32 = 2;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &{
        let [adaptive, mdp, greedy, random, matching, sample] = assembly::kinds();
        [adaptive, mdp, greedy, random, matching, pleasing::KIND, sample]
    };
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl"), assembly::MESSAGES];
    const PROFILE: Option<&str> = Some(include_str!("profile.json"));
    const JOURNEY: Option<Journey<Self>> = Some(journey::JOURNEY);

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
        Plan::read(recorded)
    }

    fn keep_drawn(level: &Drawn) -> Result<String, String> {
        proving::keep_drawn(level)
    }

    fn keep_graph(graph: Graph, trust: Trust) -> Result<String, String> {
        proving::keep_graph(graph, trust)
    }

    fn own_scale(levels: &LevelSet) -> Option<Scale<Self>> {
        own_level::scale(levels)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let (level, segments) = plan.level(seed);
        Self::on(level, segments, plan.clone())
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.map_ticks > 0 {
            let most = if buttons == Buttons::NONE { MAP_TIME } else { MAP_CLOSING };
            self.map_ticks = self.map_ticks.min(most) - 1;
        } else if self.world.end.is_none() {
            let (earlier, moment) = (events.len(), (self.world.runner, buttons));
            self.world.step(buttons, events);
            self.meter.footwork.observe(moment, &self.world, &events[earlier..]);
            self.meter.observe(&self.world, &events[earlier..]);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight(self)
    }

    fn place(&self, event: Option<Event>) -> Place {
        let at = self.world.runner.at.in_tiles();
        match event {
            Some(Event::Hurt(harm)) => Place::new(at, Some(&harm)),
            Some(Event::Stomped(species, ..)) => Place::new(at, Some(&species)),
            _ => Place::new(at, None),
        }
    }

    fn segment(&self) -> Option<u32> {
        let segments = self.world.level.pieces.iter().filter(|(_, is_segment)| *is_segment);
        (1..)
            .zip(segments)
            .find(|(_, (span, _))| span.contains(&self.world.runner.at.x))
            .map(|it| it.0)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.end.map(|end| self.meter.ending(&self.world, end, &self.plan))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&self.world)
    }
}
