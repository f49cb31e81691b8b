//! One participant's way through a protocol. What comes next is worked out from their log alone,
//! so a reload, a pilot and a person all take the same path.

use std::collections::BTreeMap;

use tightrope_adapt::Skill;
use tightrope_determinism::{Checksum, Seed};
use tightrope_games::{
    Game, TICKS_PER_SECOND,
    registry::{self, Visitor},
};

use super::{
    Assignment, Block, Finish, Page, Reload, Role, StudyLog, StudyRound,
    entry::Entry,
    protocol::{Contest, Length, Memory, Play, Protocol, Step},
};
use crate::{Log, RoundRecord, Session, Setup, SetupError};

/// Someone who has just consented.
pub struct Arrival {
    pub seed: Seed,
    pub place: u32,
    pub placed_by: &'static str,
    pub started_at: Option<String>,
    pub identifiers: BTreeMap<String, String>,
    pub simulated: bool,
}

pub struct Run {
    entries: Vec<Entry>,
    log: StudyLog,
}

/// A step as one participant meets it.
#[derive(Clone, Copy)]
pub struct Stop<'a> {
    pub step: &'a Step,
    pub condition: Option<&'a String>,
    /// How many stops come before it, and how many there are.
    pub progress: (usize, usize),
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

/// For each item that was not answered properly, its id and what to tell the participant.
pub type Complaints = BTreeMap<String, &'static str>;

impl Run {
    pub fn begin(protocol: Protocol, arrival: Arrival) -> Self {
        let Arrival { seed, place, placed_by, started_at, identifiers, simulated } = arrival;
        let (place, conditions) = (place % protocol.places(), protocol.order(place, seed));
        let log = StudyLog {
            format: Log::FORMAT,
            id: Checksum::of(&(&protocol.hash, seed)).to_string(),
            started_at,
            simulated,
            finish: None,
            identifiers,
            assignment: Assignment { place, by: placed_by.to_owned(), conditions, seed },
            protocol,
            pages: Vec::new(),
            blocks: Vec::new(),
            sessions: Vec::new(),
            rounds: Vec::new(),
            reloads: Vec::new(),
        };
        let mut run = Self { entries: vec![Entry::Began(Box::new(log.clone()))], log };
        _ = run.answer(&BTreeMap::new(), 0);
        run
    }

