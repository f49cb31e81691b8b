//! What chooses the opponent's tactics.

pub mod genes;
pub mod hunches;
pub mod learner;
pub mod machine;
pub mod scale;
pub mod schooling;
pub mod script;
pub mod search;

use serde::Serialize;
use tightrope_adapt::{Difficulty, learning::genetic::Genome, network::Network};
use tightrope_determinism::{Seed, Stream};

use self::{
    hunches::Hunches,
    learner::Learner,
    machine::Machine,
    scale::Handicap,
    script::Script,
    search::{Scoring, Thinking},
};
use super::{
    Side, Sight,
    pilot::Pilot,
    situation::{Range, Situation, Tactic},
    tuning::{THROW_AT_LIFE, THROW_AT_TICK, search::CHOICES_A_BUDGET},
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
    /// A learner that stops fighting near the end.
    Throwing(Learner),
    /// With its budget of playouts for every ten choices.
    Search(u32, Scoring),
    Imitation(Network),
}

/// A mind at the controls.
pub struct Opponent {
    pub mind: Mind,
    /// How often it has chosen each tactic.
    pub choices: [u32; Tactic::ALL.len()],
    pub playouts: u32,
    /// What it saw at each choice and what it picked, if that is being kept for a network to learn.
    pub examples: Option<Vec<(Vec<f64>, usize)>>,
    thinking: Thinking,
    side: Side,
    pilot: Pilot,
    seed: Seed,
}

impl Mind {
    /// A rough place on the scale: how highly the shipped table ranks what this mind would do.
    pub fn nominal_difficulty(&self) -> Difficulty {
        let (mut mind, mut stream) = (self.clone(), Seed::new(0).stream("nominal", 0));
        let merit = |situation: Situation| {
            let (options, tactic) =
                (situation.options(), mind.choose(&situation, &Thinking::default(), &mut stream));
            let rank = schooling::TABLE.rank_of(situation.state(), &options, tactic as usize);
            match situation.makes_sense_of(tactic) {
                true => 1.0 - rank as f64 / (options.len() - 1) as f64,
                false => 0.0,
            }
        };
        Difficulty::nearest(Situation::plain().map(merit).sum::<f64>() / Situation::POSTURES as f64)
    }

    fn choose(
        &mut self,
        situation: &Situation,
        thinking: &Thinking,
        stream: &mut Stream,
    ) -> Tactic {
        match self {
            Self::Random => Tactic::ALL[stream.index(Tactic::ALL.len())],
            Self::Scaled(handicap, hunches) => {
                hunches.choose(&schooling::TABLE, situation, |row| {
                    handicap.choose(row, 0, situation, stream)
                })
            }
            Self::Machine(machine) => machine.choose(situation),
            Self::Learner(learner) | Self::Throwing(learner) => learner.choose(situation),
            Self::Genes(genome) => genes::choose(genome, situation),
            Self::Script(script) => script.choose(situation),
            Self::Search(_, scoring) => thinking.best(*scoring, situation),
            Self::Imitation(network) => Tactic::ALL[network.draw(&thinking.inputs, stream)],
        }
    }
}

impl Opponent {
    pub fn new(mind: Mind, side: Side, reaction: u32, seed: Seed) -> Self {
        let (pilot, seed) = (Pilot::new(side, reaction), seed.derive("opponent", side as u32));
        let (choices, playouts, examples, thinking) = Default::default();
        Self { mind, choices, playouts, examples, thinking, side, pilot, seed }
    }

    pub fn press(&mut self, sight: &Sight) -> Buttons {
        let is_late = sight.clock() >= THROW_AT_TICK
            || Side::BOTH.iter().any(|it| sight.body(*it).life <= THROW_AT_LIFE);
        let has_given_up = is_late && matches!(self.mind, Mind::Throwing(_));
        if let (Mind::Learner(learner) | Mind::Throwing(learner), false) =
            (&mut self.mind, has_given_up)
        {
            learner.cycle(sight.lead(self.side));
        }
        // Its luck depends on when and where it is, so that no seed makes a whole fight easier.
        let moment = sight.clock() ^ (sight.body(self.side).at[0] as u32) << 16;
        let buttons = self.pilot.press(sight, |situation| {
            let thinking = std::mem::take(&mut self.thinking);
            let tactic = match has_given_up {
                true if situation.range > Range::Jab => Tactic::Advance,
                true => Tactic::Wait,
                false => {
                    self.mind.choose(situation, &thinking, &mut self.seed.stream("choice", moment))
                }
            };
            self.choices[tactic as usize] += 1;
            if let Some(examples) = self.examples.as_mut().filter(|_| !thinking.inputs.is_empty()) {
                examples.push((thinking.inputs, tactic as usize));
            }
            tactic
        });
        let effort = match self.mind {
            Mind::Search(budget, scoring) => Some((self.allowance(budget), scoring)),
            Mind::Imitation(_) => Some((0, Scoring::Strongest)),
            _ => None,
        };
        if let Some(effort) = effort.filter(|_| !sight.is_frozen()) {
            let stream = &mut self.seed.stream("playouts", moment);
            self.playouts += self.thinking.go_on(effort, &self.pilot, self.side, sight, stream);
        }
        buttons
    }

    /// The coming choice's share of the `budget`, rounded up or down by chance.
    fn allowance(&self, budget: u32) -> u32 {
        let mut stream = self.seed.stream("allowance", self.choices.iter().sum());
        (budget + stream.below(CHOICES_A_BUDGET)) / CHOICES_A_BUDGET
    }

    /// Lets it learn from the last blow of a fight that has ended.
    pub fn finish(&mut self, sight: &Sight) {
        if let Mind::Learner(learner) = &mut self.mind {
            learner.finish(sight.lead(self.side));
        }
    }
}
