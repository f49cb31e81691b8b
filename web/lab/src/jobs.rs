//! What a worker does. A job is a list of its kind as JSON, and the bulky thing that it works on.

use std::io::Cursor;

use js_sys::{Array, JsString, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_analysis::{
    intake::{Collection, Examined, Fault, Found, Problem, Source, read_file},
    report,
    results::{Cohort, Member, Options, Results},
    tables::FILES,
};
use tightrope_games::registry::DECLARATIONS;
use tightrope_log::MAX_FILE_BYTES;
use tightrope_session::verify;
use tightrope_study::{protocol::Exclusions, site::zip};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, FileReaderSync};

use super::{design, profile};

pub const UNREADABLE: &str = "it cannot be read; add it again";

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// From a file to a list of the JSON of each fault, and `[JSON of its source, text]` for each log.
    Split { file: String },
    /// From a log's text to the JSON of what it came to.
    Examine { source: Source, replays: bool },
    /// From a list of those to the JSON of a [`Digest`], followed by each file of [`offered`].
    Report(Options),
    /// See [`profile::work`].
    Calibrate(Box<profile::Request>),
    /// See [`design::work`].
    Design(design::Request),
}

/// What the page shows beside the report.
#[derive(Serialize, Deserialize)]
pub struct Digest {
    pub included: usize,
    pub simulated: usize,
    pub problems: Vec<Problem>,
    pub logs: Vec<Listed>,
    /// Those of the first study's protocol, for the researcher to start from.
    pub rules: Option<Exclusions>,
    /// What was overridden, and what was kept apart.
    pub notes: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub source: Source,
    /// The participant, their study and their conditions.
    pub name: String,
    pub left_out: Option<String>,
}

impl Job {
    pub fn on(&self, subject: &JsValue) -> Array {
        Array::of2(&json!(self).to_string().into(), subject)
    }
}

/// Does one of the lab's jobs.
pub fn work(job: &Array) -> JsValue {
    let kind = job.get(0).as_string().and_then(|it| serde_json::from_str(&it).ok());
    let subject = job.get(1);
    match kind.expect("the page sends only jobs") {
        Job::Split { file } => {
            let parts = Array::new();
            let keep = |found: Result<Found, Fault>| {
                parts.push(&match found {
                    Ok(Found { source, text }) => {
                        Array::of2(&json!(source).to_string().into(), &blob(text.as_bytes(), ""))
                            .into()
                    }
                    Err(fault) => encode(Err(fault)).into(),
                });
            };
            match read(&subject) {
                Some(bytes) => read_file(&file, Cursor::new(bytes), MAX_FILE_BYTES as u64, keep),
                None => keep(Err(Fault::new(Source::file(&file), UNREADABLE))),
            }
            parts.into()
        }
        Job::Examine { source, replays } => {
            match read(&subject).and_then(|bytes| String::from_utf8(bytes).ok()) {
                Some(text) => {
                    encode(Found { source, text }.examine(replays.then_some(verify), DECLARATIONS))
                        .into()
                }
                None => problem(source, UNREADABLE).into(),
            }
        }
        Job::Report(options) => report(subject.unchecked_ref(), options).into(),
        Job::Calibrate(request) => profile::work(&request, &subject),
        Job::Design(request) => design::work(&request, subject.unchecked_ref()),
    }
}

/// The names of the results that can be downloaded. The zip has them all, and the figures.
pub fn offered() -> impl Iterator<Item = &'static str> {
    [report::NAME, "results.zip"].into_iter().chain(FILES.map(|it| it.0))
}

pub fn problem(source: Source, message: &str) -> JsString {
    encode(Err(Fault::new(source, message)))
}

pub fn blob(bytes: &[u8], kind: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)
        .expect("bytes make a blob")
}

fn encode(examined: Result<Examined, Fault>) -> JsString {
    serde_json::to_string(&examined).expect("records have string keys only").into()
}

pub fn read(file: &JsValue) -> Option<Vec<u8>> {
    let bytes = FileReaderSync::new().ok()?.read_as_array_buffer(file.unchecked_ref()).ok()?;
    Some(Uint8Array::new(&bytes).to_vec())
}

pub fn collect(examined: &Array) -> Collection {
    let mut collection = Collection::default();
    for json in examined.iter().filter_map(|it| it.as_string()) {
        collection.take(serde_json::from_str(&json).expect("a worker wrote it"));
    }
    collection
}

fn report(examined: &Array, options: Options) -> Array {
    let collection = collect(examined);
    let results = Results::of(&collection, options, DECLARATIONS);
    let notes = results.cohorts.iter().flat_map(|cohort| {
        let notes = results.overridden_rules(cohort).into_iter().chain(cohort.kept_apart.clone());
        notes.map(|note| format!("{}: {note}", cohort.name))
    });
    let digest = Digest {
        included: results.cohorts.iter().map(|it| it.included.len()).sum(),
        simulated: collection.records().filter(|it| it.simulated).count(),
        problems: collection.problems(&results.mask),
        logs: results.members().map(|(cohort, member)| listed(&results, cohort, member)).collect(),
        rules: results.cohorts.iter().find_map(Cohort::protocol).map(|it| it.exclude),
        notes: notes.collect(),
    };
    let tables = Vec::from_iter(FILES.iter().map(|(name, write)| {
        let mut bytes = Vec::new();
        write(&results, &mut bytes).expect("memory can be written to");
        ((*name).to_owned(), bytes)
    }));
    let pages = Vec::from_iter(
        report::files(&results).into_iter().map(|(name, text)| (name, text.into_bytes())),
    );
    let mut files = vec![blob(&pages[0].1, "text/html")];
    files.extend(tables.iter().map(|(_, bytes)| blob(bytes, "application/octet-stream")));
    files.insert(
        1,
        blob(&zip(pages.into_iter().chain(tables)).expect("the names differ"), "application/zip"),
    );
    let files = files.into_iter().map(JsValue::from);
    [JsValue::from(json!(digest).to_string())].into_iter().chain(files).collect()
}

fn listed(results: &Results, cohort: &Cohort, member: &Member) -> Listed {
    let Member { record, .. } = member;
    let conditions = Vec::from_iter(member.conditions()).join(", ");
    let parts = [&*cohort.name, &conditions, if record.simulated { "simulated" } else { "" }];
    let parts = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("; ");
    Listed {
        source: record.source.clone(),
        name: format!("{:.20} ({parts})", record.name()),
        left_out: results.why_left_out(member),
    }
}
