//! One participant's way through a protocol. What comes next is worked out from their log alone,
//! so a reload, a pilot and a person all take the same path.

use std::collections::BTreeMap;

use tightrope_adapt::Skill;
use tightrope_determinism::{Checksum, Seed};
use tightrope_log::{
    Block, Log, RoundRecord, Setup, Stopped, StudyRound, TICKS_PER_SECOND, Unfinished,
};

use crate::{
    Answer, Assignment, Finish, Page, Reload, StudyLog,
    complaint::Complaint,
    device::Device,
    entry::Entry,
    position::{Position, Stop, Task},
    protocol::Protocol,
};

/// A round under way becomes an entry this often, and whenever it is interrupted.
const TICKS_BETWEEN_ENTRIES: u32 = 30 * TICKS_PER_SECOND;
/// Of one page's answers as JSON. It leaves room in a request to the server.
const MAX_PAGE_BYTES: usize = 3 << 20;

/// Someone who has just consented.
pub struct Arrival {
    pub seed: Seed,
    pub place: u32,
    pub placed_by: &'static str,
    pub started_at: Option<String>,
    pub identifiers: BTreeMap<String, String>,
    pub simulated: bool,
    pub device: Option<Device>,
    /// The ids of the consent's optional boxes that they ticked. The others were a condition of agreeing.
    pub ticked: Vec<String>,
}

impl Arrival {
    /// Someone of whom nothing more is known.
    pub fn new(seed: Seed, place: u32, placed_by: &'static str) -> Self {
        let (started_at, identifiers, simulated, device, ticked) = Default::default();
        Self { seed, place, placed_by, started_at, identifiers, simulated, device, ticked }
    }
}

pub struct Run {
    entries: Vec<Entry>,
    log: StudyLog,
    position: Position,
}

/// For each item that was not answered properly, its id and what to tell the participant.
pub type Complaints = BTreeMap<String, Complaint>;

impl Run {
    pub fn begin(protocol: Protocol, arrival: Arrival) -> Self {
        let Arrival { seed, place, placed_by, started_at, identifiers, simulated, device, ticked } =
            arrival;
        let boxes = protocol.steps.first().into_iter().flat_map(|consent| &consent.items);
        let boxes = boxes.filter(|it| !it.optional || ticked.contains(&it.id));
        let consent = boxes.map(|it| (it.id.clone(), "on".to_owned())).collect();
        let (place, conditions) = (place % protocol.places(), protocol.order(place, seed));
        let log = StudyLog {
            format: Log::FORMAT,
            id: Checksum::of(&(&protocol.hash, seed)).to_string(),
            started_at,
            simulated,
            finish: None,
            identifiers,
            device,
            assignment: Assignment { place, by: placed_by.to_owned(), conditions, seed },
            protocol,
            pages: Vec::new(),
            blocks: Vec::new(),
            sessions: Vec::new(),
            rounds: Vec::new(),
            reloads: Vec::new(),
        };
        let (entries, position) = (vec![Entry::Began(Box::new(log.clone()))], Position::new(&log));
        let mut run = Self { entries, log, position };
        _ = run.answer(&consent, 0);
        run
    }

    pub fn resume(entries: Vec<Entry>) -> Option<Self> {
        let log = Entry::sum(entries.iter().cloned())?;
        let mut position = Position::new(&log);
        entries.iter().for_each(|entry| position.advance(&log.protocol, entry));
        let mut run = Self { entries, log, position };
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
        self.position.next(&self.log.protocol)
    }

    /// Whether starting again would give them another try at something that they failed or finished.
    pub fn bars_a_retake(&self) -> bool {
        self.position.bars_a_retake(&self.log.protocol)
    }

