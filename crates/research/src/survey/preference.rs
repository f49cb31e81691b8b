//! Comparisons of the platformer's rounds, from a study's logs or from bots, and models of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_adapt::{
    Skill,
    preference::{Pair, TooFewPairs, Trained, train},
};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    platformer::{FEATURES, LEVEL_FEATURES, Platformer, features},
};
use tightrope_session::simulate;
use tightrope_study::{StudyLog, protocol::Scale};

use super::{setup, spread};

/// Of the settings file that holds the models.
const FORMAT: u32 = 1;
const PAIRS_A_BOT: usize = 6;
/// The bots' taste: the weights of features for each item. It is made up, and no finding about people.
pub const PLANTED: [(&str, &[(&str, f64)]); 3] = [
    ("fun", &[("stomps", 0.6), ("coins", 0.1), ("falls", -0.8)]),
    ("challenge", &[("difficulty", 4.0), ("hearts_lost", 0.6)]),
    ("frustration", &[("won", -1.5), ("falls", 0.8)]),
];
/// The deviation of the noise on a difference of liking, and the least difference that is clear.
const DOUBT: (f64, f64) = (0.5, 0.3);

/// One answer to one item.
pub struct Comparison {
    /// The item's id.
    pub item: String,
    /// The features of the round that was preferred and of the other, unless it was "both" or "neither".
    pub preferred: Option<[Vec<f64>; 2]>,
}

/// What was learnt of one item.
pub struct Learnt {
    /// How many answers it had.
    pub answers: usize,
    /// How many of those were clear.
    pub clear: usize,
    /// Its model.
    pub trained: Result<Trained, TooFewPairs>,
}

/// A participant's, from the `pairs` steps that were played on this version of the platformer's own levels.
pub fn comparisons_in(log: &StudyLog) -> Vec<Comparison> {
    let features_at = |at: usize| {
        let played = log.rounds.get(at)?;
        let session = log.sessions.get(log.blocks.get(played.block as usize)?.session as usize)?;
        let version = session.versions_of(played.round.versions).game;
        features(&played.round)
            .filter(|_| played.round.game == Platformer::NAME && version == Platformer::VERSION)
    };
    let mut all = Vec::new();
    for page in &log.pages {
        let step = log
            .protocol
            .steps
            .iter()
            .find(|it| it.id == page.step)
            .filter(|it| it.compares_pairs());
        let rounds = page.round.and_then(|last| {
            Some([features_at((last as usize).checked_sub(1)?)?, features_at(last as usize)?])
        });
        let Some((step, [first, second])) = step.zip(rounds) else { continue };
        for (item, answer) in step.items.iter().zip(&page.answers) {
            let Scale::Choice(labels) = &item.scale else { continue };
            let preferred = match labels.iter().position(|it| answer.value == **it) {
                Some(0) => Some([first.clone(), second.clone()]),
                Some(1) => Some([second.clone(), first.clone()]),
                Some(_) => None,
                None => continue,
            };
            all.push(Comparison { item: item.id.clone(), preferred });
        }
    }
    all
}

/// Each bot plays six pairs of levels near its skill, and answers by the [`PLANTED`] taste.
pub fn simulated_comparisons(bots: u32, seed: Seed) -> Result<Vec<Vec<Comparison>>> {
    let play = |bot: u32| {
        let (seed, skill) = (seed.derive("bot", bot), spread(bot, bots));
        let mut whims = seed.stream("whims", 0);
        let levels = [(); 2 * PAIRS_A_BOT]
            .map(|()| (0.1 + 0.7 * skill + whims.between(-0.25, 0.25)).clamp(0.0, 1.0));
        let mut setup = setup(Platformer::NAME, "yoked", &json!({ "difficulties": levels }), seed);
        setup.rounds = (levels.len() as u32).try_into().ok();
        let rounds = simulate(setup, Skill::nearest(skill), |_| {})?.rounds;
        let rounds: Vec<_> = rounds
            .iter()
            .map(features)
            .collect::<Option<_>>()
            .context("a level is not the graph's")?;
        let mut all = Vec::new();
        for (pair, (item, weights)) in
            rounds.chunks(2).flat_map(|pair| PLANTED.map(|it| (pair, it)))
        {
            let weight = |name: &str| weights.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1);
            let lead: f64 = FEATURES
                .iter()
                .enumerate()
                .map(|(at, name)| weight(name) * (pair[0][at] - pair[1][at]))
                .sum();
            let lead = lead + DOUBT.0 * whims.noise();
            let order = if lead > 0.0 { [0, 1] } else { [1, 0] };
            let preferred = (lead.abs() > DOUBT.1).then(|| order.map(|at| pair[at].clone()));
            all.push(Comparison { item: item.into(), preferred });
        }
        Ok(all)
    };
    (0..bots).into_par_iter().map(play).collect()
}

/// A model for each item, from each of the `players`' comparisons. If `is_shuffled`, a coin decides
/// which round of each pair was preferred.
pub fn learn(
    players: Vec<Vec<Comparison>>,
    is_shuffled: bool,
    seed: Seed,
) -> BTreeMap<String, Learnt> {
    let (mut items, mut coin) =
        (BTreeMap::<_, (usize, Vec<Pair>)>::new(), seed.stream("shuffle", 0));
    for (player, comparisons) in (0..).zip(players) {
        for Comparison { item, preferred } in comparisons {
            let (answers, pairs) = items.entry(item).or_default();
            *answers += 1;
            if let Some(mut rounds) = preferred {
                if is_shuffled {
                    coin.shuffle(&mut rounds);
                }
                pairs.push(Pair { player, rounds });
            }
        }
    }
    let learnt = |(item, (answers, pairs)): (String, (usize, Vec<Pair>))| {
        let trained = train(&FEATURES, &FEATURES[..LEVEL_FEATURES], &pairs, seed);
        (item, Learnt { answers, clear: pairs.len(), trained })
    };
    items.into_par_iter().map(learnt).collect()
}

/// The settings of `preference` that hold these models.
pub fn settings(learnt: &BTreeMap<String, Learnt>, simulated: bool) -> Value {
    let models =
        learnt.iter().filter_map(|(item, it)| Some((item, &it.trained.as_ref().ok()?.model)));
    json!({"preferences": {"format": FORMAT, "simulated": simulated, "models": BTreeMap::from_iter(models)}})
}
