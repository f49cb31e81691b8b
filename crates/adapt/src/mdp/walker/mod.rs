//! The front door to Biemer's directors: a graph's file in, and levels out.

mod graph;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_determinism::{Seed, maths::round_to};

use self::graph::Graph;
pub use self::graph::{WalkLevel, WalkPiece};
use super::{Assembler, Played, State, Strategy};
use crate::{AdaptiveError, adaptive::parse};

const MOST_SEGMENTS: u32 = 100;

/// Builds one player's levels from a graph that `tightrope forge` wrote.
///
/// ```
/// use tightrope_adapt::mdp::{WalkOptions, WalkReport, Walker};
///
/// let graph = r####"{"vertical": false, "start": 0, "edges": [[0, 1, []], [1, 0, []]], "nodes": [
///     {"cell": [0, 0], "rows": ["---", "###"]}, {"cell": [1, 0], "rows": ["---", "#-#"]}]}"####;
/// let mut walker = Walker::new(graph, WalkOptions::default().segments(2))?;
/// assert_eq!(walker.level().rows, ["------", "####-#"]);
/// walker.report(WalkReport::lost(0.7))?;
/// assert_eq!(Walker::load(graph, &walker.save())?.level(), walker.level());
/// # Ok::<(), tightrope_adapt::AdaptiveError>(())
/// ```
pub struct Walker {
    graph: Graph,
    assembler: Assembler<'static>,
    save: Save,
    states: Vec<State>,
    level: WalkLevel,
}

/// How a [`Walker`] plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct WalkOptions {
    director: Strategy,
    segments: u32,
    seed: u32,
}

/// How a level of a [`Walker`]'s went.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct WalkReport {
    won: bool,
    progress: Option<f64>,
    liked: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: u32,
    graph: String,
    options: WalkOptions,
    levels: Vec<PlayedLevel>,
}

/// The states that were reached, the share of the last that was completed, and the thumb.
#[derive(Serialize, Deserialize)]
struct PlayedLevel(Vec<u32>, f64, Option<bool>);

impl Walker {
    /// For a new player. `graph` is the text of the file.
    pub fn new(graph: &str, options: WalkOptions) -> Result<Self, AdaptiveError> {
        if !(1..=MOST_SEGMENTS).contains(&options.segments) {
            let cure = format!("a level has 1 to {MOST_SEGMENTS} `segments`");
            return Err(AdaptiveError::Walk(cure));
        }
        let graph = Graph::read(graph)?;
        let save = Save { format: 1, graph: graph.checksum(), options, levels: Vec::new() };
        let assembler = Assembler::owning(graph.map()?, options.director);
        let mut walker =
            Self { graph, assembler, save, states: Vec::new(), level: WalkLevel::default() };
        walker.plan();
        Ok(walker)
    }

    /// Carries on exactly where a [`save`](Self::save) left off, on the same graph.
    pub fn load(graph: &str, saved: &str) -> Result<Self, AdaptiveError> {
        let save: Save = parse::save(saved)?;
        let mut walker = Self::new(graph, save.options)?;
        if save.graph != walker.save.graph {
            let cure = "the save was made on another graph; use that, or start afresh";
            return Err(AdaptiveError::Walk(cure.into()));
        }
        let count = walker.assembler.map().size().0;
        if save.levels.iter().flat_map(|it| &it.0).any(|state| *state as usize >= count) {
            return Err(AdaptiveError::DamagedSave("it names a piece that is not there".into()));
        }
        save.levels.into_iter().for_each(|level| walker.learn(level));
        walker.plan();
        Ok(walker)
    }

    /// The level to play next.
    pub fn level(&self) -> &WalkLevel {
        &self.level
    }

    /// How it plans.
    pub fn options(&self) -> WalkOptions {
        self.save.options
    }

    /// Learns how that level went, and plans the next.
    pub fn report(&mut self, report: WalkReport) -> Result<(), AdaptiveError> {
        let progress = report.progress.or(report.won.then_some(1.0));
        let progress =
            progress.filter(|it| (0.0..=1.0).contains(it)).ok_or(AdaptiveError::Walk(
                "give `progress` as the share of the level that was crossed, from 0 to 1, such as 0.4; every loss needs it"
                    .into(),
            ))?;
        let lengths = self.level.pieces.iter().map(|piece| piece.length as f64);
        let (mut left, mut reached, mut share) = (progress * lengths.clone().sum::<f64>(), 0, 1.0);
        for length in lengths {
            (reached, share) = (reached + 1, (left / length).min(0.99));
            left -= length;
            if left < 0.0 && !report.won {
                break;
            }
        }
        let states = self.states[..reached].iter().map(|state| state.0).collect();
        let share = if report.won { 1.0 } else { round_to(share.max(0.0), 2) };
        self.learn(PlayedLevel(states, share, report.liked));
        self.plan();
        Ok(())
    }

    /// The options and the levels played, as one line of JSON. It does not hold the graph.
    pub fn save(&self) -> String {
        json!(self.save).to_string()
    }

    fn learn(&mut self, level: PlayedLevel) {
        let PlayedLevel(states, last_share, liked) = &level;
        let enjoyment = liked.map_or(0.5, f64::from);
        let played = (1..).zip(states).map(|(count, state)| {
            let share = if count == states.len() { *last_share } else { 1.0 };
            Played::new(State(*state), share, enjoyment)
        });
        self.assembler.observe(&Vec::from_iter(played));
        self.save.levels.push(level);
    }

    /// A copy plans, so that what is kept depends only on what was learnt.
    fn plan(&mut self) {
        let WalkOptions { segments, seed, .. } = self.save.options;
        let mut stream = Seed::new(seed.into()).stream("walker", self.save.levels.len() as u32);
        self.states = self.assembler.clone().plan_varied(segments as usize, &mut stream);
        self.level = self.graph.level(self.states.iter().map(|it| self.assembler.map().piece(*it)));
    }
}

impl Default for WalkOptions {
    /// `mdp-adaptive`, and five segments a level.
    fn default() -> Self {
        Self { director: Strategy::Adaptive, segments: 5, seed: 1 }
    }
}

impl WalkOptions {
    /// Reads an object with any of `director` (`mdp-adaptive`, `mdp`, `greedy` or `random`),
    /// `segments` and `seed`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        parse::read(text, r#"{"director": "mdp-adaptive", "segments": 5}"#)
    }

    /// How the next segment is picked.
    pub fn director(self, director: Strategy) -> Self {
        Self { director, ..self }
    }

    /// How many make a level, from 1 to 100.
    pub fn segments(self, segments: u32) -> Self {
        Self { segments, ..self }
    }

    /// Only [`Strategy::Random`] uses it.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }
}

impl WalkReport {
    /// The player reached the end.
    pub fn won() -> Self {
        Self { won: true, progress: None, liked: None }
    }

    /// The player failed after crossing this share of the level's length.
    pub fn lost(progress: f64) -> Self {
        Self { won: false, progress: Some(progress), liked: None }
    }

    /// Their thumbs up or down.
    pub fn liked(self, liked: bool) -> Self {
        Self { liked: Some(liked), ..self }
    }

    /// Reads an object with `won`, after a loss `progress`, and optionally `liked`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        parse::read(text, r#"{"won": false, "progress": 0.4}"#)
    }
}
