//! Every test that a design calls for, and which of them to read.

use super::{
    ChiSquared, Defined, Estimate, FTest, Quartiles, TTest,
    between::{Centre, anova, games_howell, levene, welch_anova, welch_t},
    effects::{hedges_g, paired_hedges_g},
    holm,
    independent_ranks::{MannWhitney, kruskal_wallis, mann_whitney},
    pairs,
    ranks::{Friedman, Wilcoxon, friedman, wilcoxon},
    ties::{Rounded, changes},
    within::{RepeatedAnova, paired_t, repeated_anova},
};

/// From this many participants, a mean is taken to be normal whatever the values' shape.
const LARGE_SAMPLE: usize = 30;
/// Differences with fewer distinct values than this are more ranks than measurements.
const FEW_VALUES: usize = 5;

pub struct Between {
    pub levene: Defined<FTest>,
    pub anova: Defined<FTest>,
    pub welch_anova: Defined<FTest>,
    pub kruskal_wallis: Defined<ChiSquared>,
    pub pairs: Vec<IndependentPair>,
}

pub struct IndependentPair {
    pub places: (usize, usize),
    pub t: Defined<TTest>,
    pub t_holm: Option<f64>,
    pub games_howell: Defined<f64>,
    pub mann_whitney: Defined<MannWhitney>,
    pub mann_whitney_holm: Option<f64>,
    pub g: Defined<Estimate>,
}

pub struct Within {
    pub participants: usize,
    pub anova: Defined<RepeatedAnova>,
    pub friedman: Defined<Friedman>,
    /// Why the tests of ranks are the ones to read, if they are.
    pub needs_ranks: Option<&'static str>,
    pub pairs: Vec<MatchedPair>,
}

pub struct MatchedPair {
    pub places: (usize, usize),
    pub t: Defined<TTest>,
    pub t_holm: Option<f64>,
    pub wilcoxon: Defined<Wilcoxon>,
    pub wilcoxon_holm: Option<f64>,
    pub g: Defined<Estimate>,
}

impl Between {
    pub fn of(groups: &[Vec<f64>]) -> Self {
        let tests =
            Vec::from_iter(pairs(groups.len()).map(|(a, b)| welch_t(&groups[a], &groups[b])));
        let adjusted = holm(&Vec::from_iter(tests.iter().map(|it| Some(it.ok()?.p))));
        let ranked =
            Vec::from_iter(pairs(groups.len()).map(|(a, b)| mann_whitney(&groups[a], &groups[b])));
        let ranked_holm = holm(&Vec::from_iter(ranked.iter().map(|it| Some(it.ok()?.p))));
        let pair = |(at, (a, b)): (usize, (usize, usize))| IndependentPair {
            mann_whitney: ranked[at],
            mann_whitney_holm: ranked_holm[at],
            places: (a, b),
            t: tests[at],
            t_holm: adjusted[at],
            games_howell: tests[at].map(|test| games_howell(&test, groups.len())),
            g: hedges_g(&groups[a], &groups[b]),
        };
        Self {
            levene: levene(groups, Centre::Median),
            anova: anova(groups),
            welch_anova: welch_anova(groups),
            kruskal_wallis: kruskal_wallis(groups),
            pairs: pairs(groups.len()).enumerate().map(pair).collect(),
        }
    }

    pub fn why(&self) -> &'static str {
        match (self.welch_anova, self.levene) {
            (Err(_), _) => {
                "The groups are independent, but Welch's ANOVA is undefined. The one-way ANOVA \
                 assumes equal spreads, so rely on the pairs, whose Games-Howell tests do not."
            }
            (_, Ok(levene)) if levene.p < 0.05 => {
                "The groups are independent and Levene's test finds that their spreads differ, so \
                 read Welch's ANOVA and Games-Howell, not the one-way ANOVA."
            }
            _ => {
                "The groups are independent. Read Welch's ANOVA and Games-Howell, which hold \
                 whether or not spreads are equal; Levene's test can miss a difference."
            }
        }
    }
}

impl Within {
    /// `columns` have a place for every participant. Those who lack any value are left out.
    pub fn of(columns: &[Vec<Option<f64>>]) -> Self {
        let matrix = complete(columns);
        let participants = matrix.first().map_or(0, Vec::len);
        let sides = Vec::from_iter(pairs(matrix.len()).map(|(a, b)| (&matrix[a], &matrix[b])));
        let t = Vec::from_iter(sides.iter().map(|(a, b)| paired_t(a, b)));
        let ranked = Vec::from_iter(sides.iter().map(|(a, b)| wilcoxon(a, b)));
        let t_holm = holm(&Vec::from_iter(t.iter().map(|it| Some(it.ok()?.p))));
        let ranked_holm = holm(&Vec::from_iter(ranked.iter().map(|it| Some(it.ok()?.p))));
        let pair = |(at, (a, b)): (usize, (usize, usize))| MatchedPair {
            places: (a, b),
            t: t[at],
            t_holm: t_holm[at],
            wilcoxon: ranked[at],
            wilcoxon_holm: ranked_holm[at],
            g: paired_hedges_g(&matrix[a], &matrix[b]),
        };
        let needs_ranks = match participants {
            _ if t.iter().any(Result::is_err) => Some("a pair's differences do not vary"),
            LARGE_SAMPLE.. => None,
            _ => sides.iter().find_map(|(a, b)| irregularity(a, b)),
        };
        Self {
            participants,
            anova: repeated_anova(&matrix),
            friedman: friedman(&matrix),
            needs_ranks,
            pairs: pairs(matrix.len()).enumerate().map(pair).collect(),
        }
    }

    pub fn why(&self) -> String {
        let reading = "read the repeated-measures ANOVA, corrected by Greenhouse-Geisser as \
                       sphericity is not assumed, and paired t-tests with Holm's correction";
        let choice = match self.needs_ranks {
            Some(fault) => {
                format!("As {fault}, read Friedman's test and Wilcoxon's with Holm's correction")
            }
            None if self.participants >= LARGE_SAMPLE => {
                format!("There are {LARGE_SAMPLE} or more, so {reading}")
            }
            None => format!("Their differences show no outliers, so {reading}"),
        };
        format!("The same participants met every condition. {choice}.")
    }
}

/// The columns, less the places where any of them has no value.
pub(crate) fn complete(columns: &[Vec<Option<f64>>]) -> Vec<Vec<f64>> {
    let is_whole = |row: &usize| columns.iter().all(|column| column[*row].is_some());
    let rows = Vec::from_iter((0..columns.first().map_or(0, Vec::len)).filter(is_whole));
    columns.iter().map(|column| rows.iter().filter_map(|row| column[*row]).collect()).collect()
}

fn irregularity(a: &[f64], b: &[f64]) -> Option<&'static str> {
    let mut changes = Vec::from_iter(changes(a, b));
    let [low, high] = Quartiles::of(&Vec::from_iter(changes.iter().map(|it| it.value)))?.fences();
    if changes.iter().any(|it| it.value + it.slack < low || it.value - it.slack > high) {
        return Some("the sample is small and a pair's differences have outliers");
    }
    changes.sort_by(|a, b| a.value.total_cmp(&b.value));
    (changes.chunk_by(Rounded::ties).count() < FEW_VALUES)
        .then_some("the sample is small and a pair's differences take few values")
}
