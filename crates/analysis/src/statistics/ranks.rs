//! Tests of a matrix that use only the order of its values. Ties share their mean rank.

use serde::Serialize;
use tightrope_determinism::Seed;

use super::{
    Defined, Estimate, need,
    sample::{quantiles, square},
    tails,
    within::{differences, participants},
};

/// Up to this many differences, Wilcoxon's p-value counts every way of signing them.
const EXACT_UP_TO: usize = 50;
const RESAMPLES: usize = 1000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Friedman {
    pub chi2: f64,
    pub df: f64,
    pub p: f64,
    /// With a percentile interval from a seeded bootstrap of participants.
    pub kendall_w: Estimate,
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
    let centred = |person: usize| {
        let ranks = ranks(&Vec::from_iter(matrix.iter().map(|column| column[person])));
        Vec::from_iter(ranks.iter().map(|rank| rank - (df + 2.0) / 2.0))
    };
    let rows = Vec::from_iter((0..people).map(centred));
    let value = concordance(rows.iter(), matrix.len());
    let value = value.ok_or("every participant has the same value in all conditions")?;
    let mut stream = Seed::new(0).stream("bootstrap", 0);
    let resample = |_| concordance((0..people).map(|_| &rows[stream.index(people)]), matrix.len());
    let resampled = Vec::from_iter((0..RESAMPLES).filter_map(resample));
    let [low, high] = quantiles(&resampled, [0.025, 0.975]).unwrap_or([0.0, 1.0]);
    let chi2 = value * people as f64 * df;
    Ok(Friedman {
        chi2,
        df,
        p: tails::chi_squared(chi2, df),
        kendall_w: Estimate { value, low, high },
    })
}

/// Differences of zero are dropped.
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Defined<Wilcoxon> {
    need(!a.is_empty(), "nobody has a value in every condition")?;
    let changes = Vec::from_iter(differences(a, b).filter(|change| *change != 0.0));
    need(!changes.is_empty(), "no participant's values differ")?;
    let ranks = ranks(&Vec::from_iter(changes.iter().map(|change| change.abs())));
    let total: f64 = ranks.iter().sum();
    let rises = ranks.iter().zip(&changes).filter(|(_, change)| **change > 0.0);
    let rises = rises.fold(0.0, |sum, (rank, _)| sum + rank);
    let w = rises.min(total - rises);
    let deviation = ranks.iter().copied().map(square).sum::<f64>().sqrt() / 2.0;
    let p_normal = 2.0 * tails::normal((total / 2.0 - w - 0.5).max(0.0) / deviation);
    let p = if ranks.len() <= EXACT_UP_TO { 2.0 * chance_up_to(w, &ranks) } else { p_normal };
    Ok(Wilcoxon { w, p: p.min(1.0), p_normal })
}

/// Kendall's W of rows of centred ranks.
fn concordance<'a>(rows: impl Iterator<Item = &'a Vec<f64>>, width: usize) -> Option<f64> {
    let (mut sums, mut squares, mut count) = (vec![0.0; width], 0.0, 0.0);
    for row in rows {
        for (sum, rank) in sums.iter_mut().zip(row) {
            *sum += rank;
            squares += rank * rank;
        }
        count += 1.0;
    }
    (squares > 0.0).then(|| sums.into_iter().map(square).sum::<f64>() / (count * squares))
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

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|a, b| values[*a].total_cmp(&values[*b]));
    let (mut ranks, mut before) = (vec![0.0; values.len()], 0.0);
    for tied in order.chunk_by(|a, b| values[*a] == values[*b]) {
        tied.iter().for_each(|at| ranks[*at] = before + (tied.len() as f64 + 1.0) / 2.0);
        before += tied.len() as f64;
    }
    ranks
}
