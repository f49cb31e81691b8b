//! The opponents that are directors of their own. Each hands a mind to the fight, and takes back
//! what it has learnt.

mod genetic;
mod reinforcement;
mod scripting;
mod searching;

pub use reinforcement::online_learning;
use tightrope_adapt::{Decision, Difficulty, DirectorKind, Message, Reason, SettingsError};
use tightrope_determinism::Seed;

use self::searching::Means;
use super::{
    Character, Fighter, Measures, Plan,
    opponent::{Mind, machine::Machine},
};
use crate::{
    Ending, GameDirector,
    directors::{NoSettings, reason},
    fighter::Cause,
};

type Built = Result<Box<dyn GameDirector<Fighter>>, SettingsError>;

pub const ALL: &[DirectorKind<dyn GameDirector<Fighter>>] = &[
    DirectorKind {
        name: "challenge-sensitive",
        version: 1,
        summary: "Learns to beat you, then plays just well enough to keep the fight even.",
        build: reinforcement::challenge_sensitive,
    },
    DirectorKind {
        name: "q-learning",
        version: 1,
        summary: "Learns from every blow, and always does its best.",
        build: |settings| reinforcement::at_its_best(Character::Wolf, settings),
    },
    DirectorKind {
        name: "dynamic-scripting",
        version: 1,
        summary: "Picks new rules for each fight, and drops its best ones if it keeps winning.",
        build: scripting::build,
    },
    DirectorKind {
        name: "genetic",
        version: 1,
        summary: "Breeds a new opponent for each fight, from those that did best against you.",
        build: genetic::build,
    },
    DirectorKind {
        name: "uct",
        version: 1,
        summary: "Imagines what could happen next, and imagines more as you win.",
        build: |settings| searching::build(Means::Search, settings),
    },
    DirectorKind {
        name: "uct-ann",
        version: 1,
        summary: "Copies that opponent by instinct, with a small neural network.",
        build: |settings| searching::build(Means::Network, settings),
    },
    DirectorKind {
        name: "state-machine",
        version: 1,
        summary: "Follows the same rules in every fight.",
        build: |settings| settings.resolve::<NoSettings>().map(|_| Box::new(Unchanging(None)) as _),
    },
    DirectorKind {
        name: "evaluator",
        version: 1,
        summary: "The champion: does its best, and hits harder than you.",
        build: |settings| reinforcement::at_its_best(Character::Bull, settings),
    },
];

/// How the last fight went, by the player's `lead` at its end, and then what `follows` from it.
fn explain(lead: Option<i32>, follows: Message) -> Reason {
    let result = lead.map(|lead| match lead {
        1.. => Message::new("fighter-reason-won").with("life", lead),
        0 => Message::new("fighter-reason-drew"),
        _ => Message::new("fighter-reason-lost").with("life", -lead),
    });
    reason::<Fighter>(result.into_iter().chain([follows]))
}

/// It keeps the player's last lead only to speak of it.
struct Unchanging(Option<i32>);

impl GameDirector<Fighter> for Unchanging {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let plan = Plan::against(Character::Wolf, Mind::Machine(Machine::Approach));
        (Decision::new(plan.difficulty, explain(self.0, "fighter-reason-unchanging".into())), plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.0 = Some(ending.measures.life_difference);
    }
}
