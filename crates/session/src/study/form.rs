//! Turns what was typed or ticked into answers.

use serde_json::{Value, json};

use super::{
    Answer,
    protocol::{Item, Scale},
};

const LONGEST_TEXT: usize = 20_000;

impl Item {
    /// The value and label of each option. It has none if the answer is typed.
    pub fn options(&self, conditions: &[String]) -> Vec<(String, String)> {
        let numbered = |(point, label): (i32, &String)| (point.to_string(), label.clone());
        match &self.scale {
            Scale::Points { least, labels } => (*least..).zip(labels).map(numbered).collect(),
            Scale::Choice(labels) => labels.iter().map(|it| (it.clone(), it.clone())).collect(),
            Scale::Conditions => {
                (1..=conditions.len()).map(|at| (at.to_string(), format!("Version {at}"))).collect()
            }
            Scale::Number | Scale::Text => Vec::new(),
        }
    }

    /// The error is for the participant to read.
    pub fn read(&self, given: &str, conditions: &[String]) -> Result<Answer, &'static str> {
        const UNANSWERED: &str = "Please answer this question.";
        let option = self.options(conditions).iter().position(|(value, _)| value == given);
        let value = match (&self.scale, option) {
            _ if given.trim().is_empty() => {
                self.optional.then_some(Value::Null).ok_or(UNANSWERED)?
            }
            (Scale::Text, _) if given.chars().count() > LONGEST_TEXT => {
                return Err("Please keep this under 20,000 characters.");
            }
            (Scale::Text, _) | (Scale::Choice(_), Some(_)) => json!(given),
            (Scale::Number, _) => {
                let number = given.trim().parse::<f64>().ok().filter(|it| it.is_finite());
                json!(number.ok_or("Please give a number.")?)
            }
            (Scale::Points { least, .. }, Some(at)) => json!(least + at as i32),
            (Scale::Conditions, Some(at)) => json!(conditions[at]),
            (_, None) => return Err(UNANSWERED),
        };
        let passed = self.expected.as_ref().map(|expected| expected == given);
        Ok(Answer { item: self.id.clone(), value, passed })
    }
}
