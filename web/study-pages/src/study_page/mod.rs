//! One participant's run on this page: how it starts, and what each press does.

mod block_host;
mod ending;
mod own_game;
mod sending;
mod showing;
mod state;
mod storing;
mod withdrawal;

use std::{cell::RefCell, rc::Rc};

use js_sys::Reflect;
use tightrope_session::empty_log;
use tightrope_shared::{
    dom, play,
    registry::GameCode,
    storage::{Draft, Label, Local, RunStore},
};
use tightrope_study::{StudyLog, run::Run};
use wasm_bindgen_futures::spawn_local;

use self::{block_host::BlockHost, state::Shared};
pub use self::{
    state::StudyPage, storing::forget_others_delivered, withdrawal::finish_withdrawal_unseen,
};
use crate::{collector::Collector, form, item, jatos, own_director, pages, release, visit::Visit};

impl StudyPage {
    pub fn open(visit: &Rc<Visit>, name: &str, label: Label, run: Option<Run>) {
        Self::new(visit, name, label, run, Draft::default()).start();
    }

    /// Returns whether there was anything under `name` to carry on from.
    pub fn reopen(visit: &Rc<Visit>, name: &str) -> bool {
        let mut run_store = RunStore::new(Local, name);
        let Some((label, entries, draft)) = run_store.open() else { return false };
        let run = Run::resume(entries).filter(|_| !label.is_withdrawn);
        if run.is_none() && !label.is_withdrawn && label.receipt.is_none() {
            return false;
        }
        let mut study_page = Self::new(visit, name, label, run, draft);
        study_page.run_store = run_store;
        study_page.move_to_jatos_run();
        if let Some(run) = &mut study_page.run {
            run.note_reload(study_page.clock.elapsed_ms());
        }
        study_page.start();
        true
    }

    /// The same for a receipt that this tab was left with.
    pub fn reopen_from_tab(visit: &Rc<Visit>) -> bool {
        let kept = dom::tab_mark().and_then(|it| serde_json::from_str::<(String, Label)>(&it).ok());
        let Some((name, label)) = kept.filter(|(name, _)| name.starts_with(&visit.family)) else {
            return false;
        };
        Self::open(visit, &name, label, None);
        true
    }

    /// Opening the link again begins another of JATOS's runs. That gets the whole log, and the earlier keeps its part.
    fn move_to_jatos_run(&mut self) {
        if self.collector == Collector::Jatos
            && self.run.is_some()
            && self.label.secret != jatos::run_id()
        {
            (self.label.secret, self.label.has_copy, self.label.delivered) =
                (jatos::run_id(), true, 0);
        }
    }

    fn start(mut self) {
        self.may_redirect = !self.label.is_debriefed || self.receipt().is_none();
        release::hold(self.run.as_ref().is_some_and(|run| run.log().finish.is_none()));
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
        on(&dom::element("page"), "keydown", |_, event| form::keep_enter_from_sending(event));
        // A click on an unanswered slider's middle changes no value, and is an answer all the same.
        for kind in ["input", "click"] {
            on(&dom::element("page"), kind, |shared, event| {
                if item::touch_slider(event) || event.type_() == "input" {
                    shared.borrow_mut().keep_form();
                }
            });
        }
        on(&dom::document(), "click", |shared, event| {
            if let Some(action) = dom::attribute_at(event, "data-action") {
                Self::act(shared, &action);
            }
        });
        on(&dom::window(), "beforeunload", |shared, event| {
            if shared.borrow().is_at_risk() {
                event.prevent_default();
            }
        });
        // A researcher's game shares our storage, and may clear it.
        on(&dom::window(), "storage", |shared, event| {
            if own_game::is_open()
                && Reflect::get(event, &"key".into()).is_ok_and(|key| key.is_null())
            {
                shared.borrow_mut().store_afresh();
            }
        });
        // A game's own listener comes after this one, and saves.
        on(&dom::window(), "pagehide", |shared, _| {
            shared.borrow_mut().is_leaving = true;
            sending::send_at_once(&shared.borrow());
        });
        if shared.borrow().label.is_withdrawn {
            shared.borrow_mut().store();
            spawn_local(Self::finish_withdrawal(shared));
        } else {
            Self::go_on(&shared);
        }
    }

