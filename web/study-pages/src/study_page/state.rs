//! What the page knows of one participant's run, and what follows from that.

use std::{cell::RefCell, rc::Rc};

use tightrope_log::{Log, RoundRecord, Unfinished};
use tightrope_shared::{
    clock::LogClock,
    registry::GameCode,
    storage::{Draft, Label, Local, Outcome, Receipt, RunStore, Whereabouts},
    views::GameInfo,
};
use tightrope_study::{Finish, protocol::Exit, run::Run};

use crate::{collector::Collector, jatos, pages::Delivery, uploader::Uploader, visit::Visit};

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
    pub(super) visit: Rc<Visit>,
    /// The run's name in storage.
    pub(super) name: String,
    pub(super) run_store: RunStore<Local>,
    pub(super) is_stored: bool,
    /// How many blocks had begun when the game on the page was set up.
    pub(super) blocks_hosted: Option<usize>,
    /// What the last page is showing, if it is up.
    pub(super) shown: Option<Delivery>,
    /// Someone who comes back to the last page is not sent away again.
    pub(super) may_redirect: bool,
}

impl StudyPage {
    pub(super) fn new(
        visit: &Rc<Visit>,
        name: &str,
        label: Label,
        run: Option<Run>,
        draft: Draft,
    ) -> Self {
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

    /// The game and rounds of the latest block, if its recap is still due.
    pub(super) fn recap(&self) -> Option<(Option<GameInfo>, Vec<RoundRecord>)> {
        let run = self.run.as_ref().filter(|run| run.log().blocks.len() > self.draft.recapped)?;
        let rounds = run.rounds_to_recap()?;
        Some((GameCode::find(&rounds.first()?.game).map(|it| (it.info)()), rounds))
    }

    /// The latest block's session, with any play that is only in the draft.
    pub(super) fn session(&self) -> Option<Log> {
        let mut log = self.run.as_ref()?.session()?;
        if let Some(draft) = self.draft.session.clone().filter(|it| it.id == log.id) {
            let kept = log.unfinished.as_ref().map(|it| (it.versions, it.ticks));
            let number = log.rounds.len() as u32 + 1;
            // A round that began again in other versions is the later, however short it is.
            let is_later = |it: &Unfinished| {
                kept.is_none_or(|(versions, ticks)| it.versions != versions || it.ticks >= ticks)
            };
            if let Some(later) = draft.unfinished.filter(|it| it.number == number && is_later(it)) {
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
                Some((
                    finish,
                    (!log.simulated || self.visit.site.rehearsal.is_some())
                        .then(|| log.protocol.recruitment.exit(finish)),
                ))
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

    /// After the end, only what is still here or on our server can be taken back. JATOS allows it until it is told of the end.
    pub(super) fn can_withdraw(&self) -> bool {
        match self.collector {
            Collector::Server => !self.label.secret.is_empty(),
            Collector::File => self.run.is_some(),
            Collector::DataPipe(_) => false,
            Collector::Jatos => {
                let has_ended =
                    self.label.is_debriefed && matches!(self.delivery(), Delivery::Settled(_));
                !has_ended && self.label.secret == jatos::run_id()
            }
        }
    }

    pub(super) fn is_at_risk(&self) -> bool {
        let Some(run) = self.run.as_ref().filter(|_| self.visit.site.rehearsal.is_none()) else {
            return false;
        };
        let is_handed_in =
            self.label.is_downloaded || matches!(self.delivery(), Delivery::Settled(_));
        if run.log().finish.is_some() { !is_handed_in } else { !self.is_stored }
    }
}
