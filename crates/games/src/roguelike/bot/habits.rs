use tightrope_adapt::Skill;
use tightrope_determinism::{
    Seed,
    maths::{lerp, pow},
};

/// How one simulated player plays.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// The chance of taking a turn without looking at the marks.
    pub lapse: f64,
    /// How many turns it thinks ahead, on average.
    pub foresight: f64,
    /// The chance of thinking of an item on a turn when one would help.
    pub resourcefulness: f64,
    /// How much of a turn a blow seems to waste, in tenths.
    pub blow: u32,
    /// Ticks between turns, when nothing is marked and when something is.
    pub stride: f64,
    pub pondering: f64,
}

impl Habits {
    /// It never overlooks a mark or an item, and always thinks exactly `turns` ahead.
    pub fn careful(turns: u32, player: Seed) -> Self {
        let best = Self::new(Skill::nearest(1.0), player);
        Self { lapse: 0.0, foresight: f64::from(turns), resourcefulness: 1.0, ..best }
    }

    pub fn new(skill: Skill, player: Seed) -> Self {
        let (skill, mut stream) = (skill.get(), player.stream("habits", 0));
        let pace = stream.between(0.85, 1.15);
        Self {
            lapse: 0.55 * pow(0.15, skill),
            foresight: lerp(1.0, 4.0, skill),
            resourcefulness: lerp(0.1, 0.25, skill),
            blow: stream.below(6),
            stride: pace * lerp(16.0, 10.0, skill),
            pondering: pace * lerp(32.0, 24.0, skill),
        }
    }
}
