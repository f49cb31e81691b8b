//! Dynamic scripting, against figures worked out from its formulas.

use tightrope_adapt::{
    Share,
    learning::scripting::{Encounter, Fitness, Limit, Rulebase, Scripting},
};
use tightrope_determinism::Seed;

fn rulebase(rules: usize, change: impl FnOnce(&mut Scripting)) -> Rulebase {
    let mut settings = Scripting::default();
    change(&mut settings);
    Rulebase::new(rules, settings)
}

fn encounter(own: f64, player: f64) -> Encounter {
    Encounter { own: Share::nearest(own), player: Share::nearest(player) }
}

fn rounded(rulebase: &Rulebase) -> Vec<i32> {
    rulebase.weights().iter().map(|weight| weight.round() as i32).collect()
}

#[test]
fn fired_rules_move_and_the_rest_make_up_for_it() {
    for (fired, own, weights) in [
        (&[0][..], 0.65, [150, 75, 75]),
        (&[0, 1], 0.15, [65, 65, 170]),
        (&[], 1.0, [100; 3]),
        (&[0, 1, 2], 1.0, [100; 3]),
    ] {
        let mut rulebase = rulebase(3, |_| ());
        rulebase.learn(fired, encounter(own, 0.5));
        assert_eq!(rounded(&rulebase), weights);
    }
}

#[test]
fn clipping_cuts_a_winning_rule_and_culling_bars_it() {
    let [none, clipped, culled] =
        [Limit::None, Limit::WeightClipping, Limit::TopCulling].map(|it| {
            let mut rulebase = rulebase(5, |settings| settings.limit = it);
            (0..2).for_each(|_| rulebase.learn(&[0], encounter(1.0, 0.0)));
            (rulebase.weights()[0], rulebase.draw(&mut Seed::new(1).stream("test", 0)).contains(&0))
        });
    assert_eq!([none, clipped, culled], [(300.0, true), (202.5, true), (300.0, false)]);
}

#[test]
fn closeness_rewards_an_even_fight_and_punishes_a_rout() {
    for (own, player, weight) in [(0.5, 0.5, 200), (1.0, 0.0, 30)] {
        let mut rulebase = rulebase(5, |settings| settings.fitness = Fitness::Closeness);
        rulebase.learn(&[0], encounter(own, player));
        assert_eq!(rounded(&rulebase)[0], weight);
    }
}

#[test]
fn adrenaline_rush_slows_learning_until_the_player_changes() {
    let mut rulebase = rulebase(20, |settings| settings.adrenaline_rush.enabled = true);
    let weights = [0.1, 0.1, 0.15, 0.6].map(|player| {
        rulebase.learn(&[0], encounter(1.0, player));
        rounded(&rulebase)[0]
    });
    assert_eq!(weights, [200, 270, 319, 419]);
}

#[test]
fn heavier_rules_are_drawn_more_often() {
    let mut rulebase = rulebase(3, |settings| settings.script_size = 1);
    rulebase.learn(&[2], encounter(1.0, 0.0));
    let mut stream = Seed::new(1).stream("test", 0);
    let draws = (0..3000).filter(|_| rulebase.draw(&mut stream) == [2]).count();
    assert!((1900..2100).contains(&draws), "{draws}");
}

#[test]
fn whatever_happens_weights_keep_their_total_and_their_bounds() {
    for mut stream in (0..60).map(|it| Seed::new(it).stream("test", 0)) {
        let limit = [Limit::None, Limit::WeightClipping, Limit::TopCulling][stream.index(3)];
        let break_even = Share::nearest(stream.between(-0.2, 1.2));
        let mut rulebase = rulebase(24, |it| (it.limit, it.break_even) = (limit, break_even));
        for _ in 0..100 {
            let script = rulebase.draw(&mut stream);
            assert!(script.is_sorted_by(|a, b| a < b) && script.len() <= 10);
            assert!(rulebase.barred().all(|rule| !script.contains(&rule)));
            let fired = &script[..stream.index(script.len() + 1)];
            rulebase.learn(fired, encounter(stream.between(0.0, 1.2), stream.between(0.0, 1.0)));
            let greatest = if limit == Limit::WeightClipping { rulebase.cap() } else { 2000.0 };
            assert!(rulebase.weights().iter().all(|weight| (0.0..=greatest).contains(weight)));
            assert!((rulebase.weights().iter().sum::<f64>() - 2400.0).abs() < 1e-6);
        }
    }
}
