//! How a search finds out where a move ends: by playing it, or by remembering it.

use std::{cell::RefCell, ops::RangeInclusive};

use rustc_hash::FxHashMap;

use super::moves::{Move, RUN, Stance};
use crate::Buttons;
use crate::platformer::rules::{
    course::Course,
    enemy::{Approach, Meeting},
    runner::{Body, Runner, Time},
};

/// No limit on where a move may go.
pub const ANYWHERE: RangeInclusive<i32> = i32::MIN..=i32::MAX;

const NOWHERE: [i32; 2] = [i32::MAX, i32::MIN];

pub trait Flights {
    /// As [`Move::play`], for a move that must keep within `bounds`.
    fn play(
        &self,
        course: &Course,
        start: &Stance,
        it: Move,
        bounds: &RangeInclusive<i32>,
    ) -> Option<Stance>;
}

pub struct Simulated;

/// For many tries at one course that has only plain ground and enemies.
///
/// Until it stomps an enemy, a move goes the same way at any time. So each is played once with no
/// enemies, and after that only the ticks at which one could be met are looked at.
#[derive(Default)]
pub struct Remembered(RefCell<Memory>);

#[derive(Default)]
struct Memory {
    /// By the body at take-off, and then by the move, which has no lead. A search tries many moves
    /// from one take-off, so those are kept together.
    take_offs: FxHashMap<Body, usize>,
    flights: Vec<Vec<(Move, Flight)>>,
    risks: Vec<Risk>,
    latest: Option<RunUp>,
}

/// A move's lead, and where it ended.
struct RunUp {
    of: (Body, Time, i32, i32, bool),
    end: Runner,
    span: [i32; 2],
    take_off: usize,
    /// Where among that take-off's flights to look first.
    next: usize,
}

#[derive(Clone, Copy)]
struct Flight {
    /// Unless the ground itself hurt it.
    end: Option<Body>,
    ticks: i32,
    /// The least and the most `x` on the way.
    span: [i32; 2],
    risks: [u32; 2],
}

/// A moment at which an enemy could be met.
struct Risk {
    tick: u16,
    enemy: u16,
    approach: Approach,
}

impl Flights for Simulated {
    fn play(
        &self,
        course: &Course,
        start: &Stance,
        it: Move,
        bounds: &RangeInclusive<i32>,
    ) -> Option<Stance> {
        it.play(course, start, |x| bounds.contains(&x))
    }
}

impl Flights for Remembered {
    fn play(
        &self,
        course: &Course,
        start: &Stance,
        it: Move,
        bounds: &RangeInclusive<i32>,
    ) -> Option<Stance> {
        // A stride is quicker to play than to look up.
        let recalled = (it != RUN).then(|| self.0.borrow_mut().recall(course, start, it, bounds));
        recalled.flatten().unwrap_or_else(|| Simulated.play(course, start, it, bounds))
    }
}

impl Memory {
    /// `None` if the move has to be played.
    fn recall(
        &mut self,
        course: &Course,
        start: &Stance,
        it: Move,
        bounds: &RangeInclusive<i32>,
    ) -> Option<Option<Stance>> {
        let holds_jump = it.lead > 0 && it.buttons(start, 0).has(Buttons::A);
        let of = (start.runner.body(), start.runner.time(), start.side, it.lead, holds_jump);
        if self.latest.as_ref().is_none_or(|latest| latest.of != of) {
            let (mut end, mut span) = (start.runner, NOWHERE);
            for tick in 0..it.lead {
                end.step(course, it.buttons(start, tick), &mut |_| ())
                    .ok()
                    .filter(|()| !end.has_bounced)?;
                span = widened(span, end.at.x);
            }
            let take_off = *self.take_offs.entry(end.body()).or_insert(self.flights.len());
            self.flights.resize_with(self.flights.len().max(take_off + 1), Vec::new);
            self.latest = Some(RunUp { of, end, span, take_off, next: 0 });
        }
        let (run_up, rest) = (self.latest.as_mut()?, it.led_by(0));
        let (known, runner) = (&mut self.flights[run_up.take_off], &run_up.end);
        let at = (run_up.next..known.len()).chain(0..run_up.next).find(|at| known[*at].0 == rest);
        let at = at.unwrap_or_else(|| {
            known.push((rest, Flight::of(course, runner, rest, &mut self.risks)));
            known.len() - 1
        });
        let flight = known[at].1;
        run_up.next = at + 1;

        for Risk { tick, enemy, approach } in
            &self.risks[flight.risks[0] as usize..flight.risks[1] as usize]
        {
            let meeting = course.enemies[usize::from(*enemy)]
                .meeting(*approach, runner.clock + i32::from(*tick));
            match meeting.filter(|_| !runner.has_stomped((*enemy).into())) {
                Some(Meeting::Stomp(_)) => return None,
                Some(Meeting::Hurt) => return Some(None),
                None => {}
            }
        }
        let [least, most] =
            [run_up.span[0].min(flight.span[0]), run_up.span[1].max(flight.span[1])];
        let end = flight.end.filter(|_| bounds.contains(&least) && bounds.contains(&most));
        let side = it.side_at(start, it.lead + flight.ticks - 1);
        Some(end.map(|body| Stance { runner: runner.after(flight.ticks, body), side }))
    }
}

impl Flight {
    fn of(course: &Course, take_off: &Runner, it: Move, risks: &mut Vec<Risk>) -> Self {
        let (start, first_risk) =
            (Stance { runner: take_off.unopposed(), side: 0 }, risks.len() as u32);
        let (mut runner, mut ticks, mut span, mut is_unhurt) = (start.runner, 0, NOWHERE, true);
        while is_unhurt && !it.is_over(&runner, ticks) {
            let height = runner.at.y;
            is_unhurt = runner.step(course, it.buttons(&start, ticks), &mut |_| ()).is_ok();
            let feet = runner.at;
            (ticks, span) = (ticks + 1, widened(span, feet.x));
            for enemy in course.threats(feet.x) {
                let [low, high] = course.enemies[enemy].sweep();
                if (low.x..=high.x).contains(&feet.x) && (low.y..=high.y).contains(&feet.y) {
                    risks.push(Risk {
                        tick: ticks as u16,
                        enemy: enemy as u16,
                        approach: runner.approach(height),
                    });
                }
            }
        }
        Self {
            end: is_unhurt.then(|| runner.body()),
            ticks,
            span,
            risks: [first_risk, risks.len() as u32],
        }
    }
}

fn widened([least, most]: [i32; 2], x: i32) -> [i32; 2] {
    [least.min(x), most.max(x)]
}
