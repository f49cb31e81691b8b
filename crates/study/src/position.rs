//! How far a participant has come through a protocol, and so what is due next.
//!
//! It holds no more of the log than a warm-up's outcomes, and each entry moves it on at a cost that does not grow.

use std::collections::VecDeque;

use tightrope_adapt::{Difficulty, Outcome};
use tightrope_determinism::Seed;
use tightrope_log::{Block, Role, RoundRecord, Setup, TICKS_PER_SECOND};

use crate::{
    Finish, Page, StudyLog,
    entry::Entry,
    protocol::{Length, Memory, Play, PlaySpec, Protocol, Step},
    shuffle::Shuffle,
};

/// How many of the latest rounds of warm-ups are kept.
const WARM_UP_ROUNDS: usize = 100;

/// Every method that takes a protocol must be given the one in the log that this was made from.
#[derive(Clone)]
pub struct Position {
    pub(crate) conditions: Vec<String>,
    seed: Seed,
    route: Vec<RouteStop>,
    /// How many stops are done.
    done: usize,
    /// The block that is under way.
    block: Option<BlockSoFar>,
    sessions: Vec<SessionSoFar>,
    /// The index of the latest block's session.
    session: usize,
    pub(crate) blocks: u32,
    pub(crate) rounds: u32,
    pages: u32,
    /// Each round's stop, difficulty and outcome.
    warm_up: VecDeque<(usize, (Difficulty, Outcome))>,
    failed_checks: u32,
    has_lost_a_try: bool,
    is_out_of_tries: bool,
    pub(crate) has_ended: bool,
}

/// A step as one participant meets it.
#[derive(Clone, Copy)]
pub struct Stop<'a> {
    pub step: &'a Step,
    pub condition: Option<&'a String>,
    /// The game, director and settings, if it is played.
    pub spec: Option<&'a PlaySpec>,
    /// How many stops come before it, and how many there are.
    pub progress: (usize, usize),
    pub shuffle: Shuffle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Read the step, and answer its items.
    Answer,
    /// Read the step, and begin its block.
    Begin,
    Play,
    /// Answer the step's items about the last round.
    Rate,
}

/// Indices among the protocol's steps, and the participant's conditions.
#[derive(Clone, Copy)]
struct RouteStop {
    step: usize,
    condition: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct BlockSoFar {
    rounds: u32,
    ticks: u64,
    has_won: bool,
    owes_rating: bool,
}

#[derive(Clone, Copy)]
struct SessionSoFar {
    first_stop: usize,
    rounds: u32,
    /// Of the round under way, as far as entries have told.
    unfinished_ticks: u32,
    /// Its journey has reached the ending.
    is_over: bool,
}

impl Position {
    /// Before the first page of `log`.
    pub fn new(log: &StudyLog) -> Self {
        let conditions = log.assignment.conditions.clone();
        Self {
            route: route(&log.protocol, &conditions),
            conditions,
            seed: log.assignment.seed,
            done: 0,
            block: None,
            sessions: Vec::new(),
            session: 0,
            blocks: 0,
            rounds: 0,
            pages: 0,
            warm_up: VecDeque::new(),
            failed_checks: 0,
            has_lost_a_try: false,
            is_out_of_tries: false,
            has_ended: false,
        }
    }

    /// What to do now, or how the run has ended.
    pub fn next<'a>(&'a self, protocol: &'a Protocol) -> Result<(Stop<'a>, Task), Finish> {
        let limit = protocol.design.screen_out_after;
        if self.is_out_of_tries || limit.is_some_and(|most| self.failed_checks >= most) {
            return Err(Finish::ScreenedOut);
        }
        let stop = self.stop(protocol, self.done).ok_or(Finish::Finished)?;
        let task = match (&stop.step.play, self.block) {
            (None, _) => Task::Answer,
            (Some(_), None) => Task::Begin,
            (Some(_), Some(block)) if block.owes_rating => Task::Rate,
            (Some(_), Some(_)) => Task::Play,
        };
        Ok((stop, task))
    }

    /// Whether starting again would give them another try at something that they failed or finished.
    pub fn bars_a_retake(&self, protocol: &Protocol) -> bool {
        self.failed_checks > 0 || self.has_lost_a_try || self.next(protocol).is_err()
    }

