//! What counts as an answer to an item. The page, the server and the analysis all ask here.

use serde_json::{Value, json};

use crate::{
    Answer,
    complaint::Complaint,
    protocol::{Item, Scale},
    typed_number,
};

const LONGEST_TEXT: usize = 20_000;
/// R's reader of tables stops at these.
const UNSTORABLE: [char; 2] = ['\0', '\u{1a}'];

impl Item {
    /// The value and label of each option. It has none if the answer is typed. Conditions have
    /// no labels, since their names are kept from participants.
    pub fn options(&self, conditions: &[String]) -> Vec<(String, String)> {
        let numbered = |(point, label): (i64, &String)| (point.to_string(), label.clone());
        match &self.scale {
            Scale::Points { least, labels } => {
                (i64::from(*least)..).zip(labels).map(numbered).collect()
            }
            Scale::Choice(labels) | Scale::Multiple(labels) => {
                labels.iter().map(|it| (it.clone(), it.clone())).collect()
            }
            Scale::Conditions => {
                (1..=conditions.len()).map(|at| (at.to_string(), String::new())).collect()
            }
            Scale::Number | Scale::Text | Scale::Slider { .. } | Scale::Tick => Vec::new(),
        }
    }

    /// Reads what was typed, or the values of the options that were ticked, with `|` between them.
    pub fn read(&self, given: &str, conditions: &[String]) -> Result<Answer, Complaint> {
        let value = match &self.scale {
            Scale::Tick => json!(!given.is_empty()),
            _ if given.trim().is_empty() => Value::Null,
            Scale::Text if given.contains(UNSTORABLE) => return Err(Complaint::Unstorable),
            Scale::Text | Scale::Choice(_) => json!(given),
            Scale::Multiple(labels) => {
                json!(Vec::from_iter(
                    labels.iter().filter(|it| given.split('|').any(|part| part == *it))
                ))
            }
            // With a point, so that it is not taken for one of a run of like answers.
            Scale::Slider { .. } => {
                json!(f64::from(given.parse::<i32>().or(Err(Complaint::Unanswered))?))
            }
            Scale::Number => json!(typed_number::read(given)?),
            Scale::Points { .. } => json!(given.parse::<i32>().or(Err(Complaint::Unanswered))?),
            Scale::Conditions => {
                let condition = (1..).zip(conditions).find(|(at, _)| at.to_string() == given);
                json!(condition.ok_or(Complaint::Unanswered)?.1)
            }
        };
        let passed = self.check(&value, conditions)?;
        Ok(Answer { item: self.id.clone(), value, passed, order: Vec::new() })
    }

    /// Whether `value` passes, if this is an attention check. The error says why it is no answer.
    pub(crate) fn check(
        &self,
        value: &Value,
        conditions: &[String],
    ) -> Result<Option<bool>, Complaint> {
        let option = match (&self.scale, value) {
            (Scale::Tick, Value::Bool(is_ticked)) if *is_ticked || self.optional => None,
            (Scale::Tick, _) => return Err(Complaint::Unticked),
            (_, Value::Null) if self.optional => None,
            (Scale::Multiple(labels), Value::Array(ticked))
                if !ticked.is_empty()
                    && labels.iter().filter(|it| ticked.contains(&json!(it))).count()
                        == ticked.len() =>
            {
                None
            }
            (Scale::Slider { least, most, .. }, Value::Number(given))
                if (*least..=*most).any(|it| given.as_f64() == Some(it.into())) =>
            {
                None
            }
            (Scale::Text, Value::String(text)) if text.chars().count() > LONGEST_TEXT => {
                return Err(Complaint::TooLong);
            }
            (Scale::Text, Value::String(text)) if !text.trim().is_empty() => None,
            (Scale::Number, Value::Number(number)) => {
                self.check_range(number.as_f64().ok_or(Complaint::NotANumber)?)?;
                None
            }
            (Scale::Choice(labels), Value::String(label)) if labels.contains(label) => {
                Some(label.clone())
            }
            (Scale::Conditions, Value::String(name)) if conditions.contains(name) => None,
            (Scale::Points { least, labels }, Value::Number(given)) => {
                let mut points = (i64::from(*least)..).take(labels.len());
                let point = points.find(|point| given.as_f64() == Some(*point as f64));
                Some(point.ok_or(Complaint::Unanswered)?.to_string())
            }
            _ => return Err(Complaint::Unanswered),
        };
        let passes = || option.is_some_and(|it| self.expected.values().contains(&it));
        Ok(self.expected.is_check().then(passes))
    }

    fn check_range(&self, number: f64) -> Result<(), Complaint> {
        match (self.min, self.max) {
            (Some(min), _) if number < min => Err(Complaint::TooSmall(min)),
            (_, Some(max)) if number > max => Err(Complaint::TooLarge(max)),
            _ => Ok(()),
        }
    }
}
