//! The logs that have been brought in, and the work still to be done on them.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
};

use js_sys::Array;
use tightrope_analysis::{intake::Source, results::Options};
use tightrope_log::MAX_FILE_BYTES;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::{
    jobs::{Digest, Job, problem},
    options, page, viewer, worker_pool,
};

const FAILED: &str = "the lab could not finish with it; try `tightrope analyze`";

thread_local! {
    static STATE: RefCell<LabState> = RefCell::default();
}

#[derive(Default)]
struct LabState {
    /// Every file, under a name of its own so that two of one name are both kept.
    files: BTreeMap<String, Blob>,
    /// Each log by its source. Blobs keep their bulk out of our memory.
    texts: BTreeMap<Source, Blob>,
    /// What each log came to, as a worker wrote it.
    examined: BTreeMap<Source, JsValue>,
    /// The same for what gave no log, with the name of the file that was added.
    faults: Vec<(String, JsValue)>,
    queue: VecDeque<(Job, Blob)>,
    /// Jobs finished since the queue was last empty.
    done: usize,
    lanes: usize,
    /// Those that are still adding, and for which the report waits: by number, with any name.
    suppliers: BTreeMap<u32, Option<&'static str>>,
    last_supplier: u32,
    /// Counts changes, so that a report that was overtaken is not shown.
    edition: u32,
}

/// Holds the report back until it is dropped. Once it is no longer wanted, it adds nothing.
pub struct Supplier(u32);

impl Supplier {
    pub fn new() -> Self {
        Self::named(None)
    }

    /// Any earlier supplier of this name is no longer wanted.
    pub fn instead_of_earlier(name: &'static str) -> Self {
        STATE.with_borrow_mut(|state| state.suppliers.retain(|_, it| *it != Some(name)));
        Self::named(Some(name))
    }

    fn named(name: Option<&'static str>) -> Self {
        let number = STATE.with_borrow_mut(|state| {
            state.last_supplier += 1;
            state.suppliers.insert(state.last_supplier, name);
            state.last_supplier
        });
        advance();
        Self(number)
    }

    pub fn is_wanted(&self) -> bool {
        STATE.with_borrow(|state| state.suppliers.contains_key(&self.0))
    }

    pub fn add_file(&self, name: &str, file: Blob) {
        if file.size() > MAX_FILE_BYTES as f64 {
            let limit = MAX_FILE_BYTES >> 20;
            return self.add_problem(
                Source::file(name),
                &format!("it is over the lab's limit of {limit} MiB; use `tightrope analyze`"),
            );
        }
        self.change(|state| {
            let mut names =
                [name.to_owned()].into_iter().chain((2..).map(|copy| format!("{name} ({copy})")));
            let name = names.find(|it| !state.files.contains_key(it)).unwrap_or_default();
            state.files.insert(name.clone(), file.clone());
            state.queue.push_back((Job::Split { file: name }, file));
        });
    }

    /// It replaces any log from the same source.
    pub fn add_log(&self, source: Source, text: Blob) {
        self.change(|state| state.take_log(source, text));
    }

    pub fn add_problem(&self, source: Source, message: &str) {
        self.change(|state| {
            state.faults.push((source.file.clone(), problem(source, message).into()))
        });
    }

    /// Forgets all that came from the place of this name.
    pub fn withdraw(&self, name: &str) {
        self.change(|state| state.forget(|file| file == name));
    }

    fn change(&self, change: impl FnOnce(&mut LabState)) {
        if self.is_wanted() {
            STATE.with_borrow_mut(change);
            advance();
        }
    }
}

impl Drop for Supplier {
    fn drop(&mut self) {
        self.change(|state| _ = state.suppliers.remove(&self.0));
    }
}

fn text_of(source: &Source) -> Option<Blob> {
    STATE.with_borrow(|state| state.texts.get(source).cloned())
}

/// What each log came to, unless some are still being read.
pub fn examined_if_ready() -> Option<Array> {
    STATE.with_borrow(|state| {
        (state.lanes + state.suppliers.len() == 0)
            .then(|| Array::from_iter(state.examined.values()))
    })
}

pub fn clear() {
    STATE.with_borrow_mut(|state| {
        state.suppliers.clear();
        state.forget(|_| true);
    });
    advance();
}

