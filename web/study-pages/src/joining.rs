//! From a newcomer's consent to their run.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use tightrope_determinism::Seed;
use tightrope_shared::{
    address, dom,
    storage::{Draft, Label, Local, Outcome, Receipt, RunStore},
};
use tightrope_study::{
    device::Device,
    run::{Arrival, Run},
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::KeyboardEvent;

use super::{
    collector::{Collector, Placement},
    device, form, jatos, link,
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
    /// The consent's boxes, as they were when they agreed.
    ticked: RefCell<BTreeMap<String, String>>,
    has_typed: Cell<bool>,
}

pub fn begin(visit: Rc<Visit>) {
    let earlier = RunStore::names(&Local, &visit.family).into_iter().find_map(|name| {
        let (label, ..) = RunStore::new(Local, &name).open()?;
        (label.is_joining && !label.is_withdrawn).then_some(Attempt { name, label })
    });
    let joining = Rc::new(Joining {
        visit,
        attempt: earlier.into(),
        ticked: RefCell::default(),
        has_typed: Cell::new(false),
    });
    joining.greet();
    for kind in ["resize", "keydown", "gamepadconnected"] {
        let joining = joining.clone();
        dom::listen(&dom::window(), kind, move |event| {
            let is_arrow =
                event.dyn_ref::<KeyboardEvent>().is_some_and(|it| it.key().starts_with("Arrow"));
            joining.has_typed.set(joining.has_typed.get() || is_arrow);
            if dom::is_showing("unsuitable") && (kind != "keydown" || is_arrow) {
                joining.greet();
            }
        });
    }
    let asked = joining.clone();
    dom::listen(&dom::document(), "submit", move |event| {
        event.prevent_default();
        if dom::is_showing("id") {
            asked.add_ids_to_link();
        }
    });
    dom::on_action(move |action, _| match action {
        "no-id" => joining.show(Consent::Asking),
        "agree" if dom::is_showing("consent") => joining.agree(),
        "decline" if dom::is_showing("consent") || dom::is_showing("unsuitable") => {
            joining.decline()
        }
        _ => {}
    });
}

impl Joining {
    fn show(&self, state: Consent) {
        pages::consent(&self.visit.site.protocol, state, &self.ticked.borrow());
    }

    fn greet(&self) {
        if self.suitable_device().is_none() {
            return;
        }
        let missing = self.visit.link.missing(&self.visit.site.protocol.recruitment);
        if missing.is_empty() || self.visit.is_simulated() {
            let is_updated = dom::tab_mark().as_deref() == Some(OUTDATED_MARK);
            self.show(if is_updated { Consent::Updated } else { Consent::Asking });
        } else {
            pages::ask_for_ids(&missing, &Default::default(), false);
        }
    }

    /// If the device will not do, the page says why.
    fn suitable_device(&self) -> Option<Device> {
        let (device, require) =
            (device::current(self.has_typed.get()), &self.visit.site.protocol.require);
        let Some(shortfall) = require.shortfall(&device) else { return Some(device) };
        pages::unsuitable(require, &device, shortfall);
        None
    }

    fn agree(self: &Rc<Self>) {
        self.ticked.replace(form::read());
        let mut boxes = self.visit.site.protocol.steps.iter().take(1).flat_map(|it| &it.items);
        if boxes.any(|it| !it.optional && !self.ticked.borrow().contains_key(&it.id)) {
            self.show(Consent::Unticked);
        } else if let Some(device) = self.suitable_device() {
            self.show(Consent::Joining);
            spawn_local(self.clone().join(device));
        }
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

    async fn join(self: Rc<Self>, device: Device) {
        let (visit, simulated) = (&self.visit, self.visit.is_simulated());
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
                let (place, by) = visit.site.rehearsal.map_or((place, by), |it| (it, "rehearsal"));
                let arrival = Arrival {
                    device: Some(device),
                    ticked: self.ticked.borrow().keys().cloned().collect(),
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
                if self.visit.site.is_on_jatos {
                    spawn_local(async { _ = jatos::end(None).await });
                }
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
                secret: collector.first_secret(),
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
