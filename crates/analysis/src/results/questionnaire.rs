//! A step's answers, and the scores of its factors.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;
use tightrope_study::protocol::{Item, Scale, Step};

use super::{
    Measure, Member,
    cohort::{EVERYONE, in_order},
    tidy,
    versions::Version,
};
use crate::statistics::{Defined, Summary, comparison::complete, within::alpha};

pub(crate) struct Questionnaire<'a> {
    pub step: String,
    /// Of all versions.
    pub items: Vec<Item>,
    pub conditions: Vec<String>,
    /// By condition, and then by item's id. A skipped item has no reply.
    replies: BTreeMap<String, BTreeMap<String, Vec<Reply<'a>>>>,
    pub factors: Vec<Factor>,
}

pub(crate) struct Reply<'a> {
    /// The participant's place among those included.
    pub participant: usize,
    pub value: &'a Value,
    /// The place among their rounds of the one that was rated.
    pub round: Option<u32>,
    score: Option<f64>,
}

/// Items that are scored together. An item on points with no factor is one of its own.
pub(crate) struct Factor {
    pub name: String,
    pub items: Vec<Item>,
    pub scores: Measure,
    /// For each condition.
    pub alphas: Vec<Defined<f64>>,
}

/// A factor, and the hashes of the versions that have it.
struct Makeup<'a> {
    name: &'a str,
    items: Vec<Item>,
    versions: Vec<&'a String>,
}

/// A number as it counts towards a factor: turned round if the item is reversed.
pub fn score(item: &Item, value: &Value) -> Option<f64> {
    let given = value.as_f64()?;
    Some(
        item.scale
            .range()
            .filter(|_| item.reversed)
            .map_or(given, |[least, most]| least + most - given),
    )
}

/// Each point of a scale as its number, followed by its label if it has one.
pub fn point_names(least: i32, labels: &[String]) -> impl Iterator<Item = String> {
    let name = |(point, label): (i64, &String)| format!("{point} {label}").trim().to_owned();
    (i64::from(least)..).zip(labels).map(name)
}

/// The name of each factor that `items` make, and the places of its items.
pub(super) fn factors(items: &[Item]) -> Vec<(&str, Vec<usize>)> {
    let mut factors: Vec<(&str, Vec<usize>)> = Vec::new();
    for (at, item) in items.iter().enumerate().filter(|(_, item)| is_scored(item)) {
        let name = item.factor.as_ref().unwrap_or(&item.id);
        match factors.iter_mut().find(|(known, _)| known.to_lowercase() == name.to_lowercase()) {
            Some((_, places)) => places.push(at),
            None => factors.push((name, vec![at])),
        }
    }
    factors
}

