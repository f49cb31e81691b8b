//! When a part of one version of a protocol is the same thing as a part of another.

use std::collections::BTreeSet;

use tightrope_adapt::{Settings, directors};
use tightrope_determinism::Seed;
use tightrope_log::Role;
use tightrope_study::protocol::{
    Condition, Item, Length, PlaySpec, Protocol, Scale, Step, Subjects,
};

use super::names::Likeness;

/// A step, with what it is matched by.
pub struct PlacedStep<'a> {
    step: &'a Step,
    /// Its `id`, unless that was made from its number, which any insertion changes.
    chosen_id: Option<&'a str>,
    blocks_before: usize,
    questions: BTreeSet<String>,
}

impl<'a> PlacedStep<'a> {
    pub fn new(protocol: &'a Protocol, at: usize) -> Self {
        let step = &protocol.steps[at];
        Self {
            step,
            chosen_id: Some(step.id.as_str()).filter(|id| !id.ends_with(&format!("-{}", at + 1))),
            blocks_before: protocol.steps[..at].iter().filter(|it| is_block(it)).count(),
            questions: step.items.iter().map(question).collect(),
        }
    }

    pub fn is_block(&self) -> bool {
        is_block(self.step)
    }
}

fn is_block(step: &Step) -> bool {
    step.play.as_ref().is_some_and(|play| play.role == Role::Block)
}

pub fn of_steps(a: &PlacedStep, b: &PlacedStep) -> Option<Likeness> {
    let shared = a.questions.intersection(&b.questions).count();
    let has_same_id = a.chosen_id.is_some() && a.chosen_id == b.chosen_id;
    let has_other_id = a.chosen_id.zip(b.chosen_id).is_some_and(|(a, b)| a != b);
    let has_same_place = a.blocks_before == b.blocks_before;
    let has_same_prose = a.step.prose == b.step.prose;
    let shares_item_id = || {
        let ids = BTreeSet::from_iter(a.step.items.iter().map(|item| &item.id));
        b.step.items.iter().any(|item| ids.contains(&item.id))
    };
    let is_like = match (&a.step.play, &b.step.play) {
        (Some(ours), Some(theirs)) => {
            let is_same_game = match (&ours.spec, &theirs.spec) {
                (Some(ours), Some(theirs)) => is_same_play(ours, theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            };
            is_same_game
                && (ours.role, ours.length, ours.quit_after)
                    == (theirs.role, theirs.length, theirs.quit_after)
        }
        // The same questions measure one thing before play and another after it.
        (None, None) if (a.blocks_before == 0) != (b.blocks_before == 0) => false,
        (None, None) if has_other_id && !has_same_place => false,
        (None, None) if a.questions.is_empty() && b.questions.is_empty() => true,
        (None, None) => has_same_id || shared > 0 || shares_item_id(),
        _ => false,
    };
    (is_like && a.step.for_each_condition == b.step.for_each_condition).then(|| {
        let [id, place, prose] = [has_same_id, has_same_place, has_same_prose].map(usize::from);
        vec![id, shared.min(1), place, shared, prose]
    })
}

pub fn of_conditions(a: &&Condition, b: &&Condition) -> Option<Likeness> {
    let [ours, theirs] = [a, b].map(|it| BTreeSet::from_iter(&it.factors));
    // Naming a condition's levels for the first time does not change it.
    let has_other_levels = !ours.is_subset(&theirs) && !theirs.is_subset(&ours);
    (is_same_play(&a.spec, &b.spec) && !has_other_levels).then(Vec::new)
}

pub fn of_equals<T: PartialEq>(a: &T, b: &T) -> Option<Likeness> {
    (a == b).then(Vec::new)
}

/// What an item asks and how it is answered. Case, spacing and stops do not change that.
pub fn question(item: &Item) -> String {
    let plain = |text: &String| {
        let words = text.split_whitespace().map(|it| it.trim_matches(['.', ',', '!', '?', ':']));
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").to_lowercase()
    };
    let scale = match &item.scale {
        Scale::Points { least, labels } => {
            format!("{least} {:?}", Vec::from_iter(labels.iter().map(plain)))
        }
        Scale::Choice(options) => format!("{:?}", BTreeSet::from_iter(options)),
        other => format!("{other:?}"),
    };
    format!("{:?} {scale}", plain(&item.text))
}

/// Why the participants of two versions cannot be in one test at all, if they cannot.
pub fn design_difference(a: &Protocol, b: &Protocol) -> Option<&'static str> {
    let is_in = |ours: &Protocol, theirs: &Protocol| {
        let mut left = Vec::from_iter(&theirs.conditions);
        ours.conditions.iter().all(|condition| {
            let found = left.iter().position(|it| of_conditions(it, &condition).is_some());
            found.map(|at| left.remove(at)).is_some()
        })
    };
    if a.design.subjects != b.design.subjects {
        Some("one is within subjects and the other between")
    } else if a.design.memory != b.design.memory {
        Some("one carries directors' memory between blocks and the other does not")
    } else if measured_lengths(a) != measured_lengths(b) {
        Some("the conditions' blocks differ in number, length or free choice")
    } else if a.design.subjects == Subjects::Within && !(is_in(a, b) && is_in(b, a)) {
        Some("each participant meets all conditions, and their games, directors or settings differ")
    } else {
        None
    }
}

fn measured_lengths(protocol: &Protocol) -> Vec<(Length, Option<u32>)> {
    let plays = protocol.steps.iter().filter_map(|step| step.play.as_ref());
    plays
        .filter(|it| it.role == Role::Block && it.spec.is_none())
        .map(|it| (it.length, it.quit_after))
        .collect()
}

/// `yoked` has settings for each partner, and stays the same condition as partners are added.
fn is_same_play(a: &PlaySpec, b: &PlaySpec) -> bool {
    let with_defaults = |settings: &Settings| {
        let mut settings = settings.clone();
        // A game's own directors are not known here, so their settings must be written alike.
        (directors::find(&a.director)?.build)(&mut settings).ok()?;
        Some(settings)
    };
    let differ_only_by_defaults = || match (&a.settings[..], &b.settings[..]) {
        ([ours], [theirs]) => {
            with_defaults(ours).is_some_and(|it| Some(it) == with_defaults(theirs))
        }
        _ => a.settings == b.settings,
    };
    let [ours, theirs] = [a, b].map(|it| it.setup(Seed::new(0)));
    ours == theirs
        && (a.settings.iter().any(|it| b.settings.contains(it)) || differ_only_by_defaults())
}
