//! Plays the rounds from which `hazards.txt` is measured.

use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;

use super::{
    Acrobat, Plan, Platformer,
    library::{CORRECTIONS, GRAPH, corrected_odds, forged_odds},
    walk,
};
use crate::{
    Bot, Game,
    hazards::{Corrections, Exposure, Survey, likely_skill, matched_skill},
};

/// A piece is a node of the graph.
pub const SURVEY: Survey = Survey { pieces: || GRAPH.nodes.len(), play };

fn play(text: &str, difficulty: Difficulty, seed: Seed) -> Vec<Exposure> {
    let (plan, odds) = (Plan::at(difficulty), forged_odds(&GRAPH));
    let corrected = corrected_odds(Corrections { text, ..CORRECTIONS });
    let segments = walk::fitting(&GRAPH, &corrected, &plan.targets(), &mut seed.stream("walk", 0));
    let mut game = Platformer::start(&Plan { segments: Some(segments.clone()), ..plan }, seed);
    let (mut bot, mut events) =
        (Acrobat::new(likely_skill(matched_skill(difficulty), seed), seed, 0), Vec::new());
    let measures = loop {
        match game.ending() {
            Some(ending) => break ending.measures,
            None => game.step(bot.press(&game.sight()), &mut events),
        }
    };
    let reached = game.world.level.pieces.iter().zip(measures.completed).zip(measures.mishaps);
    let in_segments = reached.filter(|(((_, is_segment), _), _)| *is_segment);
    // Odds are failures for each success, so a segment that was not crossed adds none expected.
    let exposure = |(((_, share), mishaps), node): (((_, f64), u32), u32)| Exposure {
        piece: node as usize,
        expected: share.floor() * (odds[node as usize] + CORRECTIONS.floor),
        lost: mishaps.into(),
    };
    in_segments.zip(segments).map(exposure).collect()
}
