//! Tree search as the opponent, after Li and others, "To Create DDA by the Approach of ANN from
//! UCT-Created Data" (2010). Their budgets, fit and networks are unknown to us, so this follows their
//! idea and is no reproduction.
//!
//! A [`Search`] descends by the highest `mean + C sqrt(2 ln N / n)`, and its budget of playouts is its
//! strength. Playouts are counted and never timed, so play can be replayed. The tree holds actions and
//! no states, so it can be grown over several ticks of a game that moves on.
//!
//! A [`Curve`] says what each budget is worth, a [`Pacer`] picks one for a player, and [`imitate`] trains
//! a network that needs no search.
//!
//! ```
//! use tightrope_adapt::uct::{Search, Simulation};
//! use tightrope_determinism::{Seed, Stream};
//!
//! struct Doors(Vec<usize>);
//! impl Simulation for Doors {
//!     fn actions(&self) -> Vec<usize> {
//!         if self.0.len() < 2 { vec![0, 1, 2] } else { Vec::new() }
//!     }
//!     fn act(&mut self, door: usize, _: &mut Stream) {
//!         self.0.push(door);
//!     }
//!     fn score(&self) -> f64 {
//!         // The prize is behind the worse door of the two, for someone who goes on by chance.
//!         match self.0[..] { [0, _] => 0.5, [2, 1] => 1.0, _ => 0.0 }
//!     }
//! }
//!
//! let (mut search, mut stream) = (Search::default(), Seed::new(1).stream("search", 0));
//! (0..2000).for_each(|_| search.play_out(Doors(Vec::new()), &mut stream));
//! assert_eq!(search.best(|_| true), Some(2));
//! ```

mod pacing;

use tightrope_determinism::{
    Seed, Stream,
    maths::{ln, round_to},
};

pub use self::pacing::{Curve, Pacer};
use crate::network::{Descent, Network, logistic, softmax};

/// These three are Ishihara and others' (2018).
const EXPLORATION: f64 = 0.42;
const VISITS_TO_EXPAND: f64 = 7.0;
const DEPTH: usize = 3;

const HIDDEN_UNITS: usize = 16;
const IMITATION: Descent = Descent::new(15_000, 0.02, 1e-6);
const BATCH: usize = 256;

/// One imagined future.
pub trait Simulation {
    /// What can be done now. There is nothing once the playout is over, which it must come to be.
    fn actions(&self) -> Vec<usize>;

    /// Goes on to the next choice.
    fn act(&mut self, action: usize, stream: &mut Stream);

    /// How well it has gone, from 0 to 1.
    fn score(&self) -> f64;
}

/// The tree behind one decision.
#[derive(Clone, Debug, Default)]
pub struct Search {
    root: Node,
}

#[derive(Clone, Debug, Default)]
struct Node {
    action: usize,
    visits: f64,
    total: f64,
    children: Vec<Node>,
}

impl Search {
    /// Plays one future to its end, and learns from it.
    pub fn play_out(&mut self, mut simulation: impl Simulation, stream: &mut Stream) {
        self.root.visit(&mut simulation, 0, stream);
    }

    /// How many futures it has played.
    pub fn playouts(&self) -> u32 {
        self.root.visits as u32
    }

    /// The action with the best mean, of those that have been tried and are allowed.
    pub fn best(&self, is_allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let allowed = self.root.children.iter().filter(|it| is_allowed(it.action));
        Some(allowed.max_by(|a, b| a.mean().total_cmp(&b.mean()))?.action)
    }
}

impl Node {
    fn mean(&self) -> f64 {
        self.total / self.visits
    }

    fn visit(
        &mut self,
        simulation: &mut impl Simulation,
        depth: usize,
        stream: &mut Stream,
    ) -> f64 {
        let is_open = depth == 0 || depth < DEPTH && self.visits >= VISITS_TO_EXPAND;
        let actions = if is_open { simulation.actions() } else { Vec::new() };
        let score = if let Some(child) = self.select(actions, stream) {
            simulation.act(child.action, stream);
            child.visit(simulation, depth + 1, stream)
        } else {
            while let Some(action) = stream.pick(&simulation.actions()) {
                simulation.act(action, stream);
            }
            simulation.score()
        };
        (self.visits, self.total) = (self.visits + 1.0, self.total + score);
        score
    }

