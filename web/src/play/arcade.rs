//! Which screen is showing, and what moves play from one to the next.

use tightrope_adapt::Difficulty;
use tightrope_games::{Buttons, Game};
use tightrope_session::{InterruptionKind, Ticker};

use super::{
    host::Host,
    stage::{Cue, Stage},
    wiring::Machine,
};
use crate::{
    dom,
    input::Input,
    pages::{choose, notices::Notice, overlay::Overlay, pause, summary, trouble},
    scene::Scene,
    sound::Speaker,
    storage::{Local, Preferences},
    views::View,
};

const SAVE_EVERY_MS: f64 = 2000.0;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Playing,
    Paused,
    Choosing,
    Summary,
    /// The host is showing a page.
    Away,
    /// WebGL has gone.
    Broken,
}

pub struct Arcade<V: View> {
    speaker: Speaker,
    stage: Stage<V>,
    host: Box<dyn Host>,
    overlay: Overlay,
    input: Input,
    preferences: Preferences,
    screen: Screen,
    ticker: Ticker,
    last_frame: Option<f64>,
    saved_at: f64,
    has_focus: bool,
    calm: bool,
}

impl<V: View> Arcade<V> {
    pub fn open(stage: Stage<V>, host: Box<dyn Host>, speed: f64) -> Self {
        let mut arcade = Self {
            speaker: Speaker::default(),
            overlay: Overlay::new(V::CONTROLS),
            input: Input::attach(
                if V::UP_KEY_IS_A { Buttons::A } else { Buttons::UP },
                V::CONTROLS,
            ),
            preferences: Preferences::load(&Local).unwrap_or_default(),
            screen: Screen::Playing,
            ticker: Ticker::new(speed),
            last_frame: None,
            saved_at: dom::now(),
            has_focus: true,
            calm: dom::matches_media("(prefers-reduced-motion: reduce)"),
            stage,
            host,
        };
        if !arcade.stage.session.is_mid_round() {
            arcade.move_on();
        } else {
            arcade.go_to(Screen::Playing);
            if !arcade.stage.has_bot() {
                arcade.pause();
            }
        }
        arcade
    }

    fn play(&mut self, elapsed_ms: f64) {
        self.input.poll();
        let mut must_save = dom::now() - self.saved_at >= SAVE_EVERY_MS;
        for _ in 0..self.ticker.advance(elapsed_ms) {
            let buttons = self.stage.steer(self.input.take(), self.input.take_pointer());
            match self.stage.tick(buttons) {
                Cue::CarryOn => {}
                Cue::RoundEnded => {
                    must_save = true;
                    self.end_round();
                }
                Cue::Ready => self.move_on(),
            }
            if self.screen != Screen::Playing {
                break;
            }
        }
        if must_save {
            self.save();
        }
        self.overlay.show_hint(self.stage.hint(self.input.device()));
        self.overlay.show_message(self.stage.message());
        self.overlay.offer_rating(self.asks_rating());
        let sounds = self.stage.effects.take_sounds();
        sounds.iter().filter(|_| self.preferences.sound).for_each(|sound| self.speaker.play(sound));
    }

    fn end_round(&mut self) {
        let rounds = self.stage.session.finished_rounds();
        if let Some(last) = rounds.last() {
            self.overlay.announce(V::verdict(&last.cause), last);
        }
        let score = self.stage.session.log().score();
        if !self.stage.has_bot() && self.host.block().is_none() && score > self.best() {
            self.preferences.change(&Local, |it| {
                let best = it.best.entry(V::Game::NAME.to_owned()).or_default();
                *best = score.max(*best);
            });
        }
    }

    /// Goes from between two rounds to whatever comes next.
    fn move_on(&mut self) {
        if self.host.block().is_some() {
            // At high speed, several rounds may end within a frame.
            self.save();
        }
        if self.host.takes_over() {
            self.go_to(Screen::Away);
        } else if self.stage.session.is_over() {
            self.save();
            self.go_to(Screen::Summary);
        } else if self.stage.session.asks_player() && !self.stage.has_bot() {
            self.go_to(Screen::Choosing);
        } else {
            self.begin(None);
        }
    }

    fn begin(&mut self, choice: Option<Difficulty>) {
        self.stage.begin(choice);
        // Between rounds the screen stays as it is, and so do the keys that are held.
        if self.screen == Screen::Playing && self.last_frame.is_some() {
            self.show_status();
        } else {
            self.go_to(Screen::Playing);
        }
    }

    fn pause(&mut self) {
        if self.screen == Screen::Playing {
            self.note(InterruptionKind::Paused);
            self.go_to(Screen::Paused);
        }
    }

