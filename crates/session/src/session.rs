use std::collections::VecDeque;

use serde_json::json;
use tightrope_adapt::{Decision, Difficulty, Settings};
use tightrope_determinism::Seed;
use tightrope_games::{Buttons, Game, GameDirector, Journey, Next, directors, own_levels::Scale};
use tightrope_log::{
    Input, Inputs, Interruption, InterruptionKind, Log, Mode, PlayerSettings, RoundRecord,
    SettingsChange, Setup, Status, Unfinished, Versions,
};

use crate::{
    Round, SetupError, difference,
    setup::{STAND_IN, check_mode, check_profile, new_log, open_levels, warm_start_from_stand_in},
};

/// How many rounds before the latest can be watched again.
const EARLIER_ROUNDS: usize = 5;

/// Rounds of `G` under one director, and their log.
pub struct Session<G: Game> {
    pub(crate) log: Log,
    director: Box<dyn GameDirector<G>>,
    /// That of the researcher's own levels.
    own_scale: Option<Scale<G>>,
    /// What the researcher's own director has decided for the next round.
    proposed: Option<Decision>,
    /// Those of this build.
    pub(crate) versions: Versions,
    /// The round under way, or the one that has just ended.
    latest: Option<Served<G>>,
    /// The numbers and plans of the few rounds before that, oldest first.
    earlier: VecDeque<(u32, G::Plan)>,
    records_sentences: bool,
}

struct Served<G: Game> {
    number: u32,
    choice: Option<Difficulty>,
    decision: Decision,
    plan: G::Plan,
    round: Round<G>,
    /// False for practice, and for a recorded plan that this director would not have dealt.
    is_directors: bool,
}

impl<G: Game> Session<G> {
    /// A session with no round begun. `setup.game` is taken to be `G`.
    pub fn new(mut setup: Setup) -> Result<Self, SetupError> {
        setup.game = G::NAME.to_owned();
        check_mode::<G>(&setup)?;
        check_profile(&setup)?;
        let levels = open_levels::<G>(&mut setup)?;
        warm_start_from_stand_in::<G>(&mut setup)?;
        let mut director = match setup.mode {
            _ if setup.director_hash.is_some() => {
                directors::build(STAND_IN, &mut Settings::default())
            }
            Mode::Journey => directors::build_for_journey(&setup.director, &mut setup.settings),
            _ => directors::build::<G>(&setup.director, &mut setup.settings),
        }?;
        if levels.as_ref().is_some_and(|(levels, _)| !director.use_levels(levels)) {
            return Err(SetupError::NeedsGraph(setup.director));
        }
        let director_version = directors::version::<G>(&setup.director).unwrap_or(1);
        let log = new_log(setup, Versions { game: G::VERSION, director: director_version });
        Ok(Self {
            versions: log.first_versions(),
            log,
            director,
            own_scale: levels.map(|(_, scale)| scale),
            proposed: None,
            latest: None,
            earlier: VecDeque::new(),
            records_sentences: false,
        })
    }

    /// Names the log and dates it, which takes randomness and a clock.
    pub fn stamp(&mut self, id: String, started_at: String) {
        (self.log.id, self.log.started_at) = (id, Some(started_at));
    }

    /// Whether [`Self::begin`] should be given the player's choice of difficulty.
    pub fn asks_player(&self) -> bool {
        self.director.asks_player() && !self.is_practice_next()
    }

    /// Whether the next step is [`Self::tick`].
    pub fn is_mid_round(&self) -> bool {
        !self.is_over() && self.under_way().is_some()
    }

    /// Whether no more can be played.
    pub fn is_over(&self) -> bool {
        self.log.status != Status::Open
    }

    /// Gives the next round's decision, where the director is the researcher's own.
    pub fn propose(&mut self, decision: Decision) {
        self.proposed = self.log.setup.director_hash.is_some().then_some(decision);
    }

    /// Has the director decide the next round, and begins it. Mid-round it does nothing.
    pub fn begin(&mut self, choice: Option<Difficulty>) {
        if self.is_over() || self.is_mid_round() {
            return;
        }
        let (number, choice) = (self.round_number(), choice.filter(|_| self.asks_player()));
        let (seed, is_directors) = (self.round_seed(), !self.is_practice_next());
        let (mode, last) = (self.log.setup.mode, self.log.rounds.last());
        let plan_at = |difficulty| match (mode, G::JOURNEY) {
            (Mode::Journey, Some(journey)) => (journey.plan)(last, difficulty, seed),
            (Mode::Daily, Some(journey)) => (journey.excerpt)(difficulty, seed),
            _ => self
                .own_scale
                .as_ref()
                .map_or_else(|| G::plan(difficulty), |it| it(difficulty, seed)),
        };
        let given = if is_directors { self.proposed.take() } else { Some(directors::practice()) };
        let (decision, mut plan) = if let Some(decision) = given {
            let plan = plan_at(decision.difficulty);
            (decision, plan)
        } else if self.own_scale.is_none() && (mode == Mode::Rounds || G::JOURNEY.is_none()) {
            self.director.decide(choice, seed)
        } else {
            self.director.decide_for(choice, seed, &plan_at)
        };
        G::number_plan(&mut plan, number);
        let round = Round::new(&plan, seed);
        let served = Served { number, choice, decision, plan, round, is_directors };
        if let Some(ended) = self.latest.replace(served) {
            self.earlier.push_back((ended.number, ended.plan));
            self.earlier.drain(..self.earlier.len().saturating_sub(EARLIER_ROUNDS));
        }
    }

