//! Mean ratings of each level that was made from a graph, in the form that `tightrope rate` reads.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde_json::{Value, json};
use tightrope_determinism::maths::round_to;
use tightrope_log::{Declaration, Role};
use tightrope_study::{
    Page,
    protocol::{Item, Scale, Step},
};

use crate::{
    results::{Cohort, Member, Results, score},
    statistics::mean,
};

/// Each entry carries it, since the file is a plain list.
const FORMAT: u32 = 1;

/// The game, its version, and the level's nodes.
type Level<'a> = (&'a str, u32, &'a [u32]);

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut levels =
        Vec::from_iter(results.cohorts.iter().flat_map(|it| levels(it, results.games)));
    // One model is fitted to the whole file, so it must not hold both bots and people.
    let is_wanted = |level: &Value| level["simulated"] == results.options.simulated;
    if levels.iter().any(is_wanted) {
        levels.retain(is_wanted);
    }
    writeln!(out, "[\n{}\n]", Vec::from_iter(levels.iter().map(Value::to_string)).join(",\n"))
}

fn levels(cohort: &Cohort, games: &[Declaration]) -> Vec<Value> {
    let mut ratings: BTreeMap<Level, BTreeMap<usize, Vec<f64>>> = BTreeMap::new();
    let scales = scales(cohort);
    for (participant, member) in cohort.included.iter().enumerate() {
        let rounds = Vec::from_iter(member.record.rounds());
        for page in &member.record.pages {
            let rated = page.round.and_then(|at| rounds.get(at as usize));
            let rated =
                rated.filter(|(block, round)| block.role == Role::Block && !round.nodes.is_empty());
            if let Some(((block, round), rating)) = rated.zip(difficulty(member, page, &scales)) {
                let level = (&*block.game, block.versions_of(round).game, &*round.nodes);
                ratings.entry(level).or_default().entry(participant).or_default().push(rating);
            }
        }
    }
    let entry = |((game, rules, nodes), raters): (Level, BTreeMap<usize, Vec<f64>>)| {
        let path = Vec::from_iter(nodes.iter().map(u32::to_string)).join("-");
        let graph = Declaration::find(games, game).and_then(|it| it.graph);
        let pieces: Option<Vec<_>> =
            nodes.iter().map(|node| (graph?.piece)(rules, *node)).collect();
        json!({
            "format": FORMAT,
            "id": format!("{}/{game}-{rules}/{path}", cohort.name),
            "raters": raters.len(),
            "difficulty": round_to(mean(raters.into_values().map(mean)), 6),
            "game": game,
            "rules": rules,
            "nodes": nodes,
            "pieces": pieces,
            "simulated": cohort.simulated,
        })
    };
    ratings.into_iter().map(entry).collect()
}

/// The scales on which difficulty is rated, in the most used version that has any.
fn scales<'a>(cohort: &'a Cohort) -> Vec<&'a Scale> {
    let mut each = cohort.versions.iter().map(|version| {
        let steps = version.own.steps.iter().filter(|step| step.play.is_some());
        Vec::from_iter(steps.filter_map(|step| Some(&rating_item(step)?.scale)))
    });
    each.find(|scales| !scales.is_empty()).unwrap_or_default()
}

fn difficulty(member: &Member, page: &Page, scales: &[&Scale]) -> Option<f64> {
    let step = member.version.as_ref()?.own.steps.iter().find(|step| step.id == page.step)?;
    let item = rating_item(step).filter(|item| scales.contains(&&item.scale))?;
    score(item, &page.answers.iter().find(|answer| answer.item == item.id)?.value)
}

/// The item called `difficulty`, or else the step's only item on points.
fn rating_item(step: &Step) -> Option<&Item> {
    let is_rating =
        |it: &&Item| matches!(it.scale, Scale::Points { .. }) && !it.expected.is_check();
    match Vec::from_iter(step.items.iter().filter(is_rating))[..] {
        [only] => Some(only),
        _ => step.items.iter().find(|item| item.id.eq_ignore_ascii_case("difficulty")),
    }
}
