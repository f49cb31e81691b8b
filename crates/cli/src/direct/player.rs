//! One player's director, whether it picks from levels or walks a graph.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tightrope_adapt::{
    Adaptive, Options,
    mdp::{WalkOptions, WalkReport, Walker},
};
use tightrope_determinism::maths::round_to;

use super::message::{Reply, obey};

/// What the flags ask for.
pub enum Wanted {
    Levels(Box<Options>),
    /// With the graph's text.
    Walk(WalkOptions, String),
}

pub enum Player {
    Levels(Box<Adaptive>),
    Walk(Box<Walker>),
}

impl Wanted {
    pub fn start(&self) -> Result<Player> {
        Ok(match self {
            Self::Levels(options) => Player::Levels(Adaptive::with((**options).clone())?.into()),
            Self::Walk(options, graph) => Player::Walk(Walker::new(graph, *options)?.into()),
        })
    }

    pub fn resume(&self, saved: &str) -> Result<Player> {
        Ok(match self {
            Self::Levels(options) => {
                Player::Levels(Adaptive::resume(saved, (**options).clone())?.into())
            }
            Self::Walk(options, graph) => {
                let walker = Walker::load(graph, saved)?;
                ensure!(
                    walker.options() == *options,
                    "was made with {}; use those, or another file",
                    json!(walker.options())
                );
                Player::Walk(walker.into())
            }
        })
    }
}

impl Player {
    /// What to play next.
    pub fn next(&self) -> Value {
        match self {
            Self::Levels(adaptive) if adaptive.is_done() => json!({"done": true}),
            Self::Levels(adaptive) => adaptive.decision_json(),
            Self::Walk(walker) => json!(walker.level()),
        }
    }

    /// The answer to a question, or `None` if the line changed the director.
    pub fn hear(&mut self, line: &str) -> Result<Option<Value>> {
        match self {
            Self::Levels(adaptive) => Ok(match obey(adaptive, line)? {
                Reply::Chance(chance) => Some(json!({"chance": round_to(chance, 4)})),
                Reply::Decision => None,
            }),
            Self::Walk(walker) => Ok(walker.report(WalkReport::from_json(line)?).map(|()| None)?),
        }
    }

    pub fn save(&self) -> String {
        match self {
            Self::Levels(adaptive) => adaptive.save(),
            Self::Walk(walker) => walker.save(),
        }
    }
}
