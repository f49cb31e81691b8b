//! Heuristics against values worked out by hand.

use proptest::{collection::vec, prelude::*};
use tightrope_levelgen::{
    grid::Tile,
    heuristics::{Findings, Heuristics},
};

fn tiles(places: &[(i32, i32)]) -> Vec<Tile> {
    places.iter().map(|&(x, y)| Tile { x, y }).collect()
}

fn assert_near(heuristics: &Heuristics, expected: &[(&str, f64)]) {
    for (name, value) in expected {
        assert!((heuristics[name] - value).abs() < 1e-12, "{name}: {heuristics:?}");
    }
}

#[test]
fn a_solution_is_compared_with_easier_ones() {
    let solution = tiles(&[(0, 0), (0, 1), (0, 1), (1, 1), (2, 1), (2, 0)]);
    let peaceful = tiles(&[(0, 0), (0, 1), (1, 1), (1, 0), (2, 0)]);
    let bare = tiles(&[(0, 0), (1, 0), (2, 0)]);
    let findings = Findings::new(&solution).without_enemies(&peaceful);
    assert_near(
        &findings.without_enemies_or_keys(&bare).searched(36).heuristics(),
        &[
            ("winding", 0.6),
            ("enemy_detour", 0.2),
            ("key_detour", 0.5),
            ("enemy_divergence", 2.0 / 6.0),
            ("total_divergence", 4.0 / 6.0),
            ("search_effort", 0.5),
        ],
    );
}

#[test]
fn threats_count_by_their_distance() {
    let [path, enemies, hazards, keys] =
        [&[(0, 0), (1, 0)][..], &[(5, 0), (40, 0)], &[(2, 0)], &[(5, 1)]].map(tiles);
    assert_near(
        &Findings::new(&path).enemies(&enemies).hazards(&hazards).keys(&keys).heuristics(),
        &[
            ("enemy_proximity", 0.1 / 1.1),
            ("enemy_peak", 0.2 / 1.2),
            ("guarded_keys", 0.8 / 1.8),
            ("hazard_proximity", 0.5),
            ("enemy_count", 2.0 / 6.0),
            ("key_count", 0.2),
        ],
    );
}

#[test]
fn what_a_game_lacks_is_left_out_but_an_empty_list_is_zero() {
    let path = tiles(&[(0, 0), (3, 0)]);
    let findings = Findings::new(&path).hazards(&[]).density(f64::NAN).bot_failure(0.3);
    let expected =
        [("bot_failure", 0.3), ("hazard_count", 0.0), ("hazard_proximity", 0.0), ("winding", 0.0)];
    assert_eq!(findings.heuristics(), expected.into());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_findings_give_shares(
        lists in vec(vec(any::<(i32, i32)>(), 0..4), 4),
        share: f64,
        searched in 0..9_u32,
    ) {
        let lists: Vec<_> = lists.iter().map(|it| tiles(it)).collect();
        let paths = Findings::new(&lists[0]).without_enemies(&lists[1]).searched(searched);
        let all = paths.enemies(&lists[2]).hazards(&lists[3]).keys(&lists[3]).density(share);
        prop_assert!(all.heuristics().values().all(|it| (0.0..=1.0).contains(it)));
    }
}
