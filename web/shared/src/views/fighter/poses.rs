//! Key poses, in inches ahead of a fighter's place and above it. A blow ends where its hit box does.

use macroquad::math::{Vec2, vec2};
use tightrope_determinism::maths::sin;
use tightrope_games::fighter::{Action, Body, Move, Phase, Sight};

/// The hip, the chest, the head, the far and near hands, and the far and near ankles.
#[derive(Clone, Copy, Default)]
pub struct Pose(pub [Vec2; 7]);

#[rustfmt::skip]
const fn pose([a, b, c, d, e, f, g]: [(i8, i8); 7]) -> Pose {
    const fn at((x, y): (i8, i8)) -> Vec2 { vec2(x as f32, y as f32) }
    Pose([at(a), at(b), at(c), at(d), at(e), at(f), at(g)])
}

macro_rules! poses {
    ($($name:ident $($joint:expr),+;)+) => { $(pub const $name: Pose = pose([$($joint),+]);)+ };
}

poses! {
    //            hip       chest      head       far hand   near hand  far ankle near ankle
    STAND         (-2, 25), (0, 40),   (2, 52),   (17, 42),  (7, 35),   (9, 2),   (-12, 2);
    GUARD         (-4, 24), (-4, 39),  (-4, 50),  (10, 50),  (8, 42),   (8, 2),   (-13, 2);
    CROUCH        (-6, 11), (0, 23),   (4, 33),   (18, 24),  (9, 18),   (8, 2),   (-11, 2);
    GUARD_LOW     (-7, 11), (-4, 23),  (-3, 32),  (11, 30),  (9, 22),   (8, 2),   (-12, 2);
    RISE          (-1, 28), (1, 43),   (3, 55),   (15, 52),  (5, 39),   (6, 12),  (-6, 3);
    TUCK          (-3, 24), (1, 37),   (5, 48),   (17, 38),  (8, 32),   (7, 13),  (-4, 11);
    REEL          (-4, 25), (-10, 39), (-15, 49), (9, 38),   (-6, 26),  (10, 3),  (-12, 2);
    FALL          (0, 16),  (-13, 23), (-24, 27), (-2, 40),  (-14, 9),  (22, 27), (19, 14);
    DOWN          (0, 5),   (-15, 7),  (-28, 8),  (-2, 12),  (-6, 2),   (18, 3),  (25, 3);
    CHEER         (-1, 28), (0, 43),   (1, 55),   (17, 65),  (-17, 63), (8, 2),   (-10, 2);
    SULK          (-3, 24), (2, 37),   (9, 45),   (11, 17),  (0, 16),   (7, 2),   (-10, 2);
    JAB_READY     (-3, 25), (-2, 40),  (0, 52),   (11, 43),  (6, 36),   (9, 2),   (-12, 2);
    JAB           (3, 25),  (8, 41),   (9, 52),   (32, 45),  (11, 36),  (13, 2),  (-12, 2);
    KICK_READY    (0, 27),  (-4, 42),  (-4, 54),  (11, 46),  (-8, 34),  (1, 2),   (9, 19);
    KICK          (11, 28), (1, 41),   (-2, 52),  (14, 47),  (-12, 32), (5, 2),   (39, 31);
    UPPERCUT_READY (-5, 17), (-2, 31), (2, 42),   (13, 15),  (3, 29), (10, 2),  (-13, 2);
    UPPERCUT      (7, 31),  (11, 47),  (6, 58),   (26, 70),  (3, 35),  (15, 12), (0, 3);
    SWEEP_READY   (-4, 12), (3, 23),   (7, 33),   (17, 15),  (8, 4),    (6, 2),   (-28, 4);
    SWEEP         (11, 9),  (1, 21),   (0, 32),   (15, 26),  (-10, 4),  (-4, 2),   (40, 4);
    DIVE          (3, 23),  (-5, 36),  (-5, 48),  (10, 41),  (-18, 33), (2, 14),  (28, 9);
    FIRE_READY    (-5, 22), (-8, 37),  (-5, 49),  (-12, 33), (-17, 26), (10, 2),  (-14, 2);
    FIRE          (1, 21),  (8, 35),   (9, 47),   (28, 40),  (26, 31),  (14, 2),  (-17, 2);
}

impl Pose {
    /// The pose that a fighter is making for. `clock` makes it breathe.
    pub fn of(body: &Body, clock: u32) -> Self {
        let breath = wave(clock as f32 / 44.0);
        match body.action {
            Action::Advance => STAND.striding(body),
            Action::Retreat => GUARD.striding(body),
            Action::BlockHigh => GUARD,
            Action::Crouch => CROUCH.raised(breath / 2.0),
            Action::GuardLow | Action::BlockLow => GUARD_LOW,
            Action::Jump if body.speed[1] > 2 * Sight::INCH => RISE,
            Action::Jump => TUCK,
            Action::Land => STAND.towards(CROUCH, 0.6),
            Action::Attack(blow) => Self::attacking(blow, body.elapsed),
            Action::Reel if body.left > 5 => REEL,
            Action::Fall => FALL,
            Action::Down if body.left < 10 && body.life > 0 => CROUCH,
            Action::Down => DOWN,
            _ => STAND.raised(breath),
        }
    }

    /// The pose once the fight is over, for a fighter who is still up.
    pub fn afterwards(has_won: bool, clock: u32) -> Self {
        if has_won { CHEER.raised(wave(clock as f32 / 20.0)) } else { SULK }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|joint| self.0[joint].lerp(other.0[joint], share)))
    }

    /// Where the hand or foot that makes `blow` is.
    pub fn tip(&self, blow: Move) -> Vec2 {
        match blow {
            Move::Jab | Move::Uppercut => self.0[3],
            Move::Fireball => self.0[4],
            _ => self.0[6],
        }
    }

    fn attacking(blow: Move, elapsed: u32) -> Self {
        let (ready, struck, rest) = match blow {
            Move::Jab => (JAB_READY, JAB, STAND),
            Move::Kick => (KICK_READY, KICK, STAND),
            Move::Uppercut => (UPPERCUT_READY, UPPERCUT, STAND),
            Move::Sweep => (SWEEP_READY, SWEEP, CROUCH),
            Move::Fireball => (FIRE_READY, FIRE, STAND),
            _ => (TUCK, DIVE, TUCK),
        };
        match blow.phase(elapsed) {
            (Phase::StartUp, _) => ready,
            (Phase::Active, _) => struck,
            // The limb hangs out for a while, to show that it can be punished.
            (Phase::Recovery, share) => struck.towards(rest, (2.0 * share - 0.7).clamp(0.0, 1.0)),
        }
    }

    /// Lifts all but the feet.
    fn raised(mut self, inches: f32) -> Self {
        self.0[..5].iter_mut().for_each(|joint| joint.y += inches);
        self
    }

    /// The feet go by the distance covered, so that they do not skate.
    fn striding(mut self, body: &Body) -> Self {
        let cycle = (body.at[0] * body.facing) as f32 / (34 * Sight::INCH) as f32;
        for (ankle, turn) in self.0[5..].iter_mut().zip([cycle, cycle + 0.5]) {
            *ankle += vec2(8.0 * wave(turn) - ankle.x / 5.0, 5.0 * wave(turn + 0.25).max(0.0));
        }
        self.raised(wave(2.0 * cycle))
    }
}

/// A sine with a period of 1.
pub fn wave(turns: f32) -> f32 {
    sin(f64::from(turns) * std::f64::consts::TAU) as f32
}
