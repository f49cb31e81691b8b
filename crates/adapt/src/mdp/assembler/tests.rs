use tightrope_determinism::Seed;

use super::*;
use crate::mdp::{MapError, Piece};

/// Five segments in a line, each joined to the next both ways, the last through a link.
/// A sixth leads nowhere.
fn ladder() -> Map {
    let mut joins: Vec<_> =
        (0..4).flat_map(|it| [(it, it + 1, it == 3), (it + 1, it, false)]).collect();
    joins.push((4, 5, true));
    Map::new(&[0, 1, 2, 3, 4, 4].map(|it| [it, it]), &joins, 0).unwrap()
}

fn win(assembler: &mut Assembler, states: &[State]) {
    assembler
        .observe(&states.iter().map(|state| Played::new(*state, 1.0, 0.0)).collect::<Vec<_>>());
}

#[test]
fn links_are_states_that_do_not_count_and_dead_ends_are_gone() {
    let map = ladder();
    let level = Assembler::new(&map, Strategy::Optimal).plan(5, &mut Seed::new(1).stream("", 0));
    let pieces: Vec<Piece> = level.iter().map(|state| map.piece(*state)).collect();
    assert_eq!(pieces[3..], [Piece::Segment(3), Piece::Link(6), Piece::Segment(4)]);
    assert_eq!((map.size(), map.difficulty(level[4])), ((6, 9), 0.875));
    assert_eq!(ladder().with_rewards(|it| f64::from(it) / 8.0).difficulty(level[4]), 0.4375);
    assert_eq!(Map::new(&[[0, 0]; 2], &[(0, 1, false)], 0), Err(MapError::AllDeadEnds));
}

#[test]
fn rewards_fade_with_visits_and_chances_follow_completion() {
    let map = ladder();
    let mut assembler = Assembler::new(&map, Strategy::Greedy);
    assembler.observe(&[Played::new(State(2), 1.0, 0.3)]);
    assert_eq!((assembler.reward(State(2)), assembler.chance(State(2))), (0.8, 1.0));
    assembler.observe(&[Played::new(State(2), 0.25, 0.1)]);
    assert_eq!((assembler.reward(State(2)), assembler.chance(State(2))), (0.3, 0.75));
    assembler.reconsider(State(2), 1.0);
    assert_eq!(assembler.reward(State(2)), 0.75);
}

#[test]
fn a_losing_streak_withdraws_ever_more_openings_but_never_the_last() {
    let map = ladder();
    for (strategy, expected) in [(Strategy::Adaptive, [4, 2, 1]), (Strategy::Optimal, [5; 3])] {
        let mut assembler = Assembler::new(&map, strategy);
        win(&mut assembler, &[0, 1, 2, 3, 4].map(State));
        let left = [(); 3].map(|()| {
            assembler.observe(&[Played::new(State(4), 0.1, 0.0)]);
            assembler.openings.len()
        });
        assert_eq!((left, assembler.openings[0]), (expected, 0));
    }
}

#[test]
fn a_fitted_walk_takes_the_nearest_unused_segments_that_fit() {
    let map = ladder();
    for strategy in [Strategy::Random, Strategy::Greedy, Strategy::Optimal] {
        let plan = |places: usize, fits: fn(usize, u32) -> bool| {
            let stream = &mut Seed::new(1).stream("", 0);
            Assembler::new(&map, strategy).plan_fitting(places, fits, stream)
        };
        assert_eq!(plan(3, |_, _| true), [0, 1, 2].map(State));
        assert_eq!(plan(2, |_, segment| segment % 4 == 0), [0, 4].map(State));
        assert_eq!(plan(3, |place, _| place != 1), [State(0)]);
    }
}

#[test]
fn a_varied_level_repeats_a_segment_only_when_it_must() {
    let map = ladder().with_rewards(|it| f64::from(it < 2));
    let mut assembler = Assembler::new(&map, Strategy::Greedy);
    let mut stream = Seed::new(1).stream("", 0);
    assert_eq!(assembler.plan(4, &mut stream), [0, 1, 0, 1].map(State));
    assert_eq!(assembler.plan_varied(6, &mut stream), [0, 1, 2, 3, 5, 4, 3].map(State));
}
