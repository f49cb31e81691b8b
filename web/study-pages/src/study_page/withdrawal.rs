//! Withdrawing, and declining after a joining that may have been recorded.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use tightrope_shared::{
    play,
    storage::{Draft, Label, Local, Outcome, Receipt, RunStore},
};
use wasm_bindgen_futures::spawn_local;

use super::{
    own_game,
    state::{Shared, StudyPage},
};
use crate::{
    collector::{Collector, Erasure},
    pages, release,
    uploader::wait_after,
    visit::Visit,
};

impl StudyPage {
    /// Erases the run here at once, and then wherever else it is.
    pub fn withdraw(shared: &Shared) {
        {
            let study_page = &mut *shared.borrow_mut();
            if std::mem::replace(&mut study_page.label.is_withdrawn, true) {
                return;
            }
            let (run, label) = (study_page.run.take(), &mut study_page.label);
            let has_ended = run.as_ref().is_none_or(|run| run.log().finish.is_some());
            label.bars_a_retake = run.is_none_or(|run| run.bars_a_retake());
            label.has_copy |= label.is_downloaded
                || has_ended && matches!(study_page.collector, Collector::DataPipe(_));
            (label.person, label.ticket, label.receipt) = (None, None, None);
            (study_page.draft, study_page.shown) = (Draft::default(), None);
            study_page.run_store.delete();
            study_page.store();
        }
        play::leave();
        own_game::leave();
        release::hold(false);
        spawn_local(Self::finish_withdrawal(shared.clone()));
    }

    /// Says that the data is gone only once the server has said so.
    pub(super) async fn finish_withdrawal(shared: Shared) {
        let (collector, visit) = (shared.borrow().collector.clone(), shared.borrow().visit.clone());
        pages::withdrawing(shared.borrow().label.is_joining);
        // With no run there can be no new secret, and the server refuses whatever comes late under these.
        let label = shared.borrow().label.clone();
        let erasure = erase(&collector, &label).await;
        let recruitment = &visit.site.protocol.recruitment;
        let (outcome, exit) = if label.is_joining {
            (Outcome::Declined, &recruitment.declined)
        } else {
            let is_barred_here = collector != Collector::Server && label.bars_a_retake;
            let outcome = Outcome::Withdrawn {
                is_turned_away: erasure.is_turned_away
                    || is_barred_here && visit.link.person.is_some(),
                may_have_copy: label.has_copy || erasure.has_ended_log,
            };
            (outcome, recruitment.withdrawal_exit())
        };
        let receipt = Receipt { outcome, exit: visit.bot.is_none().then(|| exit.clone()) };
        pages::receipt(&receipt, &visit.link.identifiers);
        let study_page = &mut *shared.borrow_mut();
        study_page.label = Label { receipt: Some(receipt), ..Label::default() };
        study_page.store();
    }
}

/// For a withdrawal that somebody else left unconfirmed in this browser.
pub async fn finish_withdrawal_unseen(
    visit: Rc<Visit>,
    mut run_store: RunStore<Local>,
    label: Label,
) {
    erase(&Collector::of(&visit.site), &label).await;
    run_store.delete();
}

/// Keeps asking until the log is gone under every secret that it has had.
async fn erase(collector: &Collector, label: &Label) -> Erasure {
    let (mut all, mut failures) = (Erasure::default(), 0);
    for secret in label.former_secrets.iter().chain([&label.secret]) {
        let erasure = loop {
            if let Some(erasure) = collector.withdraw(secret, label.is_joining).await {
                break erasure;
            }
            failures += 1;
            TimeoutFuture::new(wait_after(failures)).await;
        };
        all.is_turned_away |= erasure.is_turned_away;
        all.has_ended_log |= erasure.has_ended_log;
    }
    all
}
