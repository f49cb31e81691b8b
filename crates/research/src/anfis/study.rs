//! One mode's two networks, with the rows that they were trained on and will be tested on.

use anyhow::Result;
use tightrope_adapt::{
    anfis::Anfis,
    fitting::{Example, Surface},
    grading::Mode,
    perceptron::Perceptron,
};
use tightrope_determinism::Seed;

const UNSEEN: usize = 1000;
const NEIGHBOURS: [[f64; 2]; 4] = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];

pub struct Study {
    pub mode: Mode,
    pub is_own: bool,
    pub training: Vec<Example>,
    /// The paper's test: training rows with one kill or one point of damage more or less.
    pub near: Vec<Example>,
    pub held_out: Vec<Example>,
    pub anfis: Anfis,
    pub ann: Perceptron,
}

impl Study {
    /// The study of each [`Mode`], from the researcher's `own` rows for it.
    pub fn of_both_modes(own: &[Vec<Example>; 2], epochs: u32, seed: Seed) -> Result<[Self; 2]> {
        let study = |mode: Mode| Self::new(mode, &own[mode as usize], epochs, seed);
        let (normal, hard) = rayon::join(|| study(Mode::Normal), || study(Mode::Hard));
        Ok([normal?, hard?])
    }

    /// A quarter of the researcher's `own` rows are held out. With none, the paper's rules serve.
    fn new(mode: Mode, own: &[Example], epochs: u32, seed: Seed) -> Result<Self> {
        let (training, held_out) = if own.is_empty() {
            let training = mode.examples(seed);
            let held_out = mode.unseen(UNSEEN, &training, seed);
            (training, held_out)
        } else {
            let mut rows = own.to_vec();
            seed.stream("held out", mode as u32).shuffle(&mut rows);
            (rows.split_off(own.len() / 4), rows)
        };
        let (anfis, ann) =
            rayon::join(|| mode.train_anfis(&training, epochs), || mode.train_ann(&training, seed));
        let (anfis, ann) = (anfis?, ann?);
        let most = anfis.domain().inputs_at([1.0; 2]);
        let neighbours = |row: &Example| {
            NEIGHBOURS
                .map(|by| Example { inputs: [0, 1].map(|it| row.inputs[it] + by[it]), ..*row })
        };
        // Beyond the range a neighbour would be clamped back onto its training row.
        let is_in_range =
            |row: &Example| (0..2).all(|it| (0.0..=most[it]).contains(&row.inputs[it]));
        let near = training.iter().flat_map(neighbours).filter(is_in_range).collect();
        Ok(Self { mode, is_own: !own.is_empty(), training, near, held_out, anfis, ann })
    }

    pub fn surfaces(&self) -> [&dyn Surface; 2] {
        [&self.anfis, &self.ann]
    }
}
