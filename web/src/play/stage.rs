//! A session together with its view: one tick of play, and one picture of it. No browser is needed.

use macroquad::math::{IVec2, ivec2};
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{Buttons, Game};
use tightrope_session::{Session, Setup, SimulatedPlayer};

use crate::{
    input::{Device, Pointer},
    scene::Scene,
    views::{Effects, View},
};

/// How long a round's ending stays on screen.
const INTERLUDE_TICKS: u32 = 54;
const POSTER_SIZE: IVec2 = ivec2(256, 176);

pub struct Stage<V: View> {
    pub session: Session<V::Game>,
    pub effects: Effects,
    view: V,
    bot: Option<SimulatedPlayer<V::Game>>,
    interlude: u32,
    earlier_score: u64,
}

/// What a tick came to.
#[derive(PartialEq)]
pub enum Cue {
    CarryOn,
    RoundEnded,
    /// The interlude is over, and no round is under way.
    Ready,
}

impl<V: View> Stage<V> {
    pub fn new(session: Session<V::Game>) -> Self {
        let bot = session.setup().bot.map(SimulatedPlayer::new);
        let (effects, view) = (Effects::default(), V::default());
        let mut stage = Self { session, effects, view, bot, interlude: 0, earlier_score: 0 };
        stage.show_round();
        stage
    }

    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn begin(&mut self, choice: Option<Difficulty>) {
        match &self.bot {
            Some(bot) => bot.begin(&mut self.session),
            None => self.session.begin(choice),
        }
        self.effects.begin_round();
        self.show_round();
    }

    pub fn asks_rating(&self) -> bool {
        V::ASKS_RATING && self.bot.is_none() && self.session.can_rate()
    }

    pub fn rate(&mut self, liked: bool) {
        if self.session.rate(liked) {
            self.effects.begin_round();
            self.show_round();
        }
    }

    /// A person's round waits for their first press, so that nobody loses while reading a hint.
    pub fn is_waiting(&self) -> bool {
        self.bot.is_none() && self.session.round().is_some_and(|round| round.ticks() == 0)
    }

    /// Lets the view turn a person's pointing into presses.
    pub fn steer(&mut self, buttons: Buttons, pointer: Option<Pointer>) -> Buttons {
        match self.session.round().filter(|_| self.bot.is_none() && self.session.is_mid_round()) {
            Some(round) => self.view.steer(&round.sight(), buttons, pointer),
            None => buttons,
        }
    }

    pub fn tick(&mut self, buttons: Buttons) -> Cue {
        let was_mid_round = self.session.is_mid_round();
        let plays = was_mid_round && !(self.is_waiting() && buttons == Buttons::NONE);
        match &mut self.bot {
            Some(bot) if plays => bot.tick(&mut self.session),
            None if plays => self.session.tick(buttons),
            _ => {}
        }
        self.effects.tick();
        if let Some(round) = self.session.round() {
            self.view.tick(
                &round.sight(),
                if plays { round.events() } else { &[] },
                &mut self.effects,
            );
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

    pub fn draw(&self, fraction: f32, calm: bool, scene: &mut Scene) {
        let Some(round) = self.session.round() else { return };
        self.view.draw(&round.sight(), fraction, scene);
        self.effects.draw(scene, calm);
        scene.camera = IVec2::ZERO;
        self.view.draw_hud(&round.sight(), self.earlier_score, scene);
    }

    pub fn hint(&self, device: Device) -> Option<String> {
        let round =
            self.session.round().filter(|_| self.bot.is_none() && self.session.is_mid_round())?;
        self.view.hint(&round.sight(), device)
    }

    pub fn message(&self) -> Option<&str> {
        self.view.message()
    }

    fn show_round(&mut self) {
        let Some(round) = self.session.round() else { return };
        self.view.begin(&round.sight());
        self.view.tick(&round.sight(), &[], &mut self.effects);
        let finished = self.session.finished_rounds().iter().rev();
        let earlier = finished.skip(round.ending().is_some().into());
        self.earlier_score = earlier.map(|round| u64::from(round.score)).sum();
    }
}

/// A picture of real play, for the home page.
pub fn poster<V: View>() -> Scene {
    let mut setup = Setup::new(V::Game::NAME, "fixed", Seed::new(V::POSTER.seed));
    setup.settings.set("difficulty", V::POSTER.difficulty);
    setup.bot = Some(Skill::nearest(0.9));
    let mut stage = Stage::<V>::new(Session::new(setup).expect("every game runs under `fixed`"));
    stage.begin(None);
    (0..V::POSTER.ticks).for_each(|_| _ = stage.tick(Buttons::NONE));
    let mut scene = Scene::default();
    scene.restart(POSTER_SIZE);
    if let Some(round) = stage.session.round() {
        stage.view.draw(&round.sight(), 1.0, &mut scene);
        stage.effects.draw(&mut scene, true);
    }
    scene
}
