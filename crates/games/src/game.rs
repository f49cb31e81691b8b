use std::fmt::Debug;

use serde::Serialize;
use serde_json::{Value, json};
use tightrope_adapt::{Decision, Difficulty, DirectorKind, Outcome, Skill};
use tightrope_determinism::{Checksum, Seed};
use tightrope_levelgen::segments::Graph;
use tightrope_log::Declaration;

use crate::{
    Buttons, Journey,
    own_levels::{Drawn, LevelSet, Scale, Trust, no_levels},
};

/// The rate of every game, whatever the monitor's.
pub const TICKS_PER_SECOND: u32 = 60;

pub(crate) fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// One round of a game: a function of its plan, its seed and the buttons pressed.
pub trait Game: Sized + 'static {
    /// Its name in addresses, commands and logs.
    const NAME: &str;
    /// Raised whenever the same seed and inputs would give another log. Opponents that learn, and
    /// changes during play, count as the game.
    const VERSION: u32;
    /// The directors that only this game has.
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>];
    /// The director to use when none is named.
    const DEFAULT_DIRECTOR: &str = "flow";
    /// What its logs hold, for whoever reads them without the game.
    const DECLARATION: Declaration;
    /// The English of all that it and its own directors say, as Fluent files.
    const MESSAGES: &[&str];
    /// The [`Profile`](tightrope_adapt::Profile) that `flow` uses unless it is given another, as JSON.
    const PROFILE: Option<&str> = None;
    /// Its journey, if it has one.
    const JOURNEY: Option<Journey<Self>> = None;

    /// Everything that a director can set about a round.
    type Plan: Serialize;
    /// Something that happened during a tick. Its name is among those declared.
    type Event: Copy + Into<&'static str>;
    /// Why a round ended. Its name is among those declared, and is what a log records.
    type Cause: Copy + Into<&'static str>;
    /// What the game measures about the player.
    type Measures: Serialize;
    /// What the player can see. Views and bots get nothing else.
    type Sight<'a>;
    /// The game's simulated player.
    type Bot: Bot<Self>;

    /// The game's difficulty scale.
    fn plan(difficulty: Difficulty) -> Self::Plan;

    /// The scale that a player picks from, where it is another.
    fn plan_chosen(difficulty: Difficulty) -> Self::Plan {
        Self::plan(difficulty)
    }

    /// Tells a plan its round's number, from 1, where a game holds things back at first.
    fn number_plan(_plan: &mut Self::Plan, _number: u32) {}

    /// Reads a logged plan that is on neither scale, or the nearest that is safe to play.
    /// Without one, such a round is checked only through its director.
    fn read_plan(_recorded: &Value) -> Option<Self::Plan> {
        None
    }

    /// Proves that someone's level can be finished, and writes what play needs of it, with no empty
    /// line. The error says what is wrong, or draws where the solver stuck.
    fn keep_drawn(_level: &Drawn) -> Result<String, String> {
        Err(no_levels(Self::NAME))
    }

    /// The same for someone's graph.
    fn keep_graph(_graph: Graph, _trust: Trust) -> Result<String, String> {
        Err(no_levels(Self::NAME))
    }

    /// The scale of what those two kept, unless it is damaged.
    fn own_scale(_levels: &LevelSet) -> Option<Scale<Self>> {
        None
    }

    /// Sets up a round.
    fn start(plan: &Self::Plan, seed: Seed) -> Self;

    /// Advances one tick and appends what happened to `events`.
    fn step(&mut self, buttons: Buttons, events: &mut Vec<Self::Event>);

    /// Takes a reading of the player's body, ahead of the next tick.
    fn sense(&mut self, _reading: i32) {}

    /// What the player sees now.
    fn sight(&self) -> Self::Sight<'_>;

    /// Where the player is, for a table of events. `event` has just happened, if there is one.
    fn place(&self, _event: Option<Self::Event>) -> Place {
        Place::default()
    }

    /// The segment, room or wave that the player is in, from 1.
    fn segment(&self) -> Option<u32> {
        None
    }

    /// How the round ended, once it has. Every round ends, even if nothing is pressed.
    fn ending(&self) -> Option<EndingOf<Self>>;

    /// A fingerprint of the round's state.
    fn checksum(&self) -> Checksum;
}

