//! The rating model on made-up levels whose truth is known.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use tightrope_analysis::rating::{Example, FitError, Model, ModelError, Validation};
use tightrope_determinism::Seed;

const FIXTURE: &str = include_str!("fixtures/model-format-1.json");
const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// The rating is `4 + signal × (2a − b)`, plus noise.
fn examples(count: usize, signal: f64, noise: f64, seed: u64) -> Vec<Example<'static>> {
    let mut random = Seed::new(seed).stream("levels", 0);
    let example = |_| {
        let heuristics = NAMES.map(|name| (name, random.between(0.0, 1.0)));
        let rating = 4.0 + signal * (2.0 * heuristics[0].1 - heuristics[1].1);
        Example::new(heuristics.into(), rating + noise * random.noise())
    };
    (0..count).map(example).collect()
}

#[test]
fn a_fit_finds_the_true_weights_and_ranks_them() {
    let model = Model::fit(&examples(400, 1.0, 0.1, 1)).unwrap();
    for (term, (name, slope)) in model.terms().iter().zip([("a", 2.0), ("b", -1.0)]) {
        assert_eq!(term.heuristic, name);
        assert!((term.weight / term.spread - slope).abs() < 0.05, "{term:?}");
    }
    assert!(model.importance("a") + model.importance("b") > 0.95);
    assert_eq!(Model::from_json(&model.to_json()).unwrap(), model);
}

#[test]
fn each_fold_is_a_whole_fit_without_its_level() {
    let mut all = examples(31, 1.0, 0.8, 2);
    all.iter_mut().step_by(3).for_each(|it| _ = it.heuristics.remove("a"));
    all[4].heuristics.insert("only_here", 0.7);
    let validation = Validation::leave_one_out(&all).unwrap();
    let (mut squares, mut baseline_squares) = (0.0, 0.0);
    for index in 0..all.len() {
        let mut others = all.clone();
        let Example { heuristics, rating, .. } = others.remove(index);
        let predicted = Model::fit(&others).unwrap().predict(&heuristics);
        assert!((predicted - validation.predictions[index]).abs() < 1e-6, "{index}");
        let mean = others.iter().map(|it| it.rating).sum::<f64>() / 30.0;
        squares += (predicted - rating) * (predicted - rating);
        baseline_squares += (mean - rating) * (mean - rating);
    }
    assert!((validation.mse - squares / 31.0).abs() < 1e-6);
    assert!((validation.baseline_mse - baseline_squares / 31.0).abs() < 1e-9);
    assert!(validation.kept.values().any(|share| *share > 0.1 && *share < 0.9), "folds differ");
}

#[test]
fn noise_scores_about_zero_and_gains_nothing_on_the_baseline() {
    let validate = |seed| Validation::leave_one_out(&examples(100, 0.0, 1.0, seed)).unwrap();
    let all: Vec<Validation> = (0..100).map(validate).collect();
    let mean = |of: fn(&Validation) -> f64| all.iter().map(of).sum::<f64>() / 100.0;
    assert!(mean(|it| it.correlation) < 0.05);
    let is_fluke = |it: &Validation| it.mse < it.baseline_mse && it.pooled_correlation < 0.0;
    assert!(all.iter().any(is_fluke), "a nearly empty model can win by a hair");
    assert!(all.iter().all(|it| it.correlation >= 0.0));
    assert!(mean(|it| it.mse / it.baseline_mse) > 1.0);
}

#[test]
fn a_model_of_constants_is_empty_and_scores_zero_not_minus_one() {
    let constant = |rating: u8| Example::new([("a", 0.1)].into(), rating.into());
    let all: Vec<Example> = (0..13).map(constant).collect();
    assert_eq!(Model::fit(&all).unwrap().terms(), []);
    let validation = Validation::leave_one_out(&all).unwrap();
    assert!(validation.pooled_correlation < -0.999);
    assert_eq!((validation.correlation, validation.mse), (0.0, validation.baseline_mse));
}

#[test]
fn a_gap_in_training_is_the_mean_of_the_rest() {
    let (mut filled, mut gappy) = (examples(40, 1.0, 0.3, 3), examples(40, 1.0, 0.3, 3));
    let mean = filled[10..].iter().map(|it| it.heuristics["a"]).sum::<f64>() / 30.0;
    for index in 0..10 {
        filled[index].heuristics.insert("a", mean);
        gappy[index].heuristics.remove("a");
    }
    let [filled, gappy] = [filled, gappy].map(|it| Model::fit(&it).unwrap());
    let level = [("a", 0.9), ("b", 0.2)].into();
    assert!((filled.predict(&level) - gappy.predict(&level)).abs() < 1e-9);
}

#[test]
fn unusable_examples_are_refused() {
    let refusal = |change: fn(&mut Vec<Example>)| {
        let mut all = examples(10, 1.0, 1.0, 4);
        change(&mut all);
        Validation::leave_one_out(&all).unwrap_err()
    };
    assert_eq!(refusal(|all| all.truncate(9)), FitError::TooFewLevels(9));
    assert_eq!(refusal(|all| all[3].rating = f64::NAN), FitError::BadValue(3));
    assert_eq!(
        refusal(|all| all.iter_mut().for_each(|it| it.rating = 0.1)),
        FitError::ConstantRatings
    );
}

#[test]
fn format_1_still_reads_and_predicts_without_some_heuristics() {
    let model = Model::from_json(FIXTURE).unwrap();
    assert_eq!(model.predict(&[("bot_failure", 0.5), ("spare_stamina", 0.75)].into()), 5.25);
    assert_eq!(model.predict(&[("bot_failure", 0.5), ("unknown", 1.0)].into()), 5.5);
    assert_eq!(model.predict(&[("bot_failure", f64::NAN)].into()), 4.0);
    assert_eq!([model.importance("spare_stamina"), model.importance("unknown")], [0.25, 0.0]);
    assert_eq!(model.to_json(), FIXTURE);
}

#[test]
fn later_and_damaged_models_are_refused() {
    let later = Model::from_json(r#"{"format": 2, "trees": []}"#).unwrap_err();
    assert!(later.to_string().contains("format 2 and this release reads format 1; update"));
    for damaged in [&FIXTURE[..90], "[]", &FIXTURE.replace("0.125", "0")] {
        assert!(matches!(Model::from_json(damaged), Err(ModelError::Damaged(_))), "{damaged}");
    }
}
