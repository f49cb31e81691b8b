//! A protocol's steps.

use anyhow::Result;
use tightrope_adapt::directors;
use tightrope_determinism::Seed;
use tightrope_log::Role;

use super::{
    MAX_BYTES, factors, fields::Fields, instrument, play_spec::play_spec, reading::Reading, texts,
};
use crate::protocol::{Item, Length, Play, PlaySpec, Prose, Protocol, Scale, Step, Subjects};

const MAX_ROUNDS: u32 = 500;
const MAX_MINUTES: f64 = 120.0;
const MAX_BOXES: usize = 50;
const USUAL_TRIES: u32 = 30;
const USUAL_PAIRS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Consent,
    Instructions,
    Questionnaire,
    FreeText,
    Comparison,
    Play(Role),
    Pairs,
    Debrief,
}

const KINDS: [(&str, Kind); 11] = [
    ("consent", Kind::Consent),
    ("instructions", Kind::Instructions),
    ("demographics", Kind::Questionnaire),
    ("questionnaire", Kind::Questionnaire),
    ("free-text", Kind::FreeText),
    ("comparison", Kind::Comparison),
    ("practice", Kind::Play(Role::Practice)),
    ("checkpoint", Kind::Play(Role::Checkpoint)),
    ("block", Kind::Play(Role::Block)),
    ("pairs", Kind::Pairs),
    ("debrief", Kind::Debrief),
];

/// `number` counts steps from 1. `protocol` has its design and its conditions.
pub fn step(
    fields: &mut Fields,
    number: usize,
    protocol: &Protocol,
    reading: &Reading,
) -> Option<(Kind, Step)> {
    let Some((name, kind)) =
        fields.required("kind", "instructions").zip(fields.word("kind", &KINDS))
    else {
        fields.excuse_the_rest();
        return None;
    };
    let id = fields.text("id").unwrap_or(format!("{}-{number}", name.trim().to_lowercase()));
    let is_read = matches!(kind, Kind::Consent | Kind::Instructions | Kind::Debrief);
    let text = if is_read { fields.required("text", "What to read.") } else { fields.text("text") };
    let prose =
        Prose { title: fields.text("title").unwrap_or_default(), text: text.unwrap_or_default() };
    texts::take_in(fields, "text", &prose.text, reading);
    let may_repeat = !matches!(kind, Kind::Consent | Kind::Comparison | Kind::Debrief);
    let repeats =
        may_repeat.then(|| fields.optional("for_each_condition", "true or false")).flatten();
    let when = factors::when(fields, protocol);
    // Within subjects everyone meets every condition, so `when` picks among the step's turns.
    let must_repeat = !when.is_empty() && protocol.design.subjects == Subjects::Within;
    let mut step = Step {
        id,
        for_each_condition: repeats.unwrap_or(must_repeat),
        prose,
        when,
        ..Step::default()
    };
    if !may_repeat && !step.when.is_empty() {
        fields.blame(
            "when",
            "everyone gets this step; put what only some should read in an `instructions` step",
        );
    } else if must_repeat && !step.for_each_condition {
        fields.blame("when", "within subjects it needs for_each_condition = true");
    } else if !step.when.is_empty() && !protocol.conditions.iter().any(|it| step.is_shown_in(it)) {
        fields.blame("when", "no condition has all of these levels, so nobody would get the step");
    }
    match kind {
        Kind::Consent => step.items = boxes(fields, reading),
        Kind::Instructions | Kind::Debrief => {}
        Kind::Questionnaire => {
            let file = fields.required("instrument", "engagement.csv");
            step.items = table(fields, "instrument", file, reading, instrument::read);
        }
        Kind::FreeText | Kind::Comparison => {
            let text = fields.required("question", "What did you think?").unwrap_or_default();
            let scale = if kind == Kind::Comparison { Scale::Conditions } else { Scale::Text };
            let optional =
                fields.optional("optional", "true or false").unwrap_or(kind == Kind::FreeText);
            step.items =
                vec![Item { id: step.id.clone(), text, scale, optional, ..Item::default() }];
        }
        Kind::Play(_) | Kind::Pairs => {
            let file = match kind {
                Kind::Pairs => fields.required("rating", "pairs.csv"),
                _ => fields.text("rating"),
            };
            step.items = table(fields, "rating", file, reading, instrument::read);
            let play = play(fields, kind, reading);
            let plays_each = play.spec.is_none() && !play.is_assigned;
            step.for_each_condition = repeats.unwrap_or(plays_each || must_repeat);
            if play.in_pairs {
                check_pair_items(fields, &step.items);
            }
            if play.is_assigned
                && (play.spec.is_some()
                    || step.for_each_condition
                    || protocol.conditions.is_empty())
            {
                fields.blame("assigned", "the step is then played once, under one of the study's conditions; give it no `game`, `when` or `for_each_condition`");
            } else if plays_each && !step.for_each_condition {
                fields.blame("for_each_condition", "a step with no `game` plays each condition's; name a game, or delete this line");
            }
            step.play = Some(play);
        }
    }
    if matches!(kind, Kind::Questionnaire | Kind::Play(_) | Kind::Pairs) {
        step.shuffles = fields.optional("shuffle", "true or false").unwrap_or(false);
    }
    Some((kind, step))
}

