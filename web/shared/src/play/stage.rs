//! A session together with its view: one tick of play, and one picture of it. No browser is needed.

use macroquad::math::{IVec2, ivec2};
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{Buttons, Game};
use tightrope_log::{InterruptionKind, Log, PlayerSettings, Setup};
use tightrope_session::{Session, SimulatedPlayer};

use super::playable::{Cue, Playable, Standing};
use crate::{
    input::{Device, Pointer},
    presenter::Presenter,
    scene::Scene,
    sound::Sound,
    views::View,
};

/// How long a round's ending stays on screen.
const INTERLUDE_TICKS: u32 = 54;
const POSTER_SIZE: IVec2 = ivec2(256, 176);

pub struct Stage<V: View> {
    session: Session<V::Game>,
    presenter: Presenter<V>,
    bot: Option<SimulatedPlayer<V::Game>>,
    interlude: u32,
}

impl<V: View> Stage<V> {
    pub fn new(session: Session<V::Game>) -> Self {
        let bot = session.setup().bot.map(SimulatedPlayer::new);
        let mut stage = Self { session, presenter: Presenter::default(), bot, interlude: 0 };
        stage.show_round();
        stage
    }

    /// A person's round waits for their first press, so that nobody loses while reading a hint.
    fn is_waiting(&self) -> bool {
        self.bot.is_none() && self.session.round().is_some_and(|round| round.ticks() == 0)
    }

    /// Lets the view turn a person's pointing into presses.
    fn steer(&mut self, buttons: Buttons, pointer: Option<Pointer>) -> Buttons {
        match self.session.round().filter(|_| self.bot.is_none() && self.session.is_mid_round()) {
            Some(round) => self.presenter.view.steer(&round.sight(), buttons, pointer),
            None => buttons,
        }
    }

    fn show_round(&mut self) {
        let Some(round) = self.session.round() else { return };
        let finished = self.session.finished_rounds().iter().rev();
        let earlier = finished.skip(round.ending().is_some().into());
        self.presenter.begin(round, earlier.map(|round| u64::from(round.score)).sum());
    }
}

impl<V: View> Playable for Stage<V> {
    fn standing(&self) -> Standing<'_> {
        let (session, is_person) = (&self.session, self.bot.is_none());
        Standing {
            setup: session.setup(),
            rounds: session.finished_rounds(),
            decision: session.decision(),
            inputs: session.inputs().filter(|_| !session.is_over()),
            is_over: session.is_over(),
            asks_choice: is_person && session.asks_player(),
            asks_thumb: is_person && V::ASKS_RATING && session.takes_thumb(),
        }
    }

    fn log(&mut self) -> &Log {
        self.session.log()
    }

    fn begin(&mut self, choice: Option<Difficulty>) {
        match &self.bot {
            Some(bot) => bot.begin(&mut self.session),
            None => self.session.begin(choice),
        }
        self.presenter.effects.begin_round();
        self.show_round();
    }

    fn tick(&mut self, buttons: Buttons, pointer: Option<Pointer>) -> Cue {
        let buttons = self.steer(buttons, pointer);
        let was_mid_round = self.session.is_mid_round();
        let plays = was_mid_round && !(self.is_waiting() && buttons == Buttons::NONE);
        match &mut self.bot {
            Some(bot) if plays => bot.tick(&mut self.session),
            None if plays => self.session.tick(buttons),
            _ => {}
        }
        if let Some(round) = self.session.round() {
            self.presenter.tick(round, if plays { round.events() } else { &[] });
        }
        if self.session.is_mid_round() {
            return Cue::CarryOn;
        }
        if was_mid_round {
            self.interlude = INTERLUDE_TICKS;
            return Cue::RoundEnded;
        }
        self.interlude = self.interlude.saturating_sub(1);
        if self.interlude == 0 { Cue::Ready } else { Cue::CarryOn }
    }

    fn give_thumb(&mut self, liked: bool) {
        if self.session.give_thumb(liked) {
            self.presenter.effects.begin_round();
            self.show_round();
        }
    }

    fn stop(&mut self) {
        self.session.stop();
    }

    fn note(&mut self, kind: InterruptionKind, at_ms: u64) {
        self.session.note(kind, at_ms);
    }

    fn note_settings(&mut self, settings: PlayerSettings, at_ms: u64) {
        self.session.note_settings(settings, at_ms);
    }

    fn note_frame(&mut self, cpu_ms: f64, interval_ms: f64) {
        self.session.note_frame(cpu_ms, interval_ms);
    }

    fn draw(&self, fraction: f32, calm: bool, scene: &mut Scene) {
        self.session.round().inspect(|round| self.presenter.draw(round, fraction, calm, scene));
    }

    fn take_sounds(&mut self) -> Vec<&'static Sound> {
        self.presenter.effects.take_sounds()
    }

    fn hint(&self, device: Device) -> Option<String> {
        let round =
            self.session.round().filter(|_| self.bot.is_none() && self.session.is_mid_round())?;
        self.presenter.view.hint(&round.sight(), device)
    }

    fn message(&self) -> Option<&str> {
        self.presenter.view.message()
    }
}

/// A bot's first round under `fixed`, about to start.
pub fn exhibition<V: View>(seed: u64, difficulty: f64, skill: f64) -> Stage<V> {
    let mut setup = Setup::new(V::Game::NAME, "fixed", Seed::new(seed));
    setup.settings.set("difficulty", difficulty);
    setup.bot = Some(Skill::nearest(skill));
    let mut stage = Stage::<V>::new(Session::new(setup).expect("every game runs under `fixed`"));
    stage.begin(None);
    stage
}

/// A picture of real play, for the home page.
pub fn poster<V: View>() -> Scene {
    let mut stage = exhibition::<V>(V::POSTER.seed, V::POSTER.difficulty, 0.9);
    (0..V::POSTER.ticks).for_each(|_| _ = stage.tick(Buttons::NONE, None));
    let mut scene = Scene::default();
    scene.restart(POSTER_SIZE);
    stage.session.round().inspect(|round| stage.presenter.draw_world(round, 1.0, true, &mut scene));
    scene
}
