//! Best-first search over moves. It runs for as long as it can, and branches only when it must.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
    ops::RangeInclusive,
};

use super::{
    aim::Aim,
    flights::{ANYWHERE, Flights},
    moves::{Move, OTHERS, RUN, SOARS, STRIDE, Stance},
};
use crate::platformer::{
    rules::{
        course::Course,
        runner::{Encounters, Runner},
    },
    tuning::{PERIOD, PIXEL, TILE},
};

/// Within this distance of an enemy, the same place at another time is another state.
const ENEMY_RANGE: i32 = 5 * TILE;
/// Enough for most searches, whose nodes are too large to be moved cheaply.
const USUAL_NODES: usize = 256;
/// What a place loses, in distance, for each earlier arrival on its tile.
const CROWDING_COST: i32 = TILE / 2;

#[derive(Clone)]
pub struct Search<'a, F> {
    pub course: &'a Course,
    pub flights: &'a dyn Flights,
    pub aim: Aim,
    pub is_goal: F,
    /// Where the runner may go.
    pub bounds: RangeInclusive<i32>,
    /// The timing error, in ticks, that every move must forgive.
    pub slack: i32,
    /// How many places to branch from before giving up.
    pub patience: u32,
    pub most_ticks: i32,
    /// Whether to try each move from every tick of a run, and not only from every third.
    pub is_thorough: bool,
}

/// A move, and the stance that it ends in.
pub type Step = (Move, Stance);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Branch,
    Visit,
}

impl<F: Fn(&Runner) -> bool> Search<'_, F> {
    /// The error is the farthest `x` that was reached.
    pub fn run(&self, start: Stance) -> Result<Vec<Step>, i32> {
        let mut nodes: Vec<(usize, Step)> = Vec::with_capacity(USUAL_NODES);
        nodes.push((0, (RUN, start)));
        let mut tasks = BinaryHeap::from([(0, Task::Visit, Reverse(0))]);
        let (mut seen, mut patience) = (BTreeSet::new(), self.patience);
        let mut crowds: BTreeMap<[i32; 2], i32> = BTreeMap::new();
        let mut farthest = start.runner.at.x;
        while let Some((worth, task, Reverse(index))) = tasks.pop() {
            let (parent, (arrival, stance)) = nodes[index];
            let moves: &[Move] = match task {
                Task::Branch if patience == 0 => break,
                Task::Branch => {
                    patience -= 1;
                    &OTHERS
                }
                Task::Visit => {
                    let (key, from) = (self.key(&start.runner, &stance), &nodes[parent].1.1);
                    let play =
                        |from: &Stance, it| self.flights.play(self.course, from, it, &ANYWHERE);
                    let is_sound =
                        || arrival.forgives(self.course, from, &stance.runner, self.slack, play);
                    if seen.contains(&key) || index > 0 && !is_sound() {
                        continue;
                    }
                    if index > 0 && (self.is_goal)(&stance.runner) {
                        return Ok(path(&nodes, index));
                    }
                    seen.insert(key);
                    farthest = farthest.max(stance.runner.at.x);
                    tasks.push((worth, Task::Branch, Reverse(index)));
                    &[RUN]
                }
            };
            let leads = match task {
                Task::Visit => 0..1,
                Task::Branch => self.slack..self.slack + if self.is_thorough { STRIDE } else { 1 },
            };
            // A way that only leads onward needs fewer.
            let needs_more = task == Task::Branch
                && (self.aim != Aim::Onward || self.course.is_climb(stance.runner.at.x));
            let rightward = moves.iter().chain(SOARS.iter().take_while(|_| needs_more));
            let leftward = rightward.clone().take_while(|_| needs_more).filter_map(Move::mirrored);
            let moves = rightward.copied().chain(leftward);
            for next in leads.flat_map(|lead| moves.clone().map(move |it| it.led_by(lead))) {
                let Some(end) = self.flights.play(self.course, &stance, next, &self.bounds) else {
                    continue;
                };
                let ticks = end.runner.clock - start.runner.clock;
                if ticks <= self.most_ticks {
                    let mut worth = self.aim.worth(self.course, &start.runner, &end.runner);
                    if let Aim::Prize(_) = self.aim {
                        let crowd = crowds.entry([end.runner.at.x / TILE, end.runner.at.y / TILE]);
                        worth -= *crowd.and_modify(|it| *it += CROWDING_COST).or_default();
                    }
                    tasks.push((worth, Task::Visit, Reverse(nodes.len())));
                    nodes.push((index, (next, end)));
                }
            }
        }
        Err(farthest)
    }

    /// Stances with one key are too alike to be worth trying twice. It is measured from the start,
    /// so that a stretch is searched alike wherever it lies in a level.
    fn key(&self, start: &Runner, Stance { runner, side }: &Stance) -> [i32; 6] {
        let (x, (least, most)) = (runner.at.x, self.bounds.clone().into_inner());
        let is_timed = self.course.is_timed(least.max(x - ENEMY_RANGE), most.min(x + ENEMY_RANGE));
        let time = if is_timed { (runner.clock - start.clock) % PERIOD / 12 } else { -1 };
        let place = (x - start.at.x).div_euclid(3 * PIXEL);
        let Encounters { has_prize, duel, .. } = runner.encounters;
        let gains = i32::from(has_prize) + i32::from(duel.won) + i32::from(duel.hits);
        [place, runner.at.y / PIXEL, runner.speed.x / 20, *side, time, gains]
    }
}

fn path(nodes: &[(usize, Step)], last: usize) -> Vec<Step> {
    let back = std::iter::successors(Some(last), |index| Some(nodes[*index].0));
    let mut steps: Vec<Step> = back.take_while(|index| *index > 0).map(|it| nodes[it].1).collect();
    steps.reverse();
    steps
}
