//! Adjustment during play. It tracks the player, has its method propose changes, and lets the
//! queue make them when they cannot be seen.

use serde::Serialize;
use tightrope_adapt::{
    Message,
    changes::{Bounds, Change, Cover, Limits, Made, Queue},
    tracking::{Pace, Tracker},
};

use super::{hamlet::Forecast, metrics::Comparison, signal::Listener};
use crate::{
    directors::reason,
    shooter::{Event, Knob, Knobs, Measures, Shooter, rules::World, tuning::SCALE},
};

/// One change moves a knob by at most this part of its run along the scale.
const STEPS_ALONG_SCALE: u32 = 8;

/// What an adjuster starts a stage with.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Brief {
    pub method: Method,
    pub pace: Pace,
    pub limits: Limits,
    /// Changes that the last stage could not hide.
    pub held: Vec<Change<Knob>>,
    /// The cover before the first tick.
    pub opening: Cover,
}

/// What it leaves for the next stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Handover {
    pub knobs: Knobs,
    pub method: Method,
    pub held: Vec<Change<Knob>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Metrics(Comparison),
    Hamlet(Forecast),
    Signal(Listener),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tracked {
    Damage,
    /// 1 for each enemy beaten, and 0 for each that got away.
    Kill,
    /// Sampled.
    Health,
}

pub struct Adjuster {
    method: Method,
    tracker: Tracker<Tracked>,
    queue: Queue<Knob>,
    made: Vec<Made<Knob>>,
}

impl Brief {
    pub fn new(method: Method, pace: Pace, limits: Limits) -> Self {
        Self { method, pace, limits, held: Vec::new(), opening: Cover::BetweenStages }
    }
}

impl Adjuster {
    /// Makes the changes that were held over, as tick 0.
    pub fn start(brief: &Brief, knobs: &mut Knobs) -> Self {
        let mut queue = Queue::new(brief.limits);
        for knob in Knob::ALL.iter().copied() {
            queue.govern(knob, knobs[knob], bounds(knob, knobs[knob]));
        }
        let (method, tracker) = (brief.method.clone(), Tracker::new(brief.pace));
        let mut adjuster = Self { method, tracker, queue, made: Vec::new() };
        adjuster.push(brief.held.clone());
        adjuster.release(0, brief.opening, knobs);
        adjuster
    }

    pub fn hear(&mut self, reading: i32) {
        if let Method::Signal(listener) = &mut self.method {
            listener.hear(reading);
        }
    }

    pub fn tick(&mut self, world: &mut World, events: &[Event]) {
        for event in events {
            match event {
                Event::Hurt(_, damage) => self.tracker.count(Tracked::Damage, f64::from(*damage)),
                Event::Beaten(..) => self.tracker.count(Tracked::Kill, 1.0),
                Event::Escaped(_) => self.tracker.count(Tracked::Kill, 0.0),
                _ => {}
            }
        }
        let is_due = self.tracker.tick(|| [(Tracked::Health, f64::from(world.owl.health))]);
        if is_due || world.end.is_some() {
            let changes = match &mut self.method {
                Method::Metrics(comparison) => comparison.evaluate(&self.tracker, world),
                Method::Hamlet(forecast) => forecast.evaluate(&self.tracker, world),
                Method::Signal(listener) if is_due => listener.evaluate(&self.tracker, world),
                Method::Signal(_) => Vec::new(),
            };
            self.push(changes);
        }
        if world.end.is_none() {
            let cover = if world.waves.is_warning() { Cover::OffScreen } else { Cover::InView };
            self.release(world.tick, cover, &mut world.knobs);
        }
    }

    pub fn report(&self, world: &World, measures: &mut Measures) {
        // A heart is no use to an owl that starts afresh.
        let held = self.queue.pending().iter().filter(|change| change.tag != Knob::HealthDrops);
        let (mut method, held) = (self.method.clone(), held.cloned().collect());
        if let Method::Signal(listener) = &mut method {
            listener.end_stage(measures);
        }
        measures.handover = Some(Handover { knobs: world.knobs, method, held });
        measures.changes = self.made.clone();
    }

    fn push(&mut self, changes: Vec<Change<Knob>>) {
        for change in changes {
            self.queue.push(change).expect("every knob is governed");
        }
    }

    fn release(&mut self, tick: u32, cover: Cover, knobs: &mut Knobs) {
        for made in self.queue.release(tick, cover) {
            knobs[made.tag] = made.to;
            self.made.push(made);
        }
    }
}

/// Asks for a knob to move by a `share` of its run along the scale.
pub fn nudge(knob: Knob, share: f64, knobs: Knobs, why: &Message) -> Change<Knob> {
    let (easiest, hardest) = ends(knob);
    let by = (share * f64::from(hardest - easiest)).round() as i32;
    // The waves of one stage would be seen to differ in size.
    let needs = if knob == Knob::Enemies { Cover::Death } else { Cover::OffScreen };
    Change::new(knob, knobs[knob] + by, needs, reason::<Shooter>([why.clone()]))
}

/// Asks for one heart from the next enemy to be beaten. It looks like any other drop.
pub fn health_drop(world: &World, why: &Message) -> Change<Knob> {
    Change::new(
        Knob::HealthDrops,
        world.hearts_dropped + 1,
        Cover::InView,
        reason::<Shooter>([why.clone()]),
    )
}

/// A knob stays on the scale, or between the scale and where it was set to start.
fn bounds(knob: Knob, value: i32) -> Bounds {
    let (easiest, hardest) = ends(knob);
    match knob {
        Knob::HealthDrops => Bounds::new(knob.range(), 1),
        _ => Bounds::new(
            easiest.min(value)..=hardest.max(value),
            easiest.abs_diff(hardest).div_ceil(STEPS_ALONG_SCALE),
        ),
    }
}

/// A knob at the easiest and the hardest of the scale.
pub fn ends(knob: Knob) -> (i32, i32) {
    (SCALE[0][knob], SCALE[SCALE.len() - 1][knob])
}
