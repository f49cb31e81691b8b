//! Some directors start from earlier rounds: the player's own, a partner's, or their peers'.

use tightrope_adapt::{
    Difficulty, Outcome,
    directors::{self, Source, WarmStart},
};

use crate::{Log, Setup};

/// Why a director cannot start from the logs that it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WarmStartError(String);

impl Setup {
    /// Whose rounds the director starts from, if it does and has not been given them yet.
    pub fn awaits(&self) -> Option<Source> {
        self.warm_start().filter(|it| !self.settings.has(it.setting)).map(|it| it.source)
    }

    /// Gives the director the rounds of this game in `logs`, oldest first.
    pub fn warm_start_from(&mut self, logs: &[Log]) -> Result<(), WarmStartError> {
        let refuse = |problem: String| Err(WarmStartError(problem));
        let Some(warm_start) = self.warm_start() else {
            let warm_started = directors::ALL.iter().filter(|kind| kind.warm_start.is_some());
            let names = warm_started.map(|kind| kind.name).collect::<Vec<_>>().join(", ");
            return refuse(format!(
                "`{}` learns nothing from logs; use one of: {names}",
                self.director
            ));
        };
        let of_game = |log: &&Log| log.setup.shares_scale_with(self) && !log.rounds.is_empty();
        let logs: Vec<&Log> = logs.iter().filter(of_game).collect();
        match logs.len() {
            0 => {
                return refuse(format!(
                    "it has no finished round of the {} with these levels; give a log that has",
                    self.game
                ));
            }
            count @ 2.. if warm_start.source == Source::Partner => {
                return refuse(format!(
                    "a partner has one log and there are {count}; give just one"
                ));
            }
            _ => {}
        }
        let rounds = logs.iter().flat_map(|log| &log.rounds);
        let rounds = rounds.map(|round| (Difficulty::nearest(round.difficulty), round.outcome()));
        (warm_start.apply)(&rounds.collect::<Vec<_>>(), &mut self.settings);
        self.briefed_by = logs.iter().map(|log| log.id.clone()).collect();
        Ok(())
    }

    /// Gives the player's own earlier rounds, oldest first, to a director that awaits them.
    pub fn recall(&mut self, rounds: &[(Difficulty, Outcome)]) {
        if let Some(warm_start) = self.warm_start()
            && self.awaits() == Some(Source::Player)
            && !rounds.is_empty()
        {
            (warm_start.apply)(rounds, &mut self.settings);
        }
    }

    /// The same without what it took from earlier rounds, which a later visit may see differently.
    #[must_use]
    pub fn without_warm_start(&self) -> Self {
        let mut setup = Self { briefed_by: Vec::new(), ..self.clone() };
        if let Some(warm_start) = self.warm_start() {
            setup.settings.unset(warm_start.setting);
        }
        setup
    }

    fn warm_start(&self) -> Option<&'static WarmStart> {
        directors::behind(&self.director)?.warm_start.as_ref()
    }
}
