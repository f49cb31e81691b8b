use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;

use super::{
    Award, Stage, journey,
    library::{self, GRAPH, ODDS, WORLD_GRAPHS},
    own_level::OwnLevel,
    rules::level::Level,
    stock::Stock,
    tuning::{BEARABLE, HEART_STEPS, HEARTS, PACING, SEGMENTS, STRAIN, set_piece},
    walk,
};
use crate::curve::{place_of, through};

/// What level to play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    /// Where it lies on the scale. Outside a journey, that also sets its scenery.
    pub(super) difficulty: Difficulty,
    /// How many mishaps end it.
    pub(super) hearts: u8,
    /// Its nodes in the shipped graph, or its world's. Without them, the round's seed picks some that fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) segments: Option<Vec<u32>>,
    /// Where on the journey it lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stage: Option<Stage>,
    /// What each stage between the trail and this one has earned, unless it stands alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) awards: Option<Vec<Award>>,
    /// The level itself, where it is someone's own. Then any `segments` are nodes of their graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) own: Option<OwnLevel>,
}

impl Plan {
    /// The level made of these nodes of [`graph`](super::graph), if they are one to five that link.
    pub fn through(segments: &[u32]) -> Option<Self> {
        let is_walk =
            (1..=SEGMENTS).contains(&segments.len()) && library::is_walk(&GRAPH, segments);
        is_walk.then(|| Self::of_walk(segments.to_vec(), None))
    }

    /// A stage of the journey, standing alone. A set piece takes the nearest of its steps.
    pub fn of_stage(stage: Stage, difficulty: Difficulty) -> Self {
        let steps = f64::from(set_piece::STEPS);
        let stepped = Difficulty::nearest((difficulty.get() * steps).round() / steps);
        Self {
            stage: Some(stage),
            ..Self::at(if stage.is_set_piece() { stepped } else { difficulty })
        }
    }

    pub(super) fn of_walk(segments: Vec<u32>, own: Option<&Stock>) -> Self {
        let odds = own.map_or_else(|| &*ODDS, |stock| &stock.odds);
        let mean =
            segments.iter().map(|it| odds[*it as usize]).sum::<f64>() / segments.len() as f64;
        let strain = mean / BEARABLE[usize::from(HEARTS) - 1];
        let difficulty = Difficulty::nearest(place_of(&STRAIN, strain));
        let mut plan = Self { hearts: HEARTS, ..Self::at(difficulty) };
        plan.take(segments, own);
        plan
    }

    /// Makes its level of these `segments`, which are a walk through our graph or through `own`.
    pub(super) fn take(&mut self, segments: Vec<u32>, own: Option<&Stock>) {
        self.own = own.map(|stock| OwnLevel::through(&stock.graph, &segments));
        self.segments = Some(segments);
    }

    pub(super) fn at(difficulty: Difficulty) -> Self {
        let taken = HEART_STEPS.partition_point(|step| *step <= difficulty.get());
        let hearts = (BEARABLE.len() - taken) as u8;
        Self { difficulty, hearts, segments: None, stage: None, awards: None, own: None }
    }

    pub(super) fn read(recorded: &Value) -> Option<Self> {
        let difficulty = recorded["difficulty"].as_f64().map(Difficulty::nearest);
        let segments = Vec::<u32>::deserialize(&recorded["segments"]).ok();
        if let Some(own) = recorded.get("own") {
            let hearts = recorded["hearts"].as_u64()?.clamp(1, BEARABLE.len() as u64) as u8;
            return Some(Self {
                hearts,
                segments,
                own: Some(OwnLevel::read(own)?),
                ..Self::at(difficulty?)
            });
        }
        let Some(stage) = Stage::of_plan(recorded) else {
            // Biemer's directors pick segments, which give the difficulty. `mdp-flow` starts from it.
            let picked = Self::through(segments.as_ref()?)?;
            let is_picked = recorded["hearts"] == HEARTS && difficulty == Some(picked.difficulty);
            let matched =
                difficulty.filter(|_| !is_picked).map(|it| Self { segments, ..Self::at(it) });
            return matched.or(Some(picked));
        };
        let fits = |walk: &Vec<u32>| {
            let graph = &WORLD_GRAPHS[stage.world()];
            stage.has_prize() && walk.len() == SEGMENTS && library::is_walk(graph, walk)
        };
        let awards = recorded.get("awards").map(|_| journey::awards_before(stage, recorded));
        Some(Self { awards, segments: segments.filter(fits), ..Self::of_stage(stage, difficulty?) })
    }

    pub(super) fn is_trail(&self) -> bool {
        self.stage == Some(Stage::TRAIL)
    }

    /// The odds of failure that each of its segments should have.
    pub(super) fn targets(&self) -> [f64; SEGMENTS] {
        let mean = through(&STRAIN, self.difficulty.get()) * BEARABLE[usize::from(self.hearts) - 1];
        PACING.map(|share| share * mean)
    }

    /// The level, and the nodes of its segments.
    pub(super) fn level(&self, seed: Seed) -> (Level, Vec<u32>) {
        if let Some(own) = &self.own {
            return (own.level(), self.segments.clone().unwrap_or_default());
        }
        if let Some(stage) = self.stage {
            return journey::lay_out(stage, self, seed);
        }
        let segments = self.segments.clone().unwrap_or_else(|| {
            walk::fitting(&GRAPH, &ODDS, &self.targets(), &mut seed.stream("walk", 0))
        });
        (library::level(&segments), segments)
    }
}
