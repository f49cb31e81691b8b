//! Proves a level that was drawn by hand. It may ask for exact timing, or lead back and upwards, so
//! this looks harder than `forge` does.

use super::{PERCH_REACH, aim::Aim, moves::Stance, search::Search, within_leg};
use crate::{
    TICKS_PER_SECOND,
    platformer::{
        rules::{level::Level, runner::Runner},
        tuning::PROOF_SLACK,
    },
};

/// The flag must be reached in time, and from every pennant too. The error is the farthest `x`.
pub fn prove(level: &Level) -> Result<(), i32> {
    let mut runner = Runner::standing(level.perches[0], 0);
    for (number, perch) in level.perches.iter().enumerate() {
        leg(level, number, Runner::standing(*perch, 0))?;
        runner = leg(level, number, runner)?;
    }
    Ok(())
}

fn leg(level: &Level, number: usize, runner: Runner) -> Result<Runner, i32> {
    let perch = level.perches.get(number + 1);
    let is_goal = |it: &Runner| match perch {
        Some(perch) => it.at.x >= perch.x - PERCH_REACH && it.is_grounded && it.speed.x == 0,
        None => it.at.x >= level.flag.x,
    };
    let most_ticks = (level.seconds * TICKS_PER_SECOND) as i32 - runner.clock;
    let mut farthest = runner.at.x;
    for slack in [PROOF_SLACK, 0] {
        for aim in [Aim::Onward, Aim::Prize(*perch.unwrap_or(&level.flag))] {
            let usual = within_leg(level, number, aim, &is_goal);
            let bounds = 0..=*usual.bounds.end();
            let search = Search { bounds, slack, most_ticks, is_thorough: slack == 0, ..usual };
            match search.run(Stance { runner, side: 0 }) {
                Ok(steps) => return Ok(steps.last().map_or(runner, |(_, end)| end.runner)),
                Err(x) => farthest = farthest.max(x),
            }
        }
    }
    Err(farthest)
}
