//! Reads a protocol's TOML and the tables that it names.

mod caveats;
mod factors;
mod fields;
mod instrument;
mod levels;
mod own_game;
mod plan;
mod play_spec;
mod reading;
mod recruitment;
pub mod signal;
mod steps;
mod texts;
mod words;

use std::collections::BTreeSet;

pub use self::{
    caveats::caveat,
    levels::level_files,
    own_game::CLIENT,
    reading::{Assets, Surroundings, Wave},
    recruitment::origin,
    words::{English, Words, template as words_template},
};
use self::{
    fields::{Fields, Mistakes},
    play_spec::play_spec,
    reading::Reading,
    recruitment::{datapipe, recruitment},
    steps::Kind,
};
use crate::{
    device::{DeviceKind, Input, Requirements},
    protocol::{
        Condition, Design, Exclusions, FORMAT, MAX_CONDITIONS, MAX_STEPS, Memory, Order, Protocol,
        Step, Subjects,
    },
    weight,
};

/// Of a protocol, and of each table that it names.
pub const MAX_BYTES: usize = 1 << 20;

/// A protocol with no mistakes.
pub struct Checked {
    pub protocol: Protocol,
    /// What the researcher should know of it.
    pub notes: Vec<String>,
    pub assets: Assets,
}

/// The protocol, or each of its mistakes with the line that it is on.
pub fn read(text: &str, surroundings: &dyn Surroundings) -> Result<Checked, Vec<(usize, String)>> {
    let (mistakes, reading) = (Mistakes::new(text), Reading::new(surroundings));
    let protocol = Fields::parse(text, &mistakes).map(|mut fields| {
        own_game::read_all(&mut fields, &reading, text);
        protocol(&mut fields, &reading)
    });
    let (mistakes, assets, notes) =
        (mistakes.sorted(), reading.assets.take(), reading.into_notes());
    protocol
        .filter(|_| mistakes.is_empty())
        .map(|protocol| Checked { protocol, notes, assets })
        .ok_or(mistakes)
}

fn protocol(fields: &mut Fields, reading: &Reading) -> Protocol {
    let cure = format!("{FORMAT}, which this release reads, or update Tightrope");
    let format = fields.checked("format", &cure, |it: &u32| *it == FORMAT).unwrap_or(FORMAT);
    let name = fields.required("name", "my-study").unwrap_or_default();
    if name.len() > 60
        || name.contains(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it))
    {
        fields.blame("name", "it goes into file names; use up to 60 letters, digits and hyphens");
    }
    let file = fields.text("words");
    let language = fields.text("language").unwrap_or("en".into());
    let english = reading.surroundings.english();
    if !words::is_language_tag(&language) {
        reading.note(format!("`language` is `{language:.20}`, which has the plurals and direction of English; use a tag such as pl or pt-BR"));
    }
    let words =
        steps::table(fields, "words", file.clone(), reading, |bytes| Words::read(bytes, &english));
    if file.is_some() {
        words.notes(&language, &english).into_iter().for_each(|note| reading.note(note));
    }
    let mut protocol = Protocol {
        format,
        name,
        title: fields.required("title", "A study of games").unwrap_or_default(),
        language,
        words: words.by_english,
        messages: words.by_id,
        design: fields.table("design", design),
        conditions: conditions(fields, reading),
        require: fields.table("require", requirements),
        exclude: fields.table("exclude", exclusions),
        recruitment: fields.table("recruitment", recruitment),
        datapipe: {
            let is_wanted = fields.has("datapipe");
            fields.table("datapipe", |fields| is_wanted.then(|| datapipe(fields)))
        },
        ..Protocol::default()
    };
    read_steps(fields, reading, &mut protocol);
    protocol.pictures = reading.pictures.take();
    protocol.analysis = fields.table("analysis", |fields| plan::plan(fields, &protocol, reading));
    fields.refuse_the_rest();
    protocol.hash = protocol.computed_hash();
    if !weight::can_be_uploaded(&protocol) {
        let limit = weight::MAX_REQUEST_BYTES >> 20;
        fields.blame("step", format!("with its tables and logs the protocol is too large to upload, at {limit} MiB; use fewer items, shorter texts, fewer levels or fewer logs in `from`"));
    }
    recruitment::note_missing_exits(&protocol, reading);
    if let Some(gap) = factors::gap(&protocol) {
        reading.note(format!("There will be no factorial ANOVA, as {gap}"));
    }
    if protocol.steps.iter().any(Step::is_free_choice) {
        reading.note("Someone who closes the tab during free choice counts as having stopped. Only our server and JATOS receive their log".into());
    }
    protocol
}

