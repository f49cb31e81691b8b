use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;

use super::*;
use crate::{
    Game,
    platformer::{
        Plan, Platformer, graph, library,
        rules::{column::columns_of, level::Piece},
    },
};

fn finishes_unhurt(plan: &Plan, seed: Seed) -> bool {
    let mut game = Platformer::start(plan, seed);
    let solution = game.solution().unwrap_or_default();
    solution.into_iter().for_each(|buttons| game.step(buttons, &mut Vec::new()));
    game.ending().is_some_and(|it| it.outcome.won && it.measures.harms.is_empty())
}

#[test]
fn every_shipped_segment_and_link_is_finished_through_the_games_own_step() {
    assert!(graph().nodes.len() >= 300);
    let segments = (0..graph().nodes.len() as u32).map(|segment| vec![segment]);
    for walk in segments.chain(graph().edges.iter().map(|edge| vec![edge.0, edge.1])) {
        assert!(finishes_unhurt(&Plan::through(&walk).unwrap(), Seed::new(0)), "{walk:?}");
    }
}

#[test]
fn whole_levels_are_finished_all_along_the_scale() {
    for step in 0..=60 {
        let plan = Platformer::plan(Difficulty::nearest(f64::from(step) / 60.0));
        assert!(finishes_unhurt(&plan, Seed::new(step as u64)), "{plan:?}");
    }
}

#[test]
fn a_jump_that_leaves_too_little_room_for_error_is_refused() {
    let clears = |gap: usize, slack: i32| {
        let columns = columns_of(&[format!("##{}##", "-".repeat(gap))]);
        let level = Level::new(&[Piece::Segment(columns)]);
        let search = Search {
            course: &level.course,
            flights: &Simulated,
            aim: Aim::Onward,
            is_goal: |it: &Runner| it.at.x >= level.flag.x,
            bounds: 0..=i32::MAX,
            slack,
            patience: PATIENCE,
            most_ticks: LONGEST_LEG,
            is_thorough: true,
        };
        search.run(Stance { runner: Runner::standing(level.perches[0], 0), side: 0 }).is_ok()
    };
    assert_eq!([clears(6, PROOF_SLACK), clears(6, 6), clears(7, 0)], [true, false, false]);
}

#[test]
fn every_shipped_segment_forgives_slips() {
    for segment in 0..graph().nodes.len() as u32 {
        let level = library::level(&[segment]);
        assert_eq!(vet(&level, 0).and(vet(&level, 1)), Ok(()), "{segment}");
    }
}