    /// Advances the round one tick. If that ends it, the log and the director learn of it.
    pub fn tick(&mut self, buttons: Buttons) {
        self.take(Input { buttons: buttons.bits(), reading: None });
    }

    /// The same, for a tick that may have a reading of the player's body too.
    pub fn take(&mut self, input: Input) {
        let is_mid_round = self.is_mid_round();
        let Some(served) = self.latest.as_mut().filter(|_| is_mid_round) else { return };
        served.round.take(input);
        let Some(ending) = served.round.ending() else { return };
        let Unfinished { number, versions, choice, decision, plan, ticks, inputs, checksums } =
            served.so_far(&self.log, self.versions, self.records_sentences);
        let mut record = RoundRecord {
            number,
            game: G::NAME.to_owned(),
            director: self.log.setup.director.clone(),
            versions,
            difficulty: decision.difficulty.get(),
            won: ending.outcome.won,
            margin: ending.outcome.margin.get(),
            cause: Into::<&str>::into(ending.cause).to_owned(),
            ends_journey: false,
            score: ending.score,
            challenges: ending.outcome.challenges.clone(),
            choice,
            liked: None,
            decision,
            plan,
            measures: json!(ending.measures),
            events: Vec::new(),
            ticks,
            inputs,
            checksums,
        };
        match served.is_directors {
            true => self.director.observe(ending),
            false => self.director.recall(record.decision.difficulty, &record.outcome()),
        }
        record.ends_journey = self.next_after(Some(&record)) == Next::Ending;
        self.keep(record);
    }

    /// Whether the last round can still be rated, which is until the next one's first tick.
    pub fn takes_thumb(&self) -> bool {
        !self.is_over()
            && !self.log.rounds.is_empty()
            && self.under_way().is_none_or(|next| next.round.ticks() == 0)
    }

    /// Gives the last round a thumbs up or down, or takes one back. Returns whether that made the
    /// director decide again on a round that had been begun.
    pub fn give_thumb(&mut self, liked: Option<bool>) -> bool {
        let takes_thumb = self.takes_thumb();
        let Some(last) = self.log.rounds.last_mut().filter(|_| takes_thumb) else { return false };
        last.liked = liked;
        let decides_again = self.director.hear(liked) && self.is_mid_round();
        if let Some(begun) = self.latest.take_if(|_| decides_again) {
            self.begin(begun.choice);
        }
        decides_again
    }

    /// Ends the session early. A round under way stays in the log as unfinished.
    pub fn stop(&mut self) {
        if !self.is_over() {
            self.log.status = Status::Stopped;
        }
    }

    /// The round under way, or the one that has just ended.
    pub fn round(&self) -> Option<&Round<G>> {
        self.latest.as_ref().map(|served| &served.round)
    }

    /// Logs each reason as messages too, from now on, so that it can be shown again in another
    /// language. Other logs do without, to stay small.
    pub fn record_sentences(&mut self) {
        self.records_sentences = true;
    }

    /// The decision behind [`Self::round`].
    pub fn decision(&self) -> Option<&Decision> {
        self.latest.as_ref().map(|served| &served.decision)
    }

    /// The number of the round that is under way or comes next, from 1.
    pub fn round_number(&self) -> u32 {
        self.log.rounds.len() as u32 + 1
    }

    /// What is being played.
    pub fn setup(&self) -> &Setup {
        &self.log.setup
    }

    /// The rounds played to their end.
    pub fn finished_rounds(&self) -> &[RoundRecord] {
        &self.log.rounds
    }

