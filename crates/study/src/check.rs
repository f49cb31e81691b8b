//! The one check of a log against its protocol: entry by entry for the server, whole for analysis.
//!
//! It does not play the games. Whether a round went as recorded is replay's to say.

use serde_json::{Value, json};
use tightrope_log::{Block, Inputs, Log, Stopped, StudyRound, Unfinished};

use crate::{
    Finish, Page, Reload, StudyLog,
    entry::Entry,
    position::{Position, Stop, Task},
    protocol::{MAX_CONDITIONS, MAX_STEPS, Protocol},
};

/// Something in a log that its protocol could not have led to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Breach(String);

macro_rules! require {
    ($condition:expr, $($breach:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(Breach(format!($($breach)+)));
        }
    };
}

impl StudyLog {
    /// Checks that a participant could have left this log under the protocol that it holds.
    pub fn check(&self) -> Result<(), Breach> {
        let (mut position, protocol) = (Position::checked(self)?, &self.protocol);
        let (mut pages, mut blocks, mut rounds) =
            (self.pages.iter(), self.blocks.iter(), self.rounds.iter().peekable());
        let (mut sessions, mut stopped) = (self.sessions.iter(), None);
        while let Ok((_, task)) = position.next(protocol) {
            match task {
                Task::Answer | Task::Rate => {
                    let Some(page) = pages.next() else { break };
                    position.check_page(protocol, page)?;
                    position.pass_page(protocol, page);
                }
                Task::Begin => {
                    let Some(block) = blocks.next() else { break };
                    let session = position.setup_due(protocol).and_then(|_| sessions.next());
                    position.check_block(protocol, block, session)?;
                    position.pass_block(block);
                    require!(stopped.is_none(), "a block is both `stopped` and played to its end");
                    stopped = block.stopped;
                }
                Task::Play
                    if stopped.is_some()
                        && rounds.peek().is_none_or(|it| it.block >= position.blocks) =>
                {
                    stopped.take().map_or(Ok(()), |it| position.check_stopped(protocol, it))?;
                    position.leave_block();
                }
                Task::Play => {
                    let Some(round) = rounds.next() else { break };
                    position.check_round(protocol, round)?;
                    position.pass_round(protocol, &round.round);
                }
            }
        }
        require!(
            stopped.is_none(),
            "its last block is `stopped` where {}",
            position.what_is_due(protocol)
        );
        let left = [pages.len(), blocks.len(), rounds.len(), sessions.len()];
        for (left, field) in left.into_iter().zip(["pages", "blocks", "rounds", "sessions"]) {
            require!(
                left == 0,
                "it has further `{field}` where {}",
                position.what_is_due(protocol)
            );
        }
        self.reloads.iter().try_for_each(|reload| check_reload(protocol, reload))?;
        self.finish.map_or(Ok(()), |finish| position.check_finish(protocol, finish))
    }
}

impl Position {
    /// The start of `log`, if its protocol has the hash that it claims and allows its assignment.
    pub fn checked(log: &StudyLog) -> Result<Self, Breach> {
        let (protocol, assignment) = (&log.protocol, &log.assignment);
        require!(
            protocol.conditions.len() <= MAX_CONDITIONS && protocol.steps.len() <= MAX_STEPS,
            "its protocol has over {MAX_CONDITIONS} conditions or {MAX_STEPS} steps"
        );
        require!(
            protocol.matches_its_hash(),
            "its protocol has been changed since its `hash` was made"
        );
        let due = protocol.order(assignment.place, assignment.seed);
        require!(
            assignment.place < protocol.places() && assignment.conditions == due,
            "its `conditions` are not those of its place, which are {}",
            due.join(", ")
        );
        Ok(Self::new(log))
    }

