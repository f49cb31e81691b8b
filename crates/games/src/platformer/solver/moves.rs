//! The things that a player can do from a standing place or a bounce, and how forgiving each is.

use crate::{
    Buttons,
    platformer::{
        rules::{course::Course, runner::Runner},
        tuning::PROOF_SLACK,
    },
};

/// Long enough to keep gravity halved over the top of a jump.
const FULL: i32 = 22;
const THROUGHOUT: i32 = 999;
const LONGEST: i32 = 150;
const TICKS_TO_STOP: i32 = 5;

/// After `lead` ticks of going on as before, hold jump for `jump` ticks, and hold `side` from tick
/// `from` to tick `until`. It ends on a bounce, or on the ground after `least` ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub lead: i32,
    pub jump: i32,
    pub until: i32,
    side: i32,
    from: i32,
    least: i32,
}

/// Where a move leaves the runner.
#[derive(Clone, Copy)]
pub struct Stance {
    pub runner: Runner,
    /// The way that is being held: -1, 0 or 1.
    pub side: i32,
}

pub const STRIDE: i32 = 3;
pub const RUN: Move = Move { least: STRIDE, ..leap(0, 0, THROUGHOUT) };
pub const HOP: Move = leap(FULL, 0, 0);

/// Everything but running on.
pub const OTHERS: [Move; 27] = [
    leap(4, 0, THROUGHOUT),
    leap(4, 0, 16),
    leap(4, 0, 9),
    leap(9, 0, THROUGHOUT),
    leap(9, 0, 24),
    leap(9, 0, 18),
    leap(9, 0, 12),
    leap(FULL, 0, THROUGHOUT),
    leap(FULL, 0, 46),
    leap(FULL, 0, 38),
    leap(FULL, 0, 31),
    leap(FULL, 0, 25),
    leap(FULL, 0, 19),
    leap(FULL, 0, 12),
    HOP,
    leap(FULL, 12, THROUGHOUT),
    leap(FULL, 12, 26),
    leap(FULL, 24, THROUGHOUT),
    Move { side: -1, ..leap(FULL, 0, THROUGHOUT) },
    Move { side: -1, ..leap(FULL, 0, 16) },
    walk(1, 5),
    walk(1, 12),
    walk(-1, 6),
    walk(-1, 20),
    walk(1, 0),
    Move { least: 18, ..walk(1, 0) },
    Move { least: 45, ..walk(1, 0) },
];

/// For riding an updraught as high as it goes.
pub const SOARS: [Move; 3] =
    [leap(70, 0, THROUGHOUT), leap(70, 10, THROUGHOUT), leap(70, 20, THROUGHOUT)];

const fn leap(jump: i32, from: i32, until: i32) -> Move {
    Move { lead: 0, jump, side: 1, from, until, least: 2 }
}

const fn walk(side: i32, until: i32) -> Move {
    Move { side, least: until + TICKS_TO_STOP, ..leap(0, 0, until) }
}

impl Move {
    pub fn led_by(self, lead: i32) -> Self {
        Self { lead, ..self }
    }

    /// The same the other way, unless that is the same.
    pub fn mirrored(&self) -> Option<Self> {
        (self.side > 0 && self.until > 0).then_some(Self { side: -1, ..*self })
    }

    /// What is left of it, `ticks` after its lead.
    pub fn after(self, ticks: i32) -> Self {
        let [jump, from, until] = [self.jump, self.from, self.until].map(|it| (it - ticks).max(0));
        Self { lead: 0, jump, from, until, least: 1, ..self }
    }

    /// The same with other steering, the most forward first.
    pub fn steerings(self) -> impl Iterator<Item = Self> {
        let ways = [(1, THROUGHOUT), (1, 20), (1, 13), (1, 7), (1, 0), (-1, 10)];
        ways.into_iter().map(move |(side, until)| Self { side, from: 0, until, ..self })
    }

    /// What to hold on its `tick`th tick, counted from 0.
    #[inline]
    pub fn buttons(&self, start: &Stance, tick: i32) -> Buttons {
        let holds_jump = if tick < self.lead {
            start.runner.has_bounced && self.jump > 0
        } else {
            tick - self.lead < self.jump
        };
        let way = match self.side_at(start, tick) {
            ..0 => Buttons::LEFT,
            0 => Buttons::NONE,
            1.. => Buttons::RIGHT,
        };
        if holds_jump { way | Buttons::A } else { way }
    }

    pub fn side_at(&self, start: &Stance, tick: i32) -> i32 {
        match tick - self.lead {
            ..0 => start.side,
            tick if (self.from..self.until).contains(&tick) => self.side,
            _ => 0,
        }
    }

    pub fn is_over(&self, runner: &Runner, ticks: i32) -> bool {
        ticks > 0 && runner.has_bounced
            || runner.is_grounded && ticks >= self.lead + self.least
            || ticks >= self.lead + LONGEST
    }

    /// `None` if it hurts the runner, or goes where `is_allowed` refuses.
    pub fn play(
        &self,
        course: &Course,
        start: &Stance,
        is_allowed: impl Fn(i32) -> bool,
    ) -> Option<Stance> {
        let (mut runner, mut ticks) = (start.runner, 0);
        while !self.is_over(&runner, ticks) {
            runner.step(course, self.buttons(start, ticks), &mut |_| ()).ok()?;
            is_allowed(runner.at.x).then_some(())?;
            ticks += 1;
        }
        Some(Stance { runner, side: self.side_at(start, ticks - 1) })
    }

    /// Whether it comes out much the same if it starts `slack` ticks early or late, if a button is
    /// let go early or late, or if the enemies are that far ahead or behind. `play` says where a move ends.
    pub fn forgives(
        &self,
        course: &Course,
        start: &Stance,
        end: &Runner,
        slack: i32,
        play: impl Fn(&Stance, Self) -> Option<Stance>,
    ) -> bool {
        let shares_raft =
            |it: &Runner| end.contact.raft.is_some_and(|raft| it.contact.raft == Some(raft));
        let works = |slip: Self, clock: i32| {
            let runner = start.runner.shifted(course, clock);
            play(&Stance { runner, ..*start }, slip).is_some_and(|it| {
                let is_alike = it.runner.has_bounced == end.has_bounced
                    && (end.has_bounced || it.runner.at.y == end.at.y || shares_raft(&it.runner));
                is_alike && (self.jump == 0 || it.can_stop(course))
            })
        };
        // People judge a release by eye, which is easier than a press.
        let release = (slack / 2).max(slack.min(PROOF_SLACK));
        let is_timed = course.is_timed(start.runner.at.x, end.at.x);
        let duration = end.clock - start.runner.clock - self.lead;
        let is_let_go = (1..duration + release).contains(&self.until);
        [1, -1].into_iter().all(|way| {
            (*self == RUN || works(self.led_by(self.lead + way * slack), 0))
                && (!is_let_go || works(Self { until: self.until + way * release, ..*self }, 0))
                && (!(1..FULL).contains(&self.jump)
                    || works(Self { jump: (self.jump + way * release).max(1), ..*self }, 0))
                && (!is_timed || works(*self, way * slack))
        })
    }
}

impl Stance {
    /// Whether letting go of everything is safe for now.
    pub fn can_stop(&self, course: &Course) -> bool {
        let mut runner = self.runner;
        let is_unhurt = |_| runner.step(course, Buttons::NONE, &mut |_| ()).is_ok();
        self.runner.has_bounced
            || (0..TICKS_TO_STOP).all(is_unhurt) && (runner.is_grounded || runner.speed.y > 0)
    }
}
