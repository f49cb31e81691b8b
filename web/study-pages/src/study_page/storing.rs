//! Keeps a run in the browser until the researcher has it, and from then on only its receipt.

use serde_json::json;
use tightrope_shared::{
    dom,
    pages::notices::Notice,
    storage::{Draft, Label, Local, Outcome, Receipt, RunStore},
};
use tightrope_study::run::Run;

use super::state::StudyPage;
use crate::collector::Collector;

impl StudyPage {
    pub fn store(&mut self) {
        if self.visit.site.rehearsal.is_some() {
            return;
        }
        let is_stored = match self.receipt() {
            Some(receipt) => {
                self.keep_receipt(receipt);
                true
            }
            None => {
                // This is how a reload finds a run that has no id.
                mark_tab(&self.name);
                let entries = self.run.as_ref().map_or(&[][..], Run::entries);
                self.run_store.save(&self.label, entries, &self.draft).is_ok() || self.run.is_none()
            }
        };
        match (std::mem::replace(&mut self.is_stored, is_stored), is_stored) {
            (true, false) => Notice::NotSaved.show(),
            (false, true) => Notice::NotSaved.hide(),
            _ => {}
        }
    }

    pub(super) fn store_afresh(&mut self) {
        self.run_store = RunStore::new(Local, &self.name);
        self.store();
    }

    /// The tab keeps it, with the secrets that a withdrawal needs. Where no server remembers who
    /// has taken part, storage keeps it too, without them.
    fn keep_receipt(&mut self, receipt: Receipt) {
        self.run_store.delete();
        let bars_a_retake = matches!(
            receipt.outcome,
            Outcome::Ended { .. } | Outcome::Withdrawn { is_turned_away: true, .. }
        );
        let label =
            Label { person: None, ticket: None, receipt: Some(receipt), ..self.label.clone() };
        mark_tab(&json!([self.name, label]).to_string());
        if bars_a_retake && self.collector != Collector::Server && self.visit.link.person.is_some()
        {
            let label = Label { secret: String::new(), ..label };
            _ = self.run_store.save(&label, &[], &Draft::default());
        }
    }
}

/// Other people's runs that have been delivered, and whose owners did not come back to tidy up.
pub fn forget_others_delivered(own_family: &str) {
    for name in RunStore::names(&Local, "").iter().filter(|name| !name.starts_with(own_family)) {
        let mut run_store = RunStore::new(Local, name);
        if run_store.is_delivered() {
            run_store.delete();
        }
    }
}

/// Safari allows only so many changes to a tab's history.
fn mark_tab(mark: &str) {
    if dom::tab_mark().as_deref() != Some(mark) {
        dom::mark_tab(mark, None);
    }
}