    /// Moves past `entry`, if it may come next.
    pub fn accept(&mut self, protocol: &Protocol, entry: &Entry) -> Result<(), Breach> {
        match entry {
            Entry::Began(_) => return Err(Breach("it begins a second time".into())),
            Entry::Page(page) => self.check_page(protocol, page)?,
            Entry::Block { block, session } => {
                self.check_block(protocol, block, session.as_deref())?;
                let is_unplayed = session.as_ref().is_none_or(|it| it.unfinished.is_none());
                require!(
                    is_unplayed && block.stopped.is_none(),
                    "a session has play in it before it begins"
                );
            }
            Entry::Round { round, .. } => self.check_round(protocol, round)?,
            Entry::Played { unfinished, .. } => self.check_unfinished(protocol, unfinished)?,
            Entry::Liked(_) => {
                require!(self.rounds > 0, "it has a thumb before any round");
            }
            Entry::Stopped(stopped) => self.check_stopped(protocol, *stopped)?,
            Entry::Reloaded(reload) => check_reload(protocol, reload)?,
            Entry::Ended(finish) => {
                require!(!self.has_ended, "it ends a second time");
                self.check_finish(protocol, *finish)?;
            }
        }
        self.advance(protocol, entry);
        Ok(())
    }

    fn check_page(&self, protocol: &Protocol, page: &Page) -> Result<(), Breach> {
        let task = if page.round.is_some() { Task::Rate } else { Task::Answer };
        let stop = self.stop_for(protocol, task, "a page")?;
        check_names(stop, &page.step, &page.condition)?;
        let (step, items) = (&stop.step.id, &stop.step.items);
        require!(
            page.round.is_none_or(|round| Some(round) == self.rounds.checked_sub(1)),
            "a rating in step `{step}` is not of the round before it"
        );
        require!(
            page.answers.iter().map(|it| &it.item).eq(items.iter().map(|it| &it.id)),
            "the answers in step `{step}` are not one for each of its items, in order"
        );
        let mut orders = items.iter().zip(&page.answers);
        require!(
            page.order == stop.shuffle.logged_items(stop.step)
                && orders.all(|(item, answer)| answer.order == stop.shuffle.logged_options(item)),
            "an `order` in step `{step}` is not the one that was shown"
        );
        for (item, answer) in items.iter().zip(&page.answers) {
            let id = &item.id;
            let passed = item.check(&answer.value, &self.conditions).map_err(|_| {
                // Text may say who someone is.
                let value =
                    answer.value.as_number().map_or("its value".into(), ToString::to_string);
                Breach(format!("{value} is no answer to item `{id}` in step `{step}`"))
            })?;
            require!(
                answer.passed == passed,
                "`passed` does not fit the answer to item `{id}` in step `{step}`"
            );
        }
        Ok(())
    }

    fn check_block(
        &self,
        protocol: &Protocol,
        block: &Block,
        session: Option<&Log>,
    ) -> Result<(), Breach> {
        let stop = self.stop_for(protocol, Task::Begin, "a block")?;
        check_names(stop, &block.step, &block.condition)?;
        let step = &stop.step.id;
        require!(
            stop.step.play.as_ref().is_some_and(|play| play.role == block.role),
            "the block of step `{step}` has the wrong `role`"
        );
        let due = self.setup_due(protocol);
        require!(
            block.session == self.session_due(protocol) && due.is_some() == session.is_some(),
            "the block of step `{step}` is not in the session that is due"
        );
        let Some((due, Log { setup, rounds, .. })) = due.zip(session) else { return Ok(()) };
        require!(
            (&setup.game, &setup.director, setup.seed) == (&due.game, &due.director, due.seed)
                && (setup.mode, &setup.levels) == (due.mode, &due.levels)
                && (&setup.game_hash, &setup.director_hash) == (&due.game_hash, &due.director_hash)
                && includes(&json!(setup.settings), &json!(due.settings)),
            "step `{step}` was not played with its own game, director, settings and seed"
        );
        require!(rounds.is_empty(), "the session of step `{step}` has `rounds` of its own");
        Ok(())
    }