    pub fn resume(entries: Vec<Entry>) -> Option<Self> {
        let mut run = Self { log: Entry::sum(entries.iter().cloned())?, entries };
        run.end_if_done();
        Some(run)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn log(&self) -> &StudyLog {
        &self.log
    }

    /// What to do now, or how the run has ended.
    pub fn next(&self) -> Result<(Stop<'_>, Task), Finish> {
        let log = &self.log;
        let answers = log.pages.iter().flat_map(|page| &page.answers);
        let failed = answers.filter(|answer| answer.passed == Some(false)).count();
        if log.protocol.design.screen_out_after.is_some_and(|most| failed >= most as usize) {
            return Err(Finish::ScreenedOut);
        }
        let (mut pages, mut blocks) =
            (log.pages.iter().filter(|it| it.round.is_none()), 0..log.blocks.len());
        for stop in self.stops() {
            let task = match &stop.step.play {
                None => pages.next().is_none().then_some(Task::Answer),
                Some(play) => match blocks.next() {
                    None => Some(Task::Begin),
                    Some(_) if !blocks.is_empty() => None,
                    Some(block) => self.task_in(block as u32, stop.step, play)?,
                },
            };
            if let Some(task) = task {
                return Ok((stop, task));
            }
        }
        Err(Finish::Finished)
    }

    /// Leaves a page or a rating, given the value of each item by its id.
    pub fn answer(
        &mut self,
        given: &BTreeMap<String, String>,
        at_ms: u64,
    ) -> Result<(), Complaints> {
        let Ok((stop, task @ (Task::Answer | Task::Rate))) = self.next() else { return Ok(()) };
        let (mut answers, mut complaints) = (Vec::new(), Complaints::new());
        for item in &stop.step.items {
            let value = given.get(&item.id).map_or("", String::as_str);
            match item.read(value, &self.log.assignment.conditions) {
                Ok(answer) => answers.push(answer),
                Err(complaint) => _ = complaints.insert(item.id.clone(), complaint),
            }
        }
        if !complaints.is_empty() {
            return Err(complaints);
        }
        let round = (task == Task::Rate).then(|| self.log.rounds.len() as u32 - 1);
        let (step, condition) = (stop.step.id.clone(), stop.condition.cloned());
        self.add(Entry::Page(Page { step, condition, round, at_ms, answers }));
        Ok(())
    }

    /// The game, director and settings of a stop that is played.
    pub fn contest<'a>(&'a self, stop: Stop<'a>) -> Option<&'a Contest> {
        let conditions = &self.log.protocol.conditions;
        let condition = conditions.iter().find(|it| Some(&it.name) == stop.condition);
        stop.step.play.as_ref()?.contest.as_ref().or(condition.map(|it| &it.contest))
    }

    /// Begins the block that is due. A `bot` of that skill will play it, if there is one.
    pub fn begin_block(&mut self, bot: Option<Skill>, at_ms: u64) -> Result<(), SetupError> {
        let Ok((stop, Task::Begin)) = self.next() else { return Ok(()) };
        let Some((play, contest)) = stop.step.play.as_ref().zip(self.contest(stop)) else {
            return Ok(());
        };
        let carries = self.log.protocol.design.memory == Memory::Carry;
        let played = self.stops().into_iter().filter_map(|stop| self.contest(stop));
        let shared =
            played.zip(&self.log.blocks).find(|(earlier, _)| carries && *earlier == contest);
        let (index, session) = match shared {
            Some((_, block)) => (block.session, None),
            None => (
                self.log.sessions.len() as u32,
                Some(Box::new(self.new_session(contest, play, bot)?)),
            ),
        };
        let (step, condition) = (stop.step.id.clone(), stop.condition.cloned());
        let block = Block { step, condition, role: play.role, session: index, at_ms };
        self.add(Entry::Block { block, session });
        Ok(())
    }

    /// The latest block's session, for [`Session::resume`].
    pub fn session(&self) -> Option<Log> {
        let index = self.log.blocks.last()?.session as usize;
        self.log.logs().ok()?.into_iter().nth(index)
    }

    /// The rounds that have been played in the latest block.
    pub fn rounds_in_block(&self) -> usize {
        let is_in = |it: &&StudyRound| it.block as usize + 1 == self.log.blocks.len();
        self.log.rounds.iter().rev().take_while(is_in).count()
    }

    /// The latest block's rounds, if it is over and its step lets the participant see how it adapted.
    pub fn rounds_to_recap(&self) -> Option<Vec<RoundRecord>> {
        let (log, block) = (&self.log, self.log.blocks.last()?);
        let play = log.protocol.steps.iter().find(|step| step.id == block.step)?.play.as_ref()?;
        let is_over = !matches!(self.next(), Ok((_, Task::Play | Task::Rate)));
        let rounds = log.rounds[log.rounds.len() - self.rounds_in_block()..].iter();
        (play.shows_adaptation && is_over).then(|| rounds.map(|it| it.round.clone()).collect())
    }

    /// Takes in what is new in the latest block's `session`. Call it after every round.
    pub fn follow(&mut self, session: &Log) {
        let (Some(block), Some(latest)) = (self.log.blocks.last(), session.rounds.last()) else {
            return;
        };
        let is_its = |it: &&StudyRound| self.log.blocks[it.block as usize].session == block.session;
        match self.log.rounds.iter().rfind(is_its).map(|it| &it.round) {
            Some(known) if known.number >= latest.number => {
                let is_news = known.liked.is_none() && self.rounds_in_block() > 0;
                latest.liked.filter(|_| is_news).inspect(|liked| self.add(Entry::Liked(*liked)));
            }
            _ => {
                let known = &self.log.sessions[block.session as usize];
                let interruptions = after(&known.interruptions, &session.interruptions);
                let player_settings = after(&known.player_settings, &session.player_settings);
                let round =
                    StudyRound { block: self.log.blocks.len() as u32 - 1, round: latest.clone() };
                self.add(Entry::Round {
                    round: Box::new(round),
                    interruptions,
                    frames: session.frames.clone().map(Box::new),
                    player_settings,
                });
            }
        }
    }

    pub fn note_reload(&mut self, at_ms: u64) {
        if let Ok((stop, _)) = self.next() {
            self.add(Entry::Reloaded(Reload { step: stop.step.id.clone(), at_ms }));
        }
    }

    fn stops(&self) -> Vec<Stop<'_>> {
        let mut stops = Vec::new();
        for run in
            self.log.protocol.steps.chunk_by(|a, b| a.for_each_condition == b.for_each_condition)
        {
            let conditions = match run[0].for_each_condition {
                true => self.log.assignment.conditions.iter().map(Some).collect(),
                false => vec![None],
            };
            stops.extend(
                conditions.into_iter().flat_map(|it| run.iter().map(move |step| (step, it))),
            );
        }
        let count = stops.len();
        let stop = |(at, (step, condition))| Stop { step, condition, progress: (at, count) };
        stops.into_iter().enumerate().map(stop).collect()
    }

