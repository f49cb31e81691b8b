use proptest::{prelude::*, test_runner::RngSeed};
use tightrope_adapt::{Difficulty, Skill};
use tightrope_levelgen::grid::Direction;

use super::*;
use crate::{
    Bot, Game,
    maze::{Cause, Explorer, MazeGame, Measures, measures::Meter},
};

const PLAN: Plan = Plan {
    is_even: false,
    grid: 13,
    king_speed: 6.0,
    pigs: 0,
    diamonds: 0,
    regeneration: 5.0,
    pig_damage: 40,
    extra_lives: 1,
    pig_speed: 3.0,
    minds: None,
};
const FORK: Tile = Tile { x: 5, y: 1 };

/// An empty maze whose top row runs straight from the start past `FORK`, with its first way down
/// there, into a dead end one cell long.
fn scene() -> MazeGame {
    let fits = |game: &MazeGame| {
        let is_floor = |x, y| game.world.maze.is_floor(Tile { x, y });
        let down_ends = game.world.maze.exits(Tile { x: 5, y: 3 }).count() == 1;
        (1..=9).all(|x| is_floor(x, 1)) && is_floor(5, 2) && !is_floor(3, 2) && down_ends
    };
    (0..).map(|seed| MazeGame::start(&PLAN, Seed::new(seed))).find(fits).unwrap()
}

fn with_pig_at(x: i32) -> MazeGame {
    let mut game = scene();
    game.world.pigs.push(Pig::new(0, Tile { x, y: 1 }, &PLAN));
    game
}

fn hold(game: &mut MazeGame, buttons: Buttons, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| game.step(buttons, &mut events));
    events
}

fn hold_until(game: &mut MazeGame, buttons: Buttons, done: impl Fn(&World, &[Event]) -> bool) {
    for _ in 0..10_000 {
        let events = hold(game, buttons, 1);
        if done(&game.world, &events) {
            return;
        }
    }
    panic!("it never happened");
}

fn king_tile(game: &MazeGame) -> Tile {
    game.world.king.position.tile()
}

fn measures(game: &MazeGame) -> Measures {
    game.meter.ending(&game.world, End::OutOfTime).measures
}

#[test]
fn the_king_runs_at_his_speed_and_walls_stop_him() {
    let mut game = scene();
    hold(&mut game, Buttons::UP, 30);
    assert_eq!(game.world.king.position, Point::centre(Maze::START));
    hold(&mut game, Buttons::RIGHT, 60);
    assert_eq!(game.world.king.position, Point::centre(Tile { x: 7, y: 1 }));
}

#[test]
fn he_reverses_at_once() {
    let mut game = scene();
    hold(&mut game, Buttons::RIGHT, 25);
    let before = game.world.king.position;
    hold(&mut game, Buttons::LEFT, 1);
    assert!(game.world.king.position.x < before.x);
}

#[test]
fn a_turn_that_is_early_or_late_slides_into_the_opening() {
    // He reaches the middle of the fork after 40 ticks.
    for (ticks, turns) in [(26, false), (29, true), (40, true), (47, true), (49, false)] {
        let mut game = scene();
        hold(&mut game, Buttons::RIGHT, ticks);
        hold(&mut game, Buttons::DOWN, 40);
        assert_eq!(king_tile(&game) == Tile { x: 5, y: 3 }, turns, "after {ticks} ticks");
    }
}

#[test]
fn a_tap_before_the_corner_is_buffered() {
    let mut game = scene();
    hold(&mut game, Buttons::RIGHT, 33);
    hold(&mut game, Buttons::RIGHT | Buttons::DOWN, 1);
    hold(&mut game, Buttons::RIGHT, 40);
    assert_eq!(king_tile(&game), FORK.step(Direction::Down));
}

#[test]
fn a_touched_diamond_vanishes_and_scores() {
    let mut game = scene();
    (game.world.diamonds, game.world.plan.diamonds) = (vec![FORK, Tile { x: 5, y: 3 }], 2);
    assert!(hold(&mut game, Buttons::RIGHT, 60).contains(&Event::DiamondTaken(FORK, 100)));
    assert_eq!((game.sight().haul(), game.sight().score()), ((1, 2), 100));
    assert_eq!((measures(&game).behaviour.b, measures(&game).behaviour.o), (1, 1));
}

#[test]
fn the_target_wins_and_a_burnt_out_torch_loses() {
    let mut game = scene();
    game.world.target = FORK;
    hold(&mut game, Buttons::RIGHT, 60);
    assert!(game.ending().unwrap().outcome.won);

    let mut idle = scene();
    hold_until(&mut idle, Buttons::NONE, |world, _| world.end.is_some());
    let ending = idle.ending().unwrap();
    assert_eq!((ending.cause, ending.outcome.margin.get()), (Cause::OutOfTime, -1.0));
    assert_eq!(ending.measures.behaviour.t, 66.6);
}

