use serde::{Deserialize, Serialize};
use tightrope_determinism::{Stream, maths::round_to};

use super::{Behaviour, Class, Example, Factor, Input, PerFactor, Profile};
use crate::lvq::{Lvq, Schedule};

const FORMAT: u32 = 1;
/// It is so small that a won round is only ever near prototypes of won rounds, and so for lost.
const DEVIATION_OF_RESULT: f64 = 0.05;

/// Two banks of three LVQ classifiers, made by [`train`](super::train) or read from JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Classifiers {
    format: u32,
    factors: PerFactor<Classifier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    format: u32,
    factors: PerFactor<Classifier>,
}

impl Classifiers {
    pub(super) fn new(factors: PerFactor<Classifier>) -> Self {
        Self { format: FORMAT, factors }
    }

    /// Classes one round's behaviour on every factor.
    pub fn classify(&self, behaviour: &Behaviour) -> Profile {
        Profile::from_fn(|factor| self.factors[factor].classify(behaviour))
    }

    /// The inputs that training chose for `factor`.
    pub fn inputs(&self, factor: Factor) -> Vec<Input> {
        self.factors[factor].inputs.iter().map(|standardised| standardised.input).collect()
    }
}

impl TryFrom<Unchecked> for Classifiers {
    type Error = String;

    fn try_from(Unchecked { format, factors }: Unchecked) -> Result<Self, String> {
        if format != FORMAT {
            return Err(format!("classifiers in format {format} need a newer release"));
        }
        match Factor::ALL.into_iter().find(|factor| !factors[*factor].is_sound()) {
            Some(factor) => Err(format!("the {} classifier is damaged; retrain it", factor.name())),
            None => Ok(Self::new(factors)),
        }
    }
}

/// One factor's LVQ, and the inputs that it reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Classifier {
    inputs: Vec<Standardised>,
    prototypes: Lvq<Class>,
}

impl Classifier {
    pub(super) fn fit(
        factor: Factor,
        inputs: &[Input],
        examples: &[&Example],
        schedule: Schedule,
        stream: &mut Stream,
    ) -> Self {
        let inputs: Vec<Standardised> =
            inputs.iter().map(|input| Standardised::over(*input, examples)).collect();
        let samples: Vec<(Vec<f64>, Class)> = examples
            .iter()
            .map(|example| (point(&inputs, &example.behaviour), example.labels[factor]))
            .collect();
        Self { prototypes: Lvq::train(&samples, schedule, stream), inputs }
    }

    pub(super) fn classify(&self, behaviour: &Behaviour) -> Class {
        self.prototypes.classify(&point(&self.inputs, behaviour)).unwrap_or(Class::Intermediate)
    }

    fn is_sound(&self) -> bool {
        self.prototypes.has_dimensions(self.inputs.len())
            && self.inputs.iter().all(|input| input.deviation > 0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Standardised {
    input: Input,
    mean: f64,
    deviation: f64,
}

impl Standardised {
    fn over(input: Input, examples: &[&Example]) -> Self {
        let values: Vec<f64> = examples.iter().map(|it| input.read(&it.behaviour)).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count;
        let deviation = if input == Input::Result { DEVIATION_OF_RESULT } else { variance.sqrt() };
        Self { input, mean: round_to(mean, 4), deviation: round_to(deviation, 4).max(1e-4) }
    }
}

fn point(inputs: &[Standardised], behaviour: &Behaviour) -> Vec<f64> {
    inputs.iter().map(|it| (it.input.read(behaviour) - it.mean) / it.deviation).collect()
}
