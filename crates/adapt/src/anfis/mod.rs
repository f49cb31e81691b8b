//! ANFIS: a Takagi-Sugeno fuzzy system over two inputs, laid out as a network that learns.
//!
//! | Layer | Gives |
//! |---|---|
//! | 1 | Each input's membership of each label: `1 / (1 + |(x − c) / a|^(2b))` |
//! | 2 | A strength for each pair of labels, or *rule*: the product of its memberships |
//! | 3 | Those strengths as shares of their sum |
//! | 4 | Each share times its rule's `px + qy + r` |
//! | 5 | The sum of those |
//!
//! `a`, `b` and `c` are the *premises*, and `p`, `q` and `r` the *consequents*.
//!
//! ```
//! use tightrope_adapt::{
//!     anfis::{Anfis, Training},
//!     fitting::{Domain, Example, Surface},
//! };
//!
//! let domain = Domain::new([[0.0, 4.0], [0.0, 4.0]], [0.0, 16.0])?;
//! let products: Vec<Example> = (0..25)
//!     .map(|at| [f64::from(at / 5), f64::from(at % 5)])
//!     .map(|inputs| Example { inputs, target: inputs[0] * inputs[1] })
//!     .collect();
//! let labels = [0.0, 2.0, 4.0];
//! let network = Anfis::new(domain, [&labels, &labels])?.trained(&products, Training::default())?;
//! assert!((network.output([2.5, 3.5]) - 8.75).abs() < 0.5);
//! # Ok::<(), tightrope_adapt::fitting::FitError>(())
//! ```

mod learning;

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::{ln, pow};

pub use self::learning::{Order, Training};
use crate::fitting::{Domain, FitError, Model, Surface};

const MOST_LABELS: usize = 9;
const FIRST_STEEPNESS: f64 = 2.0;

/// The network. It saves and loads with serde.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Anfis {
    domain: Domain,
    /// `[a, b, c]` for each label of each input.
    premises: [Vec<Bell>; 2],
    /// `[p, q, r]` for each rule. The second input's label changes fastest.
    consequents: Vec<[f64; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    domain: Domain,
    premises: [Vec<Bell>; 2],
    consequents: Vec<[f64; 3]>,
}

type Bell = [f64; 3];

impl Anfis {
    /// An untrained network with a label at each of these centres: 2 to 9 an input, rising.
    pub fn new(domain: Domain, centres: [&[f64]; 2]) -> Result<Self, FitError> {
        let premises = [0, 1].map(|axis| {
            let shares: Vec<f64> =
                centres[axis].iter().map(|centre| domain.shares([*centre; 2])[axis]).collect();
            // Neighbouring bells cross at about a half.
            let bell = |label: usize| {
                let (low, high) = (label.saturating_sub(1), (label + 1).min(shares.len() - 1));
                let gap = (shares[high] - shares[low]) / (high - low) as f64;
                [gap / 2.0, FIRST_STEEPNESS, shares[label]]
            };
            (0..shares.len()).map(bell).collect::<Vec<_>>()
        });
        let [rows, columns] = centres.map(|labels| labels.len().min(MOST_LABELS));
        let consequents = vec![[0.0; 3]; rows * columns];
        Unchecked { domain, premises, consequents }.try_into()
    }

    /// Layer 1, with each input's memberships as shares of their sum. The product of two of these
    /// is layers 2 and 3, as the strengths add up to the product of the two sums.
    fn memberships(&self, shares: [f64; 2]) -> [Vec<f64>; 2] {
        [0, 1].map(|axis| {
            let mut grades: Vec<f64> =
                self.premises[axis].iter().map(|bell| membership(*bell, shares[axis])).collect();
            let sum = grades.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            grades.iter_mut().for_each(|grade| *grade /= sum);
            grades
        })
    }

    /// Each rule's two labels, its share of the strength, and its `px + qy + r`.
    fn rules(&self, [x, y]: [f64; 2]) -> impl Iterator<Item = ([usize; 2], f64, f64)> {
        let [first, second] = self.memberships([x, y]);
        self.consequents.iter().enumerate().map(move |(rule, [p, q, r])| {
            let labels = [rule / second.len(), rule % second.len()];
            (labels, first[labels[0]] * second[labels[1]], p * x + q * y + r)
        })
    }
}

impl Surface for Anfis {
    fn domain(&self) -> Domain {
        self.domain
    }

    fn output(&self, inputs: [f64; 2]) -> f64 {
        self.domain.output(self.raw(self.domain.shares(inputs)))
    }
}

impl Model for Anfis {
    /// The consequents, then the premises.
    fn parameters(&mut self) -> Vec<&mut f64> {
        self.consequents.iter_mut().chain(self.premises.iter_mut().flatten()).flatten().collect()
    }

    fn raw(&self, shares: [f64; 2]) -> f64 {
        self.rules(shares).map(|(_, strength, value)| strength * value).sum()
    }

    /// A line of the grid shares its memberships, which are most of the work.
    fn raw_grid(&self, steps: &[f64]) -> Vec<f64> {
        let lines = Vec::from_iter(steps.iter().map(|step| (*step, self.memberships([*step; 2]))));
        let mut outputs = Vec::with_capacity(steps.len() * steps.len());
        for (x, [first, _]) in &lines {
            outputs.extend(lines.iter().map(|(y, [_, second])| {
                let mut sum = 0.0;
                for (first, row) in first.iter().zip(self.consequents.chunks(second.len())) {
                    for (second, [p, q, r]) in second.iter().zip(row) {
                        sum += first * second * (p * x + q * y + r);
                    }
                }
                sum
            }));
        }
        outputs
    }

    fn slopes(&self, shares: [f64; 2]) -> Vec<f64> {
        let rules: Vec<_> = self.rules(shares).collect();
        let output: f64 = rules.iter().map(|(_, strength, value)| strength * value).sum();
        let mut slopes: Vec<f64> =
            rules.iter().flat_map(|(_, it, _)| [it * shares[0], it * shares[1], *it]).collect();
        for (axis, bells) in self.premises.iter().enumerate() {
            for (label, bell) in bells.iter().enumerate() {
                let own = rules.iter().filter(|(labels, ..)| labels[axis] == label);
                let pull: f64 = own.map(|(_, strength, value)| strength * (value - output)).sum();
                slopes.extend(log_slopes(*bell, shares[axis]).map(|slope| slope * pull));
            }
        }
        slopes
    }
}

impl TryFrom<Unchecked> for Anfis {
    type Error = FitError;

    fn try_from(Unchecked { domain, premises, consequents }: Unchecked) -> Result<Self, FitError> {
        let is_sound = premises.iter().all(|bells| (2..=MOST_LABELS).contains(&bells.len()))
            && premises.iter().flatten().all(|[a, b, _]| *a > 0.0 && *b > 0.0)
            && consequents.len() == premises[0].len() * premises[1].len();
        is_sound.then_some(Self { domain, premises, consequents }).ok_or(FitError::Shape)
    }
}

fn membership([a, b, c]: Bell, x: f64) -> f64 {
    1.0 / (1.0 + pow(((x - c) / a).abs(), 2.0 * b))
}

/// How the logarithm of a membership changes with `a`, `b` and `c`.
fn log_slopes(bell @ [a, b, c]: Bell, x: f64) -> [f64; 3] {
    if x == c {
        return [0.0; 3];
    }
    let rest = 2.0 * (1.0 - membership(bell, x));
    [rest * b / a, -rest * ln(((x - c) / a).abs()), rest * b / (x - c)]
}
