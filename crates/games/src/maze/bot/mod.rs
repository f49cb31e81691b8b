//! A simulated player. It knows only what can be seen, and it hesitates, overshoots turns,
//! reacts late and misjudges its swings.

mod fighting;
mod habits;
mod wayfinding;

use std::collections::VecDeque;

use tightrope_adapt::{Skill, fla::Factor};
use tightrope_determinism::{Seed, Stream};
use tightrope_levelgen::{grid::Tile, maze::Maze};

pub use self::habits::Habits;
use self::{
    fighting::{Fighting, Tactic},
    habits::Urge,
    wayfinding::Wayfinding,
};
use super::{MazeGame, Sight};
use crate::{Bot, Buttons, Quirk};

// Each pair runs from novice to expert.
const PAUSE_AT_CORNER: (f64, f64) = (30.0, 1.0);
const PAUSE_AT_FORK: (f64, f64) = (48.0, 4.0);
const OVERSHOOT_CHANCE: (f64, f64) = (0.12, 0.01);
/// At most, per cell walked.
const SECOND_THOUGHTS: f64 = 0.12;
const MAP_VIEWS: f64 = 0.12;
const MAP_READING_TICKS: f64 = 35.0;
const LINGERING_TICKS: f64 = 25.0;

/// The maze's bot. A collector wants every diamond and lingers at each turn, and its one weakness is
/// to misjudge the hammer's reach.
pub struct Explorer {
    habits: Habits,
    stream: Stream,
    wayfinding: Wayfinding,
    fighting: Fighting,
    script: VecDeque<Act>,
    /// The cell that the script ends on, then the one before it.
    cells: [Tile; 2],
    second_thoughts: Urge,
    map_views: Urge,
    /// What it adds to every pause, in ticks.
    lingering: f64,
}

#[derive(Clone, Copy)]
enum Act {
    GoTo(Tile),
    Flee(Tile),
    Pause(u32),
    OpenMap,
}

impl Explorer {
    /// A bot with these habits, whose slips come from `stream`.
    pub fn with_habits(habits: Habits, mut stream: Stream) -> Self {
        Self {
            wayfinding: Wayfinding::new(&habits, &mut stream),
            fighting: Fighting::new(&habits, &mut stream),
            script: VecDeque::new(),
            cells: [Maze::START; 2],
            second_thoughts: habits.urge(Factor::Carefulness, SECOND_THOUGHTS, &mut stream),
            map_views: habits.urge(Factor::ActiveChoice, MAP_VIEWS, &mut stream),
            lingering: 0.0,
            habits,
            stream,
        }
    }

    /// Scripts the way to the next cell, with whatever dithering comes first.
    fn plan_ahead(&mut self, sight: &Sight) {
        let [here, last] = self.cells;
        let next = self.wayfinding.next_cell(sight, &mut self.stream);
        self.cells = [next, here];
        let straight_on = Tile { x: 2 * here.x - last.x, y: 2 * here.y - last.y };
        let is_fork = sight.exits(here).count() > 2;

        if next != straight_on && self.stream.chance(self.habits.by_expertise(OVERSHOOT_CHANCE)) {
            let beyond = Tile { x: (here.x + straight_on.x) / 2, y: (here.y + straight_on.y) / 2 };
            self.script.push_back(Act::GoTo(beyond));
        }
        if is_fork || next != straight_on {
            self.pause(self.habits.by_expertise(if is_fork {
                PAUSE_AT_FORK
            } else {
                PAUSE_AT_CORNER
            }));
        }
        if self.map_views.fires(&mut self.stream) {
            self.script.push_back(Act::OpenMap);
            self.pause(MAP_READING_TICKS);
        }
        if self.second_thoughts.fires(&mut self.stream) {
            self.script.push_back(Act::GoTo(last));
        }
        self.script.push_back(Act::GoTo(next));
    }

    fn pause(&mut self, usual_ticks: f64) {
        let ticks = (usual_ticks + self.lingering) * self.stream.between(0.5, 1.5);
        self.script.push_back(Act::Pause(ticks as u32));
    }

    /// The buttons for the first act that is not yet complete, if there is one.
    fn follow_script(&mut self, sight: &Sight) -> Option<Buttons> {
        loop {
            match self.script.front_mut()? {
                Act::GoTo(tile) | Act::Flee(tile) => {
                    if let Some(way) = sight.route_to(*tile).and_then(|route| route.first) {
                        return Some(way.into());
                    }
                }
                Act::Pause(0) => {}
                Act::Pause(ticks) => {
                    *ticks -= 1;
                    return Some(Buttons::NONE);
                }
                Act::OpenMap => return self.script.pop_front().map(|_| Buttons::B),
            }
            self.script.pop_front();
        }
    }

    /// Runs two steps away from the nearest Pig, if there is room.
    fn step_back(&mut self, sight: &Sight) {
        let here = sight.king().position().tile();
        let routes = sight.pigs_nearby().filter_map(|pig| sight.route_to(pig.position().tile()));
        let Some(danger) = routes.min_by_key(|route| route.steps).and_then(|route| route.first)
        else {
            return;
        };
        let Some(away) = sight.exits(here).find(|way| *way != danger) else { return };
        let onward = sight.exits(here.step(away)).find(|way| *way != away.opposite());
        let refuge = onward.map_or(here.step(away), |way| here.step(away).step(way));
        self.script.push_front(Act::GoTo(here));
        self.script.push_front(Act::Flee(refuge));
    }
}

impl Bot<MazeGame> for Explorer {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        let habits = Habits::of_skill(skill, &mut player.stream("habits", 0));
        Self::with_habits(habits, player.stream("slips", round))
    }

    fn take_on(&mut self, quirk: Quirk) {
        match quirk {
            Quirk::Collecting => {
                self.lingering = LINGERING_TICKS;
                self.wayfinding.want_every_diamond();
            }
            Quirk::OneWeakness => self.fighting.misjudge_reach(),
        }
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        self.wayfinding.note_target(sight);
        let is_fleeing = matches!(self.script.front(), Some(Act::Flee(_)));
        match self.fighting.react(sight, &mut self.stream) {
            Tactic::Swing => return Buttons::A,
            Tactic::Wait if !is_fleeing => return Buttons::NONE,
            Tactic::StepBack if !is_fleeing => self.step_back(sight),
            _ => {}
        }
        self.follow_script(sight).unwrap_or_else(|| {
            self.plan_ahead(sight);
            self.follow_script(sight).unwrap_or_default()
        })
    }
}
