//! A study as the host of a game.

use maud::{Markup, html};
use tightrope_session::{
    Log,
    study::{Role, protocol::Length},
};

use super::{
    courier,
    desk::{Desk, Shared},
    form,
};
use crate::play::{Block, Host};

pub struct Seat(pub Shared);

impl Host for Seat {
    fn elapsed_ms(&self) -> u64 {
        self.0.borrow().elapsed_ms()
    }

    fn save(&mut self, log: &Log) {
        {
            let desk = &mut *self.0.borrow_mut();
            let Some(run) = &mut desk.run else { return };
            run.follow(log);
            desk.draft.session = Some(log.without_rounds());
            desk.store();
        }
        courier::dispatch(&self.0);
    }

    /// The desk hears the same click, and offers the whole study's log.
    fn download(&mut self, _log: &Log) {}

    /// The desk sees to this too.
    fn is_at_risk(&self, _log: &Log) -> bool {
        false
    }

    fn block(&self) -> Option<Block> {
        let desk = self.0.borrow();
        let mut block = Block { earlier_rounds: 0, rounds: None, has_thumbs: false };
        if let Some(run) = &desk.run {
            let log = run.log();
            let session = |block: u32| log.blocks.get(block as usize).map(|it| it.session);
            let current = log.blocks.last().map(|it| it.session);
            block.earlier_rounds =
                log.rounds.iter().filter(|it| session(it.block) == current).count()
                    - run.rounds_in_block();
            if let Some(play) = run.next().ok().and_then(|(stop, _)| stop.step.play.as_ref()) {
                block.has_thumbs = play.thumbs;
                if let (Length::Rounds(rounds), false) =
                    (play.length, play.role == Role::Checkpoint)
                {
                    block.rounds = Some(rounds);
                }
            }
        }
        Some(block)
    }

    fn takes_over(&mut self) -> bool {
        Desk::show_page(&self.0)
    }

    fn pause_actions(&self) -> Markup {
        let desk = self.0.borrow();
        html! {
            button data-action="download" { "Download log" }
            button data-action="withdraw" { "Withdraw" }
            @if let Some((stop, _)) = desk.run.as_ref().and_then(|run| run.next().ok()) { (form::progress(stop)) }
        }
    }
}
