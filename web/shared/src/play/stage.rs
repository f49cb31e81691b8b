//! A session together with its view: one tick of play, and one picture of it. No browser is needed.

use maud::Markup;
use tightrope_adapt::{Decision, Difficulty};
use tightrope_games::{Buttons, TICKS_PER_SECOND};
use tightrope_log::{Input, InterruptionKind, Log, PlayerSettings};
use tightrope_session::{Session, SimulatedPlayer};

use super::{
    Sensor,
    playable::{Cue, Playable, Standing},
};
use crate::{
    input::{Device, Pointer},
    messages::Message,
    presenter::Presenter,
    scene::Scene,
    sound::Sound,
    views::{Effects, View},
};

/// How long a round's ending stays on screen. After a loss the next try comes soon.
const LOSS_TICKS: u32 = 54;
/// A win has its tally read, unless a fresh press cuts that short once a loss would have passed.
const WIN_TICKS: u32 = 120;
/// How long into a round its goal stays up.
const GOAL_TICKS: u32 = 150;
/// Time to find the keys again, before a paused round goes on.
const COUNTDOWN_TICKS: u32 = 90;
/// A press cuts that short, to the time that it takes to add a second key.
const SECOND_KEY_TICKS: u32 = 12;
/// A game of turns stops its clock once the buttons have not changed for this long, so that
/// someone who walks away loses nothing.
const AWAY_TICKS: u32 = 30 * 60;

pub struct Stage<V: View> {
    session: Session<V::Game>,
    presenter: Presenter<V>,
    bot: Option<SimulatedPlayer<V::Game>>,
    /// Ticks since the round ended.
    interlude: u32,
    /// Ticks of play for which the goal will still show.
    goal_ticks: u32,
    countdown: u32,
    /// What was down in the tick before.
    held: Buttons,
    /// Ticks since that changed.
    unchanged: u32,
}

impl<V: View> Stage<V> {
    pub fn new(session: Session<V::Game>) -> Self {
        let bot = session.setup().bot.map(SimulatedPlayer::new);
        let mut stage = Self {
            session,
            presenter: Presenter::default(),
            bot,
            interlude: 0,
            goal_ticks: 0,
            countdown: 0,
            held: Buttons::NONE,
            unchanged: 0,
        };
        stage.remind_view();
        stage.show_round();
        stage
    }

    pub fn reveal_director(&mut self) {
        self.presenter.view.meet(&self.session.setup().director);
        self.show_round();
    }

    /// After a reload the view watches the last few rounds again, and so knows what it has taught.
    fn remind_view(&mut self) {
        for (mut round, inputs) in self.session.recent_rounds().filter(|_| self.bot.is_none()) {
            self.presenter.begin(&round, 0);
            for input in inputs.iter() {
                round.take(input);
                self.presenter.tick(&round, round.events());
            }
        }
        self.presenter.effects = Effects::default();
    }

    fn is_interlude_over(&self, is_pressed: bool) -> bool {
        let Some(round) = self.session.round() else { return true };
        let is_tallied = round.ending().is_some_and(|it| it.outcome.won) && !is_pressed;
        let usual = if is_tallied { WIN_TICKS } else { LOSS_TICKS };
        self.interlude >= V::interlude_ticks(&round.sight()).unwrap_or(usual)
    }

    /// A person's round waits for a fresh press, so that nobody loses while reading a hint, or
    /// for holding a key past the end of the round before.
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

    /// One is due in each second of play.
    fn reading(&self) -> Option<i32> {
        let is_due = self.session.round()?.ticks().is_multiple_of(TICKS_PER_SECOND);
        is_due.then(|| self.sensor()?.reading())?
    }

