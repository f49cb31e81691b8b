//! Tests of independent groups.

use std::f64::consts::SQRT_2;

use super::{
    Defined, FTest, OUT_OF_RANGE, Quartiles, Summary, TTest, need,
    sample::{rounding_noise, square},
    tails,
};

const NO_SPREAD: &str = "the values within each group are all the same";
const LONE_VALUE: &str = "a group has only one value";

/// What Levene's test measures distances from.
#[derive(Clone, Copy)]
pub enum Centre {
    Mean,
    Median,
}

pub fn anova(groups: &[Vec<f64>]) -> Defined<FTest> {
    one_way(groups, noise(groups), NO_SPREAD)
}

/// Whether the groups' spreads differ.
pub fn levene(groups: &[Vec<f64>], centre: Centre) -> Defined<FTest> {
    let distances = |group: &Vec<f64>| {
        let centre = match centre {
            Centre::Mean => Summary::of_slice(group).mean,
            Centre::Median => Quartiles::of(group).map_or(0.0, |it| it.median),
        };
        group.iter().map(|value| (value - centre).abs()).collect()
    };
    let flat = "within each group, every value is equally far from the centre";
    one_way(&Vec::from_iter(groups.iter().map(distances)), noise(groups), flat)
}

pub fn welch_anova(groups: &[Vec<f64>]) -> Defined<FTest> {
    let (summaries, count, noise) = (summaries(groups)?, groups.len() as f64, noise(groups));
    need(summaries.iter().all(|it| it.count > 1.0), LONE_VALUE)?;
    need(
        summaries.iter().all(|it| it.variance() > noise),
        "a group's values are all the same, so its weight would be infinite",
    )?;
    let weight = |group: &Summary| group.count / group.variance();
    let sum = |term: &dyn Fn(&Summary) -> f64| summaries.iter().map(term).sum::<f64>();
    let total = sum(&weight);
    let mean = sum(&|it| weight(it) * it.mean) / total;
    let between = sum(&|it| weight(it) * square(it.mean - mean)) / (count - 1.0);
    let imbalance =
        sum(&|it| square(1.0 - weight(it) / total) / (it.count - 1.0)) / (count * count - 1.0);
    let f = between / (1.0 + 2.0 * (count - 2.0) * imbalance);
    FTest::new(f, count - 1.0, 1.0 / (3.0 * imbalance))
}

pub fn welch_t(a: &[f64], b: &[f64]) -> Defined<TTest> {
    let (noise, [a, b]) = (rounding_noise([a, b]), [a, b].map(Summary::of_slice));
    need(a.count.min(b.count) > 1.0, LONE_VALUE)?;
    need(a.variance().max(b.variance()) > noise, NO_SPREAD)?;
    let variance = a.variance() / a.count + b.variance() / b.count;
    let share = |it: Summary| square(it.variance() / it.count / variance) / (it.count - 1.0);
    TTest::new(a.mean - b.mean, variance.sqrt(), 1.0 / (share(a) + share(b)))
}

/// The p-value of a pair's Welch test, allowing for all pairs of `groups`.
pub(super) fn games_howell(pair: &TTest, groups: usize) -> f64 {
    tails::studentized_range(SQRT_2 * pair.t.abs(), groups as f64, pair.df)
}

fn one_way(groups: &[Vec<f64>], noise: f64, flat: &'static str) -> Defined<FTest> {
    let (summaries, all) = (summaries(groups)?, Summary::of(groups.iter().flatten().copied()));
    let (df1, df2) = (groups.len() as f64 - 1.0, all.count - groups.len() as f64);
    need(df2 > 0.0, "each group has only one value")?;
    let between: f64 = summaries.iter().map(|it| it.count * square(it.mean - all.mean)).sum();
    let within: f64 = summaries.iter().map(|it| it.squares).sum();
    need(within.is_finite(), OUT_OF_RANGE)?;
    need(within / df2 > noise, flat)?;
    FTest::new((between / df1) / (within / df2), df1, df2)
}

fn summaries(groups: &[Vec<f64>]) -> Defined<Vec<Summary>> {
    need(groups.len() > 1, "there are not two groups to compare")?;
    need(groups.iter().all(|group| !group.is_empty()), "a group has no values")?;
    Ok(groups.iter().map(|group| Summary::of_slice(group)).collect())
}

fn noise(groups: &[Vec<f64>]) -> f64 {
    rounding_noise(groups.iter().map(Vec::as_slice))
}
