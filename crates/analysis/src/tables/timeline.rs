//! Everything in a log that has a time.

use serde_json::json;

use super::sheet::{Owner, Sheet};
use crate::{
    intake::{Leaving, Record},
    results::Results,
};

pub const NAME: &str = "timeline.csv";

#[derive(Default)]
pub struct Event<'a> {
    at_ms: u64,
    kind: String,
    step: Option<&'a str>,
    condition: Option<&'a str>,
    session: Option<usize>,
    round: Option<u32>,
    tick: Option<u32>,
    settings: Option<String>,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, (Owner<'a>, Event<'a>)> {
    let rows = results
        .members()
        .flat_map(|owner| events(owner.1.record).into_iter().map(move |event| (owner, event)));
    let kinds = "page-left, block-begun, block-stopped, page-reloaded, or in a game: paused, resumed, focus-lost, reloaded or settings.";
    Sheet::of_participants(rows, |it| it.0)
        .column("at_seconds", "Counted from consent, or from the start of free play.", |(_, it)| {
            it.at_ms as f64 / 1000.0
        })
        .column("event", kinds, |(_, it)| it.kind.clone())
        .column("step", "The id of the protocol's step.", |(owner, it)| {
            it.step.map(|id| owner.1.step_name(id))
        })
        .column("condition", "Empty for a step that belongs to none.", |(owner, it)| {
            it.condition.map(|name| owner.1.condition(name))
        })
        .column("session", "Its number in sessions.csv.", |(_, it)| it.session)
        .column(
            "session_round",
            "The round that was under way or came next, as in rounds.csv.",
            |(_, it)| it.round,
        )
        .column("tick", "Sixtieths of a second into that round.", |(_, it)| it.tick)
        .column("settings", "The player's settings from then on, as JSON.", |(_, it)| {
            it.settings.clone()
        })
}

fn events(record: &Record) -> Vec<Event<'_>> {
    let event = |kind: &str, at_ms| Event { kind: kind.to_owned(), at_ms, ..Event::default() };
    let mut events = Vec::from_iter(record.pages.iter().map(|page| Event {
        step: Some(&page.step),
        condition: record.condition_of(&page.condition),
        ..event("page-left", page.at_ms)
    }));
    events.extend(record.blocks.iter().map(|block| Event {
        step: Some(&block.step),
        condition: record.condition_of(&block.condition),
        session: Some(block.session + 1),
        ..event("block-begun", block.at_ms)
    }));
    events.extend(record.blocks.iter().filter_map(|block| {
        let Leaving::Stopped { at_ms } = block.free_choice? else { return None };
        Some(Event {
            step: Some(&block.step),
            condition: record.condition_of(&block.condition),
            ..event("block-stopped", at_ms)
        })
    }));
    let reloads = record.page_reloads.iter();
    events.extend(
        reloads.map(|it| Event { step: Some(&it.step), ..event("page-reloaded", it.at_ms) }),
    );
    for (number, session) in (1..).zip(&record.sessions) {
        events.extend(session.interruptions.iter().map(|it| Event {
            session: Some(number),
            round: Some(it.round),
            tick: Some(it.tick),
            ..event(json!(it.kind).as_str().unwrap_or_default(), it.at_ms)
        }));
        events.extend(session.player_settings.iter().map(|it| Event {
            session: Some(number),
            round: Some(it.round),
            tick: Some(it.tick),
            settings: Some(json!(it.settings).to_string()),
            ..event("settings", it.at_ms)
        }));
    }
    events.sort_by_key(|it| it.at_ms);
    events
}
