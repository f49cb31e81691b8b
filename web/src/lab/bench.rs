//! The logs that have been brought in, and the work still to be done on them.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use js_sys::Array;
use tightrope_session::MAX_FILE_BYTES;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::{
    crew,
    jobs::{Job, problem},
    page, viewer,
};

const FAILED: &str = "the lab could not finish with it; try `tightrope analyze`";

thread_local! {
    static BENCH: RefCell<Bench> = RefCell::default();
}

#[derive(Default)]
struct Bench {
    /// Of every file, so that two of one name are both kept.
    names: BTreeSet<String>,
    /// Each log by its source. Blobs keep their bulk out of our memory.
    texts: BTreeMap<String, Blob>,
    /// What each log or faulty file came to, as a worker wrote it.
    examined: BTreeMap<String, JsValue>,
    queue: VecDeque<(Job, Blob)>,
    /// Jobs finished since the queue was last empty.
    done: usize,
    lanes: usize,
    /// Sources that are still adding, and for which the report waits.
    suppliers: usize,
    /// Counts changes, so that a report that was overtaken is not shown.
    edition: u32,
}

/// Holds the report back until it is dropped.
pub struct Supplier(());

impl Supplier {
    pub fn new() -> Self {
        BENCH.with_borrow_mut(|bench| bench.suppliers += 1);
        advance();
        Self(())
    }

    pub fn add_file(&self, name: &str, file: Blob) {
        let copies = (2..).map(|copy| format!("{name} ({copy})"));
        let is_new = |name: &String| BENCH.with_borrow_mut(|it| it.names.insert(name.clone()));
        let source = [name.to_owned()].into_iter().chain(copies).find(is_new).unwrap_or_default();
        if file.size() > MAX_FILE_BYTES as f64 {
            let limit = MAX_FILE_BYTES >> 20;
            return self.add_problem(
                source,
                &format!("it is over the lab's limit of {limit} MiB; use `tightrope analyze`"),
            );
        }
        BENCH.with_borrow_mut(|bench| bench.queue.push_back((Job::Split { source }, file)));
        advance();
    }

    /// It replaces any log from the same source.
    pub fn add_log(&self, source: String, text: Blob) {
        BENCH.with_borrow_mut(|bench| bench.take_log(source, text));
        advance();
    }

    pub fn add_problem(&self, source: String, message: &str) {
        BENCH.with_borrow_mut(|it| {
            it.examined.insert(source.clone(), problem(source, message.into()).into())
        });
    }

    /// Forgets the logs whose sources begin with `start`.
    pub fn withdraw(&self, start: &str) {
        BENCH.with_borrow_mut(|bench| bench.withdraw(start));
    }
}

impl Drop for Supplier {
    fn drop(&mut self) {
        BENCH.with_borrow_mut(|bench| bench.suppliers -= 1);
        advance();
    }
}

pub fn text_of(source: &str) -> Option<Blob> {
    BENCH.with_borrow(|bench| bench.texts.get(source).cloned())
}

pub fn clear() {
    BENCH.with_borrow_mut(|bench| bench.withdraw(""));
    advance();
}

pub fn examine_again() {
    BENCH.with_borrow_mut(|bench| {
        bench.queue.retain(|(job, _)| !matches!(job, Job::Examine { .. }));
        bench.texts.clone().into_iter().for_each(|(source, text)| bench.take_log(source, text));
    });
    advance();
}

impl Bench {
    fn take_log(&mut self, source: String, text: Blob) {
        self.texts.insert(source.clone(), text.clone());
        self.queue.push_back((Job::Examine { source, replays: page::replays() }, text));
    }

    fn withdraw(&mut self, start: &str) {
        let is_kept = |source: &String| !source.starts_with(start);
        self.names.retain(is_kept);
        self.texts.retain(|source, _| is_kept(source));
        self.examined.retain(|source, _| is_kept(source));
        self.queue.retain(|(job, _)| matches!(job, Job::Split { source } | Job::Examine { source, .. } if is_kept(source)));
    }

    /// A reply that comes after its log was withdrawn is dropped.
    fn take_reply(&mut self, job: Job, subject: &Blob, reply: Option<JsValue>) {
        self.done += 1;
        let failure = |source: &String| JsValue::from(problem(source.clone(), FAILED.into()));
        match job {
            Job::Split { source } if self.names.contains(&source) => {
                let parts =
                    reply.map_or_else(|| Array::of1(&failure(&source)), JsCast::unchecked_into);
                for part in parts {
                    match part.dyn_into::<Array>() {
                        Ok(log) => self.take_log(
                            log.get(0).as_string().unwrap_or_default(),
                            log.get(1).unchecked_into(),
                        ),
                        Err(fault) => _ = self.examined.insert(source.clone(), fault),
                    }
                }
            }
            Job::Examine { source, replays }
                if self.texts.get(&source) == Some(subject) && replays == page::replays() =>
            {
                self.examined.insert(source.clone(), reply.unwrap_or_else(|| failure(&source)));
            }
            _ => {}
        }
    }
}

/// Starts whatever work there is a worker for, or the report if none is left.
pub fn advance() {
    BENCH.with_borrow_mut(|bench| {
        bench.edition += 1;
        while bench.lanes < crew::size()
            && let Some((job, subject)) = bench.queue.pop_front()
        {
            bench.lanes += 1;
            spawn_local(carry_out(job, subject));
        }
        if bench.lanes + bench.suppliers > 0 {
            return page::show_progress(bench.done, bench.done + bench.lanes + bench.queue.len());
        }
        bench.done = 0;
        if bench.examined.is_empty() {
            page::show_nothing();
            viewer::offer(&[]);
        } else {
            page::show_reporting();
            spawn_local(report(bench.edition, bench.examined.values().collect()));
        }
    });
}

async fn carry_out(job: Job, subject: Blob) {
    let reply = crew::ask(job.on(&subject)).await;
    BENCH.with_borrow_mut(|bench| {
        bench.lanes -= 1;
        bench.take_reply(job, &subject, reply);
    });
    advance();
}

async fn report(edition: u32, examined: Array) {
    let reply = crew::ask(Job::Report(page::options()).on(&examined)).await;
    if BENCH.with_borrow(|bench| bench.edition) != edition {
        return;
    }
    let files: Array = reply.map_or_else(Array::new, JsCast::unchecked_into);
    match files.shift().as_string().and_then(|digest| serde_json::from_str(&digest).ok()) {
        Some(digest) => {
            page::show_results(&digest, files.iter().map(JsCast::unchecked_into));
            viewer::offer(&digest.logs);
        }
        None => page::show_failure(),
    }
}
