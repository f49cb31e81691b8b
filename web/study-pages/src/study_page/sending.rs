//! Sends what is due, one request at a time, until the collector has it or refuses it.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use super::state::{Shared, StudyPage};
use crate::{
    collector::{Collector, Placement, Reply, fresh_secret},
    uploader::wait_after,
};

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
        // JATOS sends its requests in turn, so this one could not go first.
        .filter(|_| collector != Collector::Jatos)
        .filter(|_| study_page.uploader.is_busy && !study_page.uploader.is_refused);
    if let Some(upload) = run.and_then(|run| collector.upload(run, &study_page.label)) {
        spawn_local(async move { _ = collector.send(upload).await });
    }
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