    /// The buttons so far in the round under way. Unlike [`Self::log`], this costs nothing.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.under_way().map(|served| served.round.inputs())
    }

    /// Notes something that broke into play, `at_ms` after the session started.
    pub fn note(&mut self, kind: InterruptionKind, at_ms: u64) {
        let (round, tick) = self.moment();
        self.log.interruptions.push(Interruption { kind, round, tick, at_ms });
    }

    /// Notes the settings in use `at_ms` after the session started, unless they are as before.
    pub fn note_settings(&mut self, settings: PlayerSettings, at_ms: u64) {
        if self.log.player_settings.last().is_none_or(|last| last.settings != settings) {
            let (round, tick) = self.moment();
            self.log.player_settings.push(SettingsChange { round, tick, at_ms, settings });
        }
    }

    /// Notes how long a frame's work took, and how long it was since the frame before.
    pub fn note_frame(&mut self, cpu_ms: f64, interval_ms: f64) {
        let frames = self.log.frames.get_or_insert_default();
        frames.cpu.record(cpu_ms);
        frames.interval.record(interval_ms);
    }

    /// The log, brought up to the last tick.
    pub fn log(&mut self) -> &Log {
        self.log.unfinished =
            self.under_way().map(|it| it.so_far(&self.log, self.versions, self.records_sentences));
        &self.log
    }

    /// A copy of the round under way as it was before its first tick.
    #[doc(hidden)]
    pub fn rewound(&self) -> Option<Round<G>> {
        self.under_way().map(|served| Round::new(&served.plan, self.round_seed()))
    }

    /// The last few rounds up to [`Self::round`], each as it was before its first tick, with its inputs.
    pub fn recent_rounds(&self) -> impl Iterator<Item = (Round<G>, &Inputs)> {
        let earlier = self
            .earlier
            .iter()
            .map(|(number, plan)| (*number, plan, &self.log.rounds[*number as usize - 1].inputs));
        let latest = self.latest.iter().map(|it| (it.number, &it.plan, it.round.inputs()));
        (earlier.chain(latest))
            .map(|(number, plan, inputs)| (Round::new(plan, self.seed_of(number)), inputs))
    }

    /// Puts a round's recorded decision and plan in place of those that were just dealt.
    /// Returns whether the plan could be made again.
    pub(crate) fn deal_recorded_plan(&mut self, recorded: &RoundRecord) -> bool {
        let Some(dealt) = self.latest.take() else { return false };
        let (number, decision) = (dealt.number, recorded.decision.clone());
        let is_recorded =
            |plan: &G::Plan| difference::describe("", &recorded.plan, &json!(plan)).is_none();
        let numbered = |mut plan| {
            G::number_plan(&mut plan, number);
            plan
        };
        let is_directors = dealt.is_directors && is_recorded(&dealt.plan);
        let on_scales = [G::plan(decision.difficulty), G::plan_chosen(decision.difficulty)];
        let others = on_scales.into_iter().chain(G::read_plan(&recorded.plan)).map(numbered);
        let Some(plan) = [dealt.plan].into_iter().chain(others).find(is_recorded) else {
            return false;
        };
        let round = Round::new(&plan, self.round_seed());
        self.latest =
            Some(Served { number, choice: recorded.choice, decision, plan, round, is_directors });
        true
    }

    /// Takes a round that cannot be played again at its word.
    pub(crate) fn let_stand(&mut self, recorded: &RoundRecord) {
        self.director.recall(Difficulty::nearest(recorded.difficulty), &recorded.outcome());
        self.director.hear(recorded.liked);
        self.latest = None;
        self.keep(recorded.clone());
    }

    fn keep(&mut self, round: RoundRecord) {
        if round.ends_journey || self.log.rounds.len() + 1 == self.log.setup.most_rounds() {
            self.log.status = Status::Completed;
        }
        self.log.rounds.push(round);
    }

    fn is_practice_next(&self) -> bool {
        self.next_after(self.log.rounds.last()) == Next::Practice
    }

    /// Outside a journey it is always the director's round.
    fn next_after(&self, last: Option<&RoundRecord>) -> Next {
        let journey = G::JOURNEY.filter(|_| self.log.setup.mode == Mode::Journey);
        journey.map_or(Next::Directed, |Journey { next, .. }| next(last))
    }

    /// The round that is under way or comes next, and the ticks into it.
    fn moment(&self) -> (u32, u32) {
        (self.round_number(), self.inputs().map_or(0, Inputs::ticks))
    }

    fn round_seed(&self) -> Seed {
        self.seed_of(self.round_number())
    }

    fn seed_of(&self, round: u32) -> Seed {
        self.log.setup.seed.derive("round", round)
    }

    fn under_way(&self) -> Option<&Served<G>> {
        self.latest.as_ref().filter(|served| served.round.ending().is_none())
    }
}

impl<G: Game> Served<G> {
    fn so_far(&self, log: &Log, versions: Versions, has_sentences: bool) -> Unfinished {
        let mut decision = self.decision.clone();
        if !has_sentences {
            decision.sentences.clear();
        }
        Unfinished {
            number: self.number,
            versions: Some(versions).filter(|it| *it != log.first_versions()),
            choice: self.choice,
            decision,
            plan: json!(self.plan),
            ticks: self.round.ticks(),
            inputs: self.round.inputs().clone(),
            checksums: self.round.checksums(),
        }
    }
}
