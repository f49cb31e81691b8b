//! The last page, which changes as the log makes its way to the researcher.

use gloo_timers::callback::Timeout;

use super::{Desk, Shared, hold_release};
use crate::{
    dom,
    study::{
        collector::Collector,
        link,
        pages::{self, Delivery},
    },
};

/// How long the last page waits for the collector before it offers the file.
const WAIT_MS: u32 = 25_000;

impl Desk {
    /// Brings the last page up to date, if it is showing.
    pub fn refresh_ending(shared: &Shared) {
        let desk = &mut *shared.borrow_mut();
        if desk.shown.is_some_and(|shown| shown != desk.delivery()) {
            desk.draw_ending();
        }
    }

    pub(super) fn show_ending(shared: &Shared) {
        hold_release(false);
        let late = shared.clone();
        let give_up = move || {
            late.borrow_mut().courier.is_late = true;
            Self::refresh_ending(&late);
        };
        Timeout::new(WAIT_MS, give_up).forget();
        let desk = &mut *shared.borrow_mut();
        desk.label.is_debriefed = true;
        desk.store();
        desk.draw_ending();
    }

    fn draw_ending(&mut self) {
        let delivery = self.delivery();
        let Some((log, finish)) =
            self.run.as_ref().and_then(|run| Some((run.log(), run.log().finish?)))
        else {
            return;
        };
        // Otherwise anyone could be paid for adding `bot` to their link.
        let exit = (!log.simulated).then(|| log.protocol.recruitment.exit(finish));
        let redirect = exit.and_then(|exit| link::redirect(exit, &log.identifiers));
        pages::ending(finish, delivery, exit, redirect.as_deref(), self.can_withdraw());
        self.shown = Some(delivery);
        if let Some(address) =
            redirect.filter(|_| delivery == Delivery::Delivered && self.may_redirect)
        {
            // Leaving runs the `beforeunload` listener, which borrows the desk.
            Timeout::new(0, move || _ = dom::window().location().assign(&address)).forget();
        }
    }

    pub(super) fn delivery(&self) -> Delivery {
        let is_downloaded = self.label.is_downloaded;
        match self.collector {
            Collector::File => Delivery::ByHand { is_downloaded },
            _ if self
                .run
                .as_ref()
                .is_none_or(|run| self.label.delivered >= run.entries().len()) =>
            {
                Delivery::Delivered
            }
            _ if self.courier.is_in_trouble() => Delivery::Failed,
            _ => Delivery::Sending,
        }
    }

    /// DataPipe has no way to take a file back.
    pub(super) fn can_withdraw(&self) -> bool {
        !matches!(self.collector, Collector::DataPipe(_))
    }
}
