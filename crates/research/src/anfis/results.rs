//! The paper's Table 6, for test points near the training points and for held-out ones.

use serde::Serialize;
use tightrope_adapt::{
    fitting::{Example, mean_squared_error, worst_drop},
    grading::TRENDS,
};
use tightrope_analysis::statistics::mean;

use super::study::Study;

/// More kills or less damage may lower the output by this much, and no more.
const TOLERATED_DROP: f64 = 0.1;

#[derive(Serialize)]
pub struct AnfisResults {
    pub results: Vec<Row>,
    /// Unweighted means of the rows, as in the paper.
    pub near: Pair,
    pub held_out: Pair,
    pub networks: Vec<Network>,
}

/// Mean squared errors at one level.
#[derive(Serialize)]
pub struct Row {
    pub network: &'static str,
    pub level: u8,
    pub near: Pair,
    pub held_out: Pair,
}

#[derive(Serialize)]
pub struct Network {
    pub network: &'static str,
    pub source: &'static str,
    pub training_rows: usize,
    pub held_out_rows: usize,
    pub worst_drop: Pair,
}

/// A figure for each method, if there was anything to measure.
#[derive(Clone, Copy, Serialize)]
pub struct Pair {
    pub anfis: Option<f64>,
    pub ann: Option<f64>,
}

impl AnfisResults {
    pub fn new(studies: &[Study]) -> Self {
        let levels = |study| (1..=5).rev().map(move |level| Row::new(study, level));
        let is_filled = |row: &Row| row.near.anfis.or(row.held_out.anfis).is_some();
        let results: Vec<Row> = studies.iter().flat_map(levels).filter(is_filled).collect();
        let network = |study: &Study| Network {
            network: study.mode.name(),
            source: if study.is_own { "your table" } else { "the paper's rules" },
            training_rows: study.training.len(),
            held_out_rows: study.held_out.len(),
            worst_drop: study.surfaces().map(|it| Some(worst_drop(it, TRENDS))).into(),
        };
        Self {
            near: Pair::mean(&results, |row| row.near),
            held_out: Pair::mean(&results, |row| row.held_out),
            networks: studies.iter().map(network).collect(),
            results,
        }
    }

    pub fn anomaly(&self) -> Option<String> {
        self.networks.iter().find_map(|Network { network, worst_drop, .. }| {
            let drop = worst_drop.anfis.filter(|drop| *drop > TOLERATED_DROP)?;
            Some(format!(
                "in the {network} ANFIS, better play can lower the level by {drop:.2}; look for rows \
                 where more kills or less damage have a lower level"
            ))
        })
    }
}

impl Row {
    fn new(study: &Study, level: u8) -> Self {
        let errors = |rows: &[Example]| {
            let rows = rows.iter().filter(|row| row.target.round() == f64::from(level));
            let rows: Vec<Example> = rows.copied().collect();
            study.surfaces().map(|surface| mean_squared_error(surface, &rows)).into()
        };
        let (near, held_out) = (errors(&study.near), errors(&study.held_out));
        Self { network: study.mode.name(), level, near, held_out }
    }
}

impl Pair {
    fn mean(rows: &[Row], pair: fn(&Row) -> Pair) -> Self {
        let of_method =
            |method: usize| mean(rows.iter().filter_map(|row| pair(row).both()[method]));
        [0, 1].map(|method| Some(of_method(method)).filter(|it| !it.is_nan())).into()
    }

    pub fn both(self) -> [Option<f64>; 2] {
        [self.anfis, self.ann]
    }
}

impl From<[Option<f64>; 2]> for Pair {
    fn from([anfis, ann]: [Option<f64>; 2]) -> Self {
        Self { anfis, ann }
    }
}
