//! Learning preferences from pairs of rounds, after Pedersen, Togelius and Yannakakis, "Modeling Player
//! Experience in Super Mario Bros" (2009).
//!
//! People say which of two rounds was more fun, say. A [`Model`] scores a round from its features, so
//! that the one they preferred scores higher. [`train`] picks its features and its shape.
//!
//! They evolved the weights. We descend the logistic loss of each pair's difference, which is quick
//! enough to repeat every choice inside folds of held-out players. Their accuracies shared folds
//! with their choices, so expect ours to be lower.
//!
//! ```
//! use tightrope_adapt::preference::{Pair, train};
//! use tightrope_determinism::Seed;
//!
//! let mut stream = Seed::new(1).stream("rounds", 0);
//! let pairs = Vec::from_iter((0..120).map(|at| {
//!     let mut rounds = [(); 2].map(|()| vec![stream.noise(), stream.noise()]);
//!     rounds.sort_by(|a, b| b[1].total_cmp(&a[1]));
//!     Pair { player: at / 4, rounds }
//! }));
//! let trained = train(&["gaps", "coins"], &[], &pairs, Seed::new(1))?;
//! assert_eq!(trained.selected[0], "coins");
//! assert!(trained.accuracy > 0.9);
//! # Ok::<(), tightrope_adapt::preference::TooFewPairs>(())
//! ```

mod training;

use serde::Serialize;
use serde_json::Value;

pub use self::training::{Pair, TooFewPairs, Trained, train};
use crate::network::Network;

/// Scores a round. It saves with serde.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Model {
    features: Vec<Feature>,
    network: Network,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Feature {
    name: String,
    mean: f64,
    spread: f64,
}

impl Model {
    /// Reads what serde wrote.
    pub fn read(json: &Value) -> Option<Self> {
        let feature = |it: &Value| {
            let (name, mean) = (it["name"].as_str()?.to_owned(), it["mean"].as_f64()?);
            Some(Feature { name, mean, spread: it["spread"].as_f64().filter(|it| *it > 0.0)? })
        };
        let features: Vec<_> =
            json["features"].as_array()?.iter().map(feature).collect::<Option<_>>()?;
        let network =
            Network::read(&json["network"]).filter(|it| it.sizes()[0] == features.len())?;
        Some(Self { features, network })
    }

    /// The names of its features.
    pub fn features(&self) -> impl Iterator<Item = &str> {
        self.features.iter().map(|it| &*it.name)
    }

    /// The units of each hidden layer. A single neuron has none.
    pub fn hidden_layers(&self) -> &[usize] {
        &self.network.sizes()[1..self.network.sizes().len() - 1]
    }

    /// The difference between two scores is the log odds that the first round is preferred.
    /// A feature with no `value` counts as usual.
    pub fn score(&self, value: &dyn Fn(&str) -> Option<f64>) -> f64 {
        let input = |it: &Feature| value(&it.name).map_or(0.0, |value| it.standardised(value));
        self.network.outputs(&Vec::from_iter(self.features.iter().map(input)))[0]
    }
}

impl Feature {
    fn standardised(&self, value: f64) -> f64 {
        (value - self.mean) / self.spread
    }
}
