//! Proves that a level can be finished, by finding inputs that do it.
//!
//! A proof has a *leg* from each perch to the next. A leg starts and ends at rest, and stays
//! between its perches, where only its own two segments and their link can affect it. Enemies
//! repeat and a perch is safe, so a player can wait there for any timing. That is why proofs of
//! single segments and single links cover every walk through the graph. A chase allows no waiting,
//! so there are few enough set pieces for each to be proved whole.

pub mod aim;
pub mod drawn;
pub mod flights;
pub mod moves;
pub mod search;
#[cfg(test)]
mod tests;

use self::{
    aim::{Aim, has_struck},
    flights::Simulated,
    moves::Stance,
    search::{Search, Step},
};
use super::{
    rules::{level::Level, runner::Runner},
    tuning::{ACCELERATION, PERIOD, PIXEL, PROOF_SLACK, TILE},
};
use crate::{Buttons, TICKS_PER_SECOND};

/// How far from the middle of a perch the hurtbox is still within it.
const PERCH_REACH: i32 = 12 * PIXEL;
/// The search gives up soon, which keeps forging quick and drops levels whose way is hard to find.
const PATIENCE: u32 = 120;
/// For prizes and set pieces, which are few.
const LONG_PATIENCE: u32 = 2000;
const LONG_WAIT: i32 = 130;
/// Six such legs, each after a wait for its timing, fit the time limit.
const LONGEST_LEG: i32 = 14 * TICKS_PER_SECOND as i32;

/// Finds the leg from the middle, the back and the front of its perch, each at another time, so
/// that it hangs on no lucky start. The error is the farthest `x` that was reached.
pub fn vet(level: &Level, number: usize) -> Result<(), i32> {
    (0..).zip([0, -PERCH_REACH, PERCH_REACH]).try_for_each(|(third, offset)| {
        let mut runner = Runner::standing(level.perches[number], third * PERIOD / 3);
        runner.at.x += offset;
        let steps = leg(level, number, Stance { runner, side: 0 }, PATIENCE)?;
        if offset == 0 { recover_from_slips(level, number, runner, &steps) } else { Ok(()) }
    })
}

/// The search checks only that a mistimed jump lands safely. This checks that the end of the leg
/// can still be reached from there.
fn recover_from_slips(
    level: &Level,
    number: usize,
    start: Runner,
    steps: &[Step],
) -> Result<(), i32> {
    let end = level.perches.get(number + 1).unwrap_or(&level.flag).x - PERCH_REACH;
    let search = Search {
        course: &level.course,
        flights: &Simulated,
        aim: Aim::Onward,
        is_goal: |it: &Runner| it.at.x >= end,
        bounds: 0..=i32::MAX,
        slack: PROOF_SLACK,
        patience: PATIENCE,
        most_ticks: LONGEST_LEG,
        is_thorough: false,
    };
    let mut from = Stance { runner: start, side: 0 };
    for (step, to) in steps {
        for error in [-PROOF_SLACK, PROOF_SLACK].into_iter().filter(|_| step.jump > 0) {
            let slipped = step.led_by(step.lead + error).play(&level.course, &from, |_| true);
            let slipped = slipped.ok_or(from.runner.at.x)?;
            search
                .run(slipped)
                .or_else(|_| Search { is_thorough: true, ..search.clone() }.run(slipped))?;
        }
        from = *to;
    }
    Ok(())
}

/// Searches for rest on the perch after number `leg`, or for the flag.
fn leg(level: &Level, leg: usize, start: Stance, patience: u32) -> Result<Vec<Step>, i32> {
    let is_goal = |it: &Runner| match level.perches.get(leg + 1) {
        Some(perch) => it.at.x >= perch.x - PERCH_REACH && it.is_grounded && it.speed.x == 0,
        None => it.at.x >= level.flag.x,
    };
    Search { patience, ..within_leg(level, leg, Aim::Onward, &is_goal) }.run(start)
}

fn within_leg<'a>(
    level: &'a Level,
    leg: usize,
    aim: Aim,
    is_goal: &'a dyn Fn(&Runner) -> bool,
) -> Search<'a, &'a dyn Fn(&Runner) -> bool> {
    let end = level.perches.get(leg + 1).map_or(level.flag.x + 12 * TILE, |it| it.x + PERCH_REACH);
    Search {
        course: &level.course,
        flights: &Simulated,
        aim,
        is_goal,
        bounds: level.perches[leg].x - PERCH_REACH..=end,
        slack: PROOF_SLACK,
        patience: LONG_PATIENCE,
        is_thorough: false,
        most_ticks: LONGEST_LEG,
    }
}

/// A leg, by way of any prize or guardian that lies on it.
/// The error is the ticks to wait before trying again.
fn errands(
    level: &Level,
    number: usize,
    runner: Runner,
    takes_prize: bool,
) -> Result<Vec<Step>, i32> {
    let course = &level.course;
    let stretch = level.perches[number].x..level.perches.get(number + 1).unwrap_or(&level.flag).x;
    let (mut steps, mut now) = (Vec::new(), Stance { runner, side: 0 });
    loop {
        let from = now.runner;
        let prize = course.prize.filter(|it| takes_prize && stretch.contains(&it.x));
        let (aim, is_goal): (_, &dyn Fn(&Runner) -> bool) = match (prize, from.lair(course)) {
            (Some(prize), _) if !from.encounters.has_prize => {
                (Aim::Prize(prize), &|it| it.encounters.has_prize)
            }
            _ if from.encounters.duel.is_on() => (Aim::Guardian, &|it| has_struck(&from, it)),
            (_, Some(lair)) if stretch.contains(&lair.middle.x) => {
                (Aim::Onward, &|it| it.encounters.duel.is_on())
            }
            _ => break,
        };
        steps.extend(within_leg(level, number, aim, is_goal).run(now).or(Err(LONG_WAIT))?);
        now = steps[steps.len() - 1].1;
    }
    let is_plain = steps.is_empty() && course.pursuit.is_none();
    let (patience, wait) = if is_plain { (PATIENCE, 1) } else { (LONG_PATIENCE, LONG_WAIT) };
    steps.extend(leg(level, number, now, patience).or(Err(wait))?);
    Ok(steps)
}

/// The buttons for every tick from the start to the flag.
pub fn prove(level: &Level, takes_prize: bool) -> Option<Vec<Buttons>> {
    let (mut runner, mut inputs) = (Runner::standing(level.perches[0], 0), Vec::new());
    for (number, perch) in level.perches.iter().enumerate() {
        // If the search misses the way, shuffle and wait into the very start that was vetted.
        let deadline = runner.clock + 2 * PERIOD;
        let steps = loop {
            let wait = match errands(level, number, runner, takes_prize) {
                Ok(steps) => break steps,
                Err(ticks) => vec![Buttons::NONE; ticks as usize],
            };
            let taps = (perch.x - runner.at.x) / ACCELERATION;
            let tap = [if taps > 0 { Buttons::RIGHT } else { Buttons::LEFT }, Buttons::NONE];
            for buttons in tap.repeat(taps.unsigned_abs() as usize).into_iter().chain(wait) {
                runner.step(&level.course, buttons, &mut |_| ()).ok()?;
                inputs.push(buttons);
            }
            (runner.clock < deadline).then_some(())?;
        };
        let mut stance = Stance { runner, side: 0 };
        for (step, end) in steps {
            let ticks = 0..end.runner.clock - stance.runner.clock;
            inputs.extend(ticks.map(|tick| step.buttons(&stance, tick)));
            stance = end;
        }
        runner = stance.runner;
    }
    Some(inputs)
}