    /// Nothing, once the block is over.
    fn task_in(&self, block: u32, step: &Step, play: &Play) -> Result<Option<Task>, Finish> {
        let log = &self.log;
        let rounds =
            || log.rounds.iter().rev().take_while(|it| it.block == block).map(|it| &it.round);
        let last_rated = log.pages.iter().rev().find_map(|page| page.round);
        let is_rated = last_rated.is_some_and(|round| round as usize + 1 == log.rounds.len());
        if !step.items.is_empty() && rounds().next().is_some() && !is_rated {
            return Ok(Some(Task::Rate));
        }
        let is_over = match play.length {
            Length::Rounds(count) => rounds().count() >= count as usize,
            Length::Minutes(minutes) => {
                let ticks: f64 = rounds().map(|round| f64::from(round.ticks)).sum();
                ticks >= minutes * 60.0 * f64::from(TICKS_PER_SECOND)
            }
        };
        match play.role {
            Role::Checkpoint if rounds().any(|round| round.won) => Ok(None),
            Role::Checkpoint if is_over => Err(Finish::ScreenedOut),
            _ => Ok((!is_over).then_some(Task::Play)),
        }
    }

    fn new_session(
        &self,
        contest: &Contest,
        play: &Play,
        bot: Option<Skill>,
    ) -> Result<Log, SetupError> {
        let (own, index) = (self.log.assignment.seed, self.log.sessions.len() as u32);
        let seed = play.seed.unwrap_or(own.derive("session", index));
        let mut setup = Setup::new(&contest.game, &contest.director, seed);
        let variant = own.stream("settings", 0).index(contest.settings.len().max(1));
        setup.settings = contest.settings.get(variant).cloned().unwrap_or_default();
        setup.bot = bot.filter(|_| self.log.simulated);
        let (id, started_at) = (format!("{}-{index}", self.log.id), self.log.started_at.clone());
        Ok(Log { id, started_at, ..empty_log(setup)? })
    }

    fn add(&mut self, entry: Entry) {
        entry.clone().add_to(&mut self.log);
        self.entries.push(entry);
        self.end_if_done();
    }

    fn end_if_done(&mut self) {
        if let (None, Err(finish)) = (self.log.finish, self.next().map(drop)) {
            self.add(Entry::Ended(finish));
        }
    }
}

/// What a list that only grows has gained since it was `known`.
fn after<T: Clone>(known: &[T], now: &[T]) -> Vec<T> {
    now.iter().skip(known.len()).cloned().collect()
}

/// The log of a session that has not begun, with its settings checked and filled in.
pub fn empty_log(setup: Setup) -> Result<Log, SetupError> {
    struct Open(Setup);

    impl Visitor for Open {
        type Output = Result<Log, SetupError>;

        fn visit<G: Game>(self) -> Self::Output {
            Ok(Session::<G>::new(self.0)?.log)
        }
    }

    registry::visit(&setup.game.clone(), Open(setup))?
}
