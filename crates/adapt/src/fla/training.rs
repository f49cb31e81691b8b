use std::collections::BTreeSet;

use tightrope_determinism::Seed;

use super::{
    Behaviour, Class, Classifiers, Factor, Input, PerFactor, Profile, Table,
    classifiers::Classifier,
};
use crate::lvq::Schedule;

const MIN_PLAYERS: usize = 12;
/// The higher rate finds sharper borders, and the lower survives classes that overlap.
const RATES: [f64; 2] = [0.004, 0.03];
const MAX_INPUTS: usize = 5;
/// An input is kept only if it adds this much accuracy; smaller gains are mostly luck.
const WORTHWHILE_GAIN: f64 = 0.004;

/// One round by a player whose classes are known.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Who played. A player's rounds are held out together.
    pub player: String,
    /// What they did.
    pub behaviour: Behaviour,
    /// Their true classes.
    pub labels: Profile,
}

/// The result of [`train`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained<'a> {
    /// The six classifiers.
    pub classifiers: Classifiers,
    /// The examples that played no part in training or in the choice of inputs.
    pub held_out: Vec<&'a Example>,
}

/// Why some examples cannot be trained on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainingError {
    /// Too few to hold some out.
    #[error("training needs at least {MIN_PLAYERS} players, and there are {0}; add more")]
    TooFewPlayers(usize),
    /// A class that could never be predicted.
    #[error("no player left for training has {} {}; add some who do", .1.name(), .0.name())]
    MissingClass(Factor, Class),
}

/// Trains a classifier for each factor on three quarters of the players.
///
/// The paper does not say which inputs each factor reads, so they are picked from `candidates`
/// one at a time, by accuracy on a quarter of the training players. So is the learning rate.
/// The two factors that set the level always read [`Input::Result`], if it is a candidate.
pub fn train<'a>(
    examples: &'a [Example],
    candidates: &[Input],
    seed: Seed,
) -> Result<Trained<'a>, TrainingError> {
    let all: Vec<&Example> = examples.iter().collect();
    let player_count = players(&all).len();
    if player_count < MIN_PLAYERS {
        return Err(TrainingError::TooFewPlayers(player_count));
    }
    let (held_out, training) = set_aside_a_quarter(&all, seed.derive("held out", 0));
    for factor in Factor::ALL {
        let is_missing = |class: &Class| training.iter().all(|it| it.labels[factor] != *class);
        if let Some(class) = Class::ALL.into_iter().find(is_missing) {
            return Err(TrainingError::MissingClass(factor, class));
        }
    }
    let factors = PerFactor::from_fn(|factor| {
        let [gentle, bold] =
            RATES.map(|rate| Recipe::search(factor, rate, candidates, &training, seed));
        if bold.1 > gentle.1 { bold.0 } else { gentle.0 }.fit(&training, seed)
    });
    Ok(Trained { classifiers: Classifiers::new(factors), held_out })
}

/// The share of `examples` that each factor's classifier gets right.
pub fn accuracy(classifiers: &Classifiers, examples: &[&Example]) -> PerFactor<f64> {
    PerFactor::from_fn(|factor| {
        share_right(factor, examples, |behaviour| classifiers.classify(behaviour)[factor])
    })
}

#[derive(Clone)]
struct Recipe {
    factor: Factor,
    inputs: Vec<Input>,
    rate: f64,
}

impl Recipe {
    /// Adds inputs while they help. Returns the recipe with its accuracy in validation.
    fn search(
        factor: Factor,
        rate: f64,
        candidates: &[Input],
        training: &[&Example],
        seed: Seed,
    ) -> (Self, f64) {
        let (validation, rest) = set_aside_a_quarter(training, seed.derive("validation", 0));
        let sets_level = Table::ExpertiseAndEffort.factors().contains(&factor);
        let given = candidates.iter().copied().filter(|it| sets_level && *it == Input::Result);
        let (mut best, mut best_score) = (Self { factor, inputs: given.collect(), rate }, -1.0);
        while best.inputs.len() < MAX_INPUTS {
            let trials =
                candidates.iter().filter(|input| !best.inputs.contains(input)).map(|input| {
                    let mut trial = best.clone();
                    trial.inputs.push(*input);
                    let classifier = trial.fit(&rest, seed);
                    (trial, share_right(factor, &validation, |it| classifier.classify(it)))
                });
            match trials.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some(trial) if trial.1 >= best_score + WORTHWHILE_GAIN => {
                    (best, best_score) = trial
                }
                _ => break,
            }
        }
        (best, best_score)
    }

    fn fit(&self, examples: &[&Example], seed: Seed) -> Classifier {
        let prototypes_per_class = (examples.len() / 100).clamp(1, 12);
        let schedule = Schedule { prototypes_per_class, epochs: 20, rate: self.rate };
        let stream = &mut seed.stream(self.factor.name(), 0);
        Classifier::fit(self.factor, &self.inputs, examples, schedule, stream)
    }
}

