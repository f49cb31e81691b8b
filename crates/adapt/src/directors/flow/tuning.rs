//! What `flow` assumes before it has seen anything. Skills and slopes are in units of the scale.

/// A *skill* is the difficulty at which a player wins at the target rate.
pub const SKILLS: usize = 80;
pub const LEAST_SKILL: f64 = -0.34;
pub const SKILL_STEP: f64 = 0.02;

/// A *slope* is how far along the scale the odds of winning fall by a factor of e. With its weight.
pub const SLOPES: [(f64, f64); 7] = [
    (0.024, 0.01),
    (0.045, 0.03),
    (0.065, 0.19),
    (0.092, 0.22),
    (0.13, 0.34),
    (0.2, 0.22),
    (0.32, 0.08),
];

/// Ways that a game may grade its rounds: log odds for each unit of `atanh |margin|`, the log odds
/// that even the narrowest result is given, and a weight. A stretch of 0 says nothing of the player.
/// That is taken to be the likeliest, so margins have to earn their trust.
pub const GRADINGS: [(f64, f64, f64); 7] = [
    (4.0, 0.0, 0.6),
    (2.4, 0.0, 0.08),
    (6.5, 0.0, 0.08),
    (11.0, 0.0, 0.04),
    (4.0, 1.5, 0.06),
    (8.0, 2.0, 0.06),
    (0.0, 0.0, 2.0),
];

/// The log odds of passing a challenge in a round that is even.
pub const CHALLENGE_EASES: [f64; 5] = [-1.4, -0.6, 0.2, 1.0, 2.2];
/// A challenge's log odds follow the round's at this rate.
pub const CHALLENGE_SLOPE: f64 = 0.3;
/// However many challenges a round has, they count as fewer results than this.
pub const CHALLENGES_WORTH: f64 = 2.5;

/// The share of margins that say nothing, in a game whose margins mostly do.
pub const FREAK_MARGINS: f64 = 0.025;
/// Where margins say nothing, their spread is learnt, starting from this many even ones.
pub const FRESH_MARGINS: f64 = 1.0;
/// Each then counts for its neighbouring bins too, by this ratio for each step away.
pub const MARGIN_BLUR: f64 = 0.45;

/// The least chances of a win and of a loss.
pub const LUCK: f64 = 0.001;
pub const LAPSE: f64 = 0.002;

/// A round may be thrown away whatever its level: with the first chance always, and with the second
/// too in a newcomer's first round. That one falls by the third as a ratio in each round.
pub const FUMBLES: (f64, f64, f64) = (0.02, 0.16, 0.7);
/// The challenges of such a round go as if the odds of winning it were these.
pub const FUMBLED_ODDS: f64 = 0.2;

/// Steady newcomers, learners and quick learners. For each: their share, the skill that few start
/// above, and the relative weight of a skill that is above it.
pub const NEWCOMERS: [(f64, f64, f64); 3] =
    [(0.58, 0.93, 0.08), (0.32, 0.65, 0.03), (0.1, 0.92, 0.03)];
/// A skill below the first has the second as its relative weight.
pub const LOWEST: (f64, f64) = (0.07, 0.28);
/// Given a start, skills are expected within about the first of it. Those far away keep the second
/// as their relative weight.
pub const NEAR_START: (f64, f64) = (0.15, 0.1);

/// Chances in each round: that a skill slips a step, that a learner gains one, that a learner
/// stops learning, and that someone else takes over.
pub const WANDER: f32 = 0.01;
pub const GAIN: f32 = 0.46;
pub const SETTLE: f32 = 0.04;
pub const SWITCH: f32 = 0.014;
/// The steps that a quick learner gains in a round, with their chances, and the chance of stopping.
pub const QUICK_GAINS: [(usize, f32); 2] = [(3, 0.6), (4, 0.4)];
pub const QUICK_SETTLE: f32 = 0.07;

/// What a level's distance from the player's costs, beside its distance from the target chance. That
/// is never over 0.3 for a level that is too easy, so alone it would climb too slowly.
pub const DISTANCE_COST: f64 = 0.4;