#[test]
fn a_pig_paces_until_the_king_is_three_steps_away() {
    let mut game = with_pig_at(7);
    let mut columns = std::collections::BTreeSet::new();
    for _ in 0..600 {
        assert_eq!(hold(&mut game, Buttons::NONE, 1), []);
        columns.insert(game.world.pigs[0].position.tile());
    }
    assert!(columns.into_iter().eq((5..=9).map(|x| Tile { x, y: 1 })));

    hold_until(&mut game, Buttons::RIGHT, |_, events| events.contains(&Event::PigNoticed(0)));
    assert_eq!(game.world.pigs[0].position.tile().manhattan(king_tile(&game)), 3);
}

#[test]
fn blows_cost_health_then_a_life_then_the_round() {
    let mut game = with_pig_at(3);
    let mut after_each_blow = Vec::new();
    while game.world.end.is_none() {
        if hold(&mut game, Buttons::NONE, 1).contains(&Event::KingHit(0)) {
            after_each_blow.push((game.world.king.health(), game.world.king.extra_lives()));
        }
    }
    assert_eq!(after_each_blow[..3], [(0.6, 1), (0.2, 1), (1.0, 0)]);
    let ending = game.ending().unwrap();
    assert_eq!((ending.cause, ending.measures.behaviour.hits), (Cause::Defeated, 6));
    assert!(!ending.outcome.challenges[0].won);
}

#[test]
fn health_returns_after_two_seconds_at_the_planned_rate() {
    let mut game = scene();
    game.world.king.take_blow(40, &mut Vec::new());
    hold(&mut game, Buttons::NONE, 120);
    assert_eq!(game.world.king.health(), 0.6);
    hold(&mut game, Buttons::NONE, 120);
    assert_eq!(game.world.king.health(), 0.7);
}

#[test]
fn a_pig_blocks_the_way_until_it_lands_a_blow() {
    let mut game = with_pig_at(4);
    hold_until(&mut game, Buttons::RIGHT, |_, events| events.contains(&Event::KingHit(0)));
    assert!(game.world.king.position.x < game.world.pigs[0].position.x);
    hold(&mut game, Buttons::RIGHT, 30);
    assert!(game.world.king.position.x > game.world.pigs[0].position.x);
}

#[test]
fn two_timely_blows_beat_a_pig_unharmed() {
    let mut game = with_pig_at(4);
    let in_reach = |world: &World, _: &[Event]| {
        world.pigs[0].position.gap(world.king.position) <= HAMMER_REACH
    };
    for pigs_left in [1, 0] {
        hold_until(&mut game, Buttons::NONE, in_reach);
        hold(&mut game, Buttons::A, 24);
        assert_eq!(game.world.pigs.len(), pigs_left);
    }
    let ending = game.meter.ending(&game.world, End::Escaped);
    assert_eq!(
        (ending.score, ending.measures.behaviour.b, ending.measures.behaviour.hits),
        (50, 1, 0)
    );
    assert!(ending.outcome.challenges[0].won);
}

#[test]
fn two_misses_wind_him_until_he_has_rested() {
    let swing_at_pig = |misses: u32, rest: u32| {
        let mut game = scene();
        for _ in 0..misses {
            hold(&mut game, Buttons::A, 1);
            hold(&mut game, Buttons::NONE, 30);
        }
        hold(&mut game, Buttons::NONE, rest);
        game.world.pigs.push(Pig::new(0, Tile { x: 2, y: 1 }, &PLAN));
        let events = hold(&mut game, Buttons::A, 6);
        let has_bounced = events.iter().any(|it| matches!(it, Event::Bounced(_)));
        assert_ne!(has_bounced, game.world.pigs[0].is_hurt());
        has_bounced
    };
    assert_eq!([1, 2, 9].map(|misses| swing_at_pig(misses, 0)), [false, true, true]);
    assert!(!swing_at_pig(9, REST.into()));
}

#[test]
fn a_king_who_hammers_without_end_is_beaten_by_the_pigs() {
    let plan = Plan::at(Difficulty::nearest(1.0));
    let is_beaten = |seed: &u64| {
        let (seed, mut ticks) = (Seed::new(*seed), (0..8).cycle());
        let mut game = MazeGame::start(&plan, seed);
        let mut bot = Explorer::new(Skill::nearest(1.0), seed, 1);
        while game.world.end.is_none() {
            let hammer = if ticks.next() == Some(0) { Buttons::A } else { Buttons::NONE };
            let way = bot.press(&game.sight()).without(Buttons::A);
            hold(&mut game, way | hammer, 1);
        }
        game.world.end == Some(End::Defeated)
    };
    assert!((0..20).filter(is_beaten).count() >= 18);
}

#[test]
fn the_hammer_does_not_reach_through_a_wall() {
    let mut game = scene();
    hold(&mut game, Buttons::RIGHT, 20);
    game.world.pigs.push(Pig::new(0, Tile { x: 3, y: 3 }, &PLAN));
    assert_eq!(hold(&mut game, Buttons::A, 10), [Event::Swung, Event::Missed]);
}