impl<'a> Questionnaire<'a> {
    pub(super) fn all(
        included: &[Member<'a>],
        versions: &[Arc<Version>],
        planned: &[&str],
    ) -> Vec<Self> {
        let mut steps: Vec<Vec<(&String, &Step)>> = Vec::new();
        for Version { own, pooled, .. } in versions.iter().map(Arc::as_ref) {
            for step in pooled.steps.iter().filter(|step| !step.items.is_empty()) {
                match steps.iter_mut().find(|known| known[0].1.id == step.id) {
                    Some(known) => known.push((&own.hash, step)),
                    None => steps.push(vec![(&own.hash, step)]),
                }
            }
        }
        let asked = steps.iter().map(|forms| Self::gather(forms, included, planned));
        asked.filter(|it| !it.replies.is_empty()).collect()
    }

    pub fn replies(&self, condition: &str, item: &Item) -> &[Reply<'a>] {
        self.replies.get(condition).and_then(|it| it.get(&item.id)).map_or(&[], Vec::as_slice)
    }

    /// For each condition, everyone's score for the item with this `id`, which begins with the step's.
    pub(super) fn item_columns(&self, id: &str, participants: usize) -> Vec<Vec<Option<f64>>> {
        let items = self.items.iter().filter(|item| format!("{}_{}", self.step, item.id) == id);
        items
            .flat_map(|item| {
                self.conditions.iter().map(|it| self.column(it, item, &vec![true; participants]))
            })
            .collect()
    }

    /// `forms` are the step in each version that has it, with the version's hash.
    fn gather(forms: &[(&String, &Step)], included: &[Member<'a>], planned: &[&str]) -> Self {
        let step = forms[0].1.id.clone();
        let mut replies: BTreeMap<String, BTreeMap<String, Vec<Reply>>> = BTreeMap::new();
        for (participant, member) in included.iter().enumerate() {
            for page in &member.record.pages {
                let Some(own) = member.step(&page.step).filter(|it| it.id == step) else {
                    continue;
                };
                let condition = member.condition_of(&page.condition).unwrap_or(EVERYONE);
                // The check of the log has seen to it that answers are in the items' order.
                let answers = own.items.iter().zip(&page.answers);
                for (item, answer) in answers.filter(|(_, answer)| !answer.value.is_null()) {
                    let (value, score) = (&answer.value, score(item, &answer.value));
                    let of_condition = replies.entry(condition.to_owned()).or_default();
                    let reply = Reply { participant, value, round: page.round, score };
                    of_condition.entry(item.id.clone()).or_default().push(reply);
                }
            }
        }
        let mut items: Vec<Item> = Vec::new();
        for item in forms.iter().flat_map(|(_, step)| &step.items) {
            if items.iter().all(|known| known.id != item.id) {
                items.push(item.clone());
            }
        }
        let conditions = in_order(replies.keys().map(String::as_str), planned);
        let gathered = Self { step, items, conditions, replies, factors: Vec::new() };
        let factors = makeups(forms).into_iter().map(|it| gathered.factor(it, included)).collect();
        Self { factors, ..gathered }
    }

    fn factor(&self, Makeup { name, items, versions }: Makeup, included: &[Member]) -> Factor {
        let has_it =
            |it: &Member| versions.iter().any(|hash| it.record.protocol.as_ref() == Some(hash));
        let has_it = Vec::from_iter(included.iter().map(has_it));
        let (mut values, mut alphas) = (Vec::new(), Vec::new());
        for condition in &self.conditions {
            let columns =
                Vec::from_iter(items.iter().map(|it| self.column(condition, it, &has_it)));
            let mean = |row: usize| {
                let given = Vec::from_iter(columns.iter().filter_map(|column| column[row]));
                (2 * given.len() >= items.len()).then(|| Summary::mean_of(given).map(tidy))?
            };
            values.push((0..included.len()).map(mean).collect());
            alphas.push(alpha(&complete(&columns)));
        }
        let mark =
            |item: &Item| format!("{}{}", item.id, if item.reversed { " (reversed)" } else { "" });
        let listed = Vec::from_iter(items.iter().map(mark)).join(", ");
        let scores = Measure {
            id: format!("{}_{name}", self.step),
            label: format!("{name} ({})", self.step),
            about: format!("The mean of {listed}, if at least half were answered."),
            unit: items[0]
                .scale
                .range()
                .map_or("as given".into(), |[least, most]| format!("{least} to {most}")),
            is_share: false,
            conditions: self.conditions.clone(),
            values,
        };
        Factor { name: name.to_owned(), items, scores: scores.where_had(), alphas }
    }

    /// Each participant's score for an item, averaged if it was asked after every round.
    fn column(&self, condition: &str, item: &Item, counts: &[bool]) -> Vec<Option<f64>> {
        let mut column = vec![None; counts.len()];
        let replies = self.replies(condition, item).chunk_by(|a, b| a.participant == b.participant);
        for own in replies.filter(|own| counts[own[0].participant]) {
            column[own[0].participant] =
                Summary::mean_of(own.iter().filter_map(|reply| reply.score));
        }
        column
    }
}

fn makeups<'a>(forms: &[(&'a String, &'a Step)]) -> Vec<Makeup<'a>> {
    let mut makeups: Vec<Makeup> = Vec::new();
    for (hash, step) in forms {
        for (name, places) in factors(&step.items) {
            match makeups.iter_mut().find(|known| known.name == name) {
                Some(known) => known.versions.push(hash),
                None => {
                    let items = places.iter().map(|at| step.items[*at].clone()).collect();
                    makeups.push(Makeup { name, items, versions: vec![hash] });
                }
            }
        }
    }
    makeups
}

fn is_scored(item: &Item) -> bool {
    !item.expected.is_check()
        && match item.scale {
            Scale::Points { .. } | Scale::Slider { .. } => true,
            Scale::Number => item.factor.is_some(),
            _ => false,
        }
}