    /// The latest time in the log, before which nothing new may be dated.
    pub fn latest_ms(&self) -> u64 {
        let log = &self.log;
        let pages = log.pages.iter().map(|it| it.at_ms);
        let blocks =
            log.blocks.iter().map(|it| it.stopped.map_or(it.at_ms, |stopped| stopped.at_ms));
        let reloads = log.reloads.iter().map(|it| it.at_ms);
        let sessions = log.sessions.iter().map(Log::latest_ms);
        pages.chain(blocks).chain(reloads).chain(sessions).max().unwrap_or(0)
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
                Ok(answer) => {
                    answers.push(Answer { order: stop.shuffle.logged_options(item), ..answer })
                }
                Err(complaint) => _ = complaints.insert(item.id.clone(), complaint),
            }
        }
        let sizes = answers.iter().map(|it| (it.value.to_string().len(), &it.item));
        if let Some((_, longest)) = sizes.clone().max()
            && sizes.map(|(size, _)| size).sum::<usize>() > MAX_PAGE_BYTES
        {
            complaints.insert(longest.clone(), Complaint::PageTooLong);
        }
        if !complaints.is_empty() {
            return Err(complaints);
        }
        let round = (task == Task::Rate).then(|| self.log.rounds.len() as u32 - 1);
        let (step, condition) = (stop.step.id.clone(), stop.condition.cloned());
        let order = stop.shuffle.logged_items(stop.step);
        self.add(Entry::Page(Page { step, condition, round, at_ms, answers, order }));
        Ok(())
    }

    /// Begins the block that is due. A `bot` of that skill will play it, if there is one.
    ///
    /// `open` gives the log of a session with no round yet, which takes the game.
    pub fn begin_block<E>(
        &mut self,
        bot: Option<Skill>,
        at_ms: u64,
        open: impl FnOnce(Setup) -> Result<Log, E>,
    ) -> Result<(), E> {
        let Ok((stop, Task::Begin)) = self.next() else { return Ok(()) };
        let Some(play) = &stop.step.play else { return Ok(()) };
        let index = self.position.session_due(&self.log.protocol);
        let session = match self.position.setup_due(&self.log.protocol) {
            Some(setup) => {
                let empty = open(Setup { bot: bot.filter(|_| self.log.simulated), ..setup })?;
                let (id, started_at) =
                    (format!("{}-{index}", self.log.id), self.log.started_at.clone());
                Some(Box::new(Log { id, started_at, ..empty }))
            }
            None => None,
        };
        let (step, condition) = (stop.step.id.clone(), stop.condition.cloned());
        let block =
            Block { step, condition, role: play.role, session: index, at_ms, stopped: None };
        self.add(Entry::Block { block, session });
        Ok(())
    }

    /// Whether they may now choose to stop playing the block.
    pub fn may_stop(&self) -> bool {
        self.position.may_stop(&self.log.protocol)
    }

    /// Ends the block at their wish, if they may.
    pub fn stop(&mut self, at_ms: u64) {
        if self.may_stop() {
            self.add(Entry::Stopped(Stopped { at_ms, ticks: self.position.unfinished_ticks() }));
        }
    }

    /// The latest block's session, to carry on from.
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

    /// Takes in what is new in the latest block's `session`. Call it after every round, and often between.
    pub fn follow(&mut self, session: &Log) {
        self.follow_rounds(session);
        let Some(known) = self.latest_session() else { return };
        let is_interrupted = session.interruptions.len() > known.interruptions.len();
        let [now, then] =
            [session, known].map(|it| it.unfinished.as_ref().map_or(0, |it| it.ticks));
        if is_interrupted || now >= then + TICKS_BETWEEN_ENTRIES {
            self.keep_round_under_way(session);
        }
    }

    /// Makes an entry of whatever has been played in `session` since the last.
    pub fn keep_round_under_way(&mut self, session: &Log) {
        let (Ok((_, Task::Play)), Some(known), Some(now)) =
            (self.next(), self.latest_session(), &session.unfinished)
        else {
            return;
        };
        // Under other versions the round has begun again.
        let kept = known.unfinished.as_ref().filter(|it| it.versions == now.versions);
        let kept_ticks = kept.map_or(0, |it| it.ticks);
        if known.id == session.id && now.ticks > kept_ticks {
            let unfinished = Unfinished { inputs: now.inputs.after(kept_ticks), ..now.clone() };
            self.add(Entry::Played {
                unfinished: Box::new(unfinished),
                interruptions: after(&known.interruptions, &session.interruptions),
                frames: session.frames.clone().map(Box::new),
                player_settings: after(&known.player_settings, &session.player_settings),
            });
        }
    }

    pub fn note_reload(&mut self, at_ms: u64) {
        if let Ok((stop, _)) = self.next() {
            self.add(Entry::Reloaded(Reload { step: stop.step.id.clone(), at_ms }));
        }
    }

    fn follow_rounds(&mut self, session: &Log) {
        let (Some(known), Some(latest)) = (self.latest_session(), session.rounds.last()) else {
            return;
        };
        if latest.number > self.position.rounds_in_session() {
            let block = self.log.blocks.len() as u32 - 1;
            self.add(Entry::Round {
                round: Box::new(StudyRound { block, round: latest.clone() }),
                interruptions: after(&known.interruptions, &session.interruptions),
                frames: session.frames.clone().map(Box::new),
                player_settings: after(&known.player_settings, &session.player_settings),
            });
        } else if self.rounds_in_block() > 0
            && self.log.rounds.last().is_some_and(|it| it.round.liked != latest.liked)
        {
            self.add(Entry::Liked(latest.liked));
        }
    }

    fn latest_session(&self) -> Option<&Log> {
        self.log.sessions.get(self.log.blocks.last()?.session as usize)
    }

    fn add(&mut self, entry: Entry) {
        self.position.advance(&self.log.protocol, &entry);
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
