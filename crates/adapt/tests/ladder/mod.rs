//! The ladder benchmark: simulated players whose true chance at every level is known.

use tightrope_adapt::{Margin, Outcome, Settings, directors};
use tightrope_determinism::{
    Seed, Stream,
    maths::{exp, ln},
};

const ROUNDS: u32 = 30;
const TARGET: f64 = 0.7;

/// Skills and slopes are in levels of a ladder of 40, whatever its real length.
#[derive(Clone, Copy)]
pub struct Population {
    pub levels: u32,
    pub slopes: (f64, f64),
    /// Turns how far a level is below the player, in slopes, into log odds over the target's.
    pub curve: fn(f64) -> f64,
    /// Where a level really lies, both from 0 to 1.
    pub scale: fn(f64) -> f64,
    /// The chance of throwing a round away.
    pub lapse: f64,
    /// Levels of skill lost each round.
    pub fatigue: f64,
    /// A margin is `tanh(z / spread)`.
    pub spread: f64,
}

pub const USUAL: Population = Population {
    levels: 40,
    slopes: (1.5, 6.0),
    curve: |gap| gap,
    scale: |place| place,
    lapse: 0.0,
    fatigue: 0.0,
    spread: 4.0,
};

struct Player {
    skill: f64,
    slope: f64,
    /// Levels that they will gain, and the time constant in rounds.
    learning: (f64, f64),
}

impl Population {
    /// One player's errors in points: steady, as a learner, and after a switch.
    pub fn errors(&self, name: &str, settings: &Settings, margins: bool, seed: Seed) -> [f64; 3] {
        let mut stream = seed.stream("ladder", 0);
        let mut player = |top: f64, learns: bool| Player {
            skill: stream.between(3.0, top),
            slope: exp(stream.between(ln(self.slopes.0), ln(self.slopes.1))),
            learning: (f64::from(learns) * stream.between(4.0, 12.0), stream.between(8.0, 25.0)),
        };
        let (steady, learner) = (player(36.0, false), player(24.0, true));
        let mut others = std::iter::repeat_with(|| player(36.0, false));
        let other = others.find(|it| (it.skill - steady.skill).abs() >= 10.0);
        let mut settings = settings.clone();
        settings.set("levels", self.levels);
        let build = directors::find(name).expect("the director exists").build;
        let mut directors = [(); 2].map(|()| build(&mut settings).expect("the settings are right"));
        [(0, steady), (1, learner), (0, other.expect("there is no end of them"))].map(
            |(which, player)| {
                let error = |round: u32| {
                    let place = directors[which].decide(None).difficulty.get();
                    let (chance, outcome) = self.play(&player, place, round, &mut stream);
                    directors[which].observe(&if margins {
                        outcome
                    } else {
                        Outcome::ungraded(outcome.won)
                    });
                    100.0 * (chance - TARGET).abs()
                };
                (0..ROUNDS).map(error).sum::<f64>() / f64::from(ROUNDS)
            },
        )
    }

    fn play(&self, player: &Player, place: f64, round: u32, stream: &mut Stream) -> (f64, Outcome) {
        let (round, (gain, time)) = (f64::from(round), player.learning);
        let skill = player.skill + gain * (1.0 - exp(-round / time)) - self.fatigue * round;
        let gap = (skill - 39.0 * (self.scale)(place)) / player.slope;
        let log_odds = logit(TARGET) + (self.curve)(gap);
        let z = log_odds + logit(stream.between(1e-9, 1.0));
        let thrown = -stream.between(0.0, 1.0);
        let margin = if stream.chance(self.lapse) {
            thrown
        } else {
            2.0 * logistic(2.0 * z / self.spread) - 1.0
        };
        (
            (1.0 - self.lapse) * logistic(log_odds),
            Outcome::new(margin > 0.0, Margin::nearest(margin)),
        )
    }
}

fn logit(chance: f64) -> f64 {
    ln(chance / (1.0 - chance))
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + exp(-log_odds))
}
