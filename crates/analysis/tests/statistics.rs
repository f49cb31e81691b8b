//! Against values from SciPy, pingouin, statsmodels and mpmath, and against what must always hold.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::Value;
use tightrope_analysis::statistics::{
    Quartiles,
    between::{Centre, anova, levene, welch_anova},
    comparison::{Between, Within},
    effects::{eta_squared, hedges_g, paired_hedges_g},
    proportion,
    ranks::{friedman, wilcoxon},
    tails,
    within::{alpha, paired_t, repeated_anova},
};
use tightrope_determinism::{Seed, Stream};

/// What `expected_statistics.py` printed.
fn our_values() -> Value {
    serde_json::from_str(include_str!("fixtures/expected-statistics.json")).unwrap()
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn statistics_agree_with_the_reference() {
    let folder = std::env::var("TIGHTROPE_REFERENCE").expect("TIGHTROPE_REFERENCE is set");
    let text = std::fs::read_to_string(format!("{folder}/statistics.json")).unwrap();
    let reference = serde_json::from_str(&text).unwrap();
    check_tails(&reference);
    check_groups(&reference);
    check_repeated_measures(&reference);
}

#[test]
fn tails_agree_with_scipy_down_to_the_smallest_numbers() {
    check_tails(&our_values());
}

#[test]
fn tests_of_groups_agree_with_scipy_and_pingouin() {
    check_groups(&our_values());
}

#[test]
fn tests_of_repeated_measures_agree_with_scipy_and_pingouin() {
    check_repeated_measures(&our_values());
}

fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|it| !it.is_empty()).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(|it| it.as_f64().unwrap()).collect()
}

#[track_caller]
fn near(found: f64, expected: &Value, tolerance: f64) {
    let expected = expected.as_f64().unwrap();
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found:e} for {expected:e}");
}

/// Each value against the field of that name.
#[track_caller]
fn agree(expected: &Value, found: &[(&str, f64)]) {
    for (name, value) in found {
        near(*value, &expected[name], 1e-9);
    }
}

fn check_tails(reference: &Value) {
    let at = |case: &Value, name: &str| case[name].as_f64().unwrap();
    for it in list(&reference["tails"]["f"]) {
        near(tails::f(at(it, "x"), at(it, "df1"), at(it, "df2")), &it["sf"], 1e-9);
    }
    for it in list(&reference["tails"]["t"]) {
        near(tails::t(at(it, "x"), at(it, "df")), &it["sf"], 1e-9);
    }
    for it in list(&reference["tails"]["studentized_range"]) {
        near(tails::studentized_range(at(it, "q"), at(it, "k"), at(it, "df")), &it["sf"], 1e-6);
    }
}

fn check_groups(reference: &Value) {
    for set in list(&reference["datasets"]) {
        let groups = Vec::from_iter(list(&set["input"]["groups"]).iter().map(numbers));
        let (tests, expected) = (Between::of(&groups), &set["between"]);
        for (group, expected) in groups.iter().zip(list(&expected["iqr_capping"])) {
            let (quartiles, capped) = (Quartiles::of(group).unwrap(), Quartiles::capped(group));
            let [lower, upper] = quartiles.exact_fences();
            agree(
                expected,
                &[
                    ("q1", quartiles.lower),
                    ("q3", quartiles.upper),
                    ("lower", lower),
                    ("upper", upper),
                ],
            );
            capped.iter().zip(list(&expected["capped"])).for_each(|(a, b)| near(*a, b, 1e-9));
        }
        for (name, test) in
            [("levene_median", tests.levene), ("levene_mean", levene(&groups, Centre::Mean))]
        {
            agree(&expected[name], &[("statistic", test.unwrap().f), ("p", test.unwrap().p)]);
        }
        let it = tests.anova.unwrap();
        let size = eta_squared(&it).value;
        agree(
            &expected["anova"]["pingouin"],
            &[("F", it.f), ("df1", it.df1), ("df2", it.df2), ("p", it.p), ("eta2", size)],
        );
        let welch = &expected["welch_anova"]["pingouin"];
        match tests.welch_anova {
            Ok(it) => agree(welch, &[("F", it.f), ("df1", it.df1), ("df2", it.df2), ("p", it.p)]),
            Err(why) => assert!(welch["error"].is_string(), "{why}"),
        }
        assert_eq!(tests.pairs.len(), list(&expected["pairs"]).len());
        for (at, pair) in tests.pairs.iter().enumerate() {
            let (it, plain) = (pair.t.unwrap(), &expected["pairs"][at]);
            near(pair.games_howell.unwrap(), &expected["games_howell"][at]["p_quadrature"], 1e-6);
            agree(&plain["welch_t"], &[("t", it.t), ("df", it.df), ("p", it.p)]);
            near(it.difference.low, &plain["welch_t"]["ci95"][0], 1e-9);
            near(it.difference.high, &plain["welch_t"]["ci95"][1], 1e-9);
            agree(plain, &[("hedges_g", pair.g.unwrap().value)]);
            near(pair.t_holm.unwrap(), &expected["holm_welch_t"]["p_adjusted"][at], 1e-9);
        }
    }
}

