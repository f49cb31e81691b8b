use std::collections::BTreeSet;

use tightrope_determinism::{Seed, maths::round_to};

use super::{Feature, Model};
use crate::network::{Descent, Network, logistic};

const FEWEST_PLAYERS: usize = 10;
const FEWEST_PAIRS: usize = 30;
/// Folds of players, for the reported accuracy and for each choice inside them.
const OUTER_FOLDS: usize = 5;
const INNER_FOLDS: usize = 3;
/// The hidden layers to try. A tie goes to the earlier.
const SHAPES: [&[usize]; 3] = [&[], &[6], &[8, 4]];
const ONE_NEURON: Descent = Descent::new(40, 0.3, 0.005);
const LAYERS: Descent = Descent::new(120, 0.08, 0.005);

/// One clear preference. "Both" and "neither" teach nothing, so leave them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Whose it is. A player is held out whole.
    pub player: u32,
    /// Each feature of the round that was preferred, and then of the other.
    pub rounds: [Vec<f64>; 2],
}

/// A model, and how well the way that it was made predicts new players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trained {
    /// Fitted to every pair.
    pub model: Model,
    /// What forward selection picked on a single neuron, in order.
    pub selected: Vec<String>,
    /// The share of held-out pairs that a single neuron gets right, with the selected features.
    pub single_neuron_accuracy: f64,
    /// The same with the forced features added, and the best shape.
    pub accuracy: f64,
}

/// There is too little to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "training needs {FEWEST_PAIRS} clear preferences from {FEWEST_PLAYERS} players, each with every feature"
)]
#[non_exhaustive]
pub struct TooFewPairs;

/// Features by their places, and hidden layers.
#[derive(Clone, Default)]
struct Design {
    features: Vec<usize>,
    hidden: &'static [usize],
}

struct Trainer<'a> {
    names: &'a [&'a str],
    forced: &'a [&'a str],
    seed: Seed,
}

/// `names` are the features'. Those that are `forced`, which a game can set, are always in the model.
pub fn train(
    names: &[&str],
    forced: &[&str],
    pairs: &[Pair],
    seed: Seed,
) -> Result<Trained, TooFewPairs> {
    let is_whole =
        |round: &Vec<f64>| round.len() == names.len() && round.iter().all(|it| it.is_finite());
    let pairs = Vec::from_iter(pairs.iter().filter(|it| it.rounds.iter().all(is_whole)));
    if names.is_empty() || pairs.len() < FEWEST_PAIRS || players(&pairs).len() < FEWEST_PLAYERS {
        return Err(TooFewPairs);
    }
    let (trainer, mut right) = (Trainer { names, forced, seed }, [0.0; 2]);
    for [rest, held_out] in trainer.folds(&pairs, OUTER_FOLDS) {
        for (right, design) in right.iter_mut().zip(trainer.designs(&rest)) {
            *right += trainer.right(&design, &rest, &held_out);
        }
    }
    let [single_neuron_accuracy, accuracy] = right.map(|it| round_to(it / pairs.len() as f64, 4));
    let [single, full] = trainer.designs(&pairs);
    let selected = single.features.iter().map(|at| names[*at].to_owned()).collect();
    Ok(Trained { model: trainer.fit(&full, &pairs), selected, single_neuron_accuracy, accuracy })
}

fn players(pairs: &[&Pair]) -> BTreeSet<u32> {
    pairs.iter().map(|it| it.player).collect()
}