    fn go_to(&mut self, screen: Screen) {
        (self.screen, self.last_frame) = (screen, None);
        self.input.set_listening(screen == Screen::Playing);
        let is_an_end = matches!(screen, Screen::Summary | Screen::Broken);
        if is_an_end
            && self.host.block().is_none()
            && self.host.is_at_risk(self.stage.session.log())
        {
            Notice::NotSaved.show();
        }
        let best = self.best();
        match screen {
            Screen::Playing => {
                dom::show("playing", maud::html! {});
                self.show_status();
            }
            Screen::Paused => {
                pause::show(self.stage.session.log(), V::CONTROLS, &self.preferences, &*self.host)
            }
            Screen::Away => {}
            Screen::Choosing => {
                choose::show::<V>(self.stage.session.finished_rounds(), self.host.block().is_some())
            }
            Screen::Summary => {
                summary::show::<V>(self.stage.session.log(), best, self.host.address())
            }
            Screen::Broken => trouble::show_lost_picture(),
        }
    }

    fn show_status(&self) {
        match self.host.block() {
            Some(block) => self.overlay.show_place(&self.stage.session, block),
            None => self.overlay.show_status(
                &self.stage.session,
                self.best(),
                self.preferences.live_panel,
            ),
        }
    }

    fn asks_rating(&self) -> bool {
        let played = self.stage.session.finished_rounds().len();
        self.stage.asks_rating()
            && self.host.block().is_none_or(|it| it.has_thumbs && played > it.earlier_rounds)
    }

    fn best(&self) -> u64 {
        self.preferences.best.get(V::Game::NAME).copied().unwrap_or_default()
    }

    fn note(&mut self, kind: InterruptionKind) {
        self.stage.session.note(kind, self.host.elapsed_ms());
        self.save();
    }

    fn save(&mut self) {
        self.saved_at = dom::now();
        self.host.save(self.stage.session.log());
    }
}

impl<V: View> Machine for Arcade<V> {
    fn frame(&mut self, scene: &mut Scene, show: &dyn Fn(&Scene)) {
        if self.screen == Screen::Away {
            return;
        }
        let (start, is_playing) = (dom::now(), self.screen == Screen::Playing);
        let interval =
            self.last_frame.replace(start).filter(|_| is_playing).map(|last| start - last);
        if let Some(interval) = interval {
            self.play(interval);
        }
        self.stage.draw(self.ticker.fraction() as f32, self.calm || !is_playing, scene);
        show(scene);
        if let Some(interval) = interval.filter(|_| self.screen == Screen::Playing) {
            self.stage.session.note_frame(dom::now() - start, interval);
        }
    }

    fn act(&mut self, action: &str) {
        match (action, self.screen) {
            ("pause", _) => self.pause(),
            ("resume", Screen::Paused) => {
                self.note(InterruptionKind::Resumed);
                self.go_to(Screen::Playing);
            }
            ("next-round", Screen::Away) => self.move_on(),
            ("choose", Screen::Choosing) => self.begin(choose::chosen()),
            ("finish", Screen::Paused | Screen::Choosing) => {
                self.stage.session.stop();
                self.move_on();
            }
            ("like" | "dislike", Screen::Playing) if self.asks_rating() => {
                self.stage.rate(action == "like");
                self.show_status();
                self.save();
            }
            ("download", _) => self.host.download(self.stage.session.log()),
            ("sound", _) => {
                let sound = !self.preferences.sound;
                self.preferences.change(&Local, |it| it.sound = sound);
            }
            ("live-panel", _) => {
                let live_panel = !self.preferences.live_panel;
                self.preferences.change(&Local, |it| it.live_panel = live_panel);
                self.show_status();
            }
            _ => {}
        }
    }

    fn toggle_pause(&mut self) {
        self.act(if self.screen == Screen::Paused { "resume" } else { "pause" });
    }

    /// A bot needs no keyboard, so it plays on. A tab that is come back to catches up with others.
    fn set_focus(&mut self, has_focus: bool) {
        let is_lost = std::mem::replace(&mut self.has_focus, has_focus) && !has_focus;
        if is_lost && self.screen != Screen::Away && !self.stage.session.is_over() {
            self.note(InterruptionKind::FocusLost);
        }
        if !has_focus && !self.stage.has_bot() {
            self.pause();
        }
        if has_focus && self.host.is_superseded(self.stage.session.log()) {
            _ = dom::window().location().reload();
        }
    }

    fn lose_picture(&mut self) {
        self.pause();
        self.go_to(Screen::Broken);
    }

    fn prepare_to_leave(&mut self) -> bool {
        // A finished log is stored already, unless the player has deleted it since.
        if !self.stage.session.is_over() && self.screen != Screen::Away {
            self.save();
        }
        self.host.is_at_risk(self.stage.session.log())
    }

    fn wake_speaker(&mut self) {
        self.speaker.wake();
    }
}
