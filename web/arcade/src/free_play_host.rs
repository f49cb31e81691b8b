use std::cell::{Cell, RefCell};

use maud::{Markup, html};
use tightrope_adapt::mdp::Matcher;
use tightrope_log::{Log, Mode, Status};
use tightrope_session::Day;
use tightrope_shared::{
    clock::LogClock,
    dom,
    pages::{notices::Notice, overlay, settings as settings_page},
    play::{Host, Standing},
    settings,
    storage::{Local, LogStore, Slot},
    views::GameInfo,
};

use crate::pages;

/// Hosts free play: it keeps one session's log and the best score, and hides nothing.
pub struct FreePlayHost {
    slot: RefCell<Slot>,
    address: String,
    /// That of a daily challenge.
    day: Option<Day>,
    clock: LogClock,
    is_stored: Cell<bool>,
    /// The log's ticks when it was last downloaded.
    downloaded_ticks: Cell<u64>,
}

impl FreePlayHost {
    pub fn new(slot: Slot, address: String, day: Option<Day>, log: &Log) -> Self {
        let free_play_host = Self {
            slot: slot.into(),
            address,
            day,
            clock: LogClock::resume(log.started_at.as_deref(), log.latest_ms()),
            is_stored: true.into(),
            downloaded_ticks: 0.into(),
        };
        free_play_host.remember_slot();
        free_play_host
    }

    /// Puts the slot in the tab's history, and the seed in the address, where a reload finds them.
    fn remember_slot(&self) {
        dom::mark_tab(self.slot.borrow().name(), Some(&self.address));
    }
}

impl Host for FreePlayHost {
    fn elapsed_ms(&self) -> u64 {
        self.clock.elapsed_ms()
    }

    fn note_round(&self, log: &Log) {
        let (game, score) = (&log.setup.game, log.score());
        if !log.simulated && self.day.is_none() && log.setup.levels.is_none() && score > best(game)
        {
            settings::change(&|it| {
                let best = it.best.entry(game.clone()).or_default();
                *best = score.max(*best);
            });
        }
    }

    fn save(&self, log: &Log) {
        // A visit with no play leaves nothing behind.
        if log.ticks() == 0 {
            return;
        }
        let name = self.slot.borrow().name().to_owned();
        let is_stored =
            LogStore(Local).save(&mut self.slot.borrow_mut(), &self.address, log).is_ok();
        if self.slot.borrow().name() != name {
            self.remember_slot();
            Notice::Moved.show();
        }
        match (self.is_stored.replace(is_stored), is_stored) {
            (true, false) => Notice::NotSaved.show(),
            (false, true) => Notice::NotSaved.hide(),
            _ => {}
        }
    }

    fn download(&self, log: &Log) {
        self.downloaded_ticks.set(log.ticks());
        pages::logs::download(log);
    }

    fn is_superseded(&self, log: &Log) -> bool {
        LogStore(Local).is_superseded(&self.slot.borrow(), log)
    }

    fn is_at_risk(&self, log: &Log) -> bool {
        !self.is_stored.get() && log.ticks() > self.downloaded_ticks.get()
    }

    fn show_status(&self, standing: Standing) {
        let Standing { setup, rounds, decision, .. } = standing;
        let streak = rounds.iter().rev().take_while(|round| round.won).count();
        let (best, is_simulated) = (best(&setup.game), setup.bot.is_some());
        let records = html! {
            @if streak > 1 { span { "Streak " (streak) } }
            @if self.day.is_some() { span { "Daily challenge" } }
            @if best > 0 && !is_simulated && setup.mode == Mode::Rounds { span { "Best " (best) } }
        };
        let all = setup.rounds.map(|all| all.get());
        overlay::show_status(&standing, standing.rounds_begun(), all, records);
        let decision = decision.filter(|_| settings::read(|it| it.live_panel));
        overlay::show_live_panel(Some(&setup.director), decision, rounds);
    }

    fn translates_reasons(&self) -> bool {
        false
    }

    fn reveals_director(&self) -> bool {
        true
    }

    fn shows_adaptation(&self) -> bool {
        true
    }

    /// A journey has enough to read between its rounds, so it asks only if its director will listen.
    fn offers_thumbs(&self, standing: &Standing) -> bool {
        let setup = standing.setup;
        setup.mode == Mode::Rounds || setup.mode == Mode::Journey && setup.director == Matcher::NAME
    }

    fn takes_over(&self, log: &Log, game: GameInfo) -> bool {
        if log.status == Status::Open {
            return false;
        }
        self.save(log);
        if self.is_at_risk(log) {
            Notice::NotSaved.show();
        }
        match self.day {
            Some(day) => pages::daily::show(game, log, day),
            None => pages::summary::show(game, log, best(&log.setup.game), &self.address),
        }
        true
    }

    fn pause_actions(&self, log: &Log) -> Markup {
        let (leave, finish) = match log.setup.mode {
            Mode::Journey if self.is_stored.get() => ("Save and leave", "Give up this journey"),
            Mode::Journey => ("Back to the arcade", "Give up this journey"),
            Mode::Daily => ("Back to the arcade", "Give up this try"),
            Mode::Rounds => ("Back to the arcade", "Finish and see the summary"),
        };
        html! {
            a.button href="./" { (leave) }
            button data-action="finish" { (finish) }
            button data-action="download" { "Download log" }
            (settings_page::live_panel_switch())
        }
    }

    fn choice_actions(&self, rounds_played: usize) -> Markup {
        html! {
            @if rounds_played == 0 {
                a.button href="./" { "Back" }
            } @else {
                button data-action="finish" { "Finish" }
                button data-action="download" { "Download log" }
            }
        }
    }
}

fn best(game: &str) -> u64 {
    settings::read(|it| it.best.get(game).copied().unwrap_or_default())
}
