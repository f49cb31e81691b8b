//! Which screen is showing round a researcher's game, and what moves play from one to the next.

use maud::html;
use tightrope_adapt::Difficulty;
use tightrope_log::{InterruptionKind, TICKS_PER_SECOND};
use tightrope_session::own_game::{GameMessage, OwnGameSession};
use tightrope_shared::{
    dom,
    messages::{Message, explain, say},
    pages::choose,
    play::Host,
    settings,
};
use tightrope_study::{position::Task, protocol::OwnGame};
use web_sys::{Event, MessageEvent, Window};

use super::{super::block_host::BlockHost, frame::Frame};
use crate::pages::{self, GameTrouble};

/// How long a game has to say that it is ready, before the participant is told that it has not.
const LOADING_MS: f64 = 20_000.0;
/// Between rounds. A result that is sent twice falls into this, and not into the next round.
const REST_MS: f64 = 400.0;
/// A longer gap between two looks at the clock is the device asleep.
const LONGEST_GAP_MS: f64 = 5000.0;

#[derive(Clone, PartialEq)]
enum Screen {
    Playing,
    Paused,
    Choosing,
    Trouble(GameTrouble),
    /// The study is showing a page.
    Away,
}

pub struct OwnGameHost {
    game: OwnGame,
    session: OwnGameSession,
    block: BlockHost,
    screen: Screen,
    /// A bot needs none.
    frame: Option<Frame>,
    is_ready: bool,
    /// Whether the game has been told of the round under way.
    is_ordered: bool,
    has_focus: bool,
    polled_at: f64,
    /// Of the round under way, on screen.
    played_ms: f64,
    /// Since the game was last heard of, or the participant chose to wait on.
    waited_ms: f64,
}

impl OwnGameHost {
    pub fn new(game: OwnGame, mut session: OwnGameSession, block: BlockHost) -> Self {
        if block.translates_reasons() {
            session.record_sentences();
        }
        Self {
            game,
            session,
            block,
            screen: Screen::Away,
            frame: None,
            is_ready: false,
            is_ordered: false,
            has_focus: true,
            polled_at: dom::now(),
            played_ms: 0.0,
            waited_ms: 0.0,
        }
    }

    pub fn come_back(&mut self) {
        if self.screen == Screen::Away {
            self.move_on();
        }
    }

    pub fn act(&mut self, action: &str) {
        match (action, &self.screen) {
            ("pause", Screen::Playing) => {
                self.note(InterruptionKind::Paused);
                self.go_to(Screen::Paused);
            }
            ("resume", Screen::Paused | Screen::Trouble(_)) => self.resume(),
            ("restart-game", Screen::Paused | Screen::Trouble(_)) => {
                self.note(InterruptionKind::Reloaded);
                (self.frame, self.is_ready, self.is_ordered, self.played_ms) =
                    (None, false, false, 0.0);
                self.resume();
            }
            ("choose", Screen::Choosing) => self.begin(choose::chosen()),
            ("fill-screen", Screen::Playing) => {
                settings::choose_fullscreen(!settings::is_fullscreen());
                self.frame.iter().for_each(Frame::focus);
            }
            _ => {}
        }
    }

    pub fn toggle_pause(&mut self) {
        match self.screen {
            Screen::Paused => self.act("resume"),
            _ => self.act("pause"),
        }
    }

    pub fn hear(&mut self, event: &MessageEvent) {
        match self.frame.as_ref().map_or(Ok(GameMessage::Other), |frame| frame.hear(event)) {
            Ok(GameMessage::Ready) => {
                // It may have loaded again, and forgotten the round.
                (self.is_ready, self.is_ordered) = (true, false);
                match self.screen {
                    Screen::Trouble(GameTrouble::Silent) => self.resume(),
                    Screen::Playing => self.order_round(),
                    _ => {}
                }
            }
            Ok(GameMessage::Result(result)) if self.is_ordered => {
                self.read_clock();
                if self.session.finish(result, self.ticks()) {
                    self.end_round();
                }
            }
            Err(problem) if self.is_ordered || !self.is_ready => {
                let trouble = Screen::Trouble(GameTrouble::Nonsense(problem));
                // Nothing more that this copy of the game says is believed.
                self.frame = None;
                self.go_to(trouble);
            }
            _ => {}
        }
    }

    /// The game's window, if `event` says that a page has loaded in its frame and we may listen to it.
    pub fn take_loaded_window(&self, event: &Event) -> Option<Window> {
        let frame =
            self.frame.as_ref().filter(|it| event.target() == Some(it.element.clone().into()))?;
        if self.screen == Screen::Playing {
            frame.focus();
        }
        frame.element.content_document().and(frame.window())
    }

    pub fn poll(&mut self) {
        self.read_clock();
        if self.screen != Screen::Playing {
            return;
        }
        self.watch_focus();
        let (bot, is_mid_round) = (self.session.log().setup.bot, self.session.decision().is_some());
        match bot {
            _ if !is_mid_round && (bot.is_some() || self.waited_ms >= REST_MS) => self.move_on(),
            Some(skill) => {
                self.session.let_model_play(skill);
                self.end_round();
            }
            None if !self.is_ready && self.waited_ms > LOADING_MS => {
                self.go_to(Screen::Trouble(GameTrouble::Silent))
            }
            None if self.is_ready && self.waited_ms > 60_000.0 * self.game.round_minutes => {
                self.note(InterruptionKind::Paused);
                self.go_to(Screen::Trouble(GameTrouble::Overdue));
            }
            None => {}
        }
    }