    /// Moves past an entry without checking it.
    pub fn advance(&mut self, protocol: &Protocol, entry: &Entry) {
        match entry {
            Entry::Page(page) => self.pass_page(protocol, page),
            Entry::Block { block, .. } => self.pass_block(block),
            Entry::Round { round, .. } => self.pass_round(protocol, &round.round),
            Entry::Played { unfinished, .. } => {
                if let Some(session) = self.sessions.get_mut(self.session) {
                    session.unfinished_ticks = unfinished.ticks;
                }
            }
            Entry::Stopped(_) => self.leave_block(),
            Entry::Ended(_) => self.has_ended = true,
            Entry::Began(_) | Entry::Liked(_) | Entry::Reloaded(_) => {}
        }
    }

    /// Whether they may now choose to stop playing the block.
    pub fn may_stop(&self, protocol: &Protocol) -> bool {
        let Ok((stop, Task::Play)) = self.next(protocol) else { return false };
        let least = stop.step.play.as_ref().and_then(|play| play.quit_after);
        least.zip(self.block).is_some_and(|(least, block)| block.rounds >= least)
    }

    /// Of the round under way in the latest block's session.
    pub(crate) fn unfinished_ticks(&self) -> u32 {
        self.sessions.get(self.session).map_or(0, |it| it.unfinished_ticks)
    }

    /// The finished rounds of the latest block's session.
    pub(crate) fn rounds_in_session(&self) -> u32 {
        self.sessions.get(self.session).map_or(0, |it| it.rounds)
    }

    /// The index of the session that the block that is due will be played in.
    pub(crate) fn session_due(&self, protocol: &Protocol) -> u32 {
        let spec = |at: usize| self.stop(protocol, at)?.spec;
        let is_shared = |it: &SessionSoFar| {
            protocol.design.memory == Memory::Carry
                && !it.is_over
                && spec(it.first_stop) == spec(self.done)
        };
        self.sessions.iter().position(is_shared).unwrap_or(self.sessions.len()) as u32
    }

    /// What that session is set up with, if it is a new one.
    pub(crate) fn setup_due(&self, protocol: &Protocol) -> Option<Setup> {
        let index = self.session_due(protocol);
        let stop =
            self.stop(protocol, self.done).filter(|_| index as usize == self.sessions.len())?;
        let (play, spec) = (stop.step.play.as_ref()?, stop.spec?);
        let seed = play.seed.unwrap_or(self.seed.derive("session", index));
        let mut setup = spec.setup(seed);
        let variant = self.seed.stream("settings", 0).index(spec.settings.len().max(1));
        setup.settings = spec.settings.get(variant).cloned().unwrap_or_default();
        let is_on_its_scale = |at: usize| {
            let earlier = self.stop(protocol, at).and_then(|stop| stop.spec);
            earlier.is_some_and(|it| it.game == spec.game && it.levels == spec.levels)
        };
        let warm_up = self.warm_up.iter().filter(|(at, _)| is_on_its_scale(*at));
        setup.recall(&Vec::from_iter(warm_up.map(|(_, round)| round.clone())));
        Some(setup)
    }

    pub(crate) fn pass_page(&mut self, protocol: &Protocol, page: &Page) {
        let failed = page.answers.iter().filter(|answer| answer.passed == Some(false));
        self.failed_checks += failed.count() as u32;
        self.pages += 1;
        match &mut self.block {
            Some(block) => {
                block.owes_rating = false;
                self.leave_block_if_over(protocol);
            }
            None => self.done += 1,
        }
    }

    pub(crate) fn pass_block(&mut self, block: &Block) {
        self.session = block.session as usize;
        if self.session == self.sessions.len() {
            self.sessions.push(SessionSoFar {
                first_stop: self.done,
                rounds: 0,
                unfinished_ticks: 0,
                is_over: false,
            });
        }
        (self.block, self.blocks) = (Some(BlockSoFar::default()), self.blocks + 1);
    }