pub fn examine_again() {
    STATE.with_borrow_mut(|state| {
        state.queue.retain(|(job, _)| !matches!(job, Job::Examine { .. }));
        state.texts.clone().into_iter().for_each(|(source, text)| state.take_log(source, text));
    });
    advance();
}

impl LabState {
    fn take_log(&mut self, source: Source, text: Blob) {
        self.texts.insert(source.clone(), text.clone());
        self.queue.push_back((Job::Examine { source, replays: options::replays() }, text));
    }

    fn forget(&mut self, is_meant: impl Fn(&str) -> bool) {
        self.files.retain(|name, _| !is_meant(name));
        self.texts.retain(|source, _| !is_meant(&source.file));
        self.examined.retain(|source, _| !is_meant(&source.file));
        self.faults.retain(|(name, _)| !is_meant(name));
        self.queue.retain(|(job, _)| match job {
            Job::Split { file } | Job::Examine { source: Source { file, .. }, .. } => {
                !is_meant(file)
            }
            Job::Report(_) | Job::Calibrate(_) | Job::Design(_) => true,
        });
    }

    /// A reply that comes after its log was withdrawn is dropped.
    fn take_reply(&mut self, job: Job, subject: &Blob, reply: Option<JsValue>) {
        self.done += 1;
        let failure = |source: &Source| JsValue::from(problem(source.clone(), FAILED));
        match job {
            Job::Split { file } if self.files.get(&file) == Some(subject) => {
                let parts = reply.map_or_else(
                    || Array::of1(&failure(&Source::file(&file))),
                    JsCast::unchecked_into,
                );
                for part in parts {
                    match part.dyn_into::<Array>() {
                        Ok(log) => {
                            let source =
                                serde_json::from_str(&log.get(0).as_string().unwrap_or_default());
                            self.take_log(
                                source.expect("a worker wrote it"),
                                log.get(1).unchecked_into(),
                            );
                        }
                        Err(fault) => self.faults.push((file.clone(), fault)),
                    }
                }
            }
            Job::Examine { source, replays }
                if self.texts.get(&source) == Some(subject) && replays == options::replays() =>
            {
                self.examined.insert(source.clone(), reply.unwrap_or_else(|| failure(&source)));
            }
            _ => {}
        }
    }
}

/// Starts whatever work there is a worker for, or the report if none is left.
pub fn advance() {
    STATE.with_borrow_mut(|state| {
        state.edition += 1;
        while state.lanes < worker_pool::size()
            && let Some((job, subject)) = state.queue.pop_front()
        {
            state.lanes += 1;
            spawn_local(carry_out(job, subject));
        }
        if state.lanes + state.suppliers.len() > 0 {
            return page::show_progress(state.done, state.done + state.lanes + state.queue.len());
        }
        state.done = 0;
        let all =
            Array::from_iter(state.examined.values().chain(state.faults.iter().map(|it| &it.1)));
        match options::read() {
            _ if all.length() == 0 => {
                page::show_nothing();
                viewer::offer(&[], text_of);
            }
            Some(options) => {
                page::show_reporting();
                spawn_local(report(state.edition, options, all));
            }
            None => page::show_bad_rules(),
        }
    });
}

async fn carry_out(job: Job, subject: Blob) {
    let reply = worker_pool::ask(job.on(&subject)).await;
    STATE.with_borrow_mut(|state| {
        state.lanes -= 1;
        state.take_reply(job, &subject, reply);
    });
    advance();
}

async fn report(edition: u32, options: Options, examined: Array) {
    let reply = worker_pool::ask(Job::Report(options).on(&examined)).await;
    if STATE.with_borrow(|state| state.edition) != edition {
        return;
    }
    let files: Array = reply.map_or_else(Array::new, JsCast::unchecked_into);
    match files.shift().as_string().and_then(|digest| serde_json::from_str::<Digest>(&digest).ok())
    {
        Some(digest) => {
            options::start_from(digest.rules.unwrap_or_default());
            // Rules that were opened before any log was read have only now been filled in.
            if options::read().is_none_or(|now| now.exclude != options.exclude) {
                return advance();
            }
            page::show_results(&digest, files.iter().map(JsCast::unchecked_into));
            viewer::offer(&digest.logs, text_of);
        }
        None => page::show_failure(),
    }
}
