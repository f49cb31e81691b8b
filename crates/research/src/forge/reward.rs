//! The designer's reward: how hard the graph's directors take each segment to be.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tightrope_analysis::rating::Model;
use tightrope_determinism::maths::round_to;
use tightrope_levelgen::segments::{Graph, Node, Rules};

/// Keeps rounding errors between equal segments from being scaled up into rewards.
const LEAST_SPAN: f64 = 1e-6;

pub enum Reward {
    Characteristics,
    Bots,
    Model(Model),
}

impl Reward {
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
        let span = difficulties.iter().map(|it| it - least).fold(LEAST_SPAN, f64::max);
        ensure!(span.is_finite(), "the model's ratings overflow; fit it again");
        for (node, difficulty) in graph.nodes.iter_mut().zip(&difficulties) {
            node.reward = Some(round_to((difficulty - least) / span, 3));
        }
        graph.start = difficulties.iter().position(|it| *it == least).unwrap_or(0) as u32;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tightrope_games::{platformer, roguelike};

    use super::*;

    fn check(rules: &impl Rules, shipped: &Graph, enemies: &str) {
        let term = json!({"heuristic": "enemy_count", "mean": 0.3, "spread": 0.1, "weight": 1});
        let model = json!({"format": 1, "mean_rating": 3, "penalty": 1, "terms": [term]});
        let model = Reward::Model(Model::from_json(&model.to_string()).unwrap());
        let count =
            |node: &Node| node.rows.concat().matches(|it| enemies.contains(it)).count() as f64;
        let failure = |node: &Node| node.failure.unwrap();
        for (reward, cause) in [(Reward::Bots, &failure as &dyn Fn(&Node) -> f64), (model, &count)]
        {
            let mut graph = shipped.clone();
            graph.nodes = shipped.nodes.iter().step_by(30).cloned().collect();
            reward.assign(rules, &mut graph).unwrap();
            assert_eq!(graph.nodes[graph.start as usize].reward, Some(0.0));
            graph.nodes.sort_by(|a, b| cause(a).total_cmp(&cause(b)));
            let rewards = Vec::from_iter(graph.nodes.iter().map(|node| node.reward.unwrap()));
            assert!(rewards.is_sorted() && rewards.last() == Some(&1.0), "{rewards:?}");
        }
    }

    #[test]
    fn bots_or_a_model_can_set_the_reward_in_either_game() {
        check(&platformer::Forging::default(), platformer::graph(), "bhwfC");
        check(&roguelike::Forging, roguelike::graph(), "gaobwrsh");
    }
}
