//! Tests of independent groups that use only the order of their values.

use serde::Serialize;

use super::{
    ChiSquared, Defined, Summary, need,
    ranks::ranks,
    sample::square,
    tails,
    ties::{Rounded, typical_size},
};

/// With no ties, and each group smaller than this, the p-value counts every order. R does the same.
const EXACT_BELOW: usize = 50;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MannWhitney {
    /// The pairs in which the first group's value is the greater. A tie counts a half.
    pub u: f64,
    pub p: f64,
    /// From -1 to 1.
    pub rank_biserial: f64,
}

pub fn mann_whitney(a: &[f64], b: &[f64]) -> Defined<MannWhitney> {
    let (ranks, variance) = pooled_ranks(&[a, b])?;
    let (first, pairs) = (a.len() as f64, a.len() as f64 * b.len() as f64);
    let u = ranks[..a.len()].iter().sum::<f64>() - first * (first + 1.0) / 2.0;
    let (smaller, count) = (u.min(pairs - u), ranks.len() as f64);
    let has_ties = variance < count * (count + 1.0) / 12.0 - 1e-6;
    let tail = match has_ties || a.len().max(b.len()) >= EXACT_BELOW {
        true => tails::normal(
            (pairs / 2.0 - smaller - 0.5).max(0.0) / (pairs * variance / count).sqrt(),
        ),
        false => chance_up_to(smaller as usize, a.len(), b.len()),
    };
    Ok(MannWhitney { u, p: (2.0 * tail).min(1.0), rank_biserial: 2.0 * u / pairs - 1.0 })
}

pub fn kruskal_wallis(groups: &[Vec<f64>]) -> Defined<ChiSquared> {
    need(groups.len() > 1, "there are not two groups to compare")?;
    let (ranks, variance) = pooled_ranks(&Vec::from_iter(groups.iter().map(Vec::as_slice)))?;
    let (middle, mut rest) = ((ranks.len() as f64 + 1.0) / 2.0, ranks.into_iter());
    let own = groups.iter().map(|group| Summary::of(rest.by_ref().take(group.len())));
    let between: f64 = own.map(|it| it.count * square(it.mean - middle)).sum();
    Ok(ChiSquared::new(between / variance, groups.len() as f64 - 1.0))
}

/// The ranks of all the groups' values in turn, and their variance.
fn pooled_ranks(groups: &[&[f64]]) -> Defined<(Vec<f64>, f64)> {
    need(groups.iter().all(|group| !group.is_empty()), "a group has no values")?;
    let values = groups.concat();
    let typical = typical_size(values.iter());
    let ranks = ranks(&Vec::from_iter(values.iter().map(|it| Rounded::new(*it, typical))));
    let variance = Summary::of_slice(&ranks).variance();
    need(variance > 0.0, "the values are all the same")?;
    Ok((ranks, variance))
}

/// The chance that U is `most` or less, by whether the greatest value is in one group or the other.
fn chance_up_to(most: usize, first: usize, second: usize) -> f64 {
    let mut by_second = vec![vec![1.0; most + 1]; second + 1];
    for a in 1..=first {
        for b in 1..=second {
            let share = a as f64 / (a + b) as f64;
            for u in (0..=most).rev() {
                let if_in_first = u.checked_sub(b).map_or(0.0, |rest| by_second[b][rest]);
                by_second[b][u] = share * if_in_first + (1.0 - share) * by_second[b - 1][u];
            }
        }
    }
    by_second[second][most]
}