    fn show_round(&mut self) {
        let Some(round) = self.session.round() else { return };
        self.goal_ticks = if round.ticks() == 0 { GOAL_TICKS } else { 0 };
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
            place: session.round().and_then(|round| V::place(&round.sight())),
            inputs: session.inputs().filter(|_| !session.is_over()),
            is_over: session.is_over(),
            asks_choice: is_person && session.asks_player(),
            asks_thumb: is_person && V::ASKS_RATING && session.takes_thumb(),
        }
    }

    fn log(&mut self) -> &Log {
        self.session.log()
    }

    fn sensor(&self) -> Option<&'static dyn Sensor> {
        V::SENSOR.filter(|it| it.is_wanted(self.session.setup()) && !self.session.is_over())
    }

    fn begin(&mut self, choice: Option<Difficulty>, proposed: Option<Decision>) {
        if let Some(decision) = proposed {
            self.session.propose(decision);
        }
        match &self.bot {
            Some(bot) => bot.begin(&mut self.session),
            None => self.session.begin(choice),
        }
        self.presenter.effects.begin_round();
        self.show_round();
    }

    fn tick(&mut self, buttons: Buttons, pointer: Option<Pointer>) -> Cue {
        if self.countdown > 0 {
            if buttons != Buttons::NONE {
                self.countdown = self.countdown.min(SECOND_KEY_TICKS);
            }
            self.countdown -= 1;
            return Cue::CarryOn;
        }
        let buttons = self.steer(buttons, pointer);
        self.unchanged = if buttons == self.held { self.unchanged.saturating_add(1) } else { 0 };
        let is_away = V::IS_TURN_BASED && self.bot.is_none() && self.unchanged > AWAY_TICKS;
        let is_fresh = buttons.without(std::mem::replace(&mut self.held, buttons)) != Buttons::NONE;
        let was_mid_round = self.session.is_mid_round();
        let plays = was_mid_round && !is_away && (is_fresh || !self.is_waiting());
        match &mut self.bot {
            Some(bot) if plays => bot.tick(&mut self.session),
            None if plays => {
                self.session.take(Input { buttons: buttons.bits(), reading: self.reading() })
            }
            _ => {}
        }
        if let Some(round) = self.session.round() {
            self.presenter.tick(round, if plays { round.events() } else { &[] });
        }
        // A card hides the goal, so the time behind one does not count.
        if plays && self.goal_ticks > 0 && self.card(Device::Keyboard).is_none() {
            self.goal_ticks -= 1;
        }
        if self.session.is_mid_round() {
            return Cue::CarryOn;
        }
        if was_mid_round {
            (self.interlude, self.goal_ticks) = (0, 0);
            return Cue::RoundEnded;
        }
        self.interlude += 1;
        if self.is_interlude_over(is_fresh) { Cue::Ready } else { Cue::CarryOn }
    }

    fn goal(&self) -> Option<Message> {
        self.session.round().filter(|_| self.goal_ticks > 0).map(|round| V::goal(&round.sight()))
    }

    fn tally(&self) -> Vec<(Message, u32)> {
        self.session.round().map_or(Vec::new(), |round| V::tally(&round.sight()))
    }

    fn count_down(&mut self) {
        let is_under_way = self.bot.is_none() && self.session.is_mid_round() && !self.is_waiting();
        self.countdown = if is_under_way && !V::IS_TURN_BASED { COUNTDOWN_TICKS } else { 0 };
    }

    fn prompt(&self) -> Option<Message> {
        match self.countdown {
            0 => (self.is_waiting() && !V::IS_TURN_BASED).then(|| "page-press-to-start".into()),
            ticks => Some(
                Message::new("page-get-ready")
                    .with("seconds", (3 * ticks).div_ceil(COUNTDOWN_TICKS)),
            ),
        }
    }

    fn music(&self) -> Option<&'static str> {
        self.session.round().map(|round| V::music(&round.sight()))
    }

    fn give_thumb(&mut self, liked: Option<bool>) {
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
        if let Some(round) = self.session.round() {
            let fraction = if self.countdown > 0 { 1.0 } else { fraction };
            self.presenter.draw(round, fraction, calm, scene);
        }
    }

    fn take_sounds(&mut self) -> Vec<&'static Sound> {
        self.presenter.effects.take_sounds()
    }

    fn hint(&self, device: Device) -> Option<Message> {
        let round =
            self.session.round().filter(|_| self.bot.is_none() && self.session.is_mid_round())?;
        self.presenter.view.hint(&round.sight(), device)
    }

    fn remarks(&self) -> Vec<Message> {
        self.presenter.view.remarks()
    }

    fn card(&self, device: Device) -> Option<Markup> {
        self.presenter.view.card(&self.session.round()?.sight(), device)
    }
}

#[cfg(test)]
impl<V: View> Stage<V> {
    /// A bot's first round under `fixed`, about to start.
    pub fn exhibition(seed: u64, difficulty: f64, skill: f64) -> Self {
        crate::registry::load(crate::registry::ALL_CODE);
        let mut setup = tightrope_log::Setup::new(
            <V::Game as tightrope_games::Game>::NAME,
            "fixed",
            tightrope_determinism::Seed::new(seed),
        );
        setup.settings.set("difficulty", difficulty);
        setup.bot = Some(tightrope_adapt::Skill::nearest(skill));
        let mut stage = Self::new(Session::new(setup).unwrap());
        stage.begin(None, None);
        stage
    }

    /// With nothing over it.
    pub fn draw_world(&self, scene: &mut Scene) {
        self.presenter.draw_world(self.session.round().unwrap(), 1.0, true, scene);
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;
    use tightrope_log::Setup;

    use super::*;
    use crate::views::roguelike::RoguelikeView;

    #[test]
    fn a_game_of_turns_waits_for_someone_who_has_walked_away() {
        let setup = Setup::new("roguelike", "flow", Seed::new(1));
        let mut stage = Stage::<RoguelikeView>::new(Session::new(setup).unwrap());
        stage.begin(None, None);
        for absences in 1..=2 {
            stage.tick(Buttons::A, None);
            (0..2 * AWAY_TICKS).for_each(|_| _ = stage.tick(Buttons::NONE, None));
            let round = stage.session.round().unwrap();
            assert_eq!(
                (round.sight().turns(), round.ticks()),
                (absences, absences * (AWAY_TICKS + 2))
            );
        }
    }
}
