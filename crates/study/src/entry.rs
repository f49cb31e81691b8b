use serde::{Deserialize, Serialize};
use tightrope_log::{
    Block, Frames, Interruption, Log, SettingsChange, Stopped, StudyRound, Unfinished,
};

use crate::{Finish, Page, Reload, StudyLog};

/// One addition to a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    /// Always the first, and only that.
    Began(Box<StudyLog>),
    Page(Page),
    /// With its session, if that is new.
    Block {
        block: Block,
        session: Option<Box<Log>>,
    },
    /// With the interruptions and changes of settings since the last round, and the session's frames so far.
    Round {
        round: Box<StudyRound>,
        interruptions: Vec<Interruption>,
        frames: Option<Box<Frames>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        player_settings: Vec<SettingsChange>,
    },
    /// The round under way, in case it is never finished. Its inputs, and the lists, hold only what is new.
    Played {
        unfinished: Box<Unfinished>,
        interruptions: Vec<Interruption>,
        frames: Option<Box<Frames>>,
        player_settings: Vec<SettingsChange>,
    },
    /// A thumb for the last round, or none in place of an earlier one.
    Liked(Option<bool>),
    /// The participant has had enough of the latest block.
    Stopped(Stopped),
    Reloaded(Reload),
    Ended(Finish),
}

impl Entry {
    /// What `entries` add up to, if they begin as they should.
    pub fn sum(entries: impl IntoIterator<Item = Self>) -> Option<StudyLog> {
        let mut entries = entries.into_iter();
        let Self::Began(mut log) = entries.next()? else { return None };
        entries.for_each(|entry| entry.add_to(&mut log));
        Some(*log)
    }

    pub(crate) fn add_to(self, log: &mut StudyLog) {
        match self {
            Self::Began(_) => {}
            Self::Page(page) => log.pages.push(page),
            Self::Block { block, session } => {
                log.blocks.push(block);
                log.sessions.extend(session.map(|it| *it));
            }
            Self::Round { round, interruptions, frames, player_settings } => {
                if let Some(session) = latest_session(log) {
                    session.interruptions.extend(interruptions);
                    session.player_settings.extend(player_settings);
                    (session.frames, session.unfinished) = (frames.map(|it| *it), None);
                }
                log.rounds.push(*round);
            }
            Self::Played { mut unfinished, interruptions, frames, player_settings } => {
                let Some(session) = latest_session(log) else { return };
                let is_whole = unfinished.inputs.ticks() == unfinished.ticks;
                if let Some(mut earlier) = session.unfinished.take().filter(|_| !is_whole) {
                    earlier.inputs.append(&unfinished.inputs);
                    unfinished.inputs = earlier.inputs;
                }
                session.interruptions.extend(interruptions);
                session.player_settings.extend(player_settings);
                (session.frames, session.unfinished) = (frames.map(|it| *it), Some(*unfinished));
            }
            Self::Liked(liked) => {
                if let Some(last) = log.rounds.last_mut() {
                    last.round.liked = liked;
                }
            }
            Self::Stopped(stopped) => {
                if let Some(block) = log.blocks.last_mut() {
                    block.stopped = Some(stopped);
                }
            }
            Self::Reloaded(reload) => log.reloads.push(reload),
            Self::Ended(finish) => log.finish = Some(finish),
        }
    }
}

fn latest_session(log: &mut StudyLog) -> Option<&mut Log> {
    log.sessions.get_mut(log.blocks.last()?.session as usize)
}
