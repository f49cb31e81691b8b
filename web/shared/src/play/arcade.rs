//! Which screen is showing, and what moves play from one to the next.

use std::rc::Rc;

use tightrope_adapt::Difficulty;
use tightrope_log::{InterruptionKind, Mode, PlayerSettings};
use tightrope_session::Ticker;

use super::{
    crash_rescue::{self, PlayOn},
    host::Host,
    news,
    playable::{Cue, Playable, Standing},
};
use crate::{
    dom,
    input::{Device, Input, keys},
    messages::Message,
    pages::{
        choose,
        notices::Notice,
        overlay::{Line, Overlay, Thumbs},
        pause, trouble,
    },
    scene::Scene,
    screen, settings,
    sound::Speaker,
    views::GameInfo,
};

const SAVE_EVERY_MS: f64 = 2000.0;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Playing,
    Paused,
    Choosing,
    /// Whether a sensor may be used.
    Asking,
    /// The host is showing a page.
    Away,
    /// WebGL has gone.
    Broken,
}

pub struct Arcade {
    stage: Box<dyn Playable>,
    game: GameInfo,
    play_on: PlayOn,
    host: Rc<dyn Host>,
    speaker: Speaker,
    overlay: Overlay,
    input: Input,
    screen: Screen,
    ticker: Ticker,
    /// Flashes are spaced out in ticks, which then pass too quickly.
    is_sped_up: bool,
    last_frame: Option<f64>,
    saved_at: f64,
    has_focus: bool,
    noted_settings: Option<PlayerSettings>,
}

impl Arcade {
    pub fn open(
        stage: Box<dyn Playable>,
        game: GameInfo,
        play_on: PlayOn,
        host: Rc<dyn Host>,
        speed: f64,
    ) -> Self {
        let mut arcade = Self {
            speaker: Speaker::default(),
            overlay: Overlay::new(game.controls),
            input: Input::attach(game.up_key, game.controls),
            screen: Screen::Playing,
            ticker: Ticker::new(speed),
            is_sped_up: speed > 1.0,
            last_frame: None,
            saved_at: dom::now(),
            has_focus: true,
            noted_settings: None,
            stage,
            game,
            play_on,
            host,
        };
        match arcade.stage.sensor().filter(|it| !it.is_on()) {
            Some(_) => arcade.go_to(Screen::Asking),
            None => arcade.pick_up(),
        }
        arcade
    }

    pub fn frame(&mut self, scene: &mut Scene, show: &dyn Fn(&Scene)) {
        if self.screen == Screen::Away {
            return;
        }
        let (start, is_playing) = (dom::now(), self.screen == Screen::Playing);
        let in_use = settings::in_use();
        (scene.reduced_motion, scene.high_contrast) = (in_use.reduced_motion, in_use.high_contrast);
        scene.rebound = keys::rebound();
        let interval =
            self.last_frame.replace(start).filter(|_| is_playing).map(|last| start - last);
        if let Some(interval) = interval {
            self.note_settings(PlayerSettings {
                input: Some(self.input.device().name().into()),
                ..in_use
            });
            self.play(interval);
        }
        self.play_music();
        let calm = scene.reduced_motion || self.is_sped_up || !is_playing;
        self.stage.draw(self.ticker.fraction() as f32, calm, scene);
        show(scene);
        if is_playing {
            self.overlay.keep_off(&scene.kept_clear);
        }
        if let Some(interval) = interval.filter(|_| self.screen == Screen::Playing) {
            self.stage.note_frame(dom::now() - start, interval);
        }
    }

    /// Carries out a `data-action`.
    pub fn act(&mut self, action: &str) {
        match (action, self.screen) {
            ("pause", _) => self.pause(),
            ("resume", Screen::Paused) => {
                self.note(InterruptionKind::Resumed);
                self.stage.count_down();
                self.go_to(Screen::Playing);
            }
            ("next-round", Screen::Away) => self.move_on(),
            ("choose", Screen::Choosing) => self.begin(choose::chosen()),
            ("finish", Screen::Paused | Screen::Choosing) if self.means_to_finish() => {
                self.stage.stop();
                self.move_on();
            }
            ("like" | "dislike", Screen::Playing) => self.press_thumb(action == "like"),
            ("download", _) => self.host.download(self.stage.log()),
            ("sensor", Screen::Paused) => self.go_to(Screen::Asking),
            (_, Screen::Asking) => {
                self.stage
                    .sensor()
                    .iter()
                    .for_each(|it| it.act(action, self.stage.standing().setup));
                if action == "sensor-done" {
                    self.pick_up();
                }
            }
            _ => {}
        }
    }

