//! Tests of a matrix that use only the order of its values. Ties share their mean rank.

use serde::Serialize;

use super::{
    Defined, need,
    sample::square,
    tails,
    ties::{Rounded, changes, typical_size},
    within::participants,
};

/// Up to this many differences, Wilcoxon's p-value counts every way of signing them.
const EXACT_UP_TO: usize = 50;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Friedman {
    pub chi2: f64,
    pub df: f64,
    pub p: f64,
    pub kendall_w: Concordance,
}

/// Kendall's W has no interval: a bootstrap's misses the truth where the effect is small.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Concordance {
    pub value: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Wilcoxon {
    /// The smaller sum of signed ranks.
    pub w: f64,
    pub p: f64,
    /// The normal approximation with a continuity correction, which is `p` in a large sample.
    pub p_normal: f64,
}

pub fn friedman(matrix: &[Vec<f64>]) -> Defined<Friedman> {
    let (people, df) = (participants(matrix)?, matrix.len() as f64 - 1.0);
    let typical = typical_size(matrix.iter().flatten());
    let (mut sums, mut squares) = (vec![0.0; matrix.len()], 0.0);
    for person in 0..people {
        let own = Vec::from_iter(matrix.iter().map(|column| Rounded::new(column[person], typical)));
        for (sum, rank) in sums.iter_mut().zip(ranks(&own)) {
            let centred = rank - (df + 2.0) / 2.0;
            *sum += centred;
            squares += square(centred);
        }
    }
    need(squares > 0.0, "every participant has the same value in all conditions")?;
    let value = sums.into_iter().map(square).sum::<f64>() / (people as f64 * squares);
    let chi2 = value * people as f64 * df;
    Ok(Friedman { chi2, df, p: tails::chi_squared(chi2, df), kendall_w: Concordance { value } })
}

/// Differences of zero are dropped.
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Defined<Wilcoxon> {
    need(!a.is_empty(), "nobody has a value in every condition")?;
    let changes = Vec::from_iter(changes(a, b).filter(|it| it.value.abs() > it.slack));
    need(!changes.is_empty(), "no participant's values differ")?;
    let ranks =
        ranks(&Vec::from_iter(changes.iter().map(|it| Rounded { value: it.value.abs(), ..*it })));
    let total: f64 = ranks.iter().sum();
    let rises = ranks.iter().zip(&changes).filter(|(_, change)| change.value > 0.0);
    let rises = rises.fold(0.0, |sum, (rank, _)| sum + rank);
    let w = rises.min(total - rises);
    let deviation = ranks.iter().copied().map(square).sum::<f64>().sqrt() / 2.0;
    let p_normal = 2.0 * tails::normal((total / 2.0 - w - 0.5).max(0.0) / deviation);
    let p = if ranks.len() <= EXACT_UP_TO { 2.0 * chance_up_to(w, &ranks) } else { p_normal };
    Ok(Wilcoxon { w, p: p.min(1.0), p_normal })
}

/// The chance that a random half of `ranks` adds up to `most` or less. It counts in half ranks.
fn chance_up_to(most: f64, ranks: &[f64]) -> f64 {
    let mut chances = vec![0.0; (2.0 * most) as usize + 1];
    chances[0] = 1.0;
    for halves in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for sum in (0..chances.len()).rev() {
            let with = sum.checked_sub(halves).map_or(0.0, |rest| chances[rest]);
            chances[sum] = f64::midpoint(with, chances[sum]);
        }
    }
    chances.iter().sum()
}

pub(super) fn ranks(values: &[Rounded]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|a, b| values[*a].value.total_cmp(&values[*b].value));
    let (mut ranks, mut before) = (vec![0.0; values.len()], 0.0);
    for tied in order.chunk_by(|a, b| values[*a].ties(&values[*b])) {
        tied.iter().for_each(|at| ranks[*at] = before + (tied.len() as f64 + 1.0) / 2.0);
        before += tied.len() as f64;
    }
    ranks
}
