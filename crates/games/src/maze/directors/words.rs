//! Tells a player what they did, in their own terms.

use tightrope_adapt::{
    Message,
    fla::{Behaviour, Class, Factor},
};

use crate::{
    Ending,
    maze::{Cause, Measures},
};

/// What play in this `class` looks like. A small maze gives the classifiers little to go on, so
/// whatever they say, a thing that was never done is said not to have been.
pub fn deed(factor: Factor, class: Class, seen: &Behaviour) -> Message {
    let times = match factor {
        Factor::Expertise => None,
        Factor::Carefulness => Some(seen.c),
        Factor::TrialAndError => Some(seen.m),
        Factor::Effort => Some((seen.b + seen.o).saturating_sub(seen.prizes)),
        Factor::Persistence => Some(seen.detours_taken),
        Factor::ActiveChoice => Some(seen.i),
    };
    let class = if times == Some(0) { "no" } else { class.name() };
    Message::new(format!("maze-deed-{class}-{}", factor.name().replace('_', "-")))
}

/// Such as "a, b and c".
pub fn list(mut parts: Vec<Message>) -> Option<Message> {
    let last = parts.pop()?;
    Some(match parts.is_empty() {
        true => last,
        false => Message::new("maze-and").with("others", parts).with("last", last),
    })
}

pub fn result(Ending { cause, measures, .. }: &Ending<Measures, Cause>) -> Message {
    let Behaviour { t, o, prizes, .. } = measures.behaviour;
    let id = match cause {
        Cause::Escaped => "maze-reason-escaped",
        Cause::Defeated => "maze-reason-defeated",
        Cause::OutOfTime => "maze-reason-out-of-time",
    };
    Message::new(id).with("seconds", t.round()).with("taken", prizes - o).with("all", prizes)
}