impl Trainer<'_> {
    /// Each fold's pairs to learn from, and its pairs to test on.
    fn folds<'a>(&self, pairs: &[&'a Pair], count: usize) -> Vec<[Vec<&'a Pair>; 2]> {
        let mut players = Vec::from_iter(players(pairs));
        self.seed.stream("folds", count as u32).shuffle(&mut players);
        let fold = |first: usize| {
            let held_out = BTreeSet::from_iter(players.iter().skip(first).step_by(count));
            pairs.iter().copied().partition(|it| !held_out.contains(&it.player)).into()
        };
        (0..count).map(fold).collect()
    }

    /// The single neuron's, and the full model's.
    fn designs(&self, pairs: &[&Pair]) -> [Design; 2] {
        let folds = self.folds(pairs, INNER_FOLDS);
        let best = |designs: Vec<Design>| {
            let right =
                |it: &Design| folds.iter().map(|[rest, held]| self.right(it, rest, held)).sum();
            let scored = designs.into_iter().map(|it| -> (f64, _) { (right(&it), it) });
            scored.reduce(|best, next| if next.0 > best.0 { next } else { best })
        };
        let others = |design: &Design| {
            Vec::from_iter((0..self.names.len()).filter(|it| !design.features.contains(it)))
        };
        let (mut most_right, mut single) = (-1.0, Design::default());
        loop {
            let with =
                |at| Design { features: [&single.features[..], &[at]].concat(), hidden: &[] };
            match best(others(&single).into_iter().map(with).collect()) {
                Some(better) if better.0 > most_right => (most_right, single) = better,
                _ => break,
            }
        }
        let forced =
            others(&single).into_iter().filter(|at| self.forced.contains(&self.names[*at]));
        let features = Vec::from_iter(single.features.iter().copied().chain(forced));
        let full = best(SHAPES.map(|hidden| Design { features: features.clone(), hidden }).into());
        [single, full.unwrap_or_default().1]
    }

    /// How many `held_out` pairs are put in the right order. A tie counts as half.
    fn right(&self, design: &Design, rest: &[&Pair], held_out: &[&Pair]) -> f64 {
        let model = self.fit(design, rest);
        let credit = |pair: &&Pair| {
            let [first, second] =
                inputs(design, &model.features, pair).map(|it| model.network.outputs(&it)[0]);
            f64::from(first > second) + f64::from(first == second) / 2.0
        };
        held_out.iter().map(credit).sum()
    }

    fn fit(&self, design: &Design, pairs: &[&Pair]) -> Model {
        let feature = |at: &usize| {
            let values = || pairs.iter().flat_map(|it| &it.rounds).map(|it| it[*at]);
            let count = 2.0 * pairs.len() as f64;
            let mean = values().sum::<f64>() / count;
            let spread = round_to(
                (values().map(|it| (it - mean) * (it - mean)).sum::<f64>() / count).sqrt(),
                4,
            );
            let spread = if spread > 0.0 { spread } else { 1.0 };
            Feature { name: self.names[*at].to_owned(), mean: round_to(mean, 4), spread }
        };
        let features = Vec::from_iter(design.features.iter().map(feature));
        let examples = Vec::from_iter(pairs.iter().map(|pair| inputs(design, &features, pair)));
        let sizes = [&[features.len()], design.hidden, &[1]].concat();
        let mut network = Network::random(&sizes, &mut self.seed.stream("weights", 0));
        network.descend(
            if design.hidden.is_empty() { ONE_NEURON } else { LAYERS },
            |network, slopes| {
                for [preferred, other] in &examples {
                    let (rival, mut doubt) = (network.outputs(other)[0], 0.0);
                    slopes.add(preferred, |output| {
                        doubt = logistic(rival - output[0]);
                        output[0] = -doubt;
                    });
                    slopes.add(other, |output| output[0] = doubt);
                }
            },
        );
        Model { features, network }
    }
}

fn inputs(design: &Design, features: &[Feature], pair: &Pair) -> [Vec<f64>; 2] {
    let each = || design.features.iter().zip(features);
    pair.rounds.each_ref().map(|round| each().map(|(at, it)| it.standardised(round[*at])).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

    fn trained(seed: u64, count: u32, liking: fn(&[f64]) -> f64) -> Trained {
        let mut stream = Seed::new(seed).stream("pairs", 0);
        let pair = |at: u32| {
            let mut rounds = [(); 2].map(|()| Vec::from(NAMES.map(|_| stream.noise())));
            if liking(&rounds[0]) + 0.3 * stream.noise() < liking(&rounds[1]) {
                rounds.reverse();
            }
            Pair { player: at / 4, rounds }
        };
        train(&NAMES, &["a"], &Vec::from_iter((0..count).map(pair)), Seed::new(seed)).unwrap()
    }

    #[test]
    fn a_planted_preference_is_found_with_its_features() {
        let found = trained(1, 240, |it| it[2] - 0.7 * it[5]);
        assert_eq!(found.selected[..2], ["c", "f"]);
        assert!(found.accuracy > 0.88 && found.model.features().any(|it| it == "a"), "{found:?}");
        assert_eq!(Model::read(&serde_json::json!(found.model)), Some(found.model));
    }

    #[test]
    fn a_liking_for_the_middle_needs_hidden_layers() {
        let found = trained(2, 240, |it| it[3] - it[0] * it[0]);
        assert!(!found.model.hidden_layers().is_empty());
        assert!(found.accuracy > found.single_neuron_accuracy + 0.08, "{found:?}");
    }

    #[test]
    fn answers_given_by_chance_score_about_half() {
        let mean = (0..8).map(|seed| trained(seed, 120, |_| 0.0).accuracy).sum::<f64>() / 8.0;
        assert!((mean - 0.5).abs() < 0.04, "{mean}");
    }
}