fn check_repeated_measures(reference: &Value) {
    for set in list(&reference["datasets"]) {
        let rows = Vec::from_iter(list(&set["input"]["matrix"]).iter().map(numbers));
        let column = |at: usize| Vec::from_iter(rows.iter().map(|row| row[at]));
        let matrix = Vec::from_iter((0..rows[0].len()).map(column));
        let columns =
            Vec::from_iter(matrix.iter().map(|it| it.iter().copied().map(Some).collect()));
        let (tests, expected) = (Within::of(&columns), &set["within"]);
        let (it, ranked) = (tests.anova.unwrap(), tests.friedman.unwrap());
        agree(
            &expected["rm_anova"]["pingouin"],
            &[
                ("F", it.test.f),
                ("df2", it.test.df2),
                ("p", it.test.p),
                ("gg_epsilon", it.epsilon),
                ("p_gg", it.p_corrected),
                ("generalized_eta2", it.generalised_eta_squared),
            ],
        );
        agree(
            &expected["friedman"]["pingouin"],
            &[("statistic", ranked.chi2), ("p", ranked.p), ("kendall_w", ranked.kendall_w.value)],
        );
        agree(expected, &[("cronbach_alpha", alpha(&matrix).unwrap())]);
        assert_eq!(tests.pairs.len(), list(&expected["pairs"]).len());
        for (at, pair) in tests.pairs.iter().enumerate() {
            let (it, ranked, plain) =
                (pair.t.unwrap(), pair.wilcoxon.unwrap(), &expected["pairs"][at]);
            agree(&plain["paired_t"], &[("t", it.t), ("df", it.df), ("p", it.p)]);
            near(it.difference.low, &plain["paired_t"]["ci95"][0], 1e-9);
            near(pair.t_holm.unwrap(), &expected["holm_paired_t"]["p_adjusted"][at], 1e-9);
            agree(plain, &[("hedges_g_av", pair.g.unwrap().value)]);
            agree(
                &plain["wilcoxon"]["normal_continuity"],
                &[("statistic", ranked.w), ("p", ranked.p_normal)],
            );
            for exact in
                ["exact", "exact_permutation"].iter().filter_map(|it| plain["wilcoxon"].get(it))
            {
                agree(exact, &[("p", ranked.p)]);
            }
        }
    }
}

#[test]
fn the_range_of_two_means_is_students_t() {
    for df in [1.0, 3.5, 60.0, 20_000.0] {
        for t in [0.0, 0.3, 2.0, 9.0, 30.0] {
            let found = tails::studentized_range(t * std::f64::consts::SQRT_2, 2.0, df);
            near(found, &(2.0 * tails::t(t, df)).into(), 1e-7);
        }
    }
    assert_eq!(tails::studentized_range(1e200, 3.0, 50.0), 0.0);
}

#[test]
fn a_statistic_with_no_value_says_why() {
    // Their differences are equal on paper, and not in binary.
    let shifted = [vec![0.1, 0.2, 0.7], vec![0.2, 0.3, 0.8]];
    let flat = [vec![0.1; 3], vec![0.7; 3]];
    let opposed = [vec![0.1, 0.2, 0.3], vec![0.7, 0.6, 0.5]];
    let reasons = [
        (anova(&flat).err(), "all the same"),
        (anova(&flat[..1]).err(), "two groups"),
        (anova(&[vec![1.0], vec![2.0]]).err(), "only one value"),
        (welch_anova(&[flat[0].clone(), shifted[0].clone()]).err(), "infinite"),
        (levene(&[vec![1000.1, 1000.3], vec![7.1, 7.9]], Centre::Median).err(), "equally far"),
        (repeated_anova(&shifted).err(), "same amount"),
        (paired_t(&shifted[0], &shifted[1]).err(), "difference is the same"),
        (repeated_anova(&[vec![1e160, -1e160], vec![-1e160, 1e160]]).err(), "too large"),
        (friedman(&[flat[0].clone(), flat[0].clone()]).err(), "same value"),
        (wilcoxon(&flat[0], &flat[0]).err(), "no participant"),
        (wilcoxon(&[], &[]).err(), "nobody has a value"),
        (alpha(&opposed).err(), "same total"),
        (alpha(&opposed[..1]).err(), "one item"),
        (hedges_g(&flat[0], &flat[1]).err(), "all the same"),
    ];
    for (why, part) in reasons {
        assert!(why.is_some_and(|why| why.contains(part)), "{why:?} for {part}");
    }
}

fn normal(stream: &mut Stream) -> f64 {
    (0..12).map(|_| stream.between(-0.5, 0.5)).sum()
}

