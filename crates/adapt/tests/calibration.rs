//! Profiles, fitted to simulated players whose game is known.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod crowd;

use proptest::prelude::*;
use tightrope_adapt::{
    Adaptive, Difficulty, Margin, Options, Profile, Report,
    calibration::{Attempt, Attempts, AttemptsError, Calibration, Played, calibrate},
};
use tightrope_determinism::Seed;

use self::crowd::{Crowd, LEARNING, Row, SPREAD};

const USUAL: Crowd =
    Crowd { players: 300, attempts: 20, levels: 30, is_adaptive: false, shows_style: false };

fn attempt<'a>(player: &'a str, level: Played<'a>, margin: f64) -> Attempt<'a> {
    let (won, margin) = (margin > 0.0, Margin::nearest(margin));
    Attempt { player, order: 0.0, level, won, margin, challenges: (0, 0), readings: &[] }
}

fn fitted(crowd: Crowd, played: impl Fn(&str, Difficulty) -> Played) -> Calibration {
    let mut attempts = Attempts::default();
    for Row { player, level, margin } in crowd.rows(Seed::new(1)) {
        let (id, place) = (level.to_string(), Difficulty::nearest(crowd.place(level)));
        attempts.add(attempt(&player.to_string(), played(&id, place), margin)).unwrap();
    }
    calibrate(attempts, Seed::new(1)).unwrap()
}

/// How many of the levels' intervals hold the truth.
fn covered(crowd: Crowd, profile: &Profile) -> usize {
    let holds = |level: &&tightrope_adapt::ProfileLevel| {
        let truth = crowd.difficulty(level.id.parse().unwrap());
        (level.interval[0]..=level.interval[1]).contains(&truth)
    };
    profile.levels().iter().filter(holds).count()
}

#[test]
fn it_recovers_the_game_and_beats_simpler_models() {
    let Calibration { profile, held_out, readings, .. } = fitted(USUAL, |id, _| Played::Level(id));
    let (skill, held_out) = (profile.skill(), held_out.unwrap());
    assert!(covered(USUAL, &profile) >= 26, "{}", profile.to_json());
    assert!((skill.spread - SPREAD).abs() < 0.25 && (skill.learning - LEARNING).abs() < 0.12);
    assert!(held_out.profile_with_margins < held_out.profile, "{held_out:?}");
    assert!(held_out.profile < held_out.elo + 0.002 && held_out.elo < held_out.level_mean);
    assert!(readings.iter().all(|it| it.trusted), "{readings:?}");
    assert_eq!(Profile::from_json(&profile.to_json()).unwrap(), profile);
}

#[test]
fn it_finds_the_curve_and_the_misplaced_level_when_a_director_chose_the_levels() {
    let crowd = Crowd { is_adaptive: true, ..USUAL };
    let found = fitted(crowd, |id, place| Played::PlacedLevel(id, place));
    assert!((found.rise.unwrap() - 8.0).abs() < 1.5, "{}", found.profile.to_json());
    let blamed = Vec::from_iter(found.levels.iter().filter_map(|it| it.easier_than));
    assert!(blamed.len() >= 3 && blamed.iter().all(|level| *level == 7), "{blamed:?}");
}

#[test]
fn margins_that_show_only_style_are_not_trusted() {
    let found = fitted(Crowd { shows_style: true, ..USUAL }, |id, _| Played::Level(id));
    assert!(found.readings.iter().all(|it| !it.trusted), "{:?}", found.readings);
}

#[test]
fn a_profile_of_a_scale_serves_any_number_of_levels() {
    let profile = fitted(Crowd { players: 100, ..USUAL }, |_, place| Played::Scale(place)).profile;
    assert_eq!(profile.levels().len(), 21);
    let adaptive = Adaptive::with(Options::new(1001).profile(profile)).unwrap();
    let [easy, middle, hard] = [0, 500, 1000].map(|level| adaptive.chance(level).unwrap());
    assert!(easy > 0.85 && (middle - 0.5).abs() < 0.12 && hard < 0.15, "{easy} {middle} {hard}");
    assert!((adaptive.decision().predicted.unwrap() - 0.7).abs() < 0.01);
    assert_eq!(adaptive.id(), None);
}

#[test]
fn attempts_that_cannot_be_fitted_are_refused() {
    let mut attempts = Attempts::default();
    let long = "x".repeat(201);
    assert_eq!(attempts.add(attempt("a", Played::Level(&long), 0.5)), Err(AttemptsError::BadId));
    for level in 0..10_000 {
        attempts.add(attempt("a", Played::Level(&level.to_string()), 0.5)).unwrap();
    }
    let refusal = attempts.add(attempt("a", Played::Level("more"), 0.5));
    assert_eq!(refusal, Err(AttemptsError::TooManyLevels));
    let refusal = attempts.add(attempt("a", Played::Scale(Difficulty::nearest(0.5)), 0.5));
    assert_eq!(refusal, Err(AttemptsError::Mixed));
    assert_eq!(calibrate(Attempts::default(), Seed::new(1)).unwrap_err(), AttemptsError::Empty);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn thin_data_gives_wide_intervals_and_a_profile_that_runs(
        rows in prop::collection::vec((0..3_u8, 0..4_u8, -1.0..=1.0), 1..8),
        kind in 0..3,
    ) {
        let mut attempts = Attempts::default();
        for (player, level, margin) in rows {
            let (id, place) = (level.to_string(), Difficulty::nearest(f64::from(level) / 3.0));
            let level = [Played::Level(&id), Played::PlacedLevel(&id, place), Played::Scale(place)];
            attempts.add(attempt(&player.to_string(), level[kind as usize], margin)).unwrap();
        }
        let Calibration { profile, held_out, .. } = calibrate(attempts, Seed::new(1)).unwrap();
        prop_assert!(profile.levels().iter().all(|it| it.interval[1] - it.interval[0] > 3.0));
        prop_assert!(held_out.is_none_or(|it| (it.elo + it.level_mean + it.profile).is_finite()));
        let mut adaptive = Adaptive::with(Options::from_profile(profile)).unwrap();
        adaptive.report(Report::won()).unwrap();
        prop_assert!((0.0..=1.0).contains(&adaptive.decision().predicted.unwrap()));
    }
}
