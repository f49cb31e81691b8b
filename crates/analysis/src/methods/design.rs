//! What the protocol laid down.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tightrope_log::{Declaration, Mode, Role};
use tightrope_study::{
    markdown::escaped,
    protocol::{Length, Memory, Order, Play, PlaySpec, Protocol, Scale, Step},
};

use super::references::{GENERAL, References, WILLIAMS};
use crate::{report::wording::listed, results::Cohort};

const LONGEST_SETTING: usize = 80;

pub fn design(cohort: &Cohort, games: &[Declaration], references: &mut References) -> Vec<String> {
    let Some(protocol) = cohort.protocol().filter(|it| !it.conditions.is_empty()) else {
        let text = if cohort.is_study() {
            "Everyone went through the same steps."
        } else {
            "These logs are of free play, in which players chose the director. Nothing was assigned."
        };
        return vec![text.into()];
    };
    let (factors, subjects) =
        (protocol.factors(), if cohort.is_within() { "within" } else { "between" });
    let shape = factors.iter().map(|(name, levels)| {
        format!(
            "{} ({}: {})",
            levels.len(),
            escaped(name),
            Vec::from_iter(levels.iter().map(|it| escaped(it))).join(", ")
        )
    });
    let mut sentences = vec![match factors.len() {
        0 => format!(
            "The design was {subjects} subjects, with {} conditions.",
            protocol.conditions.len()
        ),
        _ => format!(
            "The design was a {} factorial, {subjects} subjects.",
            Vec::from_iter(shape).join(" × ")
        ),
    }];
    if cohort.is_within() {
        sentences.push(match protocol.design.order {
            Order::Williams => format!(
                "The order of conditions followed a balanced Latin square {}.",
                references.cite(&WILLIAMS)
            ),
            Order::Random => "The order of conditions was random.".into(),
            Order::Fixed => "Everyone met the conditions in the same order.".into(),
        });
    }
    let ways = BTreeSet::from_iter(cohort.members.iter().filter_map(|it| {
        Some(match &*it.record.assignment.as_ref()?.by {
            "server" | "jatos" => "at random among the least filled",
            "datapipe" | "pilot" => "in turn",
            _ => "at random",
        })
    }));
    if protocol.places() > 1 {
        sentences.push(format!(
            "{} were assigned {}.",
            if cohort.is_within() { "Orders" } else { "Conditions" },
            Vec::from_iter(ways).join(", or ")
        ));
    }
    if protocol.design.memory == Memory::Carry {
        sentences.push(
            "A director carried what it had learnt from one of its blocks to the next.".into(),
        );
    }
    let conditions = protocol.conditions.iter().map(|it| {
        format!(
            "- **{}**: {}.",
            escaped(&it.name),
            played(&it.spec, Some((games, &mut *references)))
        )
    });
    let mut paragraphs = vec![sentences.join(" "), Vec::from_iter(conditions).join("\n")];
    if protocol.specs().any(|it| it.director.ends_with("flow")) {
        paragraphs.push("A director sets the difficulty of each round. Tightrope's flow keeps a Bayesian estimate of the player's skill, and picks the difficulty at which their chance of winning equals its target, which is 0.7 unless another is given.".into());
    }
    paragraphs
}

pub fn procedure(cohort: &Cohort) -> Vec<String> {
    let Some(protocol) = cohort.protocol() else { return Vec::new() };
    let steps = protocol.steps.iter().enumerate().map(|(at, step)| {
        format!("{}. {}{}", at + 1, action(step, at), scope(step, cohort.is_within()))
    });
    let debrief = protocol
        .debrief
        .iter()
        .map(|_| format!("{}. They were debriefed.", protocol.steps.len() + 1));
    vec![
        format!("The study ran in the participant's browser{}.", requirements(protocol)),
        Vec::from_iter(steps.chain(debrief)).join("\n"),
    ]
}

fn requirements(Protocol { require, .. }: &Protocol) -> String {
    let either = |names: Vec<&str>| (!names.is_empty()).then(|| names.join(" or "));
    let needs = [
        either(require.devices.iter().map(|it| it.name()).collect()).map(|it| format!("a {it}")),
        either(require.inputs.iter().map(|it| it.name()).collect()).map(|it| format!("{it} input")),
        Some(require.window)
            .filter(|it| *it != [0; 2])
            .map(|[width, height]| format!("a window of at least {width} × {height} pixels")),
    ];
    let needs = Vec::from_iter(needs.into_iter().flatten());
    if needs.is_empty() { String::new() } else { format!(", and required {}", listed(&needs)) }
}

