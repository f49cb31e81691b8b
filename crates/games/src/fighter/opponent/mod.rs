//! What chooses the opponent's tactics.

pub mod genes;
pub mod hunches;
pub mod learner;
pub mod machine;
pub mod scale;
pub mod schooling;
pub mod script;

use serde::Serialize;
use tightrope_adapt::{Difficulty, learning::genetic::Genome};
use tightrope_determinism::{Seed, Stream};

use self::{hunches::Hunches, learner::Learner, machine::Machine, scale::Handicap, script::Script};
use super::{
    Side, Sight,
    pilot::Pilot,
    situation::{Situation, Tactic},
};
use crate::Buttons;

/// All that an opponent knows. A plan hands it to a fight, and the fight's measures hand it back.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Mind {
    /// Any tactic, by chance.
    Random,
    Scaled(Handicap, Hunches),
    Machine(Machine),
    Learner(Learner),
    Genes(Genome),
    Script(Script),
}

/// A mind at the controls.
pub struct Opponent {
    pub mind: Mind,
    /// How often it has chosen each tactic.
    pub choices: [u32; Tactic::ALL.len()],
    side: Side,
    pilot: Pilot,
    seed: Seed,
}

impl Mind {
    /// A rough place on the scale: how highly the shipped table ranks what this mind would do.
    pub fn nominal_difficulty(&self) -> Difficulty {
        let (mut mind, mut stream) = (self.clone(), Seed::new(0).stream("nominal", 0));
        let merit = |situation: Situation| {
            let (options, tactic) = (situation.options(), mind.choose(&situation, &mut stream));
            let rank = schooling::TABLE.rank_of(situation.state(), &options, tactic as usize);
            match situation.makes_sense_of(tactic) {
                true => 1.0 - rank as f64 / (options.len() - 1) as f64,
                false => 0.0,
            }
        };
        Difficulty::nearest(Situation::plain().map(merit).sum::<f64>() / Situation::POSTURES as f64)
    }

    fn choose(&mut self, situation: &Situation, stream: &mut Stream) -> Tactic {
        match self {
            Self::Random => Tactic::ALL[stream.index(Tactic::ALL.len())],
            Self::Scaled(handicap, hunches) => {
                hunches.choose(&schooling::TABLE, situation, |row| {
                    handicap.choose(row, 0, situation, stream)
                })
            }
            Self::Machine(machine) => machine.choose(situation),
            Self::Learner(learner) => learner.choose(situation),
            Self::Genes(genome) => genes::choose(genome, situation),
            Self::Script(script) => script.choose(situation),
        }
    }
}

impl Opponent {
    pub fn new(mind: Mind, side: Side, reaction: u32, seed: Seed) -> Self {
        let (pilot, seed) = (Pilot::new(side, reaction), seed.derive("opponent", side as u32));
        Self { mind, choices: Default::default(), side, pilot, seed }
    }

    pub fn press(&mut self, sight: &Sight) -> Buttons {
        if let Mind::Learner(learner) = &mut self.mind {
            learner.cycle(sight.lead(self.side));
        }
        self.pilot.press(sight, |situation| {
            // Its luck depends on when and where it is, so that no seed makes a whole fight easier.
            let moment = sight.clock() ^ (sight.body(self.side).at[0] as u32) << 16;
            let tactic = self.mind.choose(situation, &mut self.seed.stream("choice", moment));
            self.choices[tactic as usize] += 1;
            tactic
        })
    }

    /// Lets it learn from the last blow of a fight that has ended.
    pub fn finish(&mut self, sight: &Sight) {
        if let Mind::Learner(learner) = &mut self.mind {
            learner.finish(sight.lead(self.side));
        }
    }
}