    fn read_clock(&mut self) {
        let gap = dom::now() - std::mem::replace(&mut self.polled_at, dom::now());
        if self.screen == Screen::Playing && !dom::document().hidden() {
            self.waited_ms += gap.min(LONGEST_GAP_MS);
            self.played_ms += if self.is_ordered { gap.min(LONGEST_GAP_MS) } else { 0.0 };
        }
    }

    /// The page has the focus while the frame does, so only leaving both counts.
    fn watch_focus(&mut self) {
        let document = dom::document();
        let has_focus = document.has_focus().unwrap_or(true) && !document.hidden();
        if std::mem::replace(&mut self.has_focus, has_focus) != has_focus {
            self.note(if has_focus {
                InterruptionKind::Resumed
            } else {
                InterruptionKind::FocusLost
            });
        }
        // A click beside the game must not leave it deaf.
        if has_focus && document.active_element() == document.body().map(Into::into) {
            self.frame.iter().for_each(Frame::focus);
        }
    }

    fn resume(&mut self) {
        self.note(InterruptionKind::Resumed);
        self.go_to(Screen::Playing);
    }

    fn end_round(&mut self) {
        (self.is_ordered, self.played_ms, self.waited_ms) = (false, 0.0, 0.0);
        self.block.save(self.session.log());
        if matches!(self.screen, Screen::Trouble(_)) {
            self.resume();
        }
    }

    /// Goes from between two rounds to whatever comes next.
    fn move_on(&mut self) {
        if self.block.shows_page(self.session.log()) {
            let study_page = self.block.study_page.borrow();
            let is_rating = study_page
                .run
                .as_ref()
                .is_some_and(|run| matches!(run.next(), Ok((_, Task::Rate))));
            drop(study_page);
            self.frame.iter().for_each(Frame::release_screen);
            self.frame.take_if(|_| !is_rating);
            self.screen = Screen::Away;
        } else if self.session.asks_player() && self.session.log().setup.bot.is_none() {
            self.go_to(Screen::Choosing);
        } else {
            self.begin(self.session.log().setup.bot.map(OwnGameSession::models_choice));
        }
    }

    fn begin(&mut self, choice: Option<Difficulty>) {
        let proposed = self.block.own_decision(&self.session.log().rounds);
        self.session.begin(choice, proposed);
        self.go_to(Screen::Playing);
    }

    fn go_to(&mut self, screen: Screen) {
        self.read_clock();
        let was_playing = std::mem::replace(&mut self.screen, screen) == Screen::Playing;
        self.waited_ms = 0.0;
        let log = self.session.log();
        match &self.screen {
            Screen::Playing => return self.show_game(was_playing),
            Screen::Paused => pages::game_paused(self.block.pause_actions(log)),
            Screen::Choosing => {
                choose::show(None, &log.rounds, self.block.choice_actions(log.rounds.len()))
            }
            Screen::Trouble(trouble) => pages::game_trouble(trouble),
            Screen::Away => {}
        }
        self.frame.iter().for_each(Frame::release_screen);
    }

    fn show_game(&mut self, is_showing: bool) {
        if self.frame.is_none() && self.session.log().setup.bot.is_none() {
            self.frame = Frame::open(&self.game);
        }
        if !is_showing {
            dom::show("playing", html! {});
            self.frame.iter().for_each(Frame::focus);
        }
        self.order_round();
    }

    fn order_round(&mut self) {
        let Some(frame) = &self.frame else { return };
        if let Some(order) = self.session.order().filter(|_| self.is_ready && !self.is_ordered) {
            frame.send(&order);
            frame.focus();
            (self.is_ordered, self.waited_ms) = (true, 0.0);
        }
        let decision = self.session.decision();
        let round = self.session.log().rounds.len() + usize::from(decision.is_some())
            - self.block.earlier_rounds;
        let count = self.block.rounds.map_or(Message::new("page-round"), |all| {
            Message::new("page-round-of").with("all", all)
        });
        let status = html! {
            strong { (say(count.with("round", round))) }
            @if !self.is_ready { (say("study-game-loading")) } @else if let Some(decision) = decision.filter(|_| self.block.shows_adaptation()) {
                (say(Message::new("page-difficulty").with("percent", (100.0 * decision.difficulty.get()).round()))) " · " (explain(decision))
            }
        };
        dom::fill("own-status", status);
        dom::fill("own-stop", self.block.way_to_stop());
    }

    fn ticks(&self) -> u32 {
        (self.played_ms * f64::from(TICKS_PER_SECOND) / 1000.0).round() as u32
    }

    fn note(&mut self, kind: InterruptionKind) {
        self.session.note(kind, self.ticks(), self.block.elapsed_ms());
        self.block.save(self.session.log());
    }
}