    pub(crate) fn pass_round(&mut self, protocol: &Protocol, round: &RoundRecord) {
        self.rounds += 1;
        if let Some(session) = self.sessions.get_mut(self.session) {
            (session.rounds, session.unfinished_ticks) = (session.rounds + 1, 0);
            session.is_over = round.ends_journey;
        }
        let (Some(step), Some(block)) = (self.step(protocol), &mut self.block) else { return };
        block.rounds += 1;
        block.ticks += u64::from(round.ticks);
        block.has_won |= round.won;
        block.owes_rating =
            !step.items.is_empty() && (!step.compares_pairs() || block.rounds % 2 == 0);
        let is_try = step.play.as_ref().is_some_and(Play::screens_out);
        self.has_lost_a_try |= is_try && !round.won;
        if step.play.as_ref().is_some_and(|play| play.warms_up) {
            let played = (Difficulty::nearest(round.difficulty), round.outcome());
            self.warm_up.push_back((self.done, played));
            self.warm_up.drain(..self.warm_up.len().saturating_sub(WARM_UP_ROUNDS));
        }
        self.leave_block_if_over(protocol);
    }

    fn leave_block_if_over(&mut self, protocol: &Protocol) {
        let play = self.step(protocol).and_then(|step| step.play.as_ref());
        let (Some(play), Some(block)) = (play, self.block.filter(|it| !it.owes_rating)) else {
            return;
        };
        let is_at_ending = self.sessions.get(self.session).is_some_and(|it| it.is_over);
        let is_used_up = is_at_ending
            || match play.length {
                Length::Rounds(count) => block.rounds >= count,
                Length::Minutes(minutes) => {
                    block.ticks as f64 >= minutes * 60.0 * f64::from(TICKS_PER_SECOND)
                }
            };
        match play.role {
            Role::Checkpoint if block.has_won => self.leave_block(),
            _ if !is_used_up => {}
            _ if play.screens_out() => self.is_out_of_tries = true,
            _ => self.leave_block(),
        }
    }

    pub(crate) fn leave_block(&mut self) {
        (self.block, self.done) = (None, self.done + 1);
    }

    fn step<'a>(&self, protocol: &'a Protocol) -> Option<&'a Step> {
        protocol.steps.get(self.route.get(self.done)?.step)
    }

    fn stop<'a>(&'a self, protocol: &'a Protocol, at: usize) -> Option<Stop<'a>> {
        let RouteStop { step, condition } = *self.route.get(at)?;
        let (step, condition) =
            (protocol.steps.get(step)?, condition.map(|it| &self.conditions[it]));
        let of_condition = || protocol.conditions.iter().find(|it| Some(&it.name) == condition);
        let spec = (step.play.as_ref())
            .and_then(|play| play.spec.as_ref().or_else(|| Some(&of_condition()?.spec)));
        let shuffle = Shuffle(self.seed.derive("page", self.pages));
        Some(Stop { step, condition, spec, progress: (at, self.route.len()), shuffle })
    }
}

/// Steps next to each other that are for each condition repeat together.
fn route(protocol: &Protocol, conditions: &[String]) -> Vec<RouteStop> {
    let assigned = |step: usize| {
        let is_assigned = protocol.steps[step].play.as_ref().is_some_and(|play| play.is_assigned);
        // The last is as well balanced as the order, and lies furthest from this step.
        conditions.len().checked_sub(1).filter(|_| is_assigned)
    };
    let is_shown = |stop: &RouteStop| {
        let (step, own) = (
            &protocol.steps[stop.step],
            stop.condition.map_or(conditions, |at| &conditions[at..=at]),
        );
        step.when.is_empty()
            || protocol.conditions.iter().any(|it| own.contains(&it.name) && step.is_shown_in(it))
    };
    let (mut route, mut first) = (Vec::new(), 0);
    for run in protocol.steps.chunk_by(|a, b| a.for_each_condition == b.for_each_condition) {
        let turns = match run[0].for_each_condition {
            true => (0..conditions.len()).map(Some).collect(),
            false => vec![None],
        };
        for condition in turns {
            route.extend(
                (first..first + run.len())
                    .map(|step| RouteStop { step, condition: condition.or(assigned(step)) })
                    .filter(is_shown),
            );
        }
        first += run.len();
    }
    route
}