fn action(step: &Step, at: usize) -> String {
    let (id, shuffled) = (escaped(&step.id), if step.shuffles { " in random order" } else { "" });
    let items = format!(
        "{} item{}{shuffled}",
        step.items.len(),
        if step.items.len() == 1 { "" } else { "s" }
    );
    match (&step.play, &step.items[..]) {
        _ if at == 0 => "Participants gave consent".into(),
        (Some(play), []) => rounds(play),
        (Some(play), _) if play.in_pairs => format!(
            "{}, and after each pair of rounds answered {items} with “the first”, “the second”, “both” or “neither”",
            rounds(play)
        ),
        (Some(play), _) => format!("{}, and answered {items} after each round", rounds(play)),
        // What only some are told is a manipulation, which a reader must see.
        (None, []) if !step.when.is_empty() => {
            format!(
                "They read “{}”",
                escaped(&Vec::from_iter(step.prose.text.split_whitespace()).join(" "))
            )
        }
        (None, []) => format!("They read instructions ({id})"),
        (None, [only]) if matches!(only.scale, Scale::Text | Scale::Conditions) => {
            format!("They were asked “{}”", escaped(&only.text))
        }
        (None, _) => format!("They answered {items} ({id})"),
    }
}

fn rounds(play: &Play) -> String {
    let plural = |count: u32| format!("{count} round{}", if count == 1 { "" } else { "s" });
    let length = match play.length {
        Length::Rounds(rounds) => plural(rounds),
        Length::Minutes(minutes) => format!("{minutes} minutes"),
    };
    let usual = if play.is_assigned {
        "one condition, picked at random,"
    } else {
        "their condition's game"
    };
    let game = play.spec.as_ref().map_or(usual.into(), |it| played(it, None));
    match (play.role, play.quit_after) {
        (Role::Checkpoint, _) => {
            let failing = if play.may_fail { "went on" } else { "were screened out" };
            format!("They played {game} until they won, and {failing} if {length} were not enough")
        }
        (_, Some(least)) => format!(
            "They played {game} for as long as they chose, from {} up to a cap of {length}",
            plural(least)
        ),
        (Role::Practice, _) => format!("They practised {game} for {length}"),
        _ => format!("They played {game} for {length}"),
    }
}

fn scope(step: &Step, is_within: bool) -> String {
    let level = |(factor, levels): (&String, &Vec<String>)| {
        escaped(&format!("{factor} was {}", levels.join(" or ")))
    };
    match Vec::from_iter(step.when.iter().map(level)) {
        levels if !levels.is_empty() => format!(", only where {}.", listed(&levels)),
        _ if step.for_each_condition && is_within => ", in each condition.".into(),
        _ => ".".into(),
    }
}

/// With `sources`, it cites the paper that the director follows.
fn played(spec: &PlaySpec, sources: Option<(&[Declaration], &mut References)>) -> String {
    let game = spec
        .own_game
        .as_ref()
        .map_or(format!("the {}", escaped(&spec.game)), |it| escaped(&it.title));
    let (journey, levels) = (
        if spec.mode == Mode::Journey { "'s journey" } else { "" },
        if spec.levels.is_some() { " on the study's own levels" } else { "" },
    );
    let source = sources.and_then(|(games, references)| {
        let mut known = Declaration::find(games, &spec.game)
            .into_iter()
            .flat_map(|it| it.citations)
            .chain(&GENERAL);
        Some(format!(
            " {}",
            references.cite(known.find(|it| it.directors.contains(&&*spec.director))?)
        ))
    });
    let settings = json!(spec.settings.first());
    let settings = Vec::from_iter(settings.as_object().into_iter().flatten().filter_map(setting));
    let settings =
        if settings.is_empty() { String::new() } else { format!(" with {}", listed(&settings)) };
    format!(
        "{game}{journey}{levels} under the director {}{}{settings}",
        escaped(&spec.director),
        source.unwrap_or_default()
    )
}

/// One that is short enough for a sentence. A profile, a model or a recording is not.
fn setting((name, value): (&String, &Value)) -> Option<String> {
    let text = value.to_string().replace('"', "").replace(':', " = ").replace(',', ", ");
    let text = value.as_str().unwrap_or(&text);
    (!value.is_null() && text.len() <= LONGEST_SETTING)
        .then(|| escaped(&format!("{name} = {text}")))
}
