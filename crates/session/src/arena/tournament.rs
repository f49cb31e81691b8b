//! Plays the arena's sessions. Every director meets the same bots.

use tightrope_adapt::{Skill, directors::Target};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    registry::{self, Visitor},
};
use tightrope_log::Setup;

use super::contestant::{Contestant, Family};
use crate::{Session, SetupError, own_director::OwnDirector};

pub const SKILLS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const ROUNDS: u32 = 30;

/// What every director is put through.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Bots of each skill.
    pub players: u32,
    /// Rounds of each bout whose true chance is measured.
    pub samples: u32,
    pub family: Family,
    pub target: Target,
    pub seed: Seed,
}

/// Starts the researcher's own director for one bout. The error says why it cannot.
pub type Starter = Box<dyn Fn(&Setup) -> Result<OwnDirector, String> + Sync>;

/// With the game's type hidden. It takes the rank of the bot's skill, and its number.
type PlayBout = fn(&Terms, &Setup, Option<&Starter>, usize, u32) -> Result<Bout, SetupError>;

pub struct Tournament {
    pub(super) game: &'static str,
    pub(super) terms: Terms,
    /// One for each director.
    pub(super) setups: Vec<Setup>,
    /// For each of the last `setups`, which are those of the researcher's own directors.
    starters: Vec<Starter>,
    play: PlayBout,
}

/// One bot's session.
#[derive(Default)]
pub struct Bout {
    pub(super) rounds: Vec<Played>,
    /// Each sampled round, counted from 0, and its true chance.
    pub(super) true_chances: Vec<(u32, f64)>,
    /// The best bot then hands over to the worst, which loses this many rounds before it wins.
    pub(super) lost_after_switch: Option<u32>,
}

pub(super) struct Played {
    pub won: bool,
    pub predicted: Option<f64>,
    pub ticks: u32,
}

impl Tournament {
    /// With no `directors`, it has `flow`, `elo`, `staircase` and the game's first.
    pub fn new(game: &str, directors: &[&str], terms: Terms) -> Result<Self, SetupError> {
        registry::visit(game, Entry { directors, terms })?
    }

    /// Adds a director of the researcher's own, and tries its first decision.
    pub fn enter(&mut self, name: &str, starter: Starter) -> Result<(), SetupError> {
        let mut setup = Setup::new(self.game, name, self.terms.seed);
        setup.director_hash = Some(String::new());
        setup.settings.set("target", self.terms.target);
        starter(&setup)
            .and_then(|mut it| it.decision_after(&[]))
            .map_err(SetupError::OwnDirector)?;
        self.setups.push(setup);
        self.starters.push(starter);
        Ok(())
    }

    pub fn directors(&self) -> impl Iterator<Item = &str> {
        self.setups.iter().map(|it| &*it.director)
    }

    pub fn bout_count(&self) -> usize {
        self.setups.len() * self.bouts_for_each_director()
    }

    /// Bouts are numbered from 0 by director, then by skill, then by bot.
    pub fn play(&self, bout: usize) -> Result<Bout, SetupError> {
        let (each, players) = (self.bouts_for_each_director(), self.terms.players as usize);
        let (rank, player) = (bout % each / players, (bout % players) as u32);
        let own = (bout / each + self.starters.len()).checked_sub(self.setups.len());
        (self.play)(
            &self.terms,
            &self.setups[bout / each],
            own.map(|at| &self.starters[at]),
            rank,
            player,
        )
    }

    pub(super) fn bouts_for_each_director(&self) -> usize {
        SKILLS.len() * self.terms.players as usize
    }
}

struct Entry<'a> {
    directors: &'a [&'a str],
    terms: Terms,
}

impl Visitor for Entry<'_> {
    type Output = Result<Tournament, SetupError>;

    fn visit<G: Game>(self) -> Self::Output {
        let Self { directors, terms } = self;
        let mut names = directors.to_vec();
        if names.is_empty() {
            names = vec!["flow", "elo", "staircase"];
            names.extend(G::DIRECTORS.first().map(|kind| kind.name));
        }
        let setups = names.iter().map(|it| terms.setup::<G>(it)).collect::<Result<_, _>>()?;
        Ok(Tournament {
            game: G::NAME,
            terms,
            setups,
            starters: Vec::new(),
            play: Terms::bout::<G>,
        })
    }
}

impl Terms {
    /// The director's settings, worked out once, with the target if it has one.
    fn setup<G: Game>(&self, director: &str) -> Result<Setup, SetupError> {
        let mut setup =
            Session::<G>::new(Setup::new(G::NAME, director, self.seed))?.setup().clone();
        if setup.settings.has("target") {
            setup.settings.set("target", self.target);
        }
        Ok(setup)
    }

    fn bout<G: Game>(
        &self,
        setup: &Setup,
        starter: Option<&Starter>,
        rank: usize,
        player: u32,
    ) -> Result<Bout, SetupError> {
        let mut setup = setup.clone();
        setup.seed = self.seed.derive("skill", rank as u32).derive("player", player);
        let mut own =
            starter.map(|start| start(&setup)).transpose().map_err(SetupError::OwnDirector)?;
        let mut consult =
            |bot: &mut Contestant<G>| own.as_mut().map_or(Ok(()), |it| bot.consult(it));
        let (mut bot, mut bout) = (Contestant::<G>::new(setup, self.family)?, Bout::default());
        // Between them, the bots of one skill sample every part of a session evenly.
        let shift = (f64::from(player) + (rank as f64 + 0.5) / SKILLS.len() as f64)
            / f64::from(self.players);
        let sampled: Vec<u32> = (0..self.samples)
            .map(|it| {
                (f64::from(ROUNDS) * (f64::from(it) + shift) / f64::from(self.samples)) as u32
            })
            .collect();
        let [skill, novice] = [SKILLS[rank], SKILLS[0]].map(Skill::nearest);
        for round in 0..ROUNDS {
            consult(&mut bot)?;
            if sampled.contains(&round) {
                bout.true_chances.push((round, bot.true_chance(skill)));
            }
            if let Some(round) = bot.play(skill) {
                bout.rounds.push(Played {
                    won: round.won,
                    predicted: round.decision.predicted,
                    ticks: round.ticks,
                });
            }
        }
        if rank + 1 == SKILLS.len() {
            let losses = bout.lost_after_switch.insert(0);
            while *losses < ROUNDS {
                consult(&mut bot)?;
                if bot.play(novice).is_none_or(|it| it.won) {
                    break;
                }
                *losses += 1;
            }
        }
        Ok(bout)
    }
}
