//! A guardian shuts the runner into its lair until it has been stomped often enough.
//!
//! It takes *turns*: it warns, attacks the place where the runner then stands, and rests. Its body
//! hurts only in an attack, and can be stomped only in a rest. It counts time in *beats*, of which
//! the lair's tempo sets how many pass in a tick.

use serde::Serialize;

use super::Point;
use crate::platformer::tuning::{PIXEL, TILE, duel::*};

/// Who keeps a lair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guardian {
    /// A beetle that never wakes, to practise on.
    Dozer,
    /// Charges along the ground, and shakes acorns down.
    BeetleKing,
    /// Swoops from one high perch to the other, and throws quills.
    Condor,
    /// Rears up, spits fire, and dives at the runner.
    Drake,
}

/// A part of a guardian's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It is about to attack.
    Warning,
    /// Its touch hurts.
    Attack,
    /// It can be stomped.
    Rest,
}

#[derive(Clone, Copy, Debug)]
pub struct Lair {
    pub guardian: Guardian,
    /// The middle of its floor.
    pub middle: Point,
    /// The stomps that open it.
    pub hits: u8,
    /// In sixteenths of a beat a tick. Each stomp adds one.
    pub tempo: i32,
}

/// How the fights of a level stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Duel {
    /// The lairs that have been opened.
    pub won: u8,
    /// The stomps so far in the next.
    pub hits: u8,
    /// Sixteenths of a beat since the runner was shut in. Until then it is 0.
    time: i32,
    /// The place last attacked, from the lair's middle, and the turns that have picked one.
    aim: i32,
    aimed: i32,
}

impl Duel {
    pub fn is_on(self) -> bool {
        self.time > 0
    }

    /// After a heart is lost the guardian starts over, but keeps its bruises.
    pub fn broken_off(self) -> Self {
        Self { won: self.won, hits: self.hits, ..Self::default() }
    }
}

/// Something thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    /// The middle of its lower edge.
    pub at: Point,
    /// Where it will land.
    pub target: Point,
}

impl Lair {
    pub fn gates(&self) -> [i32; 2] {
        [-1, 1].map(|side| self.middle.x + side * LAIR_COLUMNS * TILE / 2)
    }

    /// Moves the fight on by a tick, with the runner at `x`. Returns the phase that this begins.
    pub fn advance(&self, duel: &mut Duel, x: i32) -> Option<Phase> {
        let before = duel.is_on().then(|| self.phase(*duel));
        if before.is_none() && x < self.gates()[0] + TILE {
            return None;
        }
        duel.time += self.tempo + i32::from(duel.hits);
        let (turn, phase) = (self.moment(*duel).0, self.phase(*duel));
        if phase != Phase::Warning && duel.aimed <= turn {
            (duel.aim, duel.aimed) = (x - self.middle.x, turn + 1);
        }
        (before != Some(phase)).then_some(phase)
    }

    /// The fight as it would be if the guardian were `ticks` ahead.
    pub fn shifted(&self, duel: Duel, ticks: i32) -> Duel {
        let time = if duel.is_on() { (duel.time + ticks * self.tempo).max(1) } else { 0 };
        Duel { time, ..duel }
    }

    /// A stomp ends the guardian's rest.
    pub fn strike(&self, duel: &mut Duel) {
        duel.time = (self.moment(*duel).0 + 1) * self.turn().beats() * SIXTEENTHS;
        duel.hits += 1;
        if duel.hits == self.hits {
            *duel = Duel { won: duel.won + 1, ..Duel::default() };
        }
    }

    pub fn phase(&self, duel: Duel) -> Phase {
        match self.moment(duel).1 {
            ..0 => Phase::Warning,
            beat if beat < self.turn().attack => Phase::Attack,
            _ => Phase::Rest,
        }
    }

