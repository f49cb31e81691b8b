//! Groups of participants that the protocol wants reported apart, such as beginners and experts.

use tightrope_study::protocol::Scale;

use super::{Cohort, Measure};

pub(crate) struct Split {
    /// The step's and the item's, which is its column in the table of scores.
    pub id: String,
    pub question: String,
    pub labels: Vec<String>,
    /// For each included participant.
    pub answers: Vec<Option<String>>,
}

impl Split {
    /// Call it once the questionnaires are there.
    pub(super) fn of(cohort: &Cohort) -> Option<Self> {
        let id = cohort.protocol()?.analysis.split_by.clone()?;
        let mut items = cohort
            .questionnaires
            .iter()
            .flat_map(|asked| asked.items.iter().map(move |it| (asked, it)));
        let (asked, item) =
            items.find(|(asked, item)| format!("{}_{}", asked.step, item.id) == id)?;
        let Scale::Choice(labels) = item.scale.clone() else { return None };
        let mut answers = vec![None; cohort.included.len()];
        for reply in asked.conditions.iter().flat_map(|it| asked.replies(it, item)) {
            answers[reply.participant] = reply.value.as_str().map(str::to_owned);
        }
        Some(Self { id, question: item.text.clone(), labels, answers })
    }

    /// `measure`, with only those who gave this answer.
    pub fn among(&self, label: &String, measure: &Measure) -> Measure {
        let column = |values: &Vec<Option<f64>>| {
            values
                .iter()
                .zip(&self.answers)
                .map(|(value, own)| value.filter(|_| own.as_ref() == Some(label)))
                .collect()
        };
        Measure { values: measure.values.iter().map(column).collect(), ..measure.clone() }
    }
}
