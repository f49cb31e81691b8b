//! The paper's director, with either kind of network.

use std::{cmp::Ordering, collections::BTreeMap};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError,
    anfis::Anfis,
    fitting::Surface,
    grading::{Grade, Networks, Rounding},
    perceptron::Perceptron,
};
use tightrope_determinism::Seed;

use super::{Built, USUAL_DIFFICULTY, first_knobs, result};
use crate::{
    Ending, GameDirector,
    directors::reason,
    shooter::{Cause, Knob, Knobs, Measures, Plan, Shooter, tuning::GROUPS},
};

/// The paper's groups in the first stage.
const USUAL_SIZES: [u32; 3] = [4, 5, 6];

/// A kind of network that the game comes with.
pub trait Shipped: Surface + Serialize + DeserializeOwned + 'static {
    /// Written by `tightrope anfis`.
    const SETTINGS: &str;
}

impl Shipped for Anfis {
    const SETTINGS: &str = include_str!("anfis.json");
}

impl Shipped for Perceptron {
    const SETTINGS: &str = include_str!("ann.json");
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options<N> {
    /// Where Normal takes its other knobs from.
    difficulty: Difficulty,
    knobs: BTreeMap<Knob, i32>,
    rounding: Rounding,
    networks: Networks<N>,
}

#[derive(Deserialize)]
struct File<N> {
    networks: Networks<N>,
}

impl<N: Shipped> Default for Options<N> {
    fn default() -> Self {
        let File { networks } = serde_json::from_str(N::SETTINGS).expect("a test reproduces them");
        Self {
            difficulty: Difficulty::nearest(USUAL_DIFFICULTY),
            knobs: BTreeMap::new(),
            rounding: Rounding::default(),
            networks,
        }
    }
}

struct Graded<N> {
    networks: Networks<N>,
    rounding: Rounding,
    normal: Knobs,
    /// The paper's amount of enemies. It is drawn once, unless `knobs` gives it.
    usual_size: Option<u32>,
    grade: Grade,
    /// The last stage's grade, and how it ended.
    last: Option<(Grade, Ending<Measures, Cause>)>,
}

pub fn build<N: Shipped>(settings: &mut Settings) -> Built {
    let Options::<N> { difficulty, knobs, rounding, networks } = settings.resolve()?;
    let normal = first_knobs(difficulty, &knobs)?;
    if knobs.get(&Knob::Enemies).is_some_and(|it| !(*it as u32).is_multiple_of(GROUPS)) {
        let cure = format!("use a multiple of {GROUPS}, as the groups are all of one size");
        return Err(SettingsError::new("knobs.enemies", cure));
    }
    let usual_size = knobs.get(&Knob::Enemies).map(|enemies| *enemies as u32 / GROUPS);
    Ok(Box::new(Graded {
        networks,
        rounding,
        normal,
        usual_size,
        grade: Grade::NORMAL,
        last: None,
    }))
}

impl<N> Graded<N> {
    /// The networks never hear whether a stage was won, so a fall may not ease the next.
    fn verdict(&self) -> Message {
        let Some((played, ending)) = &self.last else { return "shooter-reason-starts".into() };
        Message::new(match (self.grade.level().cmp(&played.level()), ending.outcome.won) {
            (Ordering::Less, _) => "shooter-reason-down",
            (Ordering::Equal, _) if self.grade.level() == 1 => "shooter-reason-easiest",
            (Ordering::Equal, true) => "shooter-reason-same",
            (Ordering::Equal, false) => "shooter-reason-same-despite",
            (Ordering::Greater, true) => "shooter-reason-up",
            (Ordering::Greater, false) => "shooter-reason-up-despite",
        })
    }
}

impl<N: Shipped> GameDirector<Shooter> for Graded<N> {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let drawn = USUAL_SIZES[seed.stream("group size", 0).index(USUAL_SIZES.len())];
        let (grade, usual) = (self.grade, *self.usual_size.get_or_insert(drawn));
        let size = grade
            .group_size(usual, self.rounding)
            .min(*Knob::Enemies.range().end() as u32 / GROUPS);
        let speed = grade.leader_speed(self.rounding);
        let knobs = Knobs {
            enemies: (size * GROUPS) as i32,
            leader_rate: (speed * f64::from(self.normal.leader_rate)).round() as i32,
            ..self.normal
        };
        let waves = Message::new(match grade.level() {
            ..=2 => "shooter-reason-slow-waves",
            3 => "shooter-reason-usual-waves",
            4.. => "shooter-reason-fast-waves",
        });
        let verdict =
            self.verdict().with("grade", Message::new(format!("shooter-grade-{}", grade.level())));
        let result = self.last.as_ref().map(|(_, ending)| result(ending));
        let reason =
            reason::<Shooter>(result.into_iter().chain([verdict, waves.with("count", size)]));
        let mut decision = Decision::new(knobs.difficulty(), reason)
            .citing("output", json!(grade.get()))
            .citing("level", json!(grade.level()))
            .citing("player_type", json!(grade.player_type()))
            .citing("group_size", json!(size))
            .citing("leader_speed", json!(speed));
        if let Some((played, Ending { measures: Measures { kills, damage, .. }, .. })) = &self.last
        {
            decision = decision
                .citing("network", json!(played.mode().name()))
                .citing("kills", json!(kills))
                .citing("damage", json!(damage));
        }
        (decision, Plan::new(knobs.difficulty(), knobs))
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        let Measures { kills, damage, .. } = ending.measures;
        self.last = Some((self.grade, ending.clone()));
        self.grade = self.networks.grade(self.grade, kills.into(), damage.into());
    }
}