    /// The middle of the guardian's lower edge.
    pub fn position(&self, duel: Duel) -> Point {
        let (Turn { warning, attack, .. }, beat) = (self.turn(), self.moment(duel).1);
        let (start, end, time) =
            (self.start(duel), self.resting_place(duel), beat.clamp(0, attack));
        match self.guardian {
            Guardian::Dozer => end,
            Guardian::BeetleKing => start.towards(end, time * (time + attack), 2 * attack.pow(2)),
            Guardian::Condor => {
                let dip = 4 * time * (attack - time) * (CONDOR_HEIGHT - 4 * PIXEL) / attack.pow(2);
                Point { y: start.y - dip, ..start.towards(end, time, attack) }
            }
            Guardian::Drake if beat < 0 => end.eased_to(start, beat + warning, warning),
            Guardian::Drake => start.towards(end, time.pow(3), attack.pow(3)),
        }
    }

    /// Where this turn's attack ends. The drake has not chosen until it begins.
    pub fn resting_place(&self, duel: Duel) -> Point {
        let start = self.start(duel);
        match self.guardian {
            Guardian::Dozer => self.middle,
            Guardian::Drake => self.on_floor(duel.aim, TILE),
            _ => Point { x: 2 * self.middle.x - start.x, ..start },
        }
    }

    /// A quicker guardian throws more.
    pub fn missiles(&self, duel: Duel) -> impl Iterator<Item = Missile> {
        let offsets: &[i32] = match self.guardian {
            Guardian::Dozer => &[],
            Guardian::BeetleKing | Guardian::Condor => &[0, 3, -3],
            Guardian::Drake => &[3, -3, 6],
        };
        let spared = VOLLEY_TEMPOS.iter().filter(|tempo| self.tempo < **tempo).count();
        let thrown = offsets.iter().take(offsets.len().saturating_sub(spared));
        let (beat, start) = (self.moment(duel).1, self.start(duel));
        (0..).zip(thrown).filter_map(move |(number, offset)| {
            let time = beat - number * MISSILE_GAP;
            (0..MISSILE_FLIGHT).contains(&time).then(|| {
                let target = self.on_floor(duel.aim + offset * TILE, TILE / 4);
                let source = match self.guardian {
                    Guardian::BeetleKing => Point { y: target.y + 10 * TILE, ..target },
                    _ => start,
                };
                let y = source.towards(target, time.pow(2), MISSILE_FLIGHT.pow(2)).y;
                Missile { at: Point { y, ..source.towards(target, time, MISSILE_FLIGHT) }, target }
            })
        })
    }

    /// Half the guardian's width, and its height.
    pub fn size(&self) -> Point {
        let (x, y) = if self.guardian == Guardian::Dozer { (7, 10) } else { (14, 18) };
        Point { x: x * PIXEL, y: y * PIXEL }
    }

    /// The turn, and the beats since its rest began.
    pub fn beats(&self, duel: Duel) -> (i32, i32) {
        let (turn, beat) = self.moment(duel);
        (turn, beat - self.turn().attack)
    }

    /// Below zero once the rest has begun.
    pub fn ticks_to_rest(&self, duel: Duel) -> i32 {
        -self.beats(duel).1 * SIXTEENTHS / self.tempo
    }

    fn turn(&self) -> Turn {
        match self.guardian {
            Guardian::Dozer => DOZER,
            Guardian::BeetleKing => BEETLE_KING,
            Guardian::Condor => CONDOR,
            Guardian::Drake => DRAKE,
        }
    }

    /// The turn, and the beats since its attack began.
    fn moment(&self, duel: Duel) -> (i32, i32) {
        let (beats, turn) = (duel.time / SIXTEENTHS, self.turn());
        (beats / turn.beats(), beats % turn.beats() - turn.warning)
    }

    /// Where this turn's attack begins: on the right first, and then on each side in turn.
    fn start(&self, duel: Duel) -> Point {
        let side = 1 - self.moment(duel).0 % 2 * 2;
        let height = match self.guardian {
            Guardian::Condor => CONDOR_HEIGHT,
            Guardian::Drake => DRAKE_HEIGHT,
            _ => 0,
        };
        Point { x: self.middle.x + side * REACH, y: self.middle.y + height }
    }

    fn on_floor(&self, from_middle: i32, from_gates: i32) -> Point {
        let [left, right] = self.gates();
        let x = (self.middle.x + from_middle).clamp(left + from_gates, right - from_gates);
        Point { x, ..self.middle }
    }
}
