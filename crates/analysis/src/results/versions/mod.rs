//! Matches conditions, steps, items and factors across the versions of a protocol by what they are.
//!
//! Like things get one name, whatever each version called them, and unlike things never share one.
//! Everything else in the analysis can then pool by name.

mod likeness;
mod names;

use std::collections::BTreeSet;

use tightrope_study::protocol::{Condition, Item, Protocol, Step};

pub(super) use self::likeness::design_difference;
use self::{
    likeness::PlacedStep,
    names::{Named, Names},
};
use super::questionnaire::factors;

/// One version of a protocol, and the names that its parts are pooled under.
pub(crate) struct Version<'a> {
    pub own: &'a Protocol,
    /// `own`, with those names.
    pub pooled: Protocol,
    /// What keeps it from being pooled with the versions before it, in sentences.
    pub kept_apart: Vec<String>,
    /// What it calls by another name than they do, in sentences.
    pub renamed: Vec<String>,
}

/// The parts of the versions so far. The first to use a name keeps it.
#[derive(Default)]
pub(super) struct Pool<'a> {
    conditions: Names<&'a Condition>,
    steps: Names<PlacedStep<'a>>,
    /// For each of `steps`.
    contents: Vec<Contents>,
}

#[derive(Default)]
struct Contents {
    items: Names<String>,
    /// Each is its items' pooled ids, and whether they are reversed.
    factors: Names<BTreeSet<(String, bool)>>,
}

/// Sentences that name what an edit keeps from being pooled. A harmless edit has none.
pub fn differences(earlier: &Protocol, later: &Protocol) -> Vec<String> {
    if earlier.name != later.name {
        return vec![format!("The name was `{}`, so this counts as another study.", earlier.name)];
    }
    if let Some(why) = design_difference(earlier, later) {
        return vec![format!("The two versions are analysed apart, as {why}.")];
    }
    let mut pool = Pool::default();
    pool.add(earlier);
    pool.add(later).kept_apart
}

/// What tells a version's names from another's.
pub(super) fn tag(protocol: &Protocol) -> String {
    format!("{:.6}", protocol.hash)
}

impl<'a> Pool<'a> {
    pub fn add(&mut self, own: &'a Protocol) -> Version<'a> {
        let mut version =
            Version { own, pooled: own.clone(), kept_apart: Vec::new(), renamed: Vec::new() };
        let (tag, known_steps) = (tag(own), self.contents.len());

        let conditions = own.conditions.iter().map(|it| (it.name.as_str(), it)).collect();
        let conditions = self.conditions.take_in(conditions, &tag, likeness::of_conditions);
        for (at, named) in conditions.into_iter().enumerate() {
            let subject = format!("Condition `{}`", own.conditions[at].name);
            let change = "has another game, director, settings or factors";
            version.note(&subject, &own.conditions[at].name, &named, change);
            version.pooled.conditions[at].name = named.name;
        }

        let placed = |(at, step): (usize, &'a Step)| (step.id.as_str(), PlacedStep::new(own, at));
        let steps = own.steps.iter().enumerate().map(placed).collect();
        let steps = self.steps.take_in(steps, &tag, likeness::of_steps);
        let met = BTreeSet::from_iter(steps.iter().map(|it| it.at));
        let names = self.steps.all().enumerate().take(known_steps);
        for (_, name) in names.filter(|(at, _)| !met.contains(at) && self.has_results(*at)) {
            version.kept_apart.push(format!(
                "Step `{name}` is gone, or has other questions, play or timing, so this version \
                 adds nothing to it."
            ));
        }
        self.contents.resize_with(self.steps.all().count(), Contents::default);
        for (at, named) in steps.into_iter().enumerate() {
            if named.at < known_steps && self.has_results(named.at) {
                let id = &own.steps[at].id;
                version.note(&format!("Step `{id}`"), id, &named, "");
            }
            version.pooled.steps[at].id = named.name;
            self.contents[named.at].add(&mut version, at);
        }
        version
    }

    fn has_results(&self, step: usize) -> bool {
        self.steps.get(step).is_block() || self.contents[step].items.all().next().is_some()
    }
}

impl Contents {
    fn add(&mut self, version: &mut Version, step: usize) {
        let (tag, own) = (tag(version.own), &version.own.steps[step]);
        let items = own.items.iter().map(|it| (it.id.as_str(), likeness::question(it))).collect();
        let items = self.items.take_in(items, &tag, likeness::of_equals);
        for (at, (item, named)) in own.items.iter().zip(&items).enumerate() {
            let subject = format!("Item `{}` of step `{}`", item.id, own.id);
            if item.id != own.id || named.is_kept_apart {
                version.note(&subject, &item.id, named, "has another scale or wording");
            }
            version.pooled.steps[step].items[at].id.clone_from(&named.name);
        }

        let groups = factors(&own.items);
        let makeup = |places: &[usize]| {
            places.iter().map(|at| (items[*at].name.clone(), own.items[*at].reversed)).collect()
        };
        // An item with no factor is one of its own, under the item's pooled id.
        let own_names = Vec::from_iter(groups.iter().map(|(_, places)| {
            own.items[places[0]].factor.as_deref().unwrap_or(&items[places[0]].name)
        }));
        let scored = own_names.iter().zip(&groups).map(|(name, it)| (*name, makeup(&it.1)));
        let scored = self.factors.take_in(scored.collect(), &tag, likeness::of_equals);
        for ((name, (groups_name, places)), named) in own_names.into_iter().zip(&groups).zip(scored)
        {
            let subject = format!("Factor `{name}` of step `{}`", own.id);
            version.note(&subject, name, &named, "has other items, scales or reversals");
            if name != named.name || places.len() > 1 && *groups_name != named.name {
                for at in places {
                    version.pooled.steps[step].items[*at].factor = Some(named.name.clone());
                }
            }
        }
    }
}

impl Version<'_> {
    /// The pooled name of one of its conditions.
    pub fn condition(&self, name: &str) -> Option<&str> {
        let at = self.own.conditions.iter().position(|it| it.name == name)?;
        Some(&self.pooled.conditions[at].name)
    }

    /// One of its steps, with pooled names.
    pub fn step(&self, id: &str) -> Option<&Step> {
        Some(&self.pooled.steps[self.step_place(id)?])
    }

    /// One of its items, with pooled names.
    pub fn item(&self, step: &str, id: &str) -> Option<&Item> {
        let step = self.step_place(step)?;
        let at = self.own.steps[step].items.iter().position(|it| it.id == id)?;
        Some(&self.pooled.steps[step].items[at])
    }

    fn step_place(&self, id: &str) -> Option<usize> {
        self.own.steps.iter().position(|it| it.id == id)
    }

    fn note(&mut self, subject: &str, own_name: &str, named: &Named, change: &str) {
        if named.is_kept_apart {
            self.kept_apart.push(format!("{subject} {change}, so it is kept apart."));
        } else if named.name != own_name {
            self.renamed
                .push(format!("{subject} is the same as `{}`, and is pooled with it.", named.name));
        }
    }
}
