//! A step's answers, and the scores of its factors.

use std::collections::BTreeMap;

use serde_json::Value;
use tightrope_session::study::protocol::{Item, Protocol, Scale, Step};

use super::{
    Measure, Member,
    cohort::{EVERYONE, in_order},
    tidy,
};
use crate::statistics::{Defined, Summary, comparison::complete, within::alpha};

pub(crate) struct Questionnaire<'a> {
    pub step: &'a Step,
    pub conditions: Vec<&'a str>,
    /// By condition and item's id. A skipped item has no reply.
    replies: BTreeMap<(&'a str, &'a str), Vec<Reply<'a>>>,
    pub factors: Vec<Factor<'a>>,
}

struct Reply<'a> {
    participant: usize,
    value: &'a Value,
    score: Option<f64>,
}

/// Items that are scored together. An item on points with no factor is one of its own.
pub(crate) struct Factor<'a> {
    pub name: &'a str,
    pub items: Vec<&'a Item>,
    pub scores: Measure<'a>,
    /// For each condition.
    pub alphas: Vec<Defined<f64>>,
}

/// A number as it counts towards a factor: turned round if the item is reversed.
pub fn score(item: &Item, value: &Value) -> Option<f64> {
    let given = value.as_f64()?;
    Some(match &item.scale {
        Scale::Points { least, labels } if item.reversed => {
            2.0 * f64::from(*least) + labels.len() as f64 - 1.0 - given
        }
        _ => given,
    })
}

/// Each point of a scale as its number, followed by its label if it has one.
pub fn point_names(least: i32, labels: &[String]) -> impl Iterator<Item = String> {
    let name = |(point, label): (i64, &String)| format!("{point} {label}").trim().to_owned();
    (i64::from(least)..).zip(labels).map(name)
}

impl<'a> Questionnaire<'a> {
    pub(super) fn all(included: &[Member<'a>], protocol: &'a Protocol) -> Vec<Self> {
        let asked = protocol.steps.iter().map(|step| Self::gather(step, included, protocol));
        asked.filter(|it| !it.replies.is_empty()).collect()
    }

    /// The answers as given.
    pub fn answers<'b>(
        &'b self,
        condition: &'b str,
        item: &'b Item,
    ) -> impl Iterator<Item = &'b Value> {
        let replies: &BTreeMap<(&str, &str), Vec<Reply>> = &self.replies;
        replies.get(&(condition, &item.id)).into_iter().flatten().map(|reply| reply.value)
    }

    fn gather(step: &'a Step, included: &[Member<'a>], protocol: &Protocol) -> Self {
        let mut replies: BTreeMap<_, Vec<Reply>> = BTreeMap::new();
        for (participant, member) in included.iter().enumerate() {
            let items = member.step(&step.id).map_or(&[][..], |own| &own.items);
            for page in member.record.pages.iter().filter(|page| page.step == step.id) {
                let condition = member.record.condition_of(&page.condition).unwrap_or(EVERYONE);
                for answer in page.answers.iter().filter(|answer| !answer.value.is_null()) {
                    let item = items.iter().find(|item| item.id == answer.item);
                    let score = item.and_then(|item| score(item, &answer.value));
                    let reply = Reply { participant, value: &answer.value, score };
                    replies.entry((condition, answer.item.as_str())).or_default().push(reply);
                }
            }
        }
        let conditions = in_order(replies.keys().map(|key| key.0), Some(protocol));
        let mut gathered = Self { step, conditions, replies, factors: Vec::new() };
        let mut factors: Vec<(&str, Vec<&Item>)> = Vec::new();
        for item in step.items.iter().filter(|item| is_scored(item)) {
            let name = item.factor.as_ref().unwrap_or(&item.id);
            match factors.iter_mut().find(|(known, _)| known.to_lowercase() == name.to_lowercase())
            {
                Some((_, items)) => items.push(item),
                None => factors.push((name, vec![item])),
            }
        }
        let factor = |(name, items)| gathered.factor(name, items, included.len());
        gathered.factors = factors.into_iter().map(factor).collect();
        gathered
    }

    fn factor(&self, name: &'a str, items: Vec<&'a Item>, participants: usize) -> Factor<'a> {
        let (mut values, mut alphas) = (Vec::new(), Vec::new());
        for condition in &self.conditions {
            let columns =
                Vec::from_iter(items.iter().map(|it| self.column(condition, it, participants)));
            let mean = |row: usize| {
                let given = Vec::from_iter(columns.iter().filter_map(|column| column[row]));
                (2 * given.len() >= items.len()).then(|| Summary::mean_of(given).map(tidy))?
            };
            values.push((0..participants).map(mean).collect());
            alphas.push(alpha(&complete(&columns)));
        }
        let mark =
            |item: &&Item| format!("{}{}", item.id, if item.reversed { " (reversed)" } else { "" });
        let listed = Vec::from_iter(items.iter().map(mark)).join(", ");
        let scores = Measure {
            id: format!("{}_{name}", self.step.id),
            label: format!("{name} ({})", self.step.id),
            about: format!("The mean of {listed}, if at least half were answered."),
            conditions: self.conditions.clone(),
            values,
        };
        Factor { name, items, scores, alphas }
    }

    /// Each participant's score for an item, averaged if it was asked after every round.
    fn column(&self, condition: &'a str, item: &'a Item, participants: usize) -> Vec<Option<f64>> {
        let mut column = vec![None; participants];
        let replies = self.replies.get(&(condition, &item.id)).map_or(&[][..], Vec::as_slice);
        for own in replies.chunk_by(|a, b| a.participant == b.participant) {
            column[own[0].participant] =
                Summary::mean_of(own.iter().filter_map(|reply| reply.score));
        }
        column
    }
}

fn is_scored(item: &Item) -> bool {
    !item.expected.is_check()
        && match item.scale {
            Scale::Points { .. } => true,
            Scale::Number => item.factor.is_some(),
            _ => false,
        }
}