fn conditions(fields: &mut Fields, reading: &Reading) -> Vec<Condition> {
    let mut all: Vec<Condition> = Vec::new();
    fields.tables("condition", MAX_CONDITIONS, |fields| {
        let name = fields.required("name", "adaptive").unwrap_or_default();
        if !name.is_empty() && all.iter().any(|it| it.name == name) {
            fields.blame("name", "an earlier condition has it too; give this one its own");
        }
        let (spec, factors) = (play_spec(fields, reading), factors::factors(fields, &all));
        all.push(Condition { name, spec, factors });
        Some(())
    });
    all
}

fn read_steps(fields: &mut Fields, reading: &Reading, protocol: &mut Protocol) {
    let (mut number, mut has_played, mut ids) = (0, false, BTreeSet::new());
    let (conditions, is_within) =
        (protocol.conditions.len(), protocol.design.subjects == Subjects::Within);
    protocol.steps = fields.tables("step", MAX_STEPS, |fields| {
        number += 1;
        let (kind, step) = steps::step(fields, number, protocol, reading)?;
        if (kind == Kind::Consent) != (number == 1) {
            fields.blame("kind", "make the first step, and no other, a `consent`");
        }
        if protocol.debrief.is_some() {
            fields.blame("kind", "it comes after the debrief; move the debrief to the end");
        }
        if !ids.insert(step.id.clone()) {
            fields.blame("id", "an earlier step has it too; give this one its own");
        }
        if step.for_each_condition && conditions == 0 {
            fields.blame("kind", "it is done for each condition, and there is none; add a [[condition]]");
        }
        if kind == Kind::Comparison && !(is_within && conditions > 1 && has_played) {
            fields.blame("kind", "there is nothing to compare yet; put it after the blocks of a within-subject design");
        }
        has_played |= step.play.as_ref().is_some_and(|play| play.spec.is_none() && !play.is_assigned);
        if kind == Kind::Debrief {
            protocol.debrief = Some(step.prose);
            return None;
        }
        Some(step)
    });
    if number == 0 {
        fields.blame("step", "there is none; add a [[step]] with kind = \"consent\"");
    } else if conditions > 0 && !has_played {
        fields.blame(
            "condition",
            "no step plays the conditions; add a `block` with no `game` of its own",
        );
    }
}

fn design(fields: &mut Fields) -> Design {
    let subjects = [("within", Subjects::Within), ("between", Subjects::Between)];
    let orders =
        [("williams", Order::Williams), ("random", Order::Random), ("fixed", Order::Fixed)];
    Design {
        subjects: fields.word("subjects", &subjects).unwrap_or_default(),
        order: fields.word("order", &orders).unwrap_or_default(),
        memory: fields
            .word("memory", &[("reset", Memory::Reset), ("carry", Memory::Carry)])
            .unwrap_or_default(),
        screen_out_after: fields.checked(
            "screen_out_after",
            "a number of failed checks, from 1",
            |it| *it > 0,
        ),
        abandoned_minutes: fields
            .checked("abandoned_minutes", "a number above 0", |it: &f64| {
                *it > 0.0 && it.is_finite()
            })
            .unwrap_or(30.0),
        target: fields.checked("target", "a share of wins between 0 and 1", |it: &f64| {
            *it > 0.0 && *it < 1.0
        }),
    }
}

fn requirements(fields: &mut Fields) -> Requirements {
    let (devices, inputs) =
        (DeviceKind::ALL.map(|it| (it.name(), it)), Input::ALL.map(|it| (it.name(), it)));
    Requirements {
        devices: fields
            .texts("device")
            .iter()
            .filter_map(|it| fields.meaning("device", it, &devices))
            .collect(),
        inputs: fields
            .texts("input")
            .iter()
            .filter_map(|it| fields.meaning("input", it, &inputs))
            .collect(),
        window: ["min_width", "min_height"].map(|key| {
            fields.checked(key, "a number of pixels up to 4000", |it| *it <= 4000).unwrap_or(0)
        }),
    }
}

fn exclusions(fields: &mut Fields) -> Exclusions {
    let [frame_rate_below, hidden_minutes_over] = ["frame_rate_below", "hidden_minutes_over"]
        .map(|key| fields.checked(key, "a number from 0", |it: &f64| (0.0..1e9).contains(it)));
    Exclusions {
        unfinished: fields.optional("unfinished", "true or false").unwrap_or(true),
        failed_checks: fields.checked("failed_checks", "a count from 1", |it| *it > 0),
        frame_rate_below,
        hidden_minutes_over,
        same_answers: fields.checked("same_answers", "a count from 2", |it| *it > 1),
    }
}