    fn select(&mut self, actions: Vec<usize>, stream: &mut Stream) -> Option<&mut Self> {
        let is_new = |action: &usize| self.children.iter().all(|it| it.action != *action);
        if let Some(action) = stream.pick(&Vec::from_iter(actions.iter().copied().filter(is_new))) {
            self.children.push(Self { action, ..Self::default() });
            return self.children.last_mut();
        }
        let doubt = 2.0 * ln(self.visits);
        let bound = |it: &Self| it.mean() + EXPLORATION * (doubt / it.visits).sqrt();
        let allowed = self.children.iter_mut().filter(|it| actions.contains(&it.action));
        allowed.max_by(|a, b| bound(a).total_cmp(&bound(b)))
    }
}

/// Ishihara and others' score (2018) for a playout that ends with the agent `lead` ahead, after it
/// has `dealt` so much damage. Ahead it seeks an even game, and behind it attacks. `scale` is the lead
/// at which the first takes over.
pub fn believable_score(lead: f64, dealt: f64, scale: f64) -> f64 {
    let tanh = |it: f64| 2.0 * logistic(2.0 * it / scale) - 1.0;
    let weight = f64::midpoint(1.0, tanh(lead));
    (1.0 - weight) * tanh(dealt) + weight * (1.0 - tanh(lead.abs()))
}

/// A network whose [`draw`](Network::draw) picks among `actions` as a search did. Each of the `choices` is
/// what the search saw, and what it picked. `None` if there is none.
pub fn imitate(choices: &[(Vec<f64>, usize)], actions: usize, seed: Seed) -> Option<Network> {
    let stream = &mut seed.stream("imitation", 0);
    let mut network = Network::random(&[choices.first()?.0.len(), HIDDEN_UNITS, actions], stream);
    network.descend(IMITATION, |_, slopes| {
        for _ in 0..BATCH {
            let (inputs, picked) = &choices[stream.index(choices.len())];
            slopes.add(inputs, |outputs| {
                softmax(outputs);
                outputs.iter_mut().enumerate().for_each(|(at, it)| *it -= f64::from(at == *picked));
            });
        }
    });
    Some(network)
}

/// An imitation draws its likeliest actions more often with a `factor` above 1. That makes up for
/// what the search saw and the network cannot. Its weights are rounded to two places.
pub fn sharpened(network: &Network, factor: f64) -> Network {
    let [.., hidden, outputs] = *network.sizes() else { return network.clone() };
    let first_of_outputs = network.weights().len() - (hidden + 1) * outputs;
    network.mapped(|at, weight| {
        round_to(if at < first_of_outputs { weight } else { factor * weight }, 2)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_believable_agent_attacks_when_behind_and_holds_back_when_ahead() {
        let [behind, ahead] = [-20.0, 10.0].map(|lead: f64| {
            believable_score(lead + 5.0, 5.0, 10.0) - believable_score(lead, 0.0, 10.0)
        });
        assert!(behind > 0.0 && ahead < 0.0);
        assert_eq!(believable_score(0.0, 0.0, 10.0), 0.5);
    }

    #[test]
    fn a_network_picks_as_often_as_its_teacher() {
        let choice = |at: usize| (vec![(at % 2) as f64], if at % 8 == 1 { 2 } else { at % 2 });
        let network = imitate(&Vec::from_iter((0..80).map(choice)), 3, Seed::new(1)).unwrap();
        let mut stream = Seed::new(2).stream("draws", 0);
        let twos = (0..2000).filter(|_| network.draw(&[1.0], &mut stream) == 2).count();
        assert!((430..570).contains(&twos), "{twos}");
    }
}
