//! One recorded round, which can be wound to any tick and drawn. No browser is needed.

use std::collections::BTreeMap;

use tightrope_games::{Buttons, Game};
use tightrope_log::{Declaration, Input, Log, Status};
use tightrope_session::{ReplayError, Round, Session};
use tightrope_shared::{
    each_game,
    messages::Message,
    presenter::Presenter,
    scene::Scene,
    views::{GameInfo, View},
};

const GAMES: &[ViewableGame] = each_game!(ViewableGame);
const RECENT_TICKS: u32 = 20;

pub trait ReplayPlayer {
    /// How the round fails to come out as its log says, if it does.
    fn difference(&self) -> Option<&str>;
    fn wind_to(&mut self, tick: u32);
    fn draw(&self, calm: bool, scene: &mut Scene);
    /// What the game was saying in words.
    fn remarks(&self) -> Vec<Message>;
    /// Whether an event of this name has just happened.
    fn is_recent(&self, event: &str) -> bool;
    /// What was held during the latest tick.
    fn buttons(&self) -> Buttons;
}

/// A game and its view, with their types hidden.
pub struct ViewableGame {
    pub declared: Declaration,
    pub info: fn() -> GameInfo,
    pub load: Load,
}

/// Takes a log, and the index of one of its rounds.
type Load = fn(&Log, usize) -> Result<Box<dyn ReplayPlayer>, String>;

struct Recording<V: View> {
    /// As it was when the round began.
    session: Session<V::Game>,
    inputs: Vec<Input>,
    earlier_score: u64,
    difference: Option<String>,
    playback: Playback<V>,
}

struct Playback<V: View> {
    round: Round<V::Game>,
    presenter: Presenter<V>,
    /// The tick of the latest event of each name.
    latest: BTreeMap<&'static str, u32>,
}

impl ViewableGame {
    const fn of<V: View>() -> Self {
        Self { declared: V::Game::DECLARATION, info: GameInfo::of::<V>, load: Recording::<V>::load }
    }

    pub fn find(game: &str) -> Option<&'static Self> {
        GAMES.iter().find(|it| it.declared.game == game)
    }
}

impl<V: View> Recording<V> {
    fn load(log: &Log, index: usize) -> Result<Box<dyn ReplayPlayer>, String> {
        let (mut before, round) = (log.without_rounds(), &log.rounds[index]);
        (before.status, before.unfinished) = (Status::Open, None);
        before.rounds = log.rounds[..index].to_vec();
        let mut session = Session::<V::Game>::resume(&before).map_err(|error| match error {
            ReplayError::Differs { .. } => "an earlier round of this log does not replay".into(),
            error => error.to_string(),
        })?;
        if !session.begin_as_recorded(round) {
            return Err("another version of the game played this round; open the lab of the study's own server".into());
        }
        let (inputs, earlier_score) = (round.inputs.iter().collect(), before.score());
        let playback =
            Playback::start(&session, earlier_score).ok_or("the session ends before it")?;
        before.rounds.push(round.clone());
        let difference = match Session::<V::Game>::resume(&before) {
            Err(ReplayError::Differs { round, how }) if round as usize == index + 1 => Some(how),
            _ => None,
        };
        Ok(Box::new(Self { session, inputs, earlier_score, difference, playback }))
    }
}

impl<V: View> Playback<V> {
    fn start(session: &Session<V::Game>, earlier_score: u64) -> Option<Self> {
        let (round, mut presenter) = (session.rewound()?, Presenter::default());
        presenter.begin(&round, earlier_score);
        Some(Self { round, presenter, latest: BTreeMap::new() })
    }
}

impl<V: View> ReplayPlayer for Recording<V> {
    fn difference(&self) -> Option<&str> {
        self.difference.as_deref()
    }

    fn wind_to(&mut self, tick: u32) {
        if tick < self.playback.round.ticks()
            && let Some(playback) = Playback::start(&self.session, self.earlier_score)
        {
            self.playback = playback;
        }
        let Playback { round, presenter, latest } = &mut self.playback;
        for input in self.inputs.iter().take(tick as usize).skip(round.ticks() as usize) {
            round.take(*input);
            presenter.tick(round, round.events());
            latest.extend(round.events().iter().map(|event| ((*event).into(), round.ticks())));
        }
        presenter.effects.take_sounds();
    }

    fn draw(&self, calm: bool, scene: &mut Scene) {
        self.playback.presenter.draw(&self.playback.round, 1.0, calm, scene);
    }

    fn is_recent(&self, event: &str) -> bool {
        let Playback { round, latest, .. } = &self.playback;
        latest.get(event).is_some_and(|tick| round.ticks() - tick < RECENT_TICKS)
    }

    fn remarks(&self) -> Vec<Message> {
        self.playback.presenter.view.remarks()
    }

    fn buttons(&self) -> Buttons {
        let latest = (self.playback.round.ticks() as usize).checked_sub(1);
        latest
            .and_then(|at| self.inputs.get(at))
            .map_or(Buttons::NONE, |it| Buttons::from_bits(it.buttons))
    }
}

#[cfg(test)]
mod tests {
    use tightrope_adapt::Skill;
    use tightrope_determinism::Seed;
    use tightrope_log::Setup;
    use tightrope_session::simulate;

    use super::*;

    #[test]
    fn a_tick_looks_the_same_however_it_is_reached() {
        tightrope_shared::registry::load(tightrope_shared::registry::ALL_CODE);
        for game in GAMES {
            let mut setup = Setup::new(game.declared.game, "flow", Seed::new(3));
            setup.rounds = 2.try_into().ok();
            let log = simulate(setup, Skill::nearest(0.7), |_| ()).unwrap();
            let (mut replay_player, end) = ((game.load)(&log, 1).unwrap(), log.rounds[1].ticks);
            let [middle, last, again] = [end / 2, end, end / 2].map(|tick| {
                let mut scene = Scene::default();
                scene.restart([240, 135].into());
                replay_player.wind_to(tick);
                replay_player.draw(false, &mut scene);
                scene.rasterise()
            });
            assert!(middle == again && middle != last, "{}", game.declared.game);
        }
    }
}
