use serde::{Deserialize, Serialize};

use super::{Block, Finish, Page, Reload, StudyLog, StudyRound};
use crate::{Frames, Interruption, Log, SettingsChange};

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
    /// A thumb for the last round.
    Liked(bool),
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

    pub(super) fn add_to(self, log: &mut StudyLog) {
        match self {
            Self::Began(_) => {}
            Self::Page(page) => log.pages.push(page),
            Self::Block { block, session } => {
                log.blocks.push(block);
                log.sessions.extend(session.map(|it| *it));
            }
            Self::Round { round, interruptions, frames, player_settings } => {
                let block = log.blocks.get(round.block as usize);
                if let Some(session) =
                    block.and_then(|it| log.sessions.get_mut(it.session as usize))
                {
                    session.interruptions.extend(interruptions);
                    session.player_settings.extend(player_settings);
                    session.frames = frames.map(|it| *it);
                }
                log.rounds.push(*round);
            }
            Self::Liked(liked) => _ = log.rounds.last_mut().map(|it| it.round.liked = Some(liked)),
            Self::Reloaded(reload) => log.reloads.push(reload),
            Self::Ended(finish) => log.finish = Some(finish),
        }
    }
}
