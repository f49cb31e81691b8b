use serde_json::json;

use super::{rooms::room, *};
use crate::{
    Buttons, EndingOf, Game,
    platformer::{
        forging::between_rooms,
        library,
        rules::{World, column::columns_of, level::Level},
        solver,
        tuning::{PRIZE_POINTS, set_piece},
        world_graphs,
    },
};

fn play(plan: &Plan, seed: Seed, inputs: &[Buttons]) -> Option<EndingOf<Platformer>> {
    let mut game = Platformer::start(plan, seed);
    inputs.iter().for_each(|buttons| game.step(*buttons, &mut Vec::new()));
    game.ending()
}

fn solved(plan: &Plan, seed: Seed) -> Option<EndingOf<Platformer>> {
    let ending = play(plan, seed, &Platformer::start(plan, seed).solution()?)?;
    (ending.outcome.won && ending.measures.harms.is_empty()).then_some(ending)
}

/// Whether the runner ends with the prize, if a proof reaches the flag unhurt.
fn proves(level: Level, takes_prize: bool) -> Option<bool> {
    let inputs = solver::prove(&level, takes_prize)?;
    let mut world = World::new(level, 1);
    inputs.into_iter().for_each(|buttons| world.step(buttons, &mut Vec::new()));
    (world.hearts == 1 && world.end.is_some()).then_some(world.runner.encounters.has_prize)
}

#[test]
fn every_prize_can_be_taken_or_passed_by() {
    let mut failed = Vec::new();
    for stage in Stage::all().filter(|stage| stage.has_prize()) {
        let name = format!("{}-{}", layout::WORLDS[stage.world()], stage.place());
        let level = || Level::new(&[room("opening"), room(&name), room("opening")]);
        let results = [true, false].map(|takes_prize| proves(level(), takes_prize));
        if results != [Some(true), Some(false)] || solver::vet(&level(), 1).is_err() {
            failed.push((name, results));
        }
    }
    assert_eq!(failed, []);
}

#[test]
fn every_segment_and_link_of_every_world_is_finished() {
    for graph in world_graphs() {
        for node in &graph.nodes {
            assert!(proves(between_rooms(&columns_of(&node.rows)), false).is_some(), "{node:?}");
        }
        for edge in &graph.edges {
            let level = Level::new(&library::pieces(graph, &[edge.0, edge.1]));
            assert!(proves(level, false).is_some(), "{edge:?}");
        }
    }
}

#[test]
fn every_level_is_finished_with_its_prize_all_along_the_scale() {
    for stage in Stage::all().filter(|stage| stage.has_prize()) {
        for step in 0..=4 {
            let plan = Plan::of_stage(stage, Difficulty::nearest(f64::from(step) / 4.0));
            let ending = solved(&plan, Seed::new(stage.number() as u64 * 5 + step as u64));
            let ending = ending.unwrap_or_else(|| panic!("{plan:?}"));
            assert_eq!(ending.measures.prize, Some(true), "{plan:?}");
            assert_eq!(ending.measures.world_segments.len(), 5, "{plan:?}");
            assert!(ending.score > PRIZE_POINTS);
        }
    }
}

#[test]
fn every_set_piece_that_can_be_dealt_is_finished_unhurt() {
    let seed_for = |layout| (0..).map(Seed::new).find(|seed| layout::of_set_piece(*seed) == layout);
    let mut failed = Vec::new();
    for stage in Stage::all().filter(|stage| stage.is_set_piece()) {
        for step in 0..=set_piece::STEPS {
            let difficulty = Difficulty::nearest(f64::from(step) / f64::from(set_piece::STEPS));
            for layout in 0..set_piece::LAYOUTS {
                if solved(&Plan::of_stage(stage, difficulty), seed_for(layout).unwrap()).is_none() {
                    failed.push((stage.world(), step, layout));
                }
            }
        }
    }
    assert_eq!(failed, []);
}

#[test]
fn the_trail_takes_an_expert_twenty_seconds_and_its_margin_falls_with_mistakes_and_not_with_time() {
    let (plan, seed) = (plan(None, Difficulty::nearest(0.0), Seed::new(0)), Seed::new(0));
    let swift = Platformer::start(&plan, seed).solution().unwrap();
    assert!(swift.len() <= 20 * 60, "{}", swift.len());
    // Each wait is a whole number of the enemies' rounds, so the same presses still work.
    let margin_after = |delay: &[Buttons]| {
        let ending = play(&plan, seed, &[delay, &swift].concat()).unwrap();
        assert!(ending.outcome.won);
        ending.outcome.margin.get()
    };
    let mishap = [[Buttons::B; 40].as_slice(), &[Buttons::NONE; 200]].concat();
    let by_mishaps = [0, 1, 3, 9].map(|count| margin_after(&mishap.repeat(count)));
    assert!(by_mishaps.is_sorted_by(|a, b| a > b), "{by_mishaps:?}");
    assert!(by_mishaps[0] > 0.8 && by_mishaps[3] < 0.1, "{by_mishaps:?}");
    assert_eq!(margin_after(&[Buttons::NONE; 240 * 30]), by_mishaps[0]);
}

#[test]
fn a_plan_reads_back_and_an_edited_one_stays_within_bounds() {
    for stage in Stage::all() {
        let alone = Plan::of_stage(stage, Difficulty::nearest(0.37));
        let award = |index: usize| Award { unhurt: index % 2 == 1, prize: index % 3 == 1 };
        let awards = Some((1..stage.number()).map(award).collect());
        for plan in [Plan { awards, ..alone.clone() }, alone] {
            assert_eq!(Platformer::read_plan(&json!(plan)), Some(plan));
        }
    }
    assert_eq!(Platformer::read_plan(&json!({"stage": 21, "difficulty": 0})), None);
    let edited = json!({"stage": 3, "difficulty": 1e9, "hearts": 200, "awards": vec![7; 99]});
    let plan = Platformer::read_plan(&edited).unwrap();
    assert_eq!((plan.hearts, plan.awards.unwrap().len()), (1, 2));
}
