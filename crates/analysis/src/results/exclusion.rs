use std::collections::BTreeSet;

use tightrope_study::protocol::Exclusions;

use crate::intake::{Collection, Ended, Record, Replay};

/// Why a log is left out. Only the first reason that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exclusion {
    BreaksProtocol,
    Differs,
    Conflict,
    Simulated,
    NotSimulated,
    ScreenedOut,
    Unfinished,
    NoPlay,
    FailedChecks,
    FrameRate,
    Hidden,
    StraightLining,
    Repeat,
}

impl Exclusion {
    pub const ALL: [Self; 13] = [
        Self::BreaksProtocol,
        Self::Differs,
        Self::Conflict,
        Self::Simulated,
        Self::NotSimulated,
        Self::ScreenedOut,
        Self::Unfinished,
        Self::NoPlay,
        Self::FailedChecks,
        Self::FrameRate,
        Self::Hidden,
        Self::StraightLining,
        Self::Repeat,
    ];

    /// `people` gathers the ids of those who have had their turn.
    pub(super) fn of<'a>(
        record: &'a Record,
        collection: &Collection,
        rules: &Exclusions,
        wants_bots: bool,
        people: &mut BTreeSet<&'a String>,
    ) -> Option<Self> {
        let protocol = collection.protocol_of(record);
        let person = protocol.and_then(|it| it.recruitment.person_in(&record.identifiers));
        let reaches =
            |count: usize, limit: Option<u32>| limit.is_some_and(|it| count >= it as usize);
        let found = Self::ALL.into_iter().find(|reason| match reason {
            Self::BreaksProtocol => matches!(record.replay, Replay::BreaksProtocol(_)),
            Self::Conflict => collection.is_disputed(record),
            Self::Simulated => record.simulated && !wants_bots,
            Self::NotSimulated => !record.simulated && wants_bots,
            Self::Differs => matches!(record.replay, Replay::Differs(_)),
            Self::ScreenedOut => record.ended == Ended::ScreenedOut,
            // Free play has no end to reach. Where stopping is the outcome, leaving must not exclude.
            Self::Unfinished => {
                rules.unfinished
                    && protocol.is_some()
                    && record.ended == Ended::Unfinished
                    && !record.had_free_choice()
            }
            Self::NoPlay => protocol.is_none() && record.rounds().next().is_none(),
            Self::FailedChecks => reaches(record.failed_checks(), rules.failed_checks),
            Self::FrameRate => {
                record.frame_rate.zip(rules.frame_rate_below).is_some_and(|(it, least)| it < least)
            }
            Self::Hidden => {
                rules.hidden_minutes_over.is_some_and(|most| record.hidden_seconds > 60.0 * most)
            }
            Self::StraightLining => reaches(record.same_answers(), rules.same_answers),
            Self::Repeat => person.is_some_and(|person| people.contains(person)),
        });
        // Someone who broke off may start again. An edited log could name anyone.
        let has_had_turn = match found {
            Some(Self::BreaksProtocol | Self::Differs | Self::Simulated | Self::NotSimulated) => {
                false
            }
            Some(Self::Unfinished) => record.has_failed_something(),
            _ => record.simulated == wants_bots,
        };
        people.extend(person.filter(|_| has_had_turn));
        found
    }

    /// Whether it is one that a protocol turns on or off.
    pub fn is_optional(self) -> bool {
        use Exclusion::*;
        matches!(self, Unfinished | FailedChecks | FrameRate | Hidden | StraightLining)
    }

    /// As the tables have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simulated => "simulated",
            Self::NotSimulated => "not-simulated",
            Self::BreaksProtocol => "breaks-protocol",
            Self::Differs => "replay-differs",
            Self::Conflict => "conflicting-copies",
            Self::ScreenedOut => "screened-out",
            Self::Unfinished => "unfinished",
            Self::NoPlay => "no-play",
            Self::FailedChecks => "attention-checks",
            Self::FrameRate => "frame-rate",
            Self::Hidden => "time-hidden",
            Self::StraightLining => "straight-lining",
            Self::Repeat => "repeat",
        }
    }

    /// In words, unless `rules` have it turned off.
    pub fn describe(self, rules: &Exclusions) -> Option<String> {
        Some(match self {
            Self::Simulated => "Simulated, in a cohort of people".into(),
            Self::NotSimulated => "People, as bots were asked for".into(),
            Self::BreaksProtocol => "Did not keep to its protocol".into(),
            Self::Conflict => "Copies of the log disagree".into(),
            Self::Differs => "Did not replay as recorded".into(),
            Self::ScreenedOut => "Screened out during the study".into(),
            Self::Unfinished => rules.unfinished.then_some("Did not finish")?.into(),
            Self::NoPlay => "Finished no round".into(),
            Self::FailedChecks => {
                format!("Failed {} or more attention checks", rules.failed_checks?)
            }
            Self::FrameRate => format!("Under {} frames a second", rules.frame_rate_below?),
            Self::Hidden => {
                format!("Away from the game for over {} min", rules.hidden_minutes_over?)
            }
            Self::StraightLining => {
                format!("Gave one answer {} times in a row", rules.same_answers?)
            }
            Self::Repeat => "Same person as an earlier log".into(),
        })
    }
}
