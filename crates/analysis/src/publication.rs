//! A copy of a log that names nobody, and that still keeps to its protocol and replays.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tightrope_log::Log;
use tightrope_study::{
    StudyLog,
    protocol::{Item, Protocol, Scale},
};

use crate::{
    intake::{Mask, Sessions},
    results::{Exclusion, Member, Results},
};

/// What stands for a text that is left out. An item that had to be answered must still have an answer.
pub const LEFT_OUT: &str = "[left out]";

pub struct Publisher {
    keeps_free_text: bool,
    /// Everyone's ids, and the completion codes.
    secrets: Mask,
    codes: BTreeSet<String>,
}

impl Publisher {
    pub fn new(results: &Results, keeps_free_text: bool) -> Self {
        let protocols = results.cohorts.iter().flat_map(|it| &it.versions).map(|it| it.own);
        let codes = BTreeSet::from_iter(protocols.flat_map(codes));
        let ids = results.members().flat_map(|(_, it)| it.personal_ids());
        Self { keeps_free_text, secrets: Mask::of(ids.chain(&codes)), codes }
    }

    /// Whether a log belongs in the copy. A repeat could not be told for one there, and would be analysed.
    pub fn is_published(member: &Member) -> bool {
        use Exclusion::*;
        !matches!(member.excluded, Some(BreaksProtocol | Differs | Conflict | Repeat))
    }

    /// The consent's optional boxes that they left unticked.
    pub fn unticked<'a>(member: &'a Member) -> impl Iterator<Item = &'a Item> {
        let consent = member.version.as_ref().and_then(|it| it.own.steps.first());
        let answers = member.record.pages.first().into_iter().flat_map(|page| &page.answers);
        let boxes = consent.into_iter().flat_map(|step| &step.items).zip(answers);
        boxes.filter(|(_, answer)| answer.value == false).map(|(item, _)| item)
    }

    /// The log in `text`, which is published. The error says what is wrong with it.
    pub fn copy(&self, text: &str) -> Result<String, String> {
        let Sessions { mut logs, study } = Sessions::read(text)?;
        let Some(mut study) = study else {
            logs.iter_mut().for_each(keep_only_date);
            return Ok(logs.iter().map(Log::to_json).collect());
        };
        self.clean_answers(&mut study);
        self.clean_protocol(&mut study.protocol);
        study.identifiers.clear();
        study.started_at = date_of(&study.started_at);
        study.sessions.iter_mut().for_each(keep_only_date);
        for played in &mut study.rounds {
            // Only a researcher's own game can put a participant's words there.
            if study.sessions[study.blocks[played.block as usize].session as usize]
                .setup
                .game_hash
                .is_some()
            {
                played
                    .round
                    .events
                    .iter_mut()
                    .chain([&mut played.round.measures])
                    .for_each(|it| self.hide_in(it));
            }
        }
        Ok(study.to_json())
    }

    fn clean_answers(&self, study: &mut StudyLog) {
        let numbers = Vec::from_iter(
            study
                .identifiers
                .values()
                .filter(|it| it.len() > 3)
                .filter_map(|it| it.parse::<f64>().ok()),
        );
        for page in &mut study.pages {
            let items = study
                .protocol
                .steps
                .iter()
                .filter(|step| step.id == page.step)
                .flat_map(|step| &step.items);
            for (item, answer) in
                items.zip(&mut page.answers).filter(|(_, answer)| !answer.value.is_null())
            {
                match item.scale {
                    Scale::Text if self.keeps_free_text => self.hide_in(&mut answer.value),
                    Scale::Text => answer.value = LEFT_OUT.into(),
                    Scale::Number
                        if answer.value.as_f64().is_some_and(|it| numbers.contains(&it)) =>
                    {
                        answer.value = blank_number(item)
                    }
                    _ => {}
                }
            }
        }
    }

    /// It gets a new hash, as the old one would let a short code be found by trying.
    fn clean_protocol(&self, protocol: &mut Protocol) {
        let steps = protocol.steps.iter_mut().flat_map(|step| {
            [&mut step.prose.title, &mut step.prose.text]
                .into_iter()
                .chain(step.items.iter_mut().map(|it| &mut it.text))
        });
        let debrief = protocol.debrief.iter_mut().flat_map(|it| [&mut it.title, &mut it.text]);
        for text in steps.chain(debrief) {
            *text = self.codes.iter().fold(text.clone(), |text, code| text.replace(code, LEFT_OUT));
        }
        let recruitment = &mut protocol.recruitment;
        (
            recruitment.finished,
            recruitment.screened_out,
            recruitment.declined,
            recruitment.withdrawn,
        ) = Default::default();
        protocol.datapipe = None;
        protocol.hash = protocol.computed_hash();
    }

    fn hide_in(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.secrets.message(text),
            Value::Array(values) => values.iter_mut().for_each(|it| self.hide_in(it)),
            Value::Object(fields) => fields.values_mut().for_each(|it| self.hide_in(it)),
            _ => {}
        }
    }
}

/// Those that a participant is shown, and those that a redirect carries. A very short one is also a word.
fn codes(protocol: &Protocol) -> Vec<String> {
    let exits = protocol.recruitment.exits().into_iter();
    let in_redirect =
        |address: &'_ String| Some(address.split_once("cc=")?.1.split('&').next()?.to_owned());
    let codes = exits.flat_map(|exit| {
        [exit.code.clone(), exit.redirect.clone(), exit.redirect.as_ref().and_then(in_redirect)]
    });
    codes.flatten().filter(|it| it.len() > 3).collect()
}

fn blank_number(item: &Item) -> Value {
    if item.optional { Value::Null } else { json!(item.min.or(item.max).unwrap_or(0.0)) }
}

fn keep_only_date(log: &mut Log) {
    log.started_at = date_of(&log.started_at);
}

/// A recruiter knows when each person began, to the second.
fn date_of(time: &Option<String>) -> Option<String> {
    time.as_ref().map(|it| format!("{it:.10}T00:00:00.000Z"))
}