fn share_right(
    factor: Factor,
    examples: &[&Example],
    classify: impl Fn(&Behaviour) -> Class,
) -> f64 {
    let right = examples.iter().filter(|it| classify(&it.behaviour) == it.labels[factor]).count();
    right as f64 / examples.len().max(1) as f64
}

/// In order of first appearance, so that renaming players changes nothing.
fn players<'a>(examples: &[&'a Example]) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    examples.iter().map(|it| it.player.as_str()).filter(|player| seen.insert(*player)).collect()
}

fn set_aside_a_quarter<'a>(
    examples: &[&'a Example],
    seed: Seed,
) -> (Vec<&'a Example>, Vec<&'a Example>) {
    let mut players = players(examples);
    seed.stream("split", 0).shuffle(&mut players);
    let aside: BTreeSet<&str> = players[..players.len() / 4].iter().copied().collect();
    examples.iter().partition(|example| aside.contains(example.player.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two rounds a player. Only active choice shows in what they do.
    fn examples(players: u32) -> Vec<Example> {
        let mut stream = Seed::new(1).stream("test", 0);
        let rounds = |player: u32| {
            let labels = Profile::from_fn(|_| Class::ALL[stream.index(3)]);
            let lookups = 10 * (labels[Factor::ActiveChoice] as i32 + 1) as u32;
            [(); 2].map(|()| {
                let (i, o) = (lookups + stream.below(5), stream.below(50));
                let behaviour = Behaviour { i, o, ..Behaviour::default() };
                Example { player: player.to_string(), behaviour, labels }
            })
        };
        (0..players).flat_map(rounds).collect()
    }

    #[test]
    fn a_factor_is_learnt_only_if_it_shows_in_the_behaviour() {
        let examples = examples(400);
        let trained = train(&examples, &[Input::O, Input::I], Seed::new(1)).unwrap();
        let scores = accuracy(&trained.classifiers, &trained.held_out);
        assert_eq!(trained.classifiers.inputs(Factor::ActiveChoice), [Input::I]);
        assert_eq!(scores[Factor::ActiveChoice], 1.0);
        assert!(scores[Factor::Expertise] < 0.45);
    }

    #[test]
    fn whole_players_are_held_out_and_leave_no_trace() {
        let mut examples = examples(100);
        let first = train(&examples, Input::PAPER, Seed::new(1)).unwrap();
        let hidden: Vec<String> = players(&first.held_out).into_iter().map(Into::into).collect();
        assert_eq!((hidden.len(), first.held_out.len()), (25, 50));

        let before = first.classifiers;
        for example in examples.iter_mut().filter(|it| hidden.contains(&it.player)) {
            example.behaviour.i = 999;
        }
        assert_eq!(train(&examples, Input::PAPER, Seed::new(1)).unwrap().classifiers, before);
    }

    #[test]
    fn thin_data_is_refused() {
        let refusal = |examples: &[Example]| train(examples, Input::ALL, Seed::new(1)).unwrap_err();
        assert_eq!(refusal(&examples(5)), TrainingError::TooFewPlayers(5));
        let mut examples = examples(100);
        examples.retain(|it| it.labels[Factor::Effort] != Class::High);
        assert_eq!(refusal(&examples), TrainingError::MissingClass(Factor::Effort, Class::High));
    }

    #[test]
    fn saved_classifiers_load_unless_they_are_damaged() {
        let classifiers = train(&examples(50), Input::PAPER, Seed::new(1)).unwrap().classifiers;
        let mut saved = serde_json::json!(classifiers);
        assert_eq!(serde_json::from_value::<Classifiers>(saved.clone()).unwrap(), classifiers);
        saved["factors"]["effort"]["prototypes"] = serde_json::json!([]);
        let error = serde_json::from_value::<Classifiers>(saved).unwrap_err();
        assert!(error.to_string().contains("the effort classifier is damaged"));
    }
}
