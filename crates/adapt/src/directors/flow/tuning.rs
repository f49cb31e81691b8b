//! What `flow` assumes before it has seen anything. Skills and slopes are in units of the scale.

/// A *skill* is the difficulty at which a player wins at the target rate.
pub const SKILLS: usize = 61;
pub const LEAST_SKILL: f64 = -0.1;
pub const SKILL_STEP: f64 = 0.02;

/// A *slope* is how far along the scale the odds of winning fall by a factor of e. With its weight.
pub const SLOPES: [(f64, f64); 6] =
    [(0.024, 0.025), (0.045, 0.24), (0.065, 0.25), (0.092, 0.24), (0.13, 0.225), (0.22, 0.02)];

/// Ways that a game may grade its rounds: log odds for each unit of `atanh |margin|`, the log odds
/// that even the narrowest result is given, and a weight. A stretch of 0 says nothing of the player.
pub const GRADINGS: [(f64, f64, f64); 7] = [
    (4.0, 0.0, 0.6),
    (2.4, 0.0, 0.08),
    (6.5, 0.0, 0.08),
    (11.0, 0.0, 0.04),
    (4.0, 1.5, 0.06),
    (8.0, 2.0, 0.06),
    (0.0, 0.0, 0.08),
];

/// The log odds of passing a challenge in a round that is even.
pub const CHALLENGE_EASES: [f64; 5] = [-1.4, -0.6, 0.2, 1.0, 2.2];
/// A challenge's log odds follow the round's at this rate.
pub const CHALLENGE_SLOPE: f64 = 0.3;
/// However many challenges a round has, they count as fewer results than this.
pub const CHALLENGES_WORTH: f64 = 2.5;

/// The share of margins that say nothing, in a game whose margins mostly do.
pub const FREAK_MARGINS: f64 = 0.02;
/// Where margins say nothing, their spread is learnt, starting from this many even ones.
pub const FRESH_MARGINS: f64 = 6.0;

/// The least chances of a win and of a loss.
pub const LUCK: f64 = 0.001;
pub const LAPSE: f64 = 0.002;

/// The share of newcomers who are still learning, and the highest skill that they start at.
pub const LEARNERS: f64 = 0.68;
pub const HIGHEST_LEARNER: f64 = 0.65;
/// A skill nearer than this to either end of the scale has the second as its relative weight.
pub const EDGE: f64 = 0.07;
pub const OFF_SCALE: f64 = 0.03;

/// Chances in each round: that a skill slips a step, that a learner gains one, that a learner
/// stops learning, and that someone else takes over.
pub const WANDER: f32 = 0.02;
pub const GAIN: f32 = 0.48;
pub const SETTLE: f32 = 0.04;
pub const SWITCH: f32 = 0.014;
