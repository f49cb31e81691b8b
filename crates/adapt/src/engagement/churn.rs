//! When people stop playing, and the graph that follows from it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_determinism::maths::round_to;

use super::{Exit, State};

/// The last level stands for all later ones, and the longest streak for all longer ones.
const LEVELS: usize = 5;
const STREAKS: usize = 6;
const STATES_IN_LEVEL: usize = 2 * STREAKS + 1;
/// A level's rate leans on that of all levels as if by so many rounds, and that on a shorter streak's.
const LEANING: [f64; 2] = [200.0, 20.0];
/// Nobody plays for ever.
const LEAST: f64 = 0.001;
const FIELDS: [&str; 2] = ["after_losses", "after_wins"];

/// By result, level and the length of the streak less one.
type Table<T> = [[[T; STREAKS]; LEVELS]; 2];

/// The chance of stopping after a round, by the level and the streak that the round leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct Churn(Table<f64>);

/// How far someone has come in one sitting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i8; 2]", into = "[i8; 2]")]
pub struct Progress {
    /// Their wins so far.
    level: usize,
    /// Wins in a row, or losses below 0.
    streak: i8,
}

/// One person's play, where they could choose to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    /// Whether each round was won.
    pub wins: Vec<bool>,
    /// How many rounds they had to play first.
    pub required: usize,
    /// Whether they chose to stop, and were not stopped by a cap.
    pub stopped: bool,
}

impl Progress {
    /// Where a round's result leads.
    #[must_use]
    pub fn after(self, won: bool) -> Self {
        let streak = if won { self.streak.max(0) + 1 } else { self.streak.min(0) - 1 };
        [self.level as i8 + i8::from(won), streak].into()
    }

    /// Its place among [`Churn::states`].
    pub fn state(self) -> usize {
        self.level * STATES_IN_LEVEL + (self.streak + STREAKS as i8) as usize
    }

    /// The place in a table of a round that is played from here.
    fn cell(self, won: bool) -> [usize; 3] {
        [won.into(), self.level, usize::from(self.after(won).streak.unsigned_abs()) - 1]
    }
}

impl From<[i8; 2]> for Progress {
    fn from([level, streak]: [i8; 2]) -> Self {
        let longest = STREAKS as i8;
        Self {
            level: level.clamp(0, LEVELS as i8 - 1) as usize,
            streak: streak.clamp(-longest, longest),
        }
    }
}

impl From<Progress> for [i8; 2] {
    fn from(progress: Progress) -> Self {
        [progress.level as i8, progress.streak]
    }
}

impl Churn {
    /// `None` if nobody stopped after a round.
    pub fn fit(sittings: &[Sitting]) -> Option<Self> {
        // Stops, and chances to stop.
        let (mut counts, mut all) = (Table::<[f64; 2]>::default(), [0.0; 2]);
        for Sitting { wins, required, stopped } in sittings {
            let mut progress = Progress::default();
            for (number, won) in (1..).zip(wins) {
                let ([result, level, streak], is_last) =
                    (progress.cell(*won), number == wins.len());
                if number >= *required && (*stopped || !is_last) {
                    for count in [&mut counts[result][level][streak], &mut all] {
                        *count = [count[0] + f64::from(is_last), count[1] + 1.0];
                    }
                }
                progress = progress.after(*won);
            }
        }
        let lean = |[stops, rounds]: [f64; 2], on: f64, by: f64| (stops + by * on) / (rounds + by);
        let mut rates = Table::<f64>::default();
        for (counts, rates) in counts.iter().zip(&mut rates) {
            let mut pooled = all[0] / all[1];
            for streak in 0..STREAKS {
                let sums = [0, 1].map(|part| counts.iter().map(|it| it[streak][part]).sum());
                pooled = lean(sums, pooled, LEANING[1]);
                for (counts, rates) in counts.iter().zip(&mut *rates) {
                    rates[streak] =
                        round_to(lean(counts[streak], pooled, LEANING[0]), 3).max(LEAST);
                }
            }
        }
        (all[0] > 0.0).then_some(Self(rates))
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn read(json: &Value) -> Option<Self> {
        let mut rates = Table::<f64>::default();
        for (field, rows) in FIELDS.iter().zip(&mut rates) {
            for (at, rate) in rows.as_flattened_mut().iter_mut().enumerate() {
                let given = json[field][at / STREAKS][at % STREAKS].as_f64();
                *rate = given.filter(|it| (0.0..=1.0).contains(it))?.max(LEAST);
            }
        }
        Some(Self(rates))
    }

    /// `after_wins` and `after_losses`, each with five levels of six streaks.
    pub fn to_json(&self) -> Value {
        json!({FIELDS[0]: self.0[0], FIELDS[1]: self.0[1]})
    }

    /// The chance of stopping after a round that is played from here.
    pub fn after(&self, progress: Progress, won: bool) -> f64 {
        let [result, level, streak] = progress.cell(won);
        self.0[result][level][streak]
    }

    /// The graph, for [`solve`](super::solve).
    pub fn states(&self) -> Vec<State> {
        let state = |at: usize| {
            let streak = (at % STATES_IN_LEVEL) as i8 - STREAKS as i8;
            let from = Progress { level: at / STATES_IN_LEVEL, streak };
            let exit = |won| Exit::new(self.after(from, won), Some(from.after(won).state()));
            State::new(exit(true), exit(false))
        };
        (0..LEVELS * STATES_IN_LEVEL).map(state).collect()
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::{super::solve, *};

    fn planted(progress: Progress, won: bool) -> f64 {
        let streak = f64::from(progress.after(won).streak.abs());
        if won { 0.02 * streak } else { 0.08 * streak }
    }

    fn sitting(
        seed: u64,
        required: usize,
        cap: usize,
        chance: impl Fn(Progress) -> f64,
    ) -> Sitting {
        let (mut stream, mut progress) = (Seed::new(seed).stream("play", 0), Progress::default());
        let mut sitting = Sitting { wins: Vec::new(), required, stopped: false };
        while !sitting.stopped && sitting.wins.len() < cap {
            let won = stream.chance(chance(progress));
            sitting.wins.push(won);
            let may_stop = (required..cap).contains(&sitting.wins.len());
            sitting.stopped = may_stop && stream.chance(planted(progress, won));
            progress = progress.after(won);
        }
        sitting
    }

    #[test]
    fn a_fit_allows_for_required_rounds_and_the_cap_and_its_policy_lasts_as_long_as_it_says() {
        let sittings = Vec::from_iter((0..30_000).map(|seed| sitting(seed, 4, 14, |_| 0.6)));
        let churn = Churn::fit(&sittings).unwrap();
        for (streak, won) in [(1, true), (2, true), (1, false), (-1, false)] {
            let from = Progress::from([4, streak]);
            assert!((churn.after(from, won) - planted(from, won)).abs() < 0.012, "{streak} {won}");
        }
        assert_eq!(Churn::read(&churn.to_json()), Some(churn.clone()));

        let best = solve(&churn.states(), [0.3, 0.9]);
        let rounds = |seed| sitting(seed, 0, 1000, |it| best[it.state()].chance).wins.len() as f64;
        let mean = (50_000..60_000).map(rounds).sum::<f64>() / 10_000.0;
        assert!((mean / best[Progress::default().state()].rounds - 1.0).abs() < 0.06, "{mean}");
    }

    #[test]
    fn where_nobody_stopped_there_is_no_fit() {
        assert_eq!(
            Churn::fit(&[Sitting { wins: vec![true; 3], required: 0, stopped: false }]),
            None
        );
    }
}