#[test]
fn intervals_of_effect_sizes_hold_the_truth_about_95_times_in_100() {
    const TRIALS: u32 = 400;
    let mut held = [0; 3];
    for trial in 0..TRIALS {
        let mut stream = Seed::new(9).stream("trial", trial);
        let mut sample = |mean: f64| Vec::from_iter((0..30).map(|_| mean + normal(&mut stream)));
        let (base, shifted, noise) = (sample(0.0), sample(0.8), sample(0.0));
        let matched = Vec::from_iter(base.iter().zip(noise).map(|(a, b)| 0.8 + 0.8 * a + 0.6 * b));
        let estimates = [
            (hedges_g(&shifted, &base).unwrap(), 0.8),
            (paired_hedges_g(&matched, &base).unwrap(), 0.8),
            (eta_squared(&anova(&[base, shifted]).unwrap()), 0.16 / 1.16),
        ];
        for (count, (estimate, truth)) in held.iter_mut().zip(estimates) {
            *count += u32::from((estimate.low..=estimate.high).contains(&truth));
        }
    }
    assert!(held.iter().all(|count| (368..=392).contains(count)), "{held:?} of {TRIALS}");
}

#[test]
fn ranks_are_chosen_for_a_small_sample_with_an_outlier() {
    let column = |last: f64| Vec::from_iter([1.0, 2.5, 3.0, 4.5, 2.0, 3.5, last].map(Some));
    let tests = |last: f64| Within::of(&[vec![Some(0.0); 7], column(last)]);
    assert!(tests(4.0).why().contains("paired t"));
    assert!(tests(40.0).why().contains("outliers, read Friedman"));
}

/// Everything that rests on an order, a tie, or whether values vary.
fn decisions(matrix: &[Vec<f64>]) -> String {
    let columns = Vec::from_iter(matrix.iter().map(|it| it.iter().copied().map(Some).collect()));
    let within = Within::of(&columns);
    let pairs = within.pairs.iter().map(|it| (it.wilcoxon, it.t.err(), it.g.err()));
    let capped = |values: &Vec<f64>| {
        Quartiles::capped(values).iter().zip(values).filter(|(a, b)| a != b).count()
    };
    let undefined = [
        within.anova.err(),
        anova(matrix).err(),
        welch_anova(matrix).err(),
        levene(matrix, Centre::Median).err(),
        alpha(matrix).err(),
    ];
    let (pairs, capped) = (Vec::from_iter(pairs), Vec::from_iter(matrix.iter().map(capped)));
    format!("{:?} {:?} {pairs:?} {capped:?} {undefined:?}", within.friedman, within.needs_ranks)
}

#[test]
fn no_rank_statistic_changes_with_the_unit() {
    let units: [fn(f64) -> f64; 7] = [
        |it| it / 10.0,
        |it| it * 1e-40 / 3.0,
        |it| it * 7.3e50,
        |it| it / 1.8 + 273.15,
        |it| it + 1.7e9,
        |it| it * 0.1 - 0.3,
        // As a spreadsheet saves thirds.
        |it| format!("{:.14e}", it / 3.0).parse().unwrap(),
    ];
    for trial in 0..300 {
        let mut stream = Seed::new(4).stream("trial", trial);
        let (people, most) = ([2, 3, 5, 9, 12, 70][stream.index(6)], [2, 4, 11][stream.index(3)]);
        let mut column = || Vec::from_iter((0..people).map(|_| f64::from(stream.below(most))));
        let matrix = [column(), column(), column()];
        for (at, unit) in units.iter().enumerate() {
            let converted =
                matrix.each_ref().map(|it| Vec::from_iter(it.iter().copied().map(unit)));
            assert_eq!(decisions(&converted), decisions(&matrix), "unit {at} of {matrix:?}");
        }
    }
}

#[test]
fn values_tie_only_if_they_are_equal_on_paper() {
    // The first participant's values are equal, and the last one's size must not blur the rest.
    let matrix =
        [vec![0.1 + 0.2, 1.0, 2.0, 3.0, 1e20], vec![0.3, 1.000001, 2.000002, 2.999997, 0.0]];
    assert_eq!(wilcoxon(&matrix[0], &matrix[1]).unwrap().w, 3.0);
    assert_eq!(friedman(&matrix).unwrap().chi2, 0.0);
}

#[test]
fn a_shares_interval_stays_in_range_and_holds_the_truth_about_95_times_in_100() {
    let [none, all] = [0, 6].map(|successes| proportion(successes, 6).unwrap());
    assert!(none.low < 1e-12 && none.low >= 0.0 && all.high == 1.0 && proportion(0, 0).is_err());
    let mut stream = Seed::new(5).stream("share", 0);
    let holds = |_: &u32| {
        let truth = stream.between(0.0, 1.0);
        let share =
            proportion((0..12).filter(|_| stream.between(0.0, 1.0) < truth).count(), 12).unwrap();
        (share.low..=share.high).contains(&truth)
    };
    assert!((1870..=1940).contains(&(0..2000).filter(holds).count()));
}
