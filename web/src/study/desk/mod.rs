//! One participant's run on this page: what to show, and when to store and send.

mod ending;

use std::{cell::RefCell, rc::Rc};

use tightrope_adapt::Skill;
use tightrope_session::{
    Log, RoundRecord,
    study::{
        position::Task,
        run::{Complaints, Run},
    },
};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::spawn_local;

use super::{
    collector::Collector,
    courier::{self, Courier},
    form,
    pages::{self, Delivery},
    seat::Seat,
};
use crate::{
    cabinets, dom,
    pages::notices::Notice,
    play,
    storage::{Draft, Journal, Label, Local},
    views::Billing,
};

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = holdRelease)]
    fn hold_release(is_held: bool);
}

pub type Shared = Rc<RefCell<Desk>>;

pub struct Desk {
    /// There is none after a withdrawal.
    pub run: Option<Run>,
    pub label: Label,
    pub draft: Draft,
    pub collector: Collector,
    pub courier: Courier,
    journal: Journal<Local>,
    /// A bot's skill, and its speed.
    bot: (Option<Skill>, f64),
    is_stored: bool,
    /// How many blocks had begun when the game on the page was set up.
    seated: Option<usize>,
    /// What the last page is showing, if it is up.
    shown: Option<Delivery>,
    /// Someone who comes back to the last page is not sent away again.
    may_redirect: bool,
}

impl Desk {
    pub fn new(
        collector: Collector,
        journal: Journal<Local>,
        label: Label,
        bot: (Option<Skill>, f64),
    ) -> Self {
        let (draft, courier) = Default::default();
        let may_redirect = false;
        Self {
            run: None,
            label,
            draft,
            collector,
            courier,
            journal,
            bot,
            is_stored: true,
            seated: None,
            shown: None,
            may_redirect,
        }
    }

    pub fn open(mut self) {
        self.may_redirect = !self.label.is_debriefed || self.delivery() != Delivery::Delivered;
        hold_release(self.run.as_ref().is_some_and(|run| run.log().finish.is_none()));
        let shared = Rc::new(RefCell::new(self));
        let on = |target: &web_sys::EventTarget,
                  kind: &'static str,
                  handler: fn(&Shared, &web_sys::Event)| {
            let shared = shared.clone();
            dom::listen(target, kind, move |event| handler(&shared, event));
        };
        on(&dom::document(), "submit", |shared, event| {
            event.prevent_default();
            Self::submit(shared);
        });
        on(&dom::element("page"), "input", |shared, _| shared.borrow_mut().keep_form());
        on(&dom::document(), "click", |shared, event| {
            match dom::attribute_at(event, "data-action").as_deref() {
                Some("download") => {
                    shared.borrow_mut().download();
                    Self::refresh_ending(shared);
                }
                Some("withdraw") if pages::confirms_withdrawal() => Self::withdraw(shared),
                _ => {}
            }
        });
        on(&dom::window(), "beforeunload", |shared, event| {
            if shared.borrow().is_at_risk() {
                event.prevent_default();
            }
        });
        let is_withdrawn = shared.borrow().label.is_withdrawn;
        if is_withdrawn { spawn_local(courier::withdraw(shared)) } else { Self::go_on(&shared) }
    }

    pub fn elapsed_ms(&self) -> u64 {
        let started = self.run.as_ref().and_then(|run| run.log().started_at.as_deref());
        dom::ms_since(started) as u64
    }

    pub fn note_reload(&mut self) {
        let at_ms = self.elapsed_ms();
        self.run.iter_mut().for_each(|run| run.note_reload(at_ms));
    }

    pub fn store(&mut self) {
        let entries = self.run.as_ref().map_or(&[][..], Run::entries);
        let is_stored = self.journal.save(&self.label, entries, &self.draft).is_ok();
        match (std::mem::replace(&mut self.is_stored, is_stored), is_stored) {
            (true, false) if self.run.is_some() => Notice::NotSaved.show(),
            (false, true) => Notice::NotSaved.hide(),
            _ => {}
        }
    }

    pub fn forget(&mut self) {
        self.journal.delete();
        Notice::NotSaved.hide();
    }

    /// Shows whatever is due, other than play. Returns whether there was anything.
    pub fn show_page(shared: &Shared) -> bool {
        {
            let desk = &*shared.borrow();
            let Some(run) = &desk.run else { return true };
            if let Some((game, rounds)) = desk.recap() {
                pages::recap(game, &rounds, run.log().finish.is_none() || desk.can_withdraw());
                return true;
            }
            let debrief = run.log().protocol.debrief.as_ref().filter(|_| !desk.label.is_debriefed);
            match (run.next(), debrief) {
                (Ok((_, Task::Play)), _) => return false,
                (Ok((stop, task)), _) => {
                    let is_current = desk.draft.form.0 == run.log().pages.len();
                    let given =
                        if is_current { desk.draft.form.1.clone() } else { Default::default() };
                    form::show(run, stop, task, &given, &Complaints::new());
                    return true;
                }
                (Err(_), Some(debrief)) => {
                    pages::debrief(debrief, desk.can_withdraw());
                    return true;
                }
                (Err(_), None) => {}
            }
        }
        Self::show_ending(shared);
        true
    }

