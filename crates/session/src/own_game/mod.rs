//! A researcher's own game, known only by its contract: start this round, and say how it went.
//!
//! Its play cannot be replayed. Its director's decisions are checked against the recorded results.

mod model_player;
mod result;

use serde_json::{Value, json};
use tightrope_adapt::{Decision, Difficulty, Director, Skill, directors};
use tightrope_determinism::Seed;
use tightrope_games::directors::DirectorError;
use tightrope_log::{
    Inputs, Interruption, InterruptionKind, Log, Mode, RoundRecord, Setup, Status, Versions,
};

pub use self::result::{GameMessage, MAX_MESSAGE_BYTES, RoundResult};
use crate::{
    SetupError,
    comparison::{ReplayError, compare, copy_wording},
    setup::{STAND_IN_SKILL, check_profile, new_log, stand_ins_setup},
};

/// Rounds of such a game under one director, and their log.
pub struct OwnGameSession {
    log: Log,
    /// There is none where the director is the researcher's too.
    director: Option<Box<dyn Director>>,
    versions: Versions,
    /// The choice and the decision behind the round under way.
    under_way: Option<(Option<Difficulty>, Decision)>,
    records_sentences: bool,
}

impl OwnGameSession {
    /// A session with no round begun.
    pub fn new(mut setup: Setup) -> Result<Self, SetupError> {
        if setup.mode != Mode::Rounds {
            return Err(SetupError::OwnJourney);
        }
        check_profile(&setup)?;
        if let Some(stand_ins) = stand_ins_setup(&setup, "flow") {
            let mut session = Self::new(stand_ins)?;
            while session.log.status == Status::Open {
                session.begin(None, None);
                session.let_model_play(Skill::nearest(STAND_IN_SKILL));
            }
            setup.warm_start_from(&[Log { id: "simulated".to_owned(), ..session.log }])?;
        }
        let kind = directors::find(&setup.director);
        if kind.is_none() && setup.director_hash.is_none() {
            return Err(SetupError::NotForOwnGame(setup.director));
        }
        let director = kind
            .map(|kind| (kind.build)(&mut setup.settings))
            .transpose()
            .map_err(DirectorError::from)?;
        let versions = Versions { game: 1, director: kind.map_or(1, |kind| kind.version) };
        Ok(Self {
            log: new_log(setup, versions),
            director,
            versions,
            under_way: None,
            records_sentences: false,
        })
    }

    /// The session as it stood after the last round of `log`.
    pub fn resume(log: &Log) -> Result<Self, ReplayError> {
        let mut session = Self::new(log.setup.clone())?;
        session.log = log.without_rounds();
        for (number, recorded) in (1..).zip(&log.rounds) {
            if let Some(director) = &mut session.director {
                let (difficulty, outcome) =
                    (Difficulty::nearest(recorded.difficulty), recorded.outcome());
                if log.versions_of(recorded.versions) == session.versions {
                    let mut decision = director.decide(recorded.choice);
                    copy_wording(&recorded.decision, &mut decision);
                    compare(number, "decision", &recorded.decision, &decision)?;
                    director.observe(&outcome);
                } else {
                    director.recall(difficulty, &outcome);
                }
            }
            compare(
                number,
                "difficulty",
                &recorded.difficulty,
                &recorded.decision.difficulty.get(),
            )?;
            session.log.rounds.push(recorded.clone());
        }
        Ok(session)
    }

    /// As [`Session::record_sentences`](crate::Session::record_sentences).
    pub fn record_sentences(&mut self) {
        self.records_sentences = true;
    }

    /// Whether [`Self::begin`] should be given the player's choice of difficulty.
    pub fn asks_player(&self) -> bool {
        self.director.as_ref().is_some_and(|it| it.asks_player())
    }

    /// Begins the next round, unless one is under way. The researcher's own director has `proposed` it.
    pub fn begin(&mut self, choice: Option<Difficulty>, proposed: Option<Decision>) {
        if self.under_way.is_none() && self.log.status == Status::Open {
            let choice = choice.filter(|_| self.asks_player());
            let decision = self.director.as_mut().map(|it| it.decide(choice)).or(proposed);
            self.under_way = decision.map(|it| (choice, it));
        }
    }

    /// The decision behind the round under way.
    pub fn decision(&self) -> Option<&Decision> {
        self.under_way.as_ref().map(|(_, decision)| decision)
    }

    /// The message that has the game play the round under way.
    pub fn order(&self) -> Option<Value> {
        let difficulty = self.decision()?.difficulty;
        Some(
            json!({"tightrope": "round", "number": self.number(), "difficulty": difficulty, "seed": self.games_seed()}),
        )
    }

    /// Ends the round under way, which took `ticks`. Returns whether the `result` was of that round.
    pub fn finish(&mut self, result: RoundResult, ticks: u32) -> bool {
        let (number, seed) = (self.number(), self.games_seed());
        let is_its = |_: &mut _| result.number.is_none_or(|it| it == u64::from(number));
        let Some((choice, mut decision)) = self.under_way.take_if(is_its) else { return false };
        if !self.records_sentences {
            decision.sentences.clear();
        }
        let round = RoundRecord {
            number,
            game: self.log.setup.game.clone(),
            director: self.log.setup.director.clone(),
            versions: Some(self.versions).filter(|it| *it != self.log.first_versions()),
            difficulty: decision.difficulty.get(),
            won: result.won,
            margin: result.margin.get(),
            cause: if result.won { "won" } else { "lost" }.to_owned(),
            ends_journey: false,
            score: result.score,
            challenges: result.challenges,
            choice,
            liked: None,
            decision,
            plan: json!({"seed": seed}),
            measures: result.measures.into(),
            events: result.events,
            ticks: ticks.clamp(1, Inputs::MAX_TICKS),
            inputs: Inputs::default(),
            checksums: Vec::new(),
        };
        if let Some(director) = &mut self.director {
            director.observe(&round.outcome());
        }
        self.log.rounds.push(round);
        if self.log.rounds.len() == self.log.setup.most_rounds() {
            self.log.status = Status::Completed;
        }
        true
    }

    /// The difficulty that a model player of this skill asks for.
    pub fn models_choice(skill: Skill) -> Difficulty {
        model_player::choice(skill)
    }

    /// Has a model player end the round under way. It wins by chance, less often as difficulty rises.
    pub fn let_model_play(&mut self, skill: Skill) {
        if let Some(decision) = self.decision() {
            let (result, ticks) = model_player::play(skill, decision.difficulty, self.round_seed());
            self.finish(result, ticks);
        }
    }

    /// Notes something that broke into play, `tick`s into the round and `at_ms` after the start.
    pub fn note(&mut self, kind: InterruptionKind, tick: u32, at_ms: u64) {
        self.log.interruptions.push(Interruption { kind, round: self.number(), tick, at_ms });
    }

    /// The log of the rounds that have ended.
    pub fn log(&self) -> &Log {
        &self.log
    }

    fn number(&self) -> u32 {
        self.log.rounds.len() as u32 + 1
    }

    fn round_seed(&self) -> Seed {
        self.log.setup.seed.derive("round", self.number())
    }

    /// It fits a signed 32-bit number, as most engines want.
    fn games_seed(&self) -> u32 {
        self.round_seed().stream("game", 0).below(i32::MAX as u32)
    }
}
