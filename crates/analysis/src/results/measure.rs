use crate::statistics::{Defined, Estimate, Summary, proportion};

#[derive(Clone)]
pub(crate) struct Measure {
    /// Its column in the table of scores.
    pub id: String,
    pub label: String,
    pub about: String,
    /// What it counts, for an axis.
    pub unit: String,
    /// Whether each value is a share of something, and so from 0 to 1.
    pub is_share: bool,
    pub conditions: Vec<String>,
    /// A column for each condition, with a place for each included participant.
    pub values: Vec<Vec<Option<f64>>>,
}

impl Measure {
    pub fn groups(&self) -> Vec<Vec<f64>> {
        self.values.iter().map(|column| column.iter().flatten().copied().collect()).collect()
    }

    pub fn column(&self, condition: &str) -> Option<&[Option<f64>]> {
        Some(&self.values[self.conditions.iter().position(|it| it == condition)?])
    }

    /// The mean of one condition's values. An interval for a share stays within 0 and 1.
    pub fn estimate(&self, group: &[f64]) -> Defined<Estimate> {
        if self.is_share && group.iter().all(|it| [0.0, 1.0].contains(it)) {
            return proportion(group.iter().filter(|it| **it == 1.0).count(), group.len());
        }
        let mean = Summary::of(group.iter().copied()).estimate()?;
        let within = Estimate { low: mean.low.max(0.0), high: mean.high.min(1.0), ..mean };
        Ok(if self.is_share { within } else { mean })
    }

    /// Without the conditions in which nobody has a value, so that the others can be tested.
    pub(super) fn where_had(self) -> Self {
        let columns = self.conditions.into_iter().zip(self.values);
        let (conditions, values) = columns.filter(|it| it.1.iter().any(Option::is_some)).unzip();
        Self { conditions, values, ..self }
    }
}
