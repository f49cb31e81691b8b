//! The last page, which changes as the log makes its way to the researcher.

use gloo_timers::callback::Timeout;
use tightrope_shared::{
    dom,
    storage::{Outcome, Receipt, Whereabouts},
};

use wasm_bindgen_futures::spawn_local;

use super::state::{Shared, StudyPage};
use crate::{
    collector::Collector,
    jatos, link,
    pages::{self, Delivery, Ending},
    release,
};

/// How long the last page waits for the collector before it offers the file.
const WAIT_MS: u32 = 25_000;

impl StudyPage {
    /// Brings the last page up to date, if it is showing.
    pub fn refresh_ending(shared: &Shared) {
        let study_page = &mut *shared.borrow_mut();
        if study_page.shown.as_ref().is_some_and(|shown| *shown != study_page.delivery()) {
            study_page.draw_ending();
        }
    }

    pub(super) fn show_ending(shared: &Shared) {
        release::hold(false);
        let late = shared.clone();
        let give_up = move || {
            late.borrow_mut().uploader.is_late = true;
            Self::refresh_ending(&late);
        };
        Timeout::new(WAIT_MS, give_up).forget();
        let study_page = &mut *shared.borrow_mut();
        study_page.label.is_debriefed = true;
        study_page.store();
        study_page.draw_ending();
    }

    /// The participant says that the researcher has their file, so it can leave this browser.
    pub(super) fn hand_in(&mut self) {
        let Some((finish, exit)) = self.finish() else { return };
        let outcome = Outcome::Ended { finish, log: Whereabouts::HandedIn };
        self.label.receipt = Some(Receipt { outcome, exit: exit.cloned() });
        self.run = None;
        self.store();
    }

    fn draw_ending(&mut self) {
        let Some((finish, exit)) = self.finish() else { return };
        let identifiers =
            self.run.as_ref().map_or(&self.visit.link.identifiers, |run| &run.log().identifiers);
        let (delivery, redirect) =
            (self.delivery(), exit.and_then(|it| link::redirect(it, identifiers)));
        pages::ending(Ending {
            finish,
            delivery: &delivery,
            exit,
            redirect: redirect.as_deref(),
            has_log: self.run.is_some(),
            can_withdraw: self.can_withdraw(),
        });
        // In a frame, a recruiter's page may refuse to show, and take the code away with it.
        let leaves = delivery == Delivery::Settled(Whereabouts::Arrived)
            && self.may_redirect
            && !dom::is_framed();
        let ends_in_jatos =
            self.collector == Collector::Jatos && matches!(delivery, Delivery::Settled(_));
        let address = redirect.filter(|_| leaves);
        self.shown = Some(delivery);
        // Not at once: leaving runs the `beforeunload` listener, which borrows the study's page.
        spawn_local(async move {
            let has_left = ends_in_jatos && jatos::end(address.as_deref()).await;
            if let Some(address) = address.filter(|_| !has_left) {
                _ = dom::window().location().assign(&address);
            }
        });
    }
}