/// Where something happened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// Its x and y, in the game's own unit.
    pub at: [f32; 2],
    /// What hurt, what was taken, or who acted.
    pub detail: Option<String>,
}

impl Place {
    /// `subject` gives its name as the detail, without any name that wraps it.
    pub(crate) fn new(at: [f32; 2], subject: Option<&dyn Debug>) -> Self {
        let name =
            |name: String| name.trim_end_matches(')').rsplit('(').next().map(str::to_lowercase);
        Self { at, detail: subject.and_then(|it| name(format!("{it:?}"))) }
    }
}

/// How a round ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending<M, C> {
    /// The result in the terms that all games share.
    pub outcome: Outcome,
    /// Why it ended.
    pub cause: C,
    /// The points scored.
    pub score: u32,
    /// The game's own measures.
    pub measures: M,
}

impl<M: Serialize, C> Ending<M, C> {
    /// The outcome with the game's measures and readings, as a general director is told it.
    pub(crate) fn measured_outcome(&self) -> Outcome {
        self.outcome.clone().with_measures(&json!(self.measures))
    }
}

/// How a round of `G` ended.
pub type EndingOf<G> = Ending<<G as Game>::Measures, <G as Game>::Cause>;

/// A director that is wired to one game's knobs. Calls alternate: decide, then observe.
pub trait GameDirector<G: Game> {
    /// Whether the player should be asked for a difficulty before each round.
    fn asks_player(&self) -> bool {
        false
    }

    /// Says what comes next and why. `choice` is the player's answer, if they were asked.
    /// `seed` is the one that the round will start from.
    fn decide(&mut self, choice: Option<Difficulty>, seed: Seed) -> (Decision, G::Plan);

    /// Has it pick from someone's own levels. Returns whether it can.
    fn use_levels(&mut self, _levels: &LevelSet) -> bool {
        true
    }

    /// The same on a journey or among someone's own levels, where `plan_at` gives the round that is due at any difficulty.
    fn decide_for(
        &mut self,
        choice: Option<Difficulty>,
        seed: Seed,
        plan_at: &dyn Fn(Difficulty) -> G::Plan,
    ) -> (Decision, G::Plan) {
        let (decision, _) = self.decide(choice, seed);
        let plan = plan_at(decision.difficulty);
        (decision, plan)
    }

    /// Learns how the round went.
    fn observe(&mut self, ending: &EndingOf<G>);

    /// Learns what it can of a round that it did not deal, or that another version of the game played.
    fn recall(&mut self, _difficulty: Difficulty, _outcome: &Outcome) {}

    /// Learns whether the player liked the round that it observed last, in place of anything that
    /// they said of it before. `None` takes that back.
    ///
    /// Returns whether that could change its mind. If so, and it has decided the next round
    /// already, it is asked again, so deciding must leave such a director as it was.
    fn hear(&mut self, _liked: Option<bool>) -> bool {
        false
    }
}

/// A simulated player for one round.
pub trait Bot<G: Game> {
    /// The same `player` keeps the same habits from one `round` to the next.
    fn new(skill: Skill, player: Seed, round: u32) -> Self;

    /// Makes it differ in kind from the bots that the game's profile is fitted to.
    fn take_on(&mut self, _quirk: Quirk) {}

    /// The buttons to hold during the next tick.
    fn press(&mut self, sight: &G::Sight<'_>) -> Buttons;
}

/// A way of playing that no bot has by itself. Each game's bot says what it comes to there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quirk {
    /// It takes its time, and goes out of its way for whatever can be picked up.
    Collecting,
    /// It is far worse at one thing than at the rest.
    OneWeakness,
}
