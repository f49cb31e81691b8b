//! What a worker does. A job is a list of its kind as JSON, and the bulky thing that it works on.

use js_sys::{Array, JsString, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_analysis::{
    intake::{Collection, Examined, Problem, examine, split},
    results::{Options, Results},
    tables::FILES,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, FileReaderSync};

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// From a file to a list of `[source, text]`, which a problem's JSON may end.
    Split { source: String },
    /// From a log's text to the JSON of what it came to.
    Examine { source: String, replays: bool },
    /// From a list of those to the JSON of a [`Digest`], followed by each of the [`FILES`].
    Report(Options),
}

/// What the page shows beside the report.
#[derive(Serialize, Deserialize)]
pub struct Digest {
    pub included: usize,
    pub simulated: usize,
    pub problems: usize,
    /// Each log's source, and its name in the viewer.
    pub logs: Vec<[String; 2]>,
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
        Job::Split { source } => {
            let parts = Array::new();
            let keep = |source: String, text: String| {
                _ = parts.push(&Array::of2(&source.into(), &blob(text.as_bytes(), "")))
            };
            if let Err(message) =
                read(&subject).and_then(|text| split(&source, text.as_bytes(), keep))
            {
                parts.push(&problem(source, message));
            }
            parts.into()
        }
        Job::Examine { source, replays } => {
            match read(&subject).and_then(|text| examine(&source, &text, replays)) {
                Ok(examined) => encode(Ok(examined)).into(),
                Err(message) => problem(source, message).into(),
            }
        }
        Job::Report(options) => report(subject.unchecked_ref(), options).into(),
    }
}

pub fn problem(source: String, message: String) -> JsString {
    encode(Err(Problem { source, message }))
}

pub fn blob(bytes: &[u8], kind: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)
        .expect("bytes make a blob")
}

fn encode(examined: Result<Examined, Problem>) -> JsString {
    serde_json::to_string(&examined).expect("records have string keys only").into()
}

fn read(file: &JsValue) -> Result<String, String> {
    let text = FileReaderSync::new().and_then(|reader| reader.read_as_text(file.unchecked_ref()));
    text.or(Err("it cannot be read; add it again".into()))
}

fn report(examined: &Array, options: Options) -> Array {
    let mut collection = Collection::default();
    for json in examined.iter().filter_map(|it| it.as_string()) {
        collection.add(serde_json::from_str(&json).expect("a worker wrote it"));
    }
    let results = Results::of(&collection, options);
    let logs = results.members().map(|(cohort, member)| {
        let marks =
            [member.record.simulated.then_some("simulated"), member.excluded.map(|_| "excluded")];
        let marks = String::from_iter(marks.iter().flatten().map(|mark| format!(", {mark}")));
        [
            member.record.source.clone(),
            format!("{:.20} ({}{marks})", member.record.name(), cohort.name),
        ]
    });
    let digest = Digest {
        included: results.cohorts.iter().map(|it| it.included.len()).sum(),
        simulated: collection.records().filter(|it| it.simulated).count(),
        problems: collection.problems.len(),
        logs: logs.collect(),
    };
    let files = FILES.iter().map(|(name, write)| {
        let mut bytes = Vec::new();
        write(&results, &mut bytes).expect("memory can be written to");
        blob(&bytes, if name.ends_with(".html") { "text/html" } else { "application/octet-stream" })
            .into()
    });
    [JsValue::from(json!(digest).to_string())].into_iter().chain(files).collect()
}
