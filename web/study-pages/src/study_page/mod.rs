//! One participant's run on this page: what to show, and when to store and send.

mod ending;
mod storing;
mod withdrawal;

use std::{cell::RefCell, rc::Rc};

use tightrope_log::{Log, RoundRecord};
use tightrope_session::empty_log;
use tightrope_study::{
    StudyLog,
    position::Task,
    run::{Complaints, Run},
};
use wasm_bindgen_futures::spawn_local;

pub use self::{storing::forget_others_delivered, withdrawal::finish_withdrawal_unseen};
use tightrope_shared::{
    clock::LogClock,
    dom, play, registry,
    storage::{Draft, Label, Local, RunStore},
    views::GameInfo,
};

use super::{
    block_host::BlockHost,
    collector::Collector,
    form,
    pages::{self, Delivery},
    release,
    uploader::{self, Uploader},
    visit::Visit,
};

pub type Shared = Rc<RefCell<StudyPage>>;

pub struct StudyPage {
    /// There is none after a withdrawal, or where only a receipt is left.
    pub run: Option<Run>,
    pub label: Label,
    pub draft: Draft,
    pub collector: Collector,
    pub uploader: Uploader,
    pub clock: LogClock,
    /// The page is closing, so whatever is saved now is the last of it.
    pub is_leaving: bool,
    visit: Rc<Visit>,
    /// The run's name in storage.
    name: String,
    run_store: RunStore<Local>,
    is_stored: bool,
    /// How many blocks had begun when the game on the page was set up.
    blocks_hosted: Option<usize>,
    /// What the last page is showing, if it is up.
    shown: Option<Delivery>,
    /// Someone who comes back to the last page is not sent away again.
    may_redirect: bool,
}

impl StudyPage {
    pub fn open(visit: &Rc<Visit>, name: &str, label: Label, run: Option<Run>) {
        Self::new(visit, name, label, run, Draft::default()).start();
    }

    fn new(visit: &Rc<Visit>, name: &str, label: Label, run: Option<Run>, draft: Draft) -> Self {
        let clock = run.as_ref().map_or(LogClock::default(), |run| {
            let latest_ms = run.latest_ms().max(draft.session.as_ref().map_or(0, Log::latest_ms));
            LogClock::resume(run.log().started_at.as_deref(), latest_ms)
        });
        Self {
            run,
            label,
            draft,
            collector: Collector::of(&visit.site),
            uploader: Uploader::default(),
            clock,
            is_leaving: false,
            visit: visit.clone(),
            name: name.to_owned(),
            run_store: RunStore::new(Local, name),
            is_stored: true,
            blocks_hosted: None,
            shown: None,
            may_redirect: false,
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
        on(&dom::element("page"), "input", |shared, _| shared.borrow_mut().keep_form());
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
        // A game's own listener comes after this one, and saves.
        on(&dom::window(), "pagehide", |shared, _| {
            shared.borrow_mut().is_leaving = true;
            uploader::send_at_once(&shared.borrow());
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
            "withdraw" if pages::confirms_withdrawal() => Self::withdraw(shared),
            _ => {}
        }
    }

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
                pages::debrief(debrief, study_page.can_withdraw());
                return true;
            }
        }
        Self::show_ending(shared);
        true
    }

    fn go_on(shared: &Shared) {
        shared.borrow_mut().store();
        uploader::dispatch(shared);
        if Self::show_page(shared) {
            return;
        }
        let (blocks, log, speed) = {
            let study_page = shared.borrow();
            (
                study_page.run.as_ref().map(|run| run.log().blocks.len()),
                study_page.session(),
                study_page.visit.speed,
            )
        };
        if std::mem::replace(&mut shared.borrow_mut().blocks_hosted, blocks) == blocks {
            return play::next_round();
        }
        let host_block = |log: Log| {
            let block_host = BlockHost::new(shared.clone(), shared.borrow().run.as_ref()?, &log);
            (registry::find(&log.setup.game).ok()?.resume)(&log, Box::new(block_host), speed).ok()
        };
        if log.and_then(host_block).is_none() {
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

    /// The game and rounds of the latest block, if its recap is still due.
    fn recap(&self) -> Option<(GameInfo, Vec<RoundRecord>)> {
        let run = self.run.as_ref().filter(|run| run.log().blocks.len() > self.draft.recapped)?;
        let rounds = run.rounds_to_recap()?;
        Some(((registry::find(&rounds.first()?.game).ok()?.info)(), rounds))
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
            let kept_ticks = log.unfinished.as_ref().map_or(0, |it| it.ticks);
            let number = log.rounds.len() as u32 + 1;
            if let Some(later) =
                draft.unfinished.filter(|it| it.number == number && it.ticks >= kept_ticks)
            {
                log.unfinished = Some(later);
            }
            if draft.interruptions.len() >= log.interruptions.len() {
                (log.interruptions, log.frames) = (draft.interruptions, draft.frames);
            }
            if draft.player_settings.len() > log.player_settings.len() {
                log.player_settings = draft.player_settings;
            }
        }
        Some(log)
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

    fn is_at_risk(&self) -> bool {
        let Some(run) = &self.run else { return false };
        let is_handed_in =
            self.label.is_downloaded || matches!(self.delivery(), Delivery::Settled(_));
        if run.log().finish.is_some() { !is_handed_in } else { !self.is_stored }
    }
}
