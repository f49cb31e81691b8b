//! The last page, which changes as the log makes its way to the researcher.

use gloo_timers::callback::Timeout;
use tightrope_shared::{
    dom,
    storage::{Outcome, Receipt, Whereabouts},
};
use tightrope_study::{Finish, protocol::Exit};

use super::{Shared, StudyPage};
use crate::{
    collector::Collector,
    link,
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

    /// There is one once the browser need keep nothing else.
    pub(super) fn receipt(&self) -> Option<Receipt> {
        if self.run.is_none() {
            return self.label.receipt.clone();
        }
        let Delivery::Settled(log) = self.delivery() else { return None };
        let (finish, exit) = self.finish().filter(|_| self.recap().is_none())?;
        Some(Receipt { outcome: Outcome::Ended { finish, log }, exit: exit.cloned() })
    }

    /// How the run has ended, and the way back to the recruiter.
    pub(super) fn finish(&self) -> Option<(Finish, Option<&Exit>)> {
        match (&self.run, &self.label.receipt) {
            (Some(run), _) => {
                let (log, finish) = (run.log(), run.log().finish?);
                // Otherwise anyone could be paid for adding `bot` to their link.
                Some((finish, (!log.simulated).then(|| log.protocol.recruitment.exit(finish))))
            }
            (None, Some(Receipt { outcome: Outcome::Ended { finish, .. }, exit })) => {
                Some((*finish, exit.as_ref()))
            }
            _ => None,
        }
    }

    pub(super) fn delivery(&self) -> Delivery {
        let label = &self.label;
        if let Some(Receipt { outcome: Outcome::Ended { log, .. }, .. }) = label.receipt {
            return Delivery::Settled(log);
        }
        let is_downloaded = label.is_downloaded;
        match self.collector {
            _ if label.is_deleted => Delivery::Settled(Whereabouts::DeletedByResearcher),
            Collector::File => Delivery::ByHand { is_downloaded },
            _ if self.run.as_ref().is_some_and(|run| label.delivered >= run.entries().len()) => {
                Delivery::Settled(Whereabouts::Arrived)
            }
            _ if self.uploader.is_in_trouble() => {
                Delivery::Failed { is_downloaded, problem: self.uploader.problem.clone() }
            }
            _ => Delivery::Sending,
        }
    }

    /// The participant says that the researcher has their file, so it can leave this browser.
    pub(super) fn hand_in(&mut self) {
        let Some((finish, exit)) = self.finish() else { return };
        let outcome = Outcome::Ended { finish, log: Whereabouts::HandedIn };
        self.label.receipt = Some(Receipt { outcome, exit: exit.cloned() });
        self.run = None;
        self.store();
    }

    /// After the end, only what is still here or on our server can be taken back.
    pub(super) fn can_withdraw(&self) -> bool {
        match self.collector {
            Collector::Server => !self.label.secret.is_empty(),
            Collector::File => self.run.is_some(),
            Collector::DataPipe(_) => false,
        }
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
        self.shown = Some(delivery);
        if let Some(address) = redirect.filter(|_| leaves) {
            // Leaving runs the `beforeunload` listener, which borrows the study's page.
            Timeout::new(0, move || _ = dom::window().location().assign(&address)).forget();
        }
    }
}
