//! Sends what is due, one request at a time, until the collector has it or refuses it.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use super::{
    collector::{Placement, Reply, fresh_secret},
    study_page::{Shared, StudyPage},
};

const FIRST_WAIT_MS: u32 = 500;
const LONGEST_WAIT_MS: u32 = 15_000;
/// After this many failures in a row, the participant is offered their file.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Uploader {
    /// Whether it is sending, or waiting to try again.
    pub is_busy: bool,
    failures: u32,
    is_refused: bool,
    /// What the collector called the last failure.
    pub problem: Option<String>,
    /// The last page has waited long enough.
    pub is_late: bool,
}

impl Uploader {
    pub fn is_in_trouble(&self) -> bool {
        self.is_refused || self.is_late || self.failures >= PATIENCE
    }
}

pub fn dispatch(shared: &Shared) {
    let uploader = &mut shared.borrow_mut().uploader;
    if uploader.is_refused || std::mem::replace(&mut uploader.is_busy, true) {
        return;
    }
    let shared = shared.clone();
    spawn_local(async move {
        while let Some(reply) = try_once(&shared).await {
            if matches!(reply, Reply::WithdrawnElsewhere) {
                StudyPage::withdraw(&shared);
                break;
            }
            let failures = note(&mut shared.borrow_mut(), reply);
            StudyPage::refresh_ending(&shared);
            if failures > 0 {
                TimeoutFuture::new(wait_after(failures)).await;
            }
        }
        shared.borrow_mut().uploader.is_busy = false;
    });
}

/// For a page that is closing, and cannot wait its turn. Sending an entry twice does no harm.
pub fn send_at_once(study_page: &StudyPage) {
    let collector = study_page.collector.clone();
    let run = study_page
        .run
        .as_ref()
        .filter(|_| study_page.uploader.is_busy && !study_page.uploader.is_refused);
    if let Some(upload) = run.and_then(|run| collector.upload(run, &study_page.label)) {
        spawn_local(async move { _ = collector.send(upload).await });
    }
}

/// It doubles, and is spread out so that a crowd does not come back at once.
pub fn wait_after(failures: u32) -> u32 {
    let longest = (FIRST_WAIT_MS << (failures - 1).min(8)).min(LONGEST_WAIT_MS);
    longest / 2 + tightrope_shared::address::fresh_number() as u32 % (longest / 2)
}

async fn try_once(shared: &Shared) -> Option<Reply> {
    let (collector, upload) = {
        let study_page = shared.borrow();
        let run = study_page.run.as_ref().filter(|_| !study_page.uploader.is_refused)?;
        (study_page.collector.clone(), study_page.collector.upload(run, &study_page.label)?)
    };
    let reply = collector.send(upload).await;
    if !matches!(reply, Reply::Estranged) {
        return Some(reply);
    }
    // The whole log goes again under a new secret, and whatever the server has is left alone.
    let (label, simulated, protocol) = {
        let study_page = &mut *shared.borrow_mut();
        let log = study_page.run.as_ref()?.log();
        let (simulated, protocol) = (log.simulated, log.protocol.clone());
        let former = std::mem::replace(&mut study_page.label.secret, fresh_secret());
        study_page.label.former_secrets.push(former);
        study_page.label.delivered = 0;
        study_page.store();
        (study_page.label.clone(), simulated, protocol)
    };
    Some(match collector.place(&label, simulated, &protocol).await {
        Placement::Place { .. } => Reply::Holds(0),
        Placement::Unreachable | Placement::Erased => Reply::TryAgain(None),
        Placement::HasTakenPart(_) | Placement::Outdated | Placement::Full => Reply::Refused(None),
    })
}

/// Returns the failures in a row.
fn note(study_page: &mut StudyPage, reply: Reply) -> u32 {
    let uploader = &mut study_page.uploader;
    match reply {
        Reply::Holds(count) => {
            (study_page.label.delivered, uploader.failures, uploader.problem) = (count, 0, None)
        }
        Reply::DeletedByResearcher => study_page.label.is_deleted = true,
        Reply::Refused(problem) => (uploader.is_refused, uploader.problem) = (true, problem),
        Reply::TryAgain(problem) => {
            (uploader.failures, uploader.problem) = (uploader.failures + 1, problem)
        }
        Reply::Estranged | Reply::WithdrawnElsewhere => uploader.failures += 1,
    }
    study_page.store();
    study_page.uploader.failures
}
