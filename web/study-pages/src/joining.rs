//! From a newcomer's consent to their run.

use std::{cell::RefCell, rc::Rc};

use tightrope_determinism::Seed;
use tightrope_shared::{
    address, dom,
    storage::{Draft, Label, Local, Outcome, Receipt, RunStore},
};
use tightrope_study::run::{Arrival, Run};
use wasm_bindgen_futures::spawn_local;

use super::{
    collector::{Collector, Placement, fresh_secret},
    form, link,
    pages::{self, Consent},
    release,
    study_page::StudyPage,
    visit::Visit,
};

/// On a tab that was loaded again since the server had a newer protocol.
pub const OUTDATED_MARK: &str = "outdated";

/// A joining that the server may have recorded, though no answer came.
#[derive(Clone)]
struct Attempt {
    name: String,
    label: Label,
}

struct Joining {
    visit: Rc<Visit>,
    attempt: RefCell<Option<Attempt>>,
}

pub fn begin(visit: Rc<Visit>) {
    let earlier = RunStore::names(&Local, &visit.family).into_iter().find_map(|name| {
        let (label, ..) = RunStore::new(Local, &name).open()?;
        (label.is_joining && !label.is_withdrawn).then_some(Attempt { name, label })
    });
    let joining = Rc::new(Joining { visit, attempt: earlier.into() });
    let missing = joining.visit.link.missing(&joining.visit.site.protocol.recruitment);
    if missing.is_empty() || joining.visit.bot.is_some() {
        let is_updated = dom::tab_mark().as_deref() == Some(OUTDATED_MARK);
        joining.show(if is_updated { Consent::Updated } else { Consent::Asking });
    } else {
        pages::ask_for_ids(&missing, &Default::default(), false);
    }
    let asked = joining.clone();
    dom::listen(&dom::document(), "submit", move |event| {
        if dom::is_showing("id") {
            event.prevent_default();
            asked.add_ids_to_link();
        }
    });
    dom::on_action(move |action, _| match action {
        "no-id" => joining.show(Consent::Asking),
        "agree" if dom::is_showing("consent") => {
            joining.show(Consent::Joining);
            spawn_local(joining.clone().join());
        }
        "decline" if dom::is_showing("consent") => joining.decline(),
        _ => {}
    });
}

impl Joining {
    fn show(&self, state: Consent) {
        pages::consent(&self.visit.site.protocol, state);
    }

    /// The new link then finds any run that they have, now and after a reload.
    fn add_ids_to_link(&self) {
        let (missing, typed) =
            (self.visit.link.missing(&self.visit.site.protocol.recruitment), form::read());
        if !typed.values().all(|id| link::is_id(id.trim())) {
            return pages::ask_for_ids(&missing, &typed, true);
        }
        let ids = typed.iter().map(|(name, id)| (name, id.trim()));
        let added = form_urlencoded::Serializer::new(String::new()).extend_pairs(ids).finish();
        let location = dom::window().location();
        let query = location.search().unwrap_or_default();
        _ = location
            .replace(&format!("{query}{}{added}", if query.is_empty() { '?' } else { '&' }));
    }

    async fn join(self: Rc<Self>) {
        let (visit, simulated) = (&self.visit, self.visit.bot.is_some());
        let (protocol, collector) = (&visit.site.protocol, Collector::of(&visit.site));
        let (Attempt { name, mut label }, placement) = loop {
            let attempt = self.attempt(&collector);
            match collector.place(&attempt.label, simulated, protocol).await {
                Placement::Unreachable => return self.show(Consent::Unreachable),
                Placement::Erased => self.forget_attempt(),
                placement => break (attempt, placement),
            }
        };
        self.forget_attempt();
        label.is_joining = false;
        match placement {
            Placement::Place { place, by, ticket } => {
                let arrival = Arrival {
                    seed: Seed::new(address::fresh_number()),
                    place,
                    placed_by: by,
                    started_at: Some(dom::timestamp()),
                    identifiers: visit.link.identifiers.clone(),
                    simulated,
                };
                let run = Run::begin(protocol.clone(), arrival);
                StudyPage::open(visit, &name, Label { ticket, ..label }, Some(run));
            }
            Placement::HasTakenPart(finish) => {
                let recruitment = &protocol.recruitment;
                let exit = finish.map_or(recruitment.withdrawal_exit(), |it| recruitment.exit(it));
                let exit = (!simulated).then(|| exit.clone());
                pages::receipt(
                    &Receipt { outcome: Outcome::HasTakenPart, exit },
                    &visit.link.identifiers,
                );
            }
            Placement::Outdated => release::load_current(OUTDATED_MARK).await,
            Placement::Full => self.show(Consent::Full),
            Placement::Erased | Placement::Unreachable => self.show(Consent::Unreachable),
        }
    }

    fn decline(&self) {
        match self.attempt.take() {
            Some(Attempt { name, label }) => {
                StudyPage::open(
                    &self.visit,
                    &name,
                    Label { is_withdrawn: true, person: None, ..label },
                    None,
                );
            }
            None => {
                let exit = Some(self.visit.site.protocol.recruitment.declined.clone());
                pages::receipt(
                    &Receipt { outcome: Outcome::Declined, exit },
                    &self.visit.link.identifiers,
                );
            }
        }
    }

    /// It is stored before it is sent, so that it can be taken back even after a reload.
    fn attempt(&self, collector: &Collector) -> Attempt {
        let fresh = || Attempt {
            name: format!("{}-{}", self.visit.family, js_sys::Date::now()),
            label: Label {
                secret: fresh_secret(),
                person: self.visit.link.person.clone(),
                is_joining: true,
                ..Label::default()
            },
        };
        let attempt = self.attempt.borrow_mut().get_or_insert_with(fresh).clone();
        if *collector == Collector::Server {
            _ = RunStore::new(Local, &attempt.name).save(&attempt.label, &[], &Draft::default());
        }
        attempt
    }

    fn forget_attempt(&self) {
        if let Some(Attempt { name, .. }) = self.attempt.take() {
            RunStore::new(Local, &name).delete();
        }
    }
}
