//! The roguelike of Biemer's "Future Work": fetch the keys from a floor of guarded rooms, and
//! unlock the stairs.
//!
//! A *floor* is a safe *hall* with the stairs, and a tree of *rooms* joined by hallways. A *way* is
//! a proven crossing of one room, and a floor's *route* is its ways end to end. A *descent* is
//! nine floors in three *zones*, with a *camp* before each, and the Warden's *lair* at the bottom.

mod bot;
mod camp;
#[cfg(test)]
mod camp_tests;
mod declaration;
mod descent;
mod directors;
mod dungeon;
mod foe;
mod judgement;
mod measures;
mod plan;
mod room;
mod rules;
mod sight;
mod survey;
mod tuning;

pub use bot::Delver;
pub use camp::{Camp, Page};
pub use declaration::Cause;
pub use descent::{Descent, Pack, Zone};
pub use dungeon::{Forging, Ground, OwnFloor, Thing, graph};
pub use foe::{Foe, Mark, Mood};
pub use measures::{Measures, Source, Visit};
pub use plan::Plan;
pub use room::{Room, Way};
pub use rules::{Action, Craft, End, Event, Hero, Item, Kind, Relic, Threat};
use serde::Deserialize;
use serde_json::Value;
pub use sight::Sight;
pub use survey::SURVEY;
use tightrope_adapt::{Difficulty, DirectorKind};
use tightrope_determinism::{Checksum, Seed};
use tightrope_levelgen::segments::Graph;
use tightrope_log::Declaration;

use self::{
    dungeon::Floor,
    judgement::Judgement,
    rules::{Controls, World},
    tuning::{FLOOR_TICKS, IDLE_TICKS},
};
use crate::{
    Buttons, Ending, Game, GameDirector, Journey, Place, assembly,
    own_levels::{Drawn, LevelSet, Scale, Trust},
};

/// One floor of the roguelike.
pub struct RoguelikeGame {
    world: World,
    camp: Option<Camp>,
    controls: Controls,
    judgement: Judgement,
    ticks: u32,
}

impl RoguelikeGame {
    /// Turns that win the floor from its start with no item, blow or wound. Players never see it.
    pub fn route(&self) -> Vec<Action> {
        self.world.floor.route()
    }
}

impl Game for RoguelikeGame {
    const NAME: &str = "roguelike";
    const VERSION: u32 = 2;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &assembly::kinds::<Self>();
    const DECLARATION: Declaration = declaration::DECLARATION;
    const MESSAGES: &[&str] = &[include_str!("messages.ftl"), assembly::MESSAGES];
    const PROFILE: Option<&str> = Some(include_str!("profile.json"));
    const JOURNEY: Option<Journey<Self>> = Some(descent::JOURNEY);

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

    fn keep_drawn(level: &Drawn) -> Result<String, String> {
        dungeon::keep_drawn(level)
    }

    fn keep_graph(graph: Graph, trust: Trust) -> Result<String, String> {
        dungeon::keep_graph(graph, trust)
    }

    fn own_scale(levels: &LevelSet) -> Option<Scale<Self>> {
        dungeon::own_scale(levels)
    }

    fn start(plan: &Plan, seed: Seed) -> Self {
        let descent = plan.descent.as_ref().map(Descent::bounded);
        let plan = &Plan { descent, ..plan.clone() };
        let pack = plan.descent.as_ref().map_or_else(Pack::fresh, |it| it.pack.clone());
        let camp = plan.descent.as_ref().and_then(|it| Camp::pitch(it, seed));
        Self {
            world: World::new(Floor::build(plan, seed), pack),
            camp,
            controls: Controls::default(),
            judgement: Judgement::default(),
            ticks: 0,
        }
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        if self.world.end.is_some() {
            return;
        }
        self.ticks += 1;
        let pressed = self.controls.feel(buttons);
        if let Some(camp) = self.camp.take() {
            self.camp = camp.press(pressed, &mut self.world.hero.pack, events);
            if !events.is_empty() {
                self.world.put_relics_on();
            }
        } else {
            let may_repeat = |direction| Sight::of(&self.world).is_clear(direction);
            if let Some(action) = self.controls.read(pressed, may_repeat) {
                self.judgement.observe(&self.world, action);
                self.world.play(action, events);
            }
        }
        if self.controls.idle_ticks >= IDLE_TICKS || self.ticks >= FLOOR_TICKS {
            self.world.finish(End::Abandoned, events);
        }
    }

    fn sight(&self) -> Sight<'_> {
        Sight::of(&self.world).at_camp(self.camp.as_ref().filter(|_| self.world.end.is_none()))
    }

    fn place(&self, event: Option<Event>) -> Place {
        let at = [self.world.hero.at.x, self.world.hero.at.y].map(|it| it as f32);
        match event {
            Some(Event::Hurt(threat, _)) => Place::new(at, Some(&threat)),
            Some(Event::Took(thing, _)) => Place::new(at, Some(&thing)),
            Some(Event::Used(item) | Event::Bought(item)) => Place::new(at, Some(&item)),
            _ => Place::new(at, None),
        }
    }

    fn segment(&self) -> Option<u32> {
        (1..)
            .zip(&self.world.entered)
            .find(|(_, room)| Some(**room) == self.world.room)
            .map(|it| it.0)
    }

    fn ending(&self) -> Option<Ending<Measures, Cause>> {
        self.world.end.map(|end| measures::ending(&self.world, &self.judgement, end))
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&(&self.world, &self.camp, &self.controls, self.ticks))
    }
}
