//! Pigs with networks of their own. While one is after the King, its network decides every third of a
//! second whether it chases and strikes, waits or backs away.

use serde::{Deserialize, Serialize};
use tightrope_adapt::network::{Network, softmax};
use tightrope_determinism::Seed;

use super::{King, Pig};
use crate::maze::tuning::TILE;

const TICKS_TO_DECIDE: u32 = 20;
/// Weights are whole numbers of this part of 1, which keeps logs short.
const STEPS: f64 = 10.0;

/// What a Pig means to do about the King.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Chase,
    Wait,
    Retreat,
}

/// The weights of each Pig's network. Where there are more Pigs, they share them in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minds([[i8; 24]; Minds::COUNT]);

impl Minds {
    pub(in crate::maze) const COUNT: usize = 8;
    /// It is told how far off the King is, whether he is swinging, and whether it is hurt.
    pub(in crate::maze) const LAYERS: [usize; 3] = [3, 3, 3];

    pub(in crate::maze) fn of(networks: &[Network]) -> Self {
        let weights = |pig: usize| {
            std::array::from_fn(|at| (STEPS * networks[pig].weights()[at]).round() as i8)
        };
        Self(std::array::from_fn(weights))
    }

    /// How often they would chase, over every kind of moment.
    pub(in crate::maze) fn boldness(&self) -> f64 {
        let chance = |(pig, moment): (u32, u32)| {
            let mut chances =
                self.network(pig).outputs(&[0, 1, 2].map(|bit| f64::from(moment >> bit & 1)));
            softmax(&mut chances);
            chances[Intent::Chase as usize]
        };
        let cases = 8 * Self::COUNT as u32;
        (0..cases).map(|at| chance((at / 8, at % 8))).sum::<f64>() / f64::from(cases)
    }

    pub(super) fn intent(&self, pig: &Pig, king: &King, tick: u32) -> Intent {
        let gap = f64::from(pig.position.gap(king.position)) / f64::from(3 * TILE);
        let inputs = [gap.min(1.0), king.is_swinging().into(), pig.is_hurt().into()];
        let stream = &mut Seed::new(pig.id.into()).stream("intent", tick / TICKS_TO_DECIDE);
        [Intent::Chase, Intent::Wait, Intent::Retreat][self.network(pig.id).draw(&inputs, stream)]
    }

    fn network(&self, pig: u32) -> Network {
        let weights = self.0[pig as usize % Self::COUNT].map(|it| f64::from(it) / STEPS);
        Network::new(Self::LAYERS.into(), weights.into()).expect("the weights fit the layers")
    }
}
