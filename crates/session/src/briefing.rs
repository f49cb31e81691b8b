//! Some directors start from earlier rounds: the player's own, a partner's, or their peers'.

use tightrope_adapt::{
    Difficulty, Margin, Outcome, Skill,
    directors::{self, Briefing, Source},
};
use tightrope_games::Game;

use crate::{Log, RoundCount, Session, Setup, SetupError, SimulatedPlayer};

const STAND_IN_SKILL: f64 = 0.5;
/// The stand-in plays as many rounds as the session has, within these bounds.
const STAND_IN_ROUNDS: (u32, u32) = (30, 100);

impl Setup {
    /// Whose rounds the director starts from, if it does and has not been given them yet.
    pub fn awaits(&self) -> Option<Source> {
        self.briefing().filter(|it| !self.settings.has(it.setting)).map(|it| it.source)
    }

    /// Gives the director the rounds of this game in `logs`, oldest first.
    pub fn brief(&mut self, logs: &[Log]) -> Result<(), SetupError> {
        let refuse = |problem: String| Err(SetupError::Briefing(problem));
        let Some(briefing) = self.briefing() else {
            let briefed = directors::ALL.iter().filter(|kind| kind.briefing.is_some());
            let names = briefed.map(|kind| kind.name).collect::<Vec<_>>().join(", ");
            return refuse(format!(
                "`{}` learns nothing from logs; use one of: {names}",
                self.director
            ));
        };
        let of_game = |log: &&Log| log.setup.game == self.game && !log.rounds.is_empty();
        let logs: Vec<&Log> = logs.iter().filter(of_game).collect();
        match logs.len() {
            0 => {
                return refuse(format!(
                    "it has no finished round of the {}; give a log that has",
                    self.game
                ));
            }
            count @ 2.. if briefing.source == Source::Partner => {
                return refuse(format!(
                    "a partner has one log and there are {count}; give just one"
                ));
            }
            _ => {}
        }
        let rounds = logs.iter().flat_map(|log| &log.rounds).map(|round| {
            let outcome = Outcome::new(round.won, Margin::nearest(round.margin));
            let outcome =
                outcome.with_challenges(round.challenges.clone()).with_measures(&round.measures);
            (Difficulty::nearest(round.difficulty), outcome)
        });
        (briefing.apply)(&rounds.collect::<Vec<_>>(), &mut self.settings);
        self.briefed_by = logs.iter().map(|log| log.id.clone()).collect();
        Ok(())
    }

    /// The same without what it took from earlier rounds, which a later visit may see differently.
    #[must_use]
    pub fn unbriefed(&self) -> Self {
        let mut setup = Self { briefed_by: Vec::new(), ..self.clone() };
        self.briefing().inspect(|briefing| setup.settings.unset(briefing.setting));
        setup
    }

    /// Where a director needs other players and has been given none, a medium bot stands in.
    pub(crate) fn brief_by_stand_in<G: Game>(&mut self) -> Result<(), SetupError> {
        if self.awaits().is_none_or(|source| source == Source::Player) {
            return Ok(());
        }
        let mut setup = Setup::new(G::NAME, G::DEFAULT_DIRECTOR, self.seed.derive("stand-in", 0));
        let rounds =
            self.rounds.map_or(0, RoundCount::get).clamp(STAND_IN_ROUNDS.0, STAND_IN_ROUNDS.1);
        setup.rounds = rounds.try_into().ok();
        let mut session = Session::<G>::new(setup)?;
        while !session.is_over() {
            SimulatedPlayer::new(Skill::nearest(STAND_IN_SKILL)).play_round(&mut session);
        }
        self.brief(&[Log { id: "simulated".to_owned(), ..session.log }])
    }

    fn briefing(&self) -> Option<&'static Briefing> {
        directors::find(&self.director)?.briefing.as_ref()
    }
}
