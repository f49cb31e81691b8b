//! Times until people stop, of which some are *censored*: known only to be at least so long.

use super::{ChiSquared, Defined, linear::Factored, need, tails::CRITICAL_Z};

#[derive(Clone, Copy, Debug)]
pub struct Lifetime {
    pub group: usize,
    pub time: f64,
    /// False if it is censored.
    pub has_ended: bool,
}

/// Kaplan and Meier's estimate, from one time on.
#[derive(Clone, Copy, Debug)]
pub struct Survival {
    pub time: f64,
    pub share: f64,
    /// Greenwood's, on the scale of the logarithm, as in R.
    pub interval: [f64; 2],
    pub has_censored: bool,
}

/// A step for each time at which anyone ended or was censored.
pub fn kaplan_meier(lifetimes: &[Lifetime]) -> Vec<Survival> {
    let (mut left, mut share, mut variance) = (lifetimes.len() as f64, 1.0, 0.0);
    let step = |tied: &[Lifetime]| {
        let ended = tied.iter().filter(|it| it.has_ended).count() as f64;
        share *= 1.0 - ended / left;
        variance += ended / (left * (left - ended).max(1.0));
        left -= tied.len() as f64;
        let reach = libm::exp(CRITICAL_Z * f64::sqrt(variance));
        let (interval, has_censored) =
            ([share / reach, f64::min(share * reach, 1.0)], ended < tied.len() as f64);
        Survival { time: tied[0].time, share, interval, has_censored }
    };
    in_order(lifetimes).chunk_by(|a, b| a.time == b.time).map(step).collect()
}

/// When half had ended, if they ever had. A stretch at exactly a half gives its middle, as in R.
pub fn median(curve: &[Survival]) -> Option<f64> {
    let reached = curve.iter().find(|it| it.share < 0.5 + 1e-9)?;
    let passed = curve.iter().find(|it| it.share < 0.5 - 1e-9).unwrap_or(reached);
    Some(reached.time.midpoint(passed.time))
}

/// Groups are compared within each of `strata`. Independent groups are one stratum.
pub fn log_rank(strata: &[Vec<Lifetime>], groups: usize) -> Defined<ChiSquared> {
    need(groups > 1, "there are not two groups to compare")?;
    need(strata.iter().flatten().any(|it| it.has_ended), "every time is censored")?;
    let (mut excess, mut covariance) = (vec![0.0; groups], vec![vec![0.0; groups]; groups]);
    for stratum in strata {
        let mut left = vec![0.0; groups];
        stratum.iter().for_each(|it| left[it.group] += 1.0);
        for tied in in_order(stratum).chunk_by(|a, b| a.time == b.time) {
            let (all, ended) =
                (left.iter().sum::<f64>(), tied.iter().filter(|it| it.has_ended).count() as f64);
            let weight = ended * (all - ended) / (all - 1.0).max(1.0);
            for (a, row) in covariance.iter_mut().enumerate().filter(|_| ended > 0.0) {
                excess[a] -= ended * left[a] / all;
                for (b, entry) in row.iter_mut().enumerate() {
                    *entry += weight * left[a] / all * (f64::from(a == b) - left[b] / all);
                }
            }
            for it in tied {
                (excess[it.group], left[it.group]) =
                    (excess[it.group] + f64::from(it.has_ended), left[it.group] - 1.0);
            }
        }
    }
    // One group's excess follows from the rest, and one that was gone before any ending says nothing.
    let kept = Vec::from_iter((0..groups).filter(|at| covariance[*at][*at] > 0.0).skip(1));
    let factored =
        Factored::of(kept.len(), |a, b| covariance[kept[a]][kept[b]]).filter(|_| !kept.is_empty());
    let (factored, excess) = (
        factored.ok_or("the groups' times do not differ in order")?,
        Vec::from_iter(kept.iter().map(|at| excess[*at])),
    );
    Ok(ChiSquared::new(factored.inverse_product(&excess, &excess), kept.len() as f64))
}

fn in_order(lifetimes: &[Lifetime]) -> Vec<Lifetime> {
    let mut sorted = lifetimes.to_vec();
    sorted.sort_by(|a, b| a.time.total_cmp(&b.time));
    sorted
}
