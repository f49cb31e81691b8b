//! Proves that a level can be finished, by finding inputs that do it.
//!
//! A proof has a *leg* from each perch to the next. A leg starts and ends at rest, and stays
//! between its perches, where only its own two segments and their link can affect it. Enemies
//! repeat and a perch is safe, so a player can wait there for any timing. That is why proofs of
//! single segments and single links cover every walk through the graph.

pub mod moves;
pub mod search;
#[cfg(test)]
mod tests;

use self::{
    moves::Stance,
    search::{Search, Step},
};
use super::{
    rules::{level::Level, runner::Runner},
    tuning::{ACCELERATION, PERIOD, PIXEL, PROOF_SLACK, TILE, TIME_LIMIT_SECONDS},
};
use crate::{Buttons, TICKS_PER_SECOND};

/// How far from the middle of a perch the hurtbox is still within it.
const PERCH_REACH: i32 = 12 * PIXEL;
/// The search gives up soon, which keeps forging quick and drops levels whose way is hard to find.
const PATIENCE: u32 = 120;
/// Six such legs, each after a wait for its timing, fit the time limit.
const LONGEST_LEG: i32 = 14 * TICKS_PER_SECOND as i32;

/// Finds the leg from the middle, the back and the front of its perch, each at another time, so
/// that it hangs on no lucky start. The error is the farthest `x` that was reached.
pub fn vet(level: &Level, number: usize) -> Result<(), i32> {
    (0..).zip([0, -PERCH_REACH, PERCH_REACH]).try_for_each(|(third, offset)| {
        let mut runner = Runner::standing(level.perches[number], third * PERIOD / 3);
        runner.at.x += offset;
        let steps = leg(level, number, runner)?;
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

/// Searches from rest on perch number `leg` to rest on the next, or to the flag.
fn leg(level: &Level, leg: usize, runner: Runner) -> Result<Vec<Step>, i32> {
    let perch = level.perches.get(leg + 1);
    let search = Search {
        course: &level.course,
        is_goal: |it: &Runner| match perch {
            Some(perch) => it.at.x >= perch.x - PERCH_REACH && it.is_grounded && it.speed.x == 0,
            None => it.at.x >= level.flag.x,
        },
        bounds: level.perches[leg].x - PERCH_REACH
            ..=perch.map_or(level.flag.x + 12 * TILE, |perch| perch.x + PERCH_REACH),
        slack: PROOF_SLACK,
        patience: PATIENCE,
        is_thorough: false,
        most_ticks: LONGEST_LEG,
    };
    search.run(Stance { runner, side: 0 })
}

/// The buttons for every tick from the start to the flag.
pub fn prove(level: &Level) -> Option<Vec<Buttons>> {
    let (mut runner, mut inputs) = (Runner::standing(level.perches[0], 0), Vec::new());
    for (number, perch) in level.perches.iter().enumerate() {
        // If the search misses the way, shuffle and wait into the very start that was vetted.
        let steps = loop {
            if let Ok(steps) = leg(level, number, runner) {
                break steps;
            }
            let taps = (perch.x - runner.at.x) / ACCELERATION;
            let tap = [if taps > 0 { Buttons::RIGHT } else { Buttons::LEFT }, Buttons::NONE];
            for buttons in
                tap.repeat(taps.unsigned_abs() as usize).into_iter().chain([Buttons::NONE])
            {
                runner.step(&level.course, buttons, &mut |_| ()).ok()?;
                inputs.push(buttons);
            }
            (inputs.len() < (TIME_LIMIT_SECONDS * TICKS_PER_SECOND) as usize).then_some(())?;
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
