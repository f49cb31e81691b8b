//! Whom to approve for payment. That is not whom to analyse: a slow computer is nobody's fault, and
//! someone who left a free choice by closing the tab is analysed but has not finished.

use std::collections::BTreeSet;

use tightrope_study::protocol::Exclusions;

use super::{Exclusion, Member, Results};
use crate::intake::{Ended, Record};

#[derive(Default)]
pub struct Payments<'a> {
    /// Recruiters' ids, each once.
    pub approved: Vec<&'a str>,
    pub others: Vec<Unpaid<'a>>,
}

pub struct Unpaid<'a> {
    /// The recruiter's id, if the log has one.
    pub id: Option<&'a str>,
    /// The log's name in the tables.
    pub participant: String,
    pub reason: String,
}

impl<'a> Results<'a> {
    /// Someone with any log that earns payment is approved, and their other logs are not listed.
    pub fn payments(&self) -> Payments<'a> {
        let (mut payments, mut approved) = (Payments::default(), BTreeSet::new());
        let mut members =
            Vec::from_iter(self.members().map(|(_, it)| it).filter(|it| it.record.study.is_some()));
        members.sort_by_key(|it| &it.record.started_at);
        let mut people = BTreeSet::new();
        for member @ Member { record, .. } in members {
            let rules = Exclusions { unfinished: true, frame_rate_below: None, ..member.rules };
            // Leaving a free choice gives the analysis its log, but is no bar to finishing another time.
            let has_left = record.ended == Ended::Unfinished && !record.has_failed_something();
            let mut nobody = BTreeSet::new();
            let excluded = Exclusion::of(
                record,
                self.collection,
                &rules,
                false,
                if has_left { &mut nobody } else { &mut people },
            );
            let reason = match self.why_left_out(&Member { excluded, rules, ..member.clone() }) {
                _ if excluded == Some(Exclusion::Simulated) => Some("A bot played".to_owned()),
                None if record.ended == Ended::Unfinished => {
                    Some("Left during or after the free choice, and did not finish".to_owned())
                }
                reason => reason,
            };
            let (id, participant) = (self.person(record), record.name());
            match (id, reason) {
                (Some(id), None) => payments.approved.extend(approved.insert(id).then_some(id)),
                (_, reason) => payments.others.push(Unpaid {
                    id,
                    participant,
                    reason: reason.unwrap_or("Finished, but their link had no id".into()),
                }),
            }
        }
        payments.others.retain(|it| it.id.is_none_or(|id| !approved.contains(id)));
        payments
    }

    /// A log that breaks its protocol goes by any version of its study that is known.
    fn person(&self, record: &'a Record) -> Option<&'a str> {
        let known = self
            .cohorts
            .iter()
            .filter_map(|it| it.protocol())
            .find(|it| Some(&it.name) == record.study.as_ref());
        let id = match self.collection.protocol_of(record).or(known) {
            Some(protocol) => protocol.recruitment.person_in(&record.identifiers),
            None => record.identifiers.values().next(),
        };
        id.map(String::as_str)
    }
}
