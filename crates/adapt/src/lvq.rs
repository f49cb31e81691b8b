//! Learning Vector Quantization (Kohonen's LVQ1).
//!
//! A point takes the class of the nearest prototype, by Euclidean distance. In training, the
//! prototype `w` nearest to a sample `x` moves by `+a(x - w)` if its class is right and by
//! `-a(x - w)` if not. The rate `a` falls linearly to zero.
//!
//! Where classes overlap, pushes outnumber pulls and a high rate drives the prototypes out of
//! the data. So they first settle among their own class, by k-means, and `a` can be small.
//!
//! ```
//! use tightrope_adapt::lvq::{Lvq, Schedule};
//! use tightrope_determinism::Seed;
//!
//! let samples = [(vec![0.0], "slow"), (vec![1.0], "slow"), (vec![9.0], "fast")];
//! let schedule = Schedule { prototypes_per_class: 1, epochs: 10, rate: 0.1 };
//! let lvq = Lvq::train(&samples, schedule, &mut Seed::new(1).stream("lvq", 0));
//! assert_eq!(lvq.classify(&[7.0]), Some("fast"));
//! ```

use serde::{Deserialize, Serialize};
use tightrope_determinism::{Stream, maths::round_to};

const SETTLING_PASSES: u32 = 3;

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// How many prototypes each class gets. They start on random samples of that class.
    pub prototypes_per_class: usize,
    /// Passes over the samples, each in a new order.
    pub epochs: u32,
    /// The starting value of `a`.
    pub rate: f64,
}

/// A trained classifier with classes of type `C`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lvq<C> {
    prototypes: Vec<(Vec<f64>, C)>,
}

impl<C: Copy + PartialEq> Lvq<C> {
    /// Trains on points with known classes. Prototypes end up rounded to four decimals.
    pub fn train(samples: &[(Vec<f64>, C)], schedule: Schedule, stream: &mut Stream) -> Self {
        let mut order: Vec<&(Vec<f64>, C)> = samples.iter().collect();
        stream.shuffle(&mut order);
        let mut lvq = Self { prototypes: Vec::new() };
        for sample in &order {
            let placed = lvq.prototypes.iter().filter(|(_, class)| *class == sample.1).count();
            if placed < schedule.prototypes_per_class {
                lvq.prototypes.push((*sample).clone());
            }
        }
        (0..SETTLING_PASSES).for_each(|_| lvq.settle(&order));
        for epoch in 0..schedule.epochs {
            let rate = schedule.rate * (1.0 - f64::from(epoch) / f64::from(schedule.epochs));
            stream.shuffle(&mut order);
            for (point, class) in &order {
                lvq.learn(point, *class, rate);
            }
        }
        for coordinate in lvq.prototypes.iter_mut().flat_map(|(point, _)| point) {
            *coordinate = round_to(*coordinate, 4);
        }
        lvq
    }

    /// The class of the nearest prototype; `None` if there were no samples to train on.
    pub fn classify(&self, point: &[f64]) -> Option<C> {
        self.nearest(point, |_| true).map(|index| self.prototypes[index].1)
    }

    /// Whether there are prototypes, all with this many coordinates.
    pub(crate) fn has_dimensions(&self, dimensions: usize) -> bool {
        let fits = |(point, _): &(Vec<f64>, C)| point.len() == dimensions;
        !self.prototypes.is_empty() && self.prototypes.iter().all(fits)
    }

    /// One pass of online k-means within each class.
    fn settle(&mut self, samples: &[&(Vec<f64>, C)]) {
        let mut counts = vec![0.0; self.prototypes.len()];
        for (point, class) in samples {
            if let Some(index) = self.nearest(point, |other| other == *class) {
                counts[index] += 1.0;
                self.pull(index, point, 1.0 / counts[index]);
            }
        }
    }

    fn learn(&mut self, point: &[f64], class: C, rate: f64) {
        if let Some(index) = self.nearest(point, |_| true) {
            self.pull(index, point, if self.prototypes[index].1 == class { rate } else { -rate });
        }
    }

    fn pull(&mut self, index: usize, point: &[f64], share: f64) {
        for (w, x) in self.prototypes[index].0.iter_mut().zip(point) {
            *w += share * (x - *w);
        }
    }

    fn nearest(&self, point: &[f64], among: impl Fn(C) -> bool) -> Option<usize> {
        let distance = |prototype: &[f64]| -> f64 {
            prototype.iter().zip(point).map(|(w, x)| (x - w) * (x - w)).sum()
        };
        let eligible = self.prototypes.iter().enumerate().filter(|(_, (_, class))| among(*class));
        let distances = eligible.map(|(index, (prototype, _))| (index, distance(prototype)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    #[test]
    fn only_the_nearest_prototype_moves_and_a_wrong_one_moves_away() {
        let mut lvq = Lvq { prototypes: vec![(vec![0.0, 0.0], 'a'), (vec![10.0, 0.0], 'b')] };
        lvq.learn(&[2.0, 4.0], 'a', 0.5);
        assert_eq!(lvq.prototypes, [(vec![1.0, 2.0], 'a'), (vec![10.0, 0.0], 'b')]);
        lvq.learn(&[8.0, 0.0], 'a', 0.5);
        assert_eq!(lvq.prototypes, [(vec![1.0, 2.0], 'a'), (vec![11.0, 0.0], 'b')]);
    }

    #[test]
    fn training_learns_classes_that_no_line_separates() {
        let mut stream = Seed::new(1).stream("test", 0);
        let mut draw = |_| {
            let (x, y) = (stream.between(-1.0, 1.0), stream.between(-1.0, 1.0));
            (vec![x, y], x * y > 0.0)
        };
        let samples: Vec<_> = (0..2000).map(&mut draw).collect();
        let (train, test) = samples.split_at(1000);
        let mut right_after = |epochs| {
            let schedule = Schedule { prototypes_per_class: 3, epochs, rate: 0.05 };
            let lvq = Lvq::train(train, schedule, &mut stream);
            test.iter().filter(|(point, class)| lvq.classify(point) == Some(*class)).count()
        };
        let (untrained, trained) = (right_after(0), right_after(30));
        assert!(trained > 920 && trained > untrained + 30, "{untrained} then {trained}");
    }
}
