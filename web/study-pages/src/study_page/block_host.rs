//! A study as the host of one block. It keeps the director's name, and past scores, out of sight.

use std::cell::RefCell;

use maud::{Markup, html};
use tightrope_adapt::Decision;
use tightrope_log::{Log, Role, RoundRecord};
use tightrope_session::own_director::OwnDirector;
use tightrope_shared::{
    messages::say,
    pages::overlay,
    play::{Host, Standing},
    views::GameInfo,
};
use tightrope_study::{protocol::Length, run::Run};

use super::{
    sending,
    state::{Shared, StudyPage},
};
use crate::{form, pages};

pub struct BlockHost {
    pub(super) study_page: Shared,
    director: RefCell<Option<OwnDirector>>,
    /// The session's rounds that were played in other blocks.
    pub(super) earlier_rounds: usize,
    /// The block's length, if the participant is told it.
    pub(super) rounds: Option<u32>,
    has_thumbs: bool,
    shows_adaptation: bool,
}

impl BlockHost {
    /// For the block that `run` is in, which plays on from `session`.
    pub fn new(
        study_page: Shared,
        run: &Run,
        session: &Log,
        director: Option<OwnDirector>,
    ) -> Self {
        let play = run.next().ok().and_then(|(stop, _)| stop.step.play.as_ref());
        let rounds = play.and_then(|play| match play.length {
            Length::Rounds(rounds)
                if play.role != Role::Checkpoint && play.quit_after.is_none() =>
            {
                Some(rounds)
            }
            _ => None,
        });
        let earlier_rounds = session.rounds.len() - run.rounds_in_block();
        let (has_thumbs, shows_adaptation) =
            play.map(|play| (play.thumbs, play.shows_adaptation)).unwrap_or_default();
        Self {
            study_page,
            director: director.into(),
            earlier_rounds,
            rounds,
            has_thumbs,
            shows_adaptation,
        }
    }

    /// Shows whatever is due between rounds, or that the researcher's director has failed. Returns
    /// whether there was anything.
    pub fn shows_page(&self, log: &Log) -> bool {
        if StudyPage::show_page(&self.study_page) {
            return true;
        }
        let failure = self.consult(&log.rounds).and_then(Result::err);
        failure.as_deref().map(pages::director_failed).is_some()
    }

    /// The button, once there is a free choice.
    pub fn way_to_stop(&self) -> Markup {
        let may_stop = self.study_page.borrow().run.as_ref().is_some_and(Run::may_stop);
        html! { @if may_stop { button type="button" data-action="had-enough" { (say("study-enough")) } } }
    }

    fn consult(&self, rounds: &[RoundRecord]) -> Option<Result<Decision, String>> {
        Some(self.director.borrow_mut().as_mut()?.decision_after(rounds))
    }
}

impl Host for BlockHost {
    fn elapsed_ms(&self) -> u64 {
        self.study_page.borrow().clock.elapsed_ms()
    }

    fn note_round(&self, log: &Log) {
        self.study_page.borrow_mut().run.iter_mut().for_each(|run| run.follow(log));
    }

    fn save(&self, log: &Log) {
        {
            let study_page = &mut *self.study_page.borrow_mut();
            let Some(run) = &mut study_page.run else { return };
            run.follow(log);
            if study_page.is_leaving {
                run.keep_round_under_way(log);
            }
            study_page.draft.session = Some(log.without_rounds());
            study_page.store();
            if study_page.is_leaving {
                sending::send_at_once(study_page);
            }
        }
        sending::dispatch(&self.study_page);
    }

    /// The study's page hears the same click, and offers the whole study's log.
    fn download(&self, _log: &Log) {}

    /// The study's page sees to this too.
    fn is_at_risk(&self, _log: &Log) -> bool {
        false
    }

    /// A study opens in one tab only.
    fn is_superseded(&self, _log: &Log) -> bool {
        false
    }

    fn show_status(&self, standing: Standing) {
        let round = standing.rounds_begun() - self.earlier_rounds;
        overlay::show_status(&standing, round, self.rounds, self.way_to_stop());
        let decision = standing.decision.filter(|_| self.shows_adaptation);
        overlay::show_live_panel(None, decision, &standing.rounds[self.earlier_rounds..]);
    }

    fn translates_reasons(&self) -> bool {
        self.shows_adaptation
    }

    fn shows_adaptation(&self) -> bool {
        self.shows_adaptation
    }

    fn offers_thumbs(&self, standing: &Standing) -> bool {
        self.has_thumbs && standing.rounds.len() > self.earlier_rounds
    }

    fn takes_over(&self, log: &Log, _game: GameInfo) -> bool {
        self.shows_page(log)
    }

    fn own_decision(&self, rounds: &[RoundRecord]) -> Option<Decision> {
        self.consult(rounds)?.ok()
    }

    fn pause_actions(&self, _log: &Log) -> Markup {
        let study_page = self.study_page.borrow();
        html! {
            (self.way_to_stop())
            button data-action="download" { (say("page-download")) }
            button data-action="withdraw" { (say("study-withdraw")) }
            @if let Some((stop, _)) = study_page.run.as_ref().and_then(|run| run.next().ok()) { (form::progress(stop)) }
        }
    }

    fn choice_actions(&self, _rounds_played: usize) -> Markup {
        html! { (self.way_to_stop()) button data-action="withdraw" { (say("study-withdraw")) } }
    }
}
