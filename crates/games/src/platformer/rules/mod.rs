//! The rules of the platformer.
//!
//! Run right and touch the flag before time runs out. A pit, spikes or an enemy costs a heart and
//! sends the runner back to the last pennant passed, with every enemy restored. The round is lost
//! with the last heart. Landing on a beetle or a wasp beats it and gives a bounce.
//!
//! A journey's levels add [rafts](raft), updraughts, ice, [ledges that crumble](cracks), a prize,
//! [chases](pursuit) and [guardians](lair).
//!
//! `x` runs to the right and `y` upwards, from the bottom left of the level.

pub mod column;
pub mod course;
pub mod cracks;
pub mod enemy;
pub mod lair;
pub mod level;
pub mod pursuit;
pub mod raft;
pub mod runner;
#[cfg(test)]
mod tests;

use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use self::{
    column::bit,
    enemy::Species,
    lair::{Guardian, Phase},
    level::Level,
    pursuit::Pursuer,
    runner::Runner,
};
use super::tuning::*;
use crate::{Buttons, TICKS_PER_SECOND};

/// A place or a speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Point {
    /// The middle of a tile's lower edge.
    pub(super) fn of_tile(column: i32, row: i32) -> Self {
        Self { x: column * TILE + TILE / 2, y: row * TILE }
    }

    /// `part` in `whole` of the way to `other`.
    fn towards(self, other: Self, part: i32, whole: i32) -> Self {
        let along = |from: i32, to: i32| {
            from + (i64::from(to - from) * i64::from(part) / i64::from(whole)) as i32
        };
        Self { x: along(self.x, other.x), y: along(self.y, other.y) }
    }

    /// The same, for something that starts and stops gently.
    fn eased_to(self, other: Self, part: i32, whole: i32) -> Self {
        self.towards(other, part * part * (3 * whole - 2 * part), whole.pow(3))
    }

    /// To the right and upwards.
    pub fn in_tiles(self) -> [f32; 2] {
        [self.x, self.y].map(|units| units as f32 / TILE as f32)
    }
}

/// Something that happened during a tick. A number is the points that it scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The runner jumped.
    Jumped,
    /// The runner came down on something.
    Landed,
    /// The runner's head hit a ceiling.
    Bumped,
    /// The spring here went off.
    Sprang(Point),
    /// An enemy was beaten here.
    Stomped(Species, Point, u32),
    /// The coin here was taken.
    CoinTaken(Point, u32),
    /// The pennant here was passed.
    Pennant(Point),
    /// A heart was lost.
    Hurt(Harm),
    /// The runner is back at a pennant.
    Returned,
    /// The round is over.
    Ended(End),
    /// An updraught caught the runner.
    Lifted,
    /// The ledge here began to crumble.
    Cracked(Point),
    /// The prize here was taken.
    PrizeTaken(Point),
    /// A lair's gates shut on the runner.
    ShutIn,
    /// A guardian began this part of its turn.
    GuardianActed(Guardian, Phase),
    /// A guardian was stomped here.
    GuardianStomped(Guardian, Point, u32),
    /// That drove it from its lair.
    LairOpened(Guardian, Point),
}

/// What costs a heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Harm {
    /// Falling out of the level.
    Pit,
    /// Spikes, on a floor or a ceiling.
    Spikes,
    /// An enemy's touch.
    Enemy(Species),
    /// Being overtaken in a chase.
    Pursuer(Pursuer),
    /// A guardian's attack, or something that it threw.
    Guardian(Guardian),
    /// Asking to go back to the pennant.
    GaveUp,
}

/// How a round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The flag was reached.
    Finished,
    /// This took the last heart.
    Lost(Harm),
    /// Time ran out.
    OutOfTime,
}

#[derive(Serialize)]
pub struct World {
    #[serde(skip)]
    pub level: Level,
    #[serde(skip)]
    pub end: Option<End>,
    pub runner: Runner,
    pub hearts: u8,
    /// Ticks until the runner is back on their feet.
    pub down: u8,
    /// The last of the level's perches that was passed.
    pub perch: usize,
    /// For each column, the rows that still hold a coin.
    pub coins: Vec<u32>,
    pub score: u32,
    /// Ticks for which B has been held.
    giving_up: u8,
}

impl World {
    pub fn new(level: Level, hearts: u8) -> Self {
        Self {
            runner: Runner::standing(level.perches[0], 0),
            coins: level.course.columns().iter().map(|column| column.mask(b"o")).collect(),
            level,
            end: None,
            hearts,
            down: 0,
            perch: 0,
            score: 0,
            giving_up: 0,
        }
    }

    pub fn ticks_left(&self) -> u32 {
        (self.level.seconds * TICKS_PER_SECOND).saturating_sub(self.runner.clock as u32)
    }

    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        let earlier = events.len();
        if self.down > 0 {
            self.recover(events);
        } else if let Err(harm) = self.run(buttons, events) {
            self.hearts -= u8::from(!self.level.is_harmless);
            (self.down, self.giving_up) = (DOWN_TIME, 0);
            self.end = (self.hearts == 0).then_some(End::Lost(harm));
            events.push(Event::Hurt(harm));
        }
        for event in &events[earlier..] {
            if let Event::Stomped(.., points)
            | Event::CoinTaken(_, points)
            | Event::GuardianStomped(.., points) = event
            {
                self.score += points;
            }
        }
        self.end = self.end.or((self.ticks_left() == 0).then_some(End::OutOfTime));
        events.extend(self.end.map(Event::Ended));
    }

    fn recover(&mut self, events: &mut Vec<Event>) {
        (self.runner.clock, self.down) = (self.runner.clock + 1, self.down - 1);
        if self.down == 0 {
            self.runner = self.runner.returned_to(self.level.perches[self.perch]);
            events.push(Event::Returned);
        }
    }

    fn run(&mut self, buttons: Buttons, events: &mut Vec<Event>) -> Result<(), Harm> {
        self.runner.step(&self.level.course, buttons, &mut |event| events.push(event))?;
        self.take_coins(events);
        let x = self.runner.at.x;
        if let Some(next) = self.level.perches.get(self.perch + 1).filter(|next| x >= next.x) {
            self.perch += 1;
            events.push(Event::Pennant(*next));
        }
        if x >= self.level.flag.x {
            self.end = Some(End::Finished);
            return Ok(());
        }
        self.giving_up = if buttons.has(Buttons::B) { self.giving_up + 1 } else { 0 };
        if self.giving_up == GIVE_UP_HOLD { Err(Harm::GaveUp) } else { Ok(()) }
    }

    fn take_coins(&mut self, events: &mut Vec<Event>) {
        let Point { x, y } = self.runner.at;
        for column in [x - HURT_HALF_WIDTH, x + HURT_HALF_WIDTH].map(|x| x / TILE) {
            for row in [y, y + HEIGHT].map(|y| y / TILE) {
                if self.coins[column as usize] & bit(row) != 0 {
                    self.coins[column as usize] &= !bit(row);
                    events.push(Event::CoinTaken(Point::of_tile(column, row), COIN_POINTS));
                }
            }
        }
    }
}
