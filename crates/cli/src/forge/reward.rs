//! The designer's reward: how hard the graph's directors take each segment to be.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tightrope_analysis::rating::Model;
use tightrope_determinism::maths::round_to;
use tightrope_levelgen::segments::{Graph, Node, Rules};

use crate::files;

const MAX_MODEL_BYTES: usize = 1 << 20;

pub enum Reward {
    Characteristics,
    Bots,
    Model(Model),
}

impl Reward {
    pub fn read(given: &Path) -> Result<Self> {
        match given.to_string_lossy().to_lowercase().as_str() {
            "characteristics" => Ok(Self::Characteristics),
            "bots" => Ok(Self::Bots),
            _ => read_model(given).map(Self::Model).with_context(|| {
                format!("`--reward` is `characteristics`, `bots` or a model: {}", given.display())
            }),
        }
    }

    /// Scales the rewards to run from 0 to 1, and has a new player begin on the least.
    pub fn assign(&self, rules: &impl Rules, graph: &mut Graph) -> Result<()> {
        let difficulties: Option<Vec<f64>> = match self {
            Self::Characteristics => return Ok(()),
            Self::Bots => graph.nodes.iter().map(|node| node.failure).collect(),
            Self::Model(model) => {
                let predict = |node: &Node| Some(model.predict(&rules.heuristics(node)?));
                graph.nodes.par_iter().map(predict).collect()
            }
        };
        let difficulties = difficulties
            .context("a segment could not be measured; use `--reward characteristics`")?;
        let least = difficulties.iter().copied().fold(f64::INFINITY, f64::min);
        let span = difficulties.iter().map(|it| it - least).fold(f64::MIN_POSITIVE, f64::max);
        ensure!(span.is_finite(), "the model's ratings overflow; fit it again");
        for (node, difficulty) in graph.nodes.iter_mut().zip(&difficulties) {
            node.reward = Some(round_to((difficulty - least) / span, 3));
        }
        graph.start = difficulties.iter().position(|it| *it == least).unwrap_or(0) as u32;
        Ok(())
    }
}

fn read_model(path: &Path) -> Result<Model> {
    Ok(Model::from_json(&files::read_text(path, MAX_MODEL_BYTES)?)?)
}
