//! A row for each column of the other tables, and for each item.

use std::collections::BTreeSet;

use tightrope_study::protocol::{Item, Scale};

use super::{Sheet, answers, events, participants, rounds, scores, sessions, tests, timeline};
use crate::results::{Results, point_names};

pub struct Entry<'a> {
    table: String,
    name: String,
    meaning: String,
    item: Option<&'a Item>,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Entry<'a>> {
    let tables = [
        (participants::NAME, participants::table(results).columns),
        (rounds::NAME, rounds::table(results).columns),
        (answers::NAME, answers::table(results).columns),
        (scores::NAME, scores::table(results).columns),
        (sessions::NAME, sessions::table(results).columns),
        (timeline::NAME, timeline::table(results).columns),
        (tests::NAME, tests::table(results).columns),
        (events::NAME, events::table([].into_iter()).columns),
    ];
    let columns = tables.into_iter().flat_map(|(table, columns)| {
        columns.into_iter().map(move |[name, meaning]| Entry {
            table: table.into(),
            name,
            meaning,
            item: None,
        })
    });
    let mut wordings = BTreeSet::new();
    let protocols = results
        .cohorts
        .iter()
        .flat_map(|cohort| cohort.versions.iter().map(move |it| (cohort, &it.pooled)));
    let items = protocols.flat_map(|(cohort, protocol)| {
        protocol.steps.iter().flat_map(move |step| {
            step.items.iter().map(move |item| Entry {
                table: format!("item of {}, step {}", cohort.name, step.id),
                name: item.id.clone(),
                meaning: item.text.clone(),
                item: Some(item),
            })
        })
    });
    let items = items.filter(move |it| wordings.insert(format!("{} {:?}", it.table, it.item)));
    Sheet::new(columns.chain(items))
        .column("table", "", |it| it.table.clone())
        .column("name", "", |it| it.name.clone())
        .column("meaning", "", |it| it.meaning.clone())
        .column("scale", "", |it| it.item.map(|item| describe(&item.scale)))
        .column("factor", "", |it| it.item?.factor.as_deref())
        .column("reversed", "", |it| it.item.map(|item| item.reversed))
        .column("expected", "", |it| Some(it.item?.expected.values().join("|")))
        .column("min", "", |it| it.item?.min)
        .column("max", "", |it| it.item?.max)
}

fn describe(scale: &Scale) -> String {
    match scale {
        Scale::Points { least, labels } => {
            format!("points: {}", Vec::from_iter(point_names(*least, labels)).join("|"))
        }
        Scale::Choice(options) => format!("choice: {}", options.join("|")),
        Scale::Multiple(options) => format!("multiple: {}", options.join("|")),
        Scale::Slider { least, most, labels } => {
            format!("slider from {least} to {most}: {}", labels.join("|"))
        }
        Scale::Tick => "a box to tick".into(),
        Scale::Conditions => "a condition".into(),
        Scale::Number => "number".into(),
        Scale::Text => "text".into(),
    }
}