    fn act(shared: &Shared, action: &str) {
        match action {
            "download" | "copy" => {
                let Some(log) = shared.borrow_mut().take_copy() else { return };
                Self::refresh_ending(shared);
                if action == "copy" {
                    pages::show_as_text(&log.to_json());
                } else {
                    dom::download_json(
                        &format!("{}-{}.json", log.protocol.name, log.id),
                        &log.to_json(),
                    );
                }
            }
            "handed-in" if pages::confirms_handing_in() => {
                shared.borrow_mut().hand_in();
                Self::refresh_ending(shared);
            }
            "had-enough" if shared.borrow().run.as_ref().is_some_and(Run::may_stop) => {
                Self::stop_playing(shared)
            }
            "withdraw" if pages::confirms_withdrawal() => Self::withdraw(shared),
            _ => {}
        }
    }

    fn stop_playing(shared: &Shared) {
        // Leaving saves the round under way.
        play::leave();
        own_game::leave();
        let at_ms = shared.borrow().clock.elapsed_ms();
        shared.borrow_mut().run.iter_mut().for_each(|run| run.stop(at_ms));
        Self::go_on(shared);
    }

    fn go_on(shared: &Shared) {
        shared.borrow_mut().store();
        sending::dispatch(shared);
        if Self::show_page(shared) {
            return;
        }
        let blocks = shared.borrow().run.as_ref().map(|run| run.log().blocks.len());
        if std::mem::replace(&mut shared.borrow_mut().blocks_hosted, blocks) != blocks {
            play::leave();
            own_game::leave();
            spawn_local(Self::host_block(shared.clone()));
        } else {
            play::next_round();
            own_game::next_round();
        }
    }

    /// Puts the game of the block that is due on the page.
    async fn host_block(shared: Shared) {
        let spec = shared.borrow().run.as_ref().and_then(|run| run.next().ok()?.0.spec.cloned());
        let Some((spec, log)) = spec.zip(shared.borrow().session()) else {
            return pages::cannot_go_on();
        };
        let mut director = None;
        if let Some(script) = &spec.script {
            match own_director::start(script, &log.setup).await {
                Ok(started) => director = Some(started),
                Err(problem) => return pages::director_failed(&problem),
            }
        }
        // They may have withdrawn while it loaded.
        let host = shared
            .borrow()
            .run
            .as_ref()
            .map(|run| BlockHost::new(shared.clone(), run, &log, director));
        let (Some(host), speed) = (host, shared.borrow().visit.speed) else { return };
        let opened = match spec.own_game {
            Some(game) => own_game::open(game, &log, host).ok(),
            None => GameCode::find(&log.setup.game)
                .and_then(|it| (it.resume)(&log, Box::new(host), speed).ok()),
        };
        if opened.is_none() {
            pages::cannot_go_on();
        }
    }

    fn submit(shared: &Shared) {
        {
            let study_page = &mut *shared.borrow_mut();
            let (at_ms, given) = (study_page.clock.elapsed_ms(), form::read());
            let is_recap = study_page.recap().is_some();
            match &mut study_page.run {
                Some(run) if is_recap => study_page.draft.recapped = run.log().blocks.len(),
                Some(run) if run.log().finish.is_none() => {
                    if run.begin_block(study_page.visit.bot, at_ms, empty_log).is_err() {
                        return pages::cannot_go_on();
                    }
                    if let (Err(complaints), Ok((stop, task))) =
                        (run.answer(&given, at_ms), run.next())
                    {
                        return form::show(run, stop, task, &given, &complaints);
                    }
                    study_page.draft.form = Default::default();
                }
                _ => study_page.label.is_debriefed = true,
            }
        }
        Self::go_on(shared);
    }

    fn keep_form(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| dom::find("#page form").is_some()) {
            self.draft.form = (run.log().pages.len(), form::read());
            self.store();
        }
    }

    /// The log up to this moment, of which the participant may from now on have a copy.
    fn take_copy(&mut self) -> Option<StudyLog> {
        let mut log = self.run.as_ref()?.log().clone();
        if let Some(latest) = self.session().filter(|_| log.finish.is_none())
            && let Some(session) = log.sessions.iter_mut().find(|it| it.id == latest.id)
        {
            *session = latest.without_rounds();
        }
        (self.label.has_copy, self.label.is_downloaded) = (true, log.finish.is_some());
        self.store();
        Some(log)
    }
}