    pub fn toggle_pause(&mut self) {
        self.act(if self.screen == Screen::Paused { "resume" } else { "pause" });
    }

    /// A bot needs no keyboard, so it plays on. A tab that is come back to catches up with others.
    pub fn set_focus(&mut self, has_focus: bool) {
        let is_lost = std::mem::replace(&mut self.has_focus, has_focus) && !has_focus;
        if is_lost && self.is_open() {
            self.note(InterruptionKind::FocusLost);
        }
        if !has_focus && !self.has_bot() {
            self.pause();
        }
        self.play_music();
        if has_focus && self.host.is_superseded(self.stage.log()) {
            _ = dom::window().location().reload();
        }
    }

    /// A host's page needs no picture, so it stays until play is due again.
    pub fn lose_picture(&mut self) {
        self.pause();
        if self.screen != Screen::Away {
            self.go_to(Screen::Broken);
        }
    }

    /// Saves, and returns whether leaving the page would lose some play even so.
    pub fn prepare_to_leave(&mut self) -> bool {
        // A finished log is stored already, unless the player has deleted it since.
        if self.is_open() {
            self.save();
        }
        self.host.is_at_risk(self.stage.log())
    }

    /// Does what browsers allow only during a press.
    pub fn hear_press(&mut self) {
        self.speaker.wake();
        if self.screen == Screen::Playing {
            settings::restore_fullscreen();
        }
    }

    /// Goes to wherever the session stands. A person's round that is under way waits for them.
    fn pick_up(&mut self) {
        if self.stage.standing().inputs.is_none() {
            return self.move_on();
        }
        self.go_to(Screen::Playing);
        if !self.has_bot() {
            self.pause();
        }
    }

    fn play(&mut self, elapsed_ms: f64) {
        self.input.poll();
        // Its presses send no event, and some browsers let them start sound all the same.
        if self.input.device() == Device::Gamepad && self.input.has_new_press() {
            self.speaker.wake();
        }
        let mut must_save = dom::now() - self.saved_at >= SAVE_EVERY_MS;
        for _ in 0..self.ticker.advance(elapsed_ms) {
            match self.stage.tick(self.input.take(), self.input.take_pointer()) {
                Cue::CarryOn => {}
                Cue::RoundEnded => {
                    must_save = true;
                    self.end_round();
                }
                // Only between rounds, as a lost signal must not disturb one.
                Cue::Ready if self.stage.sensor().is_some_and(|it| it.is_lost()) => {
                    self.go_to(Screen::Asking);
                }
                Cue::Ready => self.move_on(),
            }
            if self.screen != Screen::Playing {
                break;
            }
        }
        if let Some(inputs) = self.stage.standing().inputs {
            crash_rescue::record_inputs(inputs);
        }
        if must_save {
            self.save();
        }
        self.show_words();
        self.stage.take_sounds().iter().for_each(|sound| self.speaker.play(sound));
    }

    fn show_words(&mut self) {
        let (device, goal) = (self.input.device(), self.stage.goal());
        let news = if goal.is_some() { self.news() } else { Vec::new() };
        self.overlay.show(Line::News, news);
        self.overlay.show(Line::Goal, Vec::from_iter(goal));
        self.overlay.show(Line::Prompt, Vec::from_iter(self.stage.prompt()));
        self.overlay.show(Line::Hint, Vec::from_iter(self.stage.hint(device)));
        self.overlay.show(Line::Remarks, self.stage.remarks());
        self.overlay.show_card(self.stage.card(device));
        self.overlay.offer_thumbs(self.thumbs());
    }

    fn news(&self) -> Vec<Message> {
        let Standing { rounds, decision, asks_choice, .. } = self.stage.standing();
        let next = decision.filter(|_| !asks_choice).map(|it| it.difficulty.get());
        let last = rounds.last().filter(|_| self.host.shows_adaptation());
        last.map_or(Vec::new(), |last| news::after(last, next, self.game))
    }

    /// Pressing the same thumb again takes it back.
    fn press_thumb(&mut self, liked: bool) {
        let Some(Thumbs { given }) = self.thumbs() else { return };
        self.stage.give_thumb(Some(liked).filter(|_| given != Some(liked)));
        self.save();
        self.host.show_status(self.stage.standing());
    }