    fn go_on(shared: &Shared) {
        shared.borrow_mut().store();
        courier::dispatch(shared);
        if Self::show_page(shared) {
            return;
        }
        let (blocks, log, speed) = {
            let desk = shared.borrow();
            (desk.run.as_ref().map(|run| run.log().blocks.len()), desk.session(), desk.bot.1)
        };
        if std::mem::replace(&mut shared.borrow_mut().seated, blocks) == blocks {
            return play::next_round();
        }
        let sit = |log: Log| {
            let seat = Seat::new(shared.clone(), shared.borrow().run.as_ref()?, &log);
            (cabinets::find(&log.setup.game).ok()?.resume)(&log, Box::new(seat), speed).ok()
        };
        if log.and_then(sit).is_none() {
            pages::cannot_go_on();
        }
    }

    fn submit(shared: &Shared) {
        {
            let desk = &mut *shared.borrow_mut();
            let (at_ms, given) = (desk.elapsed_ms(), form::read());
            let is_recap = desk.recap().is_some();
            let Some(run) = &mut desk.run else { return };
            match run.next().map(|(_, task)| task) {
                _ if is_recap => desk.draft.recapped = run.log().blocks.len(),
                Err(_) => desk.label.is_debriefed = true,
                Ok(Task::Begin) if run.begin_block(desk.bot.0, at_ms).is_err() => {
                    return pages::cannot_go_on();
                }
                Ok(Task::Begin | Task::Play) => {}
                Ok(Task::Answer | Task::Rate) => {
                    if let (Err(complaints), Ok((stop, task))) =
                        (run.answer(&given, at_ms), run.next())
                    {
                        return form::show(run, stop, task, &given, &complaints);
                    }
                    desk.draft.form = Default::default();
                }
            }
        }
        Self::go_on(shared);
    }

    /// The game and rounds of the latest block, if its recap is still due.
    fn recap(&self) -> Option<(Billing, Vec<RoundRecord>)> {
        let run = self.run.as_ref().filter(|run| run.log().blocks.len() > self.draft.recapped)?;
        let rounds = run.rounds_to_recap()?;
        Some(((cabinets::find(&rounds.first()?.game).ok()?.billing)(), rounds))
    }

    fn keep_form(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| dom::find("#page form").is_some()) {
            self.draft.form = (run.log().pages.len(), form::read());
            self.store();
        }
    }

    /// The latest block's session, with any play that is only in the draft.
    fn session(&self) -> Option<Log> {
        let mut log = self.run.as_ref()?.session()?;
        if let Some(draft) = self.draft.session.clone().filter(|it| it.id == log.id) {
            log.unfinished =
                draft.unfinished.filter(|it| it.number as usize == log.rounds.len() + 1);
            if draft.interruptions.len() >= log.interruptions.len() {
                (log.interruptions, log.frames) = (draft.interruptions, draft.frames);
            }
            if draft.player_settings.len() > log.player_settings.len() {
                log.player_settings = draft.player_settings;
            }
        }
        Some(log)
    }

    fn download(&mut self) {
        let Some(run) = &self.run else { return };
        let mut log = run.log().clone();
        if let Some(latest) = self.session().filter(|_| log.finish.is_none()) {
            log.sessions
                .iter_mut()
                .filter(|it| it.id == latest.id)
                .for_each(|it| *it = latest.without_rounds());
        }
        dom::download_json(&format!("{}-{}.json", log.protocol.name, log.id), &log.to_json());
        self.label.is_downloaded = log.finish.is_some();
        self.store();
    }

    fn withdraw(shared: &Shared) {
        {
            let desk = &mut *shared.borrow_mut();
            (desk.run, desk.draft, desk.shown) = (None, Draft::default(), None);
            (desk.label.person, desk.label.is_withdrawn) = (None, true);
            desk.forget();
            desk.store();
        }
        play::leave();
        hold_release(false);
        spawn_local(courier::withdraw(shared.clone()));
    }

    fn is_at_risk(&self) -> bool {
        let Some(run) = &self.run else { return false };
        let is_handed_in = self.label.is_downloaded || self.delivery() == Delivery::Delivered;
        if run.log().finish.is_some() { !is_handed_in } else { !self.is_stored }
    }
}
