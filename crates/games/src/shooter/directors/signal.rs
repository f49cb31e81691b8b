//! `signal`: when the player's body says that they are calm, the next enemies change for a while.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use tightrope_adapt::{
    Difficulty, Message, Settings, SettingsError,
    changes::{Change, Cover, Limits},
    signal::{self, Phase, Timing, Trigger},
    tracking::{Pace, Tracker},
};
use tightrope_log::SignalSource;

use super::{
    Brief, Built, USUAL_DIFFICULTY,
    adjuster::{Method, Tracked, nudge},
    first_knobs,
    live::Live,
};
use crate::{
    TICKS_PER_SECOND,
    shooter::{Knob, Knobs, Measures, rules::World},
};

const KNOBS: [Knob; 4] = [Knob::FireRate, Knob::LeaderRate, Knob::Aim, Knob::Volley];
/// A player who has been hurt within so many seconds is helped, and any other is pressed.
const RECENT_SECONDS: u32 = 10;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    difficulty: Difficulty,
    knobs: BTreeMap<Knob, i32>,
    /// How far along the scale a change moves the knobs.
    by: Difficulty,
    timing: Timing,
    source: String,
    /// A value for each second of play, in place of the source's.
    recording: Option<Vec<Option<f64>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listener {
    trigger: Trigger,
    by: Difficulty,
    /// How far the knobs should be from the usual now.
    shift: f64,
    /// Of play, in all stages.
    seconds: u32,
    hurt_at: Option<u32>,
    #[serde(skip)]
    usual: Knobs,
    #[serde(skip)]
    recording: Option<Arc<[Option<f64>]>>,
    /// The rest last only for one stage.
    #[serde(skip)]
    damage: f64,
    #[serde(skip)]
    heard: Option<i32>,
    #[serde(skip)]
    readings: Vec<(u32, i32)>,
    #[serde(skip)]
    triggers: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::nearest(USUAL_DIFFICULTY),
            knobs: BTreeMap::new(),
            by: Difficulty::nearest(0.25),
            timing: Timing::default(),
            source: SignalSource::BLUETOOTH.into(),
            recording: None,
        }
    }
}

pub fn build(settings: &mut Settings) -> Built {
    let Options { difficulty, knobs, by, timing, source, recording } = settings.resolve()?;
    SignalSource::read(&source).ok_or(SettingsError::new("source", SignalSource::CURE))?;
    let (usual, trigger) = (first_knobs(difficulty, &knobs)?, Trigger::new(timing));
    let (shift, seconds, hurt_at, damage, heard, readings, triggers) = Default::default();
    let recording = recording.map(Arc::from);
    let listener = Listener {
        trigger,
        by,
        shift,
        seconds,
        hurt_at,
        usual,
        recording,
        damage,
        heard,
        readings,
        triggers,
    };
    // The trigger keeps changes apart.
    let mut limits = Limits::default();
    (limits.least_interval, limits.most_per_stage) = (0, u32::MAX);
    let pace = const { Pace::new(TICKS_PER_SECOND, TICKS_PER_SECOND).unwrap() };
    Ok(Box::new(Live::new(usual, Brief::new(Method::Signal(listener), pace, limits))))
}

impl Listener {
    pub fn hear(&mut self, reading: i32) {
        self.heard = Some(reading);
    }

    /// Hands over what it heard in the stage, and is then ready for the next.
    pub fn end_stage(&mut self, measures: &mut Measures) {
        (self.damage, self.heard) = (0.0, None);
        measures.signal = std::mem::take(&mut self.readings);
        measures.triggers = Some(std::mem::take(&mut self.triggers));
    }

    /// Call it once a second.
    pub fn evaluate(&mut self, tracker: &Tracker<Tracked>, world: &World) -> Vec<Change<Knob>> {
        let reading = match &self.recording {
            Some(values) => {
                values.get(self.seconds as usize).and_then(|it| signal::reading((*it)?))
            }
            None => self.heard.take(),
        };
        self.readings.extend(reading.map(|it| (world.tick, it)));
        self.seconds += 1;
        let damage = tracker.total(Tracked::Damage);
        if damage > std::mem::replace(&mut self.damage, damage) {
            self.hurt_at = Some(self.seconds);
        }
        let is_hurt = self.hurt_at.is_some_and(|at| self.seconds - at < RECENT_SECONDS);
        let phase = self.trigger.second(reading);
        self.triggers += u32::from(phase == Phase::Triggered);
        self.shift = match phase {
            Phase::Triggered if is_hurt => -self.by.get(),
            Phase::Triggered => self.by.get(),
            Phase::Changing => self.shift,
            Phase::Quiet => 0.0,
        };
        let why = Message::new(match self.shift {
            0.0 => "shooter-reason-signal-over",
            ..0.0 => "shooter-reason-signal-hurt",
            _ => "shooter-reason-signal-calm",
        });
        // An enemy keeps the knobs that it arrived with, so none is seen to change.
        let change = |knob| {
            let mut change = nudge(knob, self.shift, self.usual, &why);
            change.needs = Cover::InView;
            change
        };
        KNOBS.map(change).into()
    }
}