    fn end_round(&mut self) {
        self.record();
        let tally = self.stage.tally();
        let log = self.stage.log();
        self.host.note_round(log);
        if let Some(last) = log.rounds.last() {
            self.overlay.announce(&self.game.verdict(&last.cause), last, tally);
        }
    }

    /// Goes from between two rounds to whatever comes next.
    fn move_on(&mut self) {
        self.overlay.clear_banner();
        if self.host.takes_over(self.stage.log(), self.game) {
            self.go_to(Screen::Away);
        } else if self.stage.standing().asks_choice {
            self.go_to(Screen::Choosing);
        } else {
            self.begin(None);
        }
    }

    fn begin(&mut self, choice: Option<Difficulty>) {
        let proposed = self.host.own_decision(self.stage.standing().rounds);
        self.stage.begin(choice, proposed);
        // Between rounds the screen stays as it is, and so do the keys that are held.
        if self.screen == Screen::Playing && self.last_frame.is_some() {
            self.record();
            self.host.show_status(self.stage.standing());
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
        let is_blind = screen != Screen::Away && screen::is_lost();
        (self.screen, self.last_frame) = (if is_blind { Screen::Broken } else { screen }, None);
        self.input.set_listening(self.screen == Screen::Playing);
        self.play_music();
        self.record();
        match self.screen {
            Screen::Playing => {
                dom::show("playing", maud::html! {});
                self.host.show_status(self.stage.standing());
            }
            Screen::Paused => {
                let (sensor, log) = (self.stage.sensor(), self.stage.log());
                let actions = maud::html! { @if let Some(it) = sensor { (it.button()) } (self.host.pause_actions(log)) };
                pause::show(log, self.game, actions);
            }
            Screen::Asking => {
                let setup = self.stage.standing().setup;
                self.stage
                    .sensor()
                    .iter()
                    .for_each(|it| it.ask(setup, self.host.choice_actions(0)));
            }
            Screen::Choosing => {
                let rounds = self.stage.standing().rounds;
                // Its picture would be of our levels.
                let game = Some(self.game).filter(|_| self.stage.standing().setup.levels.is_none());
                choose::show(game, rounds, self.host.choice_actions(rounds.len()));
            }
            Screen::Away => {}
            Screen::Broken => {
                if self.host.is_at_risk(self.stage.log()) {
                    Notice::NotSaved.show();
                }
                trouble::show_lost_picture();
            }
        }
    }

    /// It goes on while paused, so that its volume can be set by ear, but not behind another window.
    fn play_music(&mut self) {
        let is_heard = matches!(self.screen, Screen::Playing | Screen::Paused) && self.has_focus;
        self.speaker.play_music(self.stage.music().filter(|_| is_heard));
    }

    /// A journey cannot be taken up again, so one slip must not end it.
    fn means_to_finish(&self) -> bool {
        self.stage.standing().setup.mode != Mode::Journey
            || dom::confirms("Give up this journey for good? You can also just leave: it is saved.")
    }

    fn has_bot(&self) -> bool {
        self.stage.standing().setup.bot.is_some()
    }

    /// Whether the session is still ours to add to.
    fn is_open(&self) -> bool {
        self.screen != Screen::Away && !self.stage.standing().is_over
    }

    fn thumbs(&self) -> Option<Thumbs> {
        let standing = self.stage.standing();
        let is_offered = standing.asks_thumb && self.host.offers_thumbs(&standing);
        standing.rounds.last().filter(|_| is_offered).map(|last| Thumbs { given: last.liked })
    }

    fn note(&mut self, kind: InterruptionKind) {
        self.stage.note(kind, self.host.elapsed_ms());
        self.save();
    }

    fn note_settings(&mut self, in_use: PlayerSettings) {
        if self.noted_settings.as_ref() != Some(&in_use) {
            self.stage.note_settings(in_use.clone(), self.host.elapsed_ms());
            self.noted_settings = Some(in_use);
            self.record();
        }
    }

    fn save(&mut self) {
        self.saved_at = dom::now();
        self.record();
        self.host.save(self.stage.log());
    }

    fn record(&mut self) {
        match self.screen {
            Screen::Away => crash_rescue::erase(),
            _ => crash_rescue::record_log(self.stage.log(), &self.host, self.play_on),
        }
    }
}
