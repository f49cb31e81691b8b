//! What the opponents know before they meet anyone. `tightrope spar` writes it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tightrope_adapt::learning::{
    genetic::{Breeding, Genome, Population},
    q::Table,
};

use super::genes;
use crate::fighter::situation::{Situation, Tactic};

const FORMAT: u32 = 1;
/// Values are stored as whole numbers of this part of a point of life.
const STEPS: f32 = 32.0;
const CURE: &str = "make the file again with `tightrope spar`";

pub static SHIPPED: LazyLock<Schooling> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        schooling: Schooling,
    }
    let file = serde_json::from_str::<File>(include_str!("schooling.json"));
    file.expect("the shipped schooling is valid").schooling
});
pub static TABLE: LazyLock<Table> = LazyLock::new(|| SHIPPED.table());

/// The result of offline training: a Q table, and genomes to breed from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Contents")]
pub struct Schooling(Contents);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Contents {
    format: u32,
    /// For each state, the value of each tactic, less any zeros at the end.
    #[serde(default)]
    values: Vec<Vec<i16>>,
    #[serde(default)]
    founders: Vec<Genome>,
    #[serde(default)]
    models: Vec<Genome>,
}

impl TryFrom<Contents> for Schooling {
    type Error = String;

    fn try_from(contents: Contents) -> Result<Self, String> {
        let Contents { format, values, founders, models } = &contents;
        if *format != FORMAT {
            return Err(format!("format {format} needs another release; {CURE}"));
        }
        let (states, tactics) = (Situation::STATES, Tactic::ALL.len());
        if values.len() != states || values.iter().any(|row| row.len() > tactics) {
            return Err(format!("`values` needs {states} rows of up to {tactics} numbers; {CURE}"));
        }
        let (length, alleles) = (genes::LENGTH, genes::ALLELES);
        let is_sound = |it: &Genome| it.len() == length && it.iter().all(|gene| *gene < alleles);
        for (name, genomes) in [("founders", founders), ("models", models)] {
            if genomes.is_empty() || !genomes.iter().all(is_sound) {
                return Err(format!(
                    "`{name}` needs rows of {length} genes below {alleles}; {CURE}"
                ));
            }
        }
        Ok(Self(contents))
    }
}

impl Schooling {
    pub(in crate::fighter) fn new(
        table: &Table,
        founders: Vec<Genome>,
        models: Vec<Genome>,
    ) -> Self {
        let row = |state: usize| {
            let value = |action| (STEPS * table.value(state, action)).round() as i16;
            let length = (0..Tactic::ALL.len()).rposition(|action| value(action) != 0);
            (0..length.map_or(0, |last| last + 1)).map(value).collect()
        };
        let values = (0..Situation::STATES).map(row).collect();
        Self(Contents { format: FORMAT, values, founders, models })
    }

    /// The one in a director's settings, or else the one that is shipped.
    pub(in crate::fighter) fn or_shipped(given: Option<Self>) -> Self {
        given.unwrap_or_else(|| SHIPPED.clone())
    }

    pub(in crate::fighter) fn table(&self) -> Table {
        Table::from_fn(Situation::STATES, Tactic::ALL.len(), |state, action| {
            self.0.values[state].get(action).map_or(0.0, |value| f32::from(*value) / STEPS)
        })
    }

    pub(in crate::fighter) fn population(self, breeding: Breeding) -> Population {
        Population::new(self.0.founders, self.0.models, genes::ALLELES, breeding)
    }
}
