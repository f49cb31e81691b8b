//! The paper's Tables 1 to 4, and examples made from them. Its own examples are not published.

use tightrope_determinism::{Seed, Stream};

use crate::{
    anfis::{Anfis, Training},
    fitting::{Domain, Example, FitError, Trend},
    perceptron::Perceptron,
};

/// More kills never call for an easier stage, nor more damage for a harder one.
pub const TRENDS: [Trend; 2] = [Trend::Rising, Trend::Falling];

/// Which of the paper's two networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// 5 × 5 rules, for stages up to Normal.
    Normal,
    /// 3 × 3 rules, for Hard and Very Hard.
    Hard,
}

struct Table {
    most: f64,
    /// The centres of the labels for kills, and for damage.
    centres: [&'static [f64]; 2],
    /// A row for each label of kills. A half is a rule such as "Easy to Normal".
    levels: &'static [&'static [f64]],
    /// How many examples the paper has.
    examples: usize,
    /// How far ours lie from their rule's centre: about a third of the way to the next.
    spread: u32,
}

const NORMAL: Table = Table {
    most: 40.0,
    centres: [&[0.0, 10.0, 20.0, 30.0, 40.0]; 2],
    levels: &[
        &[2.0, 1.0, 1.0, 1.0, 1.0],
        &[3.0, 2.5, 2.0, 2.0, 1.0],
        &[4.0, 3.0, 2.5, 2.0, 1.0],
        &[5.0, 4.0, 3.0, 2.5, 2.0],
        &[5.0, 4.0, 3.5, 3.0, 3.0],
    ],
    examples: 95,
    spread: 3,
};

const HARD: Table = Table {
    most: 80.0,
    centres: [&[25.0, 45.0, 60.0], &[0.0, 30.0, 55.0]],
    levels: &[&[3.5, 3.5, 3.0], &[5.0, 4.0, 3.0], &[5.0, 4.0, 3.0]],
    examples: 45,
    spread: 6,
};

impl Mode {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Normal, Self::Hard];

    /// Its name in tables and logs.
    pub fn name(self) -> &'static str {
        ["normal", "hard"][self as usize]
    }

    /// The level that the paper's rules give, taking the nearest label of each input. Between two
    /// levels it is the higher if kills exceed damage, the lower if they fall short, else halfway.
    pub fn level(self, inputs: [f64; 2]) -> f64 {
        let [row, column] = [0, 1].map(|axis| {
            let borders = self.table().centres[axis].windows(2);
            borders.filter(|pair| inputs[axis] >= f64::midpoint(pair[0], pair[1])).count()
        });
        match self.table().levels[row][column] {
            level if inputs[0] > inputs[1] => level.ceil(),
            level if inputs[0] < inputs[1] => level.floor(),
            level => level,
        }
    }

    /// As many examples as the paper has, shared evenly among the rules.
    pub fn examples(self, seed: Seed) -> Vec<Example> {
        let Table { centres: [kills, damage], examples, spread, .. } = *self.table();
        let mut stream = seed.stream("examples", self as u32);
        let example = |at: usize| {
            let centre = [kills[at / damage.len() % kills.len()], damage[at % damage.len()]];
            self.draw(centre, spread, &mut stream)
        };
        (0..examples).map(example).collect()
    }

    /// Examples from anywhere in the range, at none of the points in `seen`. Fewer than `count` if
    /// `seen` covers nearly all of it.
    pub fn unseen(self, count: usize, seen: &[Example], seed: Seed) -> Vec<Example> {
        let (mut stream, half) = (seed.stream("unseen", self as u32), self.table().most / 2.0);
        let drawn =
            (0..count.saturating_mul(4)).map(|_| self.draw([half; 2], half as u32, &mut stream));
        drawn.filter(|it| seen.iter().all(|old| old.inputs != it.inputs)).take(count).collect()
    }

    /// Trains this mode's ANFIS. Its ranges and labels stretch to cover examples beyond the paper's.
    pub fn train_anfis(self, examples: &[Example], epochs: u32) -> Result<Anfis, FitError> {
        let training = Training { epochs, trends: TRENDS, ..Training::default() };
        self.untrained(examples)?.trained(examples, training)
    }

    /// Trains the paper's comparison, which has a hidden unit for each rule.
    pub fn train_ann(self, examples: &[Example], seed: Seed) -> Result<Perceptron, FitError> {
        let rules = self.table().centres.iter().map(|labels| labels.len()).product();
        Perceptron::train(self.domain(examples)?, rules, examples, TRENDS, seed)
    }

    fn untrained(self, examples: &[Example]) -> Result<Anfis, FitError> {
        let (domain, Table { most, centres, .. }) = (self.domain(examples)?, self.table());
        let [kills, damage] = [0, 1].map(|axis| {
            Vec::from_iter(centres[axis].iter().map(|it| domain.inputs_at([it / most; 2])[axis]))
        });
        Anfis::new(domain, [&kills, &damage])
    }

    fn domain(self, examples: &[Example]) -> Result<Domain, FitError> {
        let inputs = |axis: usize| examples.iter().map(move |it| it.inputs[axis]);
        let ranges = [0, 1].map(|axis| [0.0, inputs(axis).fold(self.table().most, f64::max)]);
        Domain::new(ranges, [1.0, 5.0])
    }

    /// An example with whole inputs within the range, and a whole level as the paper's have.
    fn draw(self, centre: [f64; 2], spread: u32, stream: &mut Stream) -> Example {
        loop {
            let inputs =
                centre.map(|it| it + f64::from(stream.below(2 * spread + 1)) - f64::from(spread));
            let target = self.level(inputs);
            let range = 0.0..=self.table().most;
            if target.fract() == 0.0 && inputs.iter().all(|it| range.contains(it)) {
                return Example { inputs, target };
            }
        }
    }

    fn table(self) -> &'static Table {
        [&NORMAL, &HARD][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fitting::{Surface, worst_drop};

    #[test]
    fn a_rule_between_two_levels_goes_by_the_larger_input() {
        let fair = [[22.0, 18.0], [20.0, 20.0], [18.0, 22.0]];
        assert_eq!(fair.map(|inputs| Mode::Normal.level(inputs)), [3.0, 2.5, 2.0]);
        assert_eq!([[80.0, 0.0], [0.0, 80.0]].map(|inputs| Mode::Hard.level(inputs)), [5.0, 3.0]);
    }

    #[test]
    fn examples_beyond_the_papers_range_are_told_apart() {
        let examples = [(100.0, 3.0), (300.0, 5.0)]
            .map(|(kills, target)| Example { inputs: [kills, 0.0], target });
        let network = Mode::Hard.train_anfis(&examples, 5).unwrap();
        assert_eq!(examples.map(|it| network.output(it.inputs).round()), [3.0, 5.0]);
    }

    #[test]
    fn long_training_brings_no_anomalies() {
        // The paper's normal network had them beyond 80 epochs.
        for mode in Mode::ALL {
            let network = mode.train_anfis(&mode.examples(Seed::new(2)), 320).unwrap();
            assert!(worst_drop(&network, TRENDS) <= 0.1, "{mode:?}");
        }
    }
}
