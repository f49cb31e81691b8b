use tightrope_adapt::{
    Skill,
    fla::{Factor, PerFactor, Profile},
};
use tightrope_determinism::{Stream, maths::lerp};

/// How a simulated player tends to play: each of the paper's six factors, from 0 to 1.
///
/// | Factor | Shows as |
/// |---|---|
/// | expertise | shorter pauses, quicker reactions, fewer slips, looking farther ahead |
/// | carefulness | stepping back from a Pig, or to check a fork again |
/// | trial and error | trying a dead end that can be seen to be one |
/// | effort | standing to fight instead of barging past |
/// | persistence | going out of the way for a diamond |
/// | active choice | reading the map |
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits(PerFactor<f64>);

impl Habits {
    /// Someone with these classes. Low is drawn from 0 to 0.2, intermediate from 0.4 to 0.6 and
    /// high from 0.8 to 1.
    pub fn of_classes(profile: &Profile, stream: &mut Stream) -> Self {
        let middle = |factor: Factor| 0.5 + 0.4 * f64::from(profile[factor] as i8);
        Self(PerFactor::from_fn(|factor| middle(factor) + stream.between(-0.1, 0.1)))
    }

    /// Someone of this skill. It sets expertise and leans on the rest, which vary by person.
    pub(super) fn of_skill(skill: Skill, stream: &mut Stream) -> Self {
        Self(PerFactor::from_fn(|factor| {
            let (novice, expert, spread) = match factor {
                Factor::Expertise => (0.0, 1.0, 0.0),
                Factor::Carefulness => (0.4, 0.5, 0.2),
                Factor::TrialAndError => (0.7, 0.1, 0.15),
                Factor::Effort => (0.45, 1.1, 0.1),
                Factor::Persistence => (0.4, 0.7, 0.2),
                Factor::ActiveChoice => (0.25, 0.6, 0.15),
            };
            (lerp(novice, expert, skill.get()) + spread * stream.noise()).clamp(0.0, 1.0)
        }))
    }

    /// The value between a novice's and an expert's that fits this player.
    pub(super) fn by_expertise(&self, (novice, expert): (f64, f64)) -> f64 {
        lerp(novice, expert, self.0[Factor::Expertise])
    }

    /// An urge that is acted on at `most` of its chances by someone at the top of `factor`.
    pub(super) fn urge(&self, factor: Factor, most: f64, stream: &mut Stream) -> Urge {
        Urge { rate: self.0[factor] * most, level: stream.between(0.0, 1.0) }
    }
}

/// A wish that builds up unevenly until it is acted on, so habits show more steadily than dice.
pub(super) struct Urge {
    rate: f64,
    level: f64,
}

impl Urge {
    pub const ALWAYS: Self = Self { rate: 1.0, level: 0.0 };

    pub fn fires(&mut self, stream: &mut Stream) -> bool {
        let wobble = self.rate.min(1.0 - self.rate) / 2.0;
        self.level += self.rate + stream.between(-wobble, wobble);
        let fires = self.level >= 1.0;
        self.level -= f64::from(u8::from(fires));
        fires
    }
}
