//! Picks the page that is due.

use tightrope_study::{position::Task, run::Complaints};

use super::state::{Shared, StudyPage};
use crate::{form, pages};

impl StudyPage {
    /// Shows whatever is due, other than play. Returns whether there was anything.
    pub fn show_page(shared: &Shared) -> bool {
        {
            let study_page = &*shared.borrow();
            if let Some((game, rounds)) = study_page.recap() {
                pages::recap(
                    game,
                    &rounds,
                    study_page.finish().is_none() || study_page.can_withdraw(),
                );
                return true;
            }
            if let Some(run) = &study_page.run
                && let Ok((stop, task)) = run.next()
            {
                if task == Task::Play {
                    return false;
                }
                let is_current = study_page.draft.form.0 == run.log().pages.len();
                let given =
                    if is_current { study_page.draft.form.1.clone() } else { Default::default() };
                form::show(run, stop, task, &given, &Complaints::new());
                return true;
            }
            if study_page.finish().is_none() {
                if let Some(receipt) = &study_page.label.receipt {
                    pages::receipt(receipt, &study_page.visit.link.identifiers);
                }
                return true;
            }
            let protocol = study_page
                .run
                .as_ref()
                .map_or(&study_page.visit.site.protocol, |run| &run.log().protocol);
            if let Some(debrief) =
                protocol.debrief.as_ref().filter(|_| !study_page.label.is_debriefed)
            {
                pages::debrief(protocol, debrief, study_page.can_withdraw());
                return true;
            }
        }
        Self::show_ending(shared);
        true
    }
}