#[test]
fn the_map_holds_him_still_shows_the_target_and_is_counted() {
    let mut game = scene();
    game.world.target = Tile { x: 11, y: 11 };
    game.world.seen = Grid::filled(PLAN.grid, false);
    hold(&mut game, Buttons::RIGHT, 20);
    assert_eq!(game.sight().target(), None);
    hold(&mut game, Buttons::RIGHT | Buttons::B, 30);
    assert_eq!((king_tile(&game).x, game.sight().target()), (3, Some(game.world.target)));
    assert_eq!(game.sight().ground(game.world.target), crate::maze::Ground::Unseen);
    hold(&mut game, Buttons::LEFT, 1);
    assert!(!game.sight().map_is_open());
    assert_eq!(measures(&game).behaviour.i, 1);
}

#[test]
fn the_papers_mazes_show_whole_and_end_within_three_and_a_half_minutes() {
    let plans = [MazeGame::plan_chosen, MazeGame::plan].map(|at| at(Difficulty::nearest(1.0)));
    let [paper, general] = plans.map(|plan| MazeGame::start(&plan, Seed::new(1)));
    let sight = paper.sight();
    assert_eq!((sight.pigs().count(), sight.seconds_left()), (paper.world.pigs.len(), 210));
    assert!(sight.target().is_some() && sight.ground(paper.world.target).is_floor());
    assert!(general.sight().target().is_none() && general.sight().pigs().count() < 5);
}

#[test]
fn an_empty_dead_end_is_a_wrong_turn_and_leaving_it_is_no_retreat() {
    for (diamonds, wrong_turns) in [(vec![], 1), (vec![Tile { x: 5, y: 3 }], 0)] {
        let mut game = scene();
        (game.world.plan.diamonds, game.world.diamonds) = (diamonds.len() as u32, diamonds);
        game.meter = Meter::new(&game.world);
        for (buttons, ticks) in [(Buttons::RIGHT, 40), (Buttons::DOWN, 30), (Buttons::UP, 30)] {
            hold(&mut game, buttons, ticks);
        }
        let behaviour = measures(&game).behaviour;
        assert_eq!((behaviour.m, behaviour.c), (wrong_turns, 0));
        assert_eq!((behaviour.t, behaviour.busy), (1.67, 1.33));
    }
}

#[test]
fn wavering_and_fleeing_are_retreats() {
    let mut game = scene();
    for (buttons, ticks) in [(Buttons::RIGHT, 60), (Buttons::LEFT, 20), (Buttons::RIGHT, 30)] {
        hold(&mut game, buttons, ticks);
    }
    assert_eq!(measures(&game).behaviour.c, 1);

    let mut game = with_pig_at(9);
    hold_until(&mut game, Buttons::RIGHT, |world, _| world.pigs[0].is_hunting());
    hold(&mut game, Buttons::LEFT, 20);
    assert_eq!(measures(&game).behaviour.c, 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_planned_object_is_placed(seed: u64, half in prop_oneof![2..6_u16, 6..59_u16], pigs in 0..600_u32, diamonds in 0..1200_u32) {
        let world = World::new(&Plan { grid: 2 * half + 1, pigs, diamonds, ..PLAN }, Seed::new(seed));
        let distinct: std::collections::BTreeSet<_> = world.diamonds.iter().collect();
        prop_assert_eq!(distinct.len() as u32, world.plan.diamonds);
        prop_assert_eq!(world.pigs.len() as u32, world.plan.pigs);
        prop_assert!(!distinct.contains(&Maze::START) && !distinct.contains(&world.target));
        prop_assert!(world.pigs.iter().all(|pig| world.maze.depth(pig.position.tile()) > Some(PIG_NOTICE_STEPS)));
    }

    #[test]
    fn nobody_leaves_the_middle_of_the_corridors(seed: u64, difficulty in 0.0..0.5, speed in 1.0..15.0) {
        let plan = Plan { king_speed: speed, pig_speed: 16.0 - speed, pig_damage: 1, ..Plan::of_level(Difficulty::nearest(difficulty)) };
        let (mut game, mut stream) = (MazeGame::start(&plan, Seed::new(seed)), Seed::new(seed).stream("mash", 0));
        for _ in 0..300 {
            hold(&mut game, Buttons::from_bits(stream.below(32) as u16), 1 + stream.below(20));
            for at in game.world.pigs.iter().map(Pig::position).chain([game.world.king.position]) {
                let [low, high] = [0, TILE - 1].map(|up| Tile { x: (at.x + up) / TILE, y: (at.y + up) / TILE });
                prop_assert!(low.manhattan(high) <= 1, "{at:?} is off the centre line");
                prop_assert!(game.world.maze.is_floor(low) && game.world.maze.is_floor(high), "{at:?} is in a wall");
            }
        }
    }
}
