//! What a bot looks for: a way onward, or in a lair a way to stomp or to stay unhurt.

use crate::platformer::{
    rules::{course::Course, runner::Runner},
    solver::{
        aim::{Aim, has_struck},
        flights::Flights,
        moves::Stance,
        search::{Search, Step},
    },
    tuning::{SIGHT, TILE},
};

/// The timing errors that it hopes a way will forgive, with how hard it looks for each.
const HOPES: [(i32, u32); 5] = [(12, 5), (7, 7), (4, 10), (2, 40), (0, 60)];
/// Where it will look again soon, it does not look so hard.
const BRIEF_HOPES: [(i32, u32); 5] = [(12, 3), (7, 5), (4, 8), (2, 16), (0, 16)];
const HORIZON: i32 = 6 * TILE;
/// A world's gaps are wider, so the far side may be out of sight until it has come nearer.
const NEAR_HORIZON: i32 = 3 * TILE;
/// In a lair, how many ticks ahead it plans a stomp, and how many it means to survive.
const STOMP_TICKS: i32 = 130;
const SURVIVAL_TICKS: i32 = 50;

/// The most forgiving way that it finds. It hopes for no more slack than `most_slack`.
pub fn find_way(
    course: &Course,
    flights: &dyn Flights,
    start: Stance,
    most_slack: f64,
) -> Option<Vec<Step>> {
    let (from, x) = (start.runner, start.runner.at.x);
    let seek = |aim, hopes: [(i32, u32); 5], most_ticks, is_goal: &dyn Fn(&Runner) -> bool| {
        let mut hopes = hopes.into_iter().filter(|(slack, _)| f64::from(*slack) < most_slack);
        hopes.find_map(|(slack, patience)| {
            let bounds = x - SIGHT * TILE..=x + SIGHT * TILE;
            Search {
                course,
                flights,
                aim,
                is_goal,
                bounds,
                slack,
                patience,
                most_ticks,
                is_thorough: false,
            }
            .run(start)
            .ok()
        })
    };
    let onward = |horizon: i32, hopes| {
        seek(Aim::Onward, hopes, i32::MAX, &|it| {
            course.progress(it.at) >= course.progress(from.at) + horizon
        })
    };
    if let Some(lair) = from.lair(course).filter(|_| from.encounters.duel.is_on()) {
        let is_due = lair.ticks_to_rest(from.encounters.duel) < STOMP_TICKS / 2;
        let stomp = || seek(Aim::Guardian, BRIEF_HOPES, STOMP_TICKS, &|it| has_struck(&from, it));
        let has_lasted = |it: &Runner| it.clock >= from.clock + SURVIVAL_TICKS;
        return is_due
            .then(stomp)
            .flatten()
            .or_else(|| seek(Aim::Survival, BRIEF_HOPES, i32::MAX, &has_lasted));
    }
    if !course.has_world_terrain {
        return onward(HORIZON, HOPES);
    }
    let is_in_sight = (HORIZON..SIGHT * TILE - TILE).step_by(TILE as usize).any(|ahead| {
        let column = course.at(x + ahead);
        column.footing | column.ledges | column.wind != 0
            || !course.rafts_near(x + ahead).is_empty()
    });
    is_in_sight
        .then(|| onward(HORIZON, HOPES))
        .flatten()
        .or_else(|| onward(NEAR_HORIZON, BRIEF_HOPES))
}