    fn check_round(
        &self,
        protocol: &Protocol,
        StudyRound { block, round }: &StudyRound,
    ) -> Result<(), Breach> {
        let stop = self.stop_for(protocol, Task::Play, "a round")?;
        let (step, due) = (&stop.step.id, self.rounds_in_session() + 1);
        require!(
            Some(*block) == self.blocks.checked_sub(1) && round.number == due,
            "there is a gap: round {due} of step `{step}` is missing"
        );
        require!(
            stop.spec.is_some_and(|it| it.game == round.game && it.director == round.director),
            "round {due} of step `{step}` is not of that step's game and director"
        );
        require!(
            round.ticks <= Inputs::MAX_TICKS
                && (0.0..=1.0).contains(&round.difficulty)
                && (-1.0..=1.0).contains(&round.margin),
            "round {due} of step `{step}` has its `ticks`, `difficulty` or `margin` out of range"
        );
        Ok(())
    }

    fn check_unfinished(&self, protocol: &Protocol, round: &Unfinished) -> Result<(), Breach> {
        let step = &self.stop_for(protocol, Task::Play, "play")?.step.id;
        require!(
            round.number == self.rounds_in_session() + 1
                && round.ticks <= Inputs::MAX_TICKS
                && [0, self.unfinished_ticks()]
                    .contains(&round.ticks.wrapping_sub(round.inputs.ticks())),
            "there is a gap in the round under way in step `{step}`"
        );
        Ok(())
    }

    fn check_stopped(&self, protocol: &Protocol, stopped: Stopped) -> Result<(), Breach> {
        require!(
            self.may_stop(protocol) && stopped.ticks <= Inputs::MAX_TICKS,
            "a block is `stopped` where {}",
            self.what_is_due(protocol)
        );
        Ok(())
    }

    fn check_finish(&self, protocol: &Protocol, finish: Finish) -> Result<(), Breach> {
        require!(
            self.next(protocol).err() == Some(finish),
            "its `finish` is {} where {}",
            json!(finish),
            self.what_is_due(protocol)
        );
        Ok(())
    }

    fn stop_for<'a>(
        &'a self,
        protocol: &'a Protocol,
        task: Task,
        found: &str,
    ) -> Result<Stop<'a>, Breach> {
        match self.next(protocol) {
            Ok((stop, due)) if due == task => Ok(stop),
            _ => Err(Breach(format!("it has {found} where {}", self.what_is_due(protocol)))),
        }
    }

    fn what_is_due(&self, protocol: &Protocol) -> String {
        let (stop, task) = match self.next(protocol) {
            Ok(next) => next,
            Err(Finish::Finished) => return "every step is done".into(),
            Err(Finish::ScreenedOut) => return "they have been screened out".into(),
        };
        let part = match task {
            Task::Answer => "the page".into(),
            Task::Begin => "the block".into(),
            Task::Play => format!("round {}", self.rounds_in_session() + 1),
            Task::Rate => "a rating".into(),
        };
        format!("{part} of step `{}` is due", stop.step.id)
    }
}

fn check_names(stop: Stop, step: &str, condition: &Option<String>) -> Result<(), Breach> {
    let due = &stop.step.id;
    require!(step == due, "it has step `{step:.40}` where step `{due}` is due");
    require!(condition.as_ref() == stop.condition, "step `{due}` is under the wrong condition");
    Ok(())
}

fn check_reload(protocol: &Protocol, Reload { step, .. }: &Reload) -> Result<(), Breach> {
    let is_known = protocol.steps.iter().any(|it| it.id == *step);
    require!(is_known, "it has a reload in step `{step:.40}`, and there is no such step");
    Ok(())
}

/// Whether `settings` have all that was `given`. They also have the director's defaults.
fn includes(settings: &Value, given: &Value) -> bool {
    match (settings, given) {
        (Value::Object(_), Value::Object(given)) => {
            given.iter().all(|(name, value)| includes(&settings[name], value))
        }
        (Value::Array(all), Value::Array(given)) => {
            all.len() == given.len() && all.iter().zip(given).all(|(a, b)| includes(a, b))
        }
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => settings == given,
    }
}