fn boxes(fields: &mut Fields, reading: &Reading) -> Vec<Item> {
    let mut items = Vec::new();
    for (key, optional) in [("boxes", false), ("optional_boxes", true)] {
        for text in fields.texts(key) {
            texts::take_in(fields, key, &text, reading);
            let id = format!("box-{}", items.len() + 1);
            items.push(Item { id, text, scale: Scale::Tick, optional, ..Item::default() });
        }
    }
    if items.len() > MAX_BOXES {
        fields.blame("boxes", format!("there are too many; keep to {MAX_BOXES}"));
    }
    items
}

/// Reads the table in `file`, if there is one, and blames its mistakes on `key`.
pub fn table<T: Default>(
    fields: &Fields,
    key: &str,
    file: Option<String>,
    reading: &Reading,
    read: impl FnOnce(&[u8]) -> Result<T, Vec<anyhow::Error>>,
) -> T {
    let Some(file) = file else { return T::default() };
    let bytes = reading.surroundings.read(&file, MAX_BYTES).map_err(|error| vec![error]);
    bytes.and_then(|bytes| read(&bytes)).unwrap_or_else(|mistakes| {
        let name = reading.surroundings.describe(&file);
        mistakes.iter().for_each(|it| fields.blame(key, format!("{name}: {it:#}")));
        T::default()
    })
}

/// Which round an answer names is told by its place, so that the labels can be in any language.
fn check_pair_items(fields: &Fields, items: &[Item]) {
    // Only its place gives a label its meaning, so one that says otherwise would be miscoded.
    let says_otherwise = |(at, label): (usize, &String)| {
        let label = label.to_lowercase();
        let said = ["first", "second", "both", "neither"].map(|word| label.contains(word));
        said.contains(&true) && !said[at]
    };
    let is_four_way = |it: &&Item| matches!(&it.scale, Scale::Choice(labels) if labels.len() == 4 && !labels.iter().enumerate().any(says_otherwise));
    for item in items.iter().filter(|it| !is_four_way(it)) {
        let cure = "make it a `choice` with four labels, in this order: The first|The second|Both equally|Neither";
        fields.blame(
            "rating",
            format!("the item `{:.40}` cannot compare two rounds; {cure}", item.id),
        );
    }
}

fn play(fields: &mut Fields, kind: Kind, reading: &Reading) -> Play {
    let (role, in_pairs) =
        (if let Kind::Play(role) = kind { role } else { Role::Block }, kind == Kind::Pairs);
    let (count, is_count) = (format!("a whole number from 1 to {MAX_ROUNDS}"), |it: &u32| {
        (1..=MAX_ROUNDS).contains(it)
    });
    let length = if role == Role::Checkpoint {
        Length::Rounds(fields.checked("tries", &count, is_count).unwrap_or(USUAL_TRIES))
    } else if in_pairs {
        let most = MAX_ROUNDS / 2;
        let pairs = fields.checked("pairs", &format!("a whole number from 1 to {most}"), |it| {
            (1..=most).contains(it)
        });
        Length::Rounds(2 * pairs.unwrap_or(USUAL_PAIRS))
    } else {
        if fields.has("rounds") == fields.has("minutes") {
            fields.blame("rounds", "give either `rounds` or `minutes`, such as rounds = 10");
        }
        let is_time = |it: &f64| *it > 0.0 && *it <= MAX_MINUTES;
        let minutes = fields.checked(
            "minutes",
            &format!("a number above 0, and at most {MAX_MINUTES}"),
            is_time,
        );
        let rounds = fields.checked("rounds", &count, is_count);
        minutes.map_or(Length::Rounds(rounds.unwrap_or(1)), Length::Minutes)
    };
    let has_own = [
        "game",
        "director",
        "settings",
        "profile",
        "from",
        "journey",
        "levels",
        "signal",
        "settings_file",
    ]
    .iter()
    .any(|key| fields.has(key));
    let spec = has_own.then(|| play_spec(fields, reading));
    let warms_up = fields.optional("warm_up", "true or false").unwrap_or(false);
    // A spec with a mistake has no director, and has been blamed already.
    let is_on_scale = |it: &PlaySpec| it.director.is_empty() || directors::uses_scale(&it.director);
    if warms_up && !spec.as_ref().is_some_and(is_on_scale) {
        fields.blame("warm_up", "a warm-up needs a `game` of its own, and a `director` such as `flow`, `ramp` or `fixed`");
    }
    let cap = if let Length::Rounds(rounds) = length { rounds } else { MAX_ROUNDS };
    let below_cap = format!("a whole number of rounds below the cap of {cap}");
    let quit_after = (role != Role::Checkpoint)
        .then(|| fields.checked("quit_after", &below_cap, |it| *it < cap));
    let must_pass =
        (role == Role::Checkpoint).then(|| fields.optional("must_pass", "true or false"));
    let assigned = (role != Role::Block).then(|| fields.optional("assigned", "true or false"));
    Play {
        quit_after: quit_after.flatten(),
        may_fail: must_pass.flatten() == Some(false),
        is_assigned: assigned.flatten().unwrap_or(false),
        in_pairs,
        role,
        spec,
        warms_up,
        length,
        seed: fields.optional("seed", "a whole number").map(Seed::new),
        thumbs: fields.optional("thumbs", "true or false").unwrap_or(false),
        shows_adaptation: fields.optional("show_adaptation", "true or false").unwrap_or(false),
    }
}
