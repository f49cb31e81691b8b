//! The filter: a weight for every kind of player in every kind of game.

use tightrope_determinism::maths::{exp, pow};

use super::{
    evidence::{BINS, Round, even_share},
    grid::{Sheet, odds, of_odds, sheet},
    players::Players,
    tuning::*,
};
use crate::{Difficulty, directors::Target};

/// Steady players, learners and quick learners.
type Game = [Sheet; NEWCOMERS.len()];

#[derive(Clone, Debug)]
pub struct Belief {
    target: Target,
    /// For each grading. Once a round has had challenges, for each ease of those too.
    games: Vec<Game>,
    /// How often each bin of margins has come up, in losses and in wins.
    margins: [[f64; BINS]; 2],
    /// The chance that a newcomer throws the next round away.
    nerves: f64,
}

impl Belief {
    /// The player is expected to be near `start`, if there is one.
    pub fn new(target: Target, start: Option<Difficulty>) -> Self {
        let (newcomers, all) = (newcomers(start), GRADINGS.iter().map(|it| it.2).sum::<f64>());
        let games = GRADINGS.iter().map(|(.., weight)| scaled(&newcomers, weight / all)).collect();
        Self { target, games, margins: [[0.0; BINS]; 2], nerves: FUMBLES.1 }
    }

    pub fn players(&self) -> Players {
        let mut weights = sheet(|_, _| 0.0);
        for sheet in self.games.as_flattened() {
            for slope in 0..SLOPES.len() {
                for skill in 0..SKILLS {
                    weights[slope][skill] += sheet[slope][skill];
                }
            }
        }
        Players { target: self.target, weights }
    }

    /// Weighs everything by how well it explains `round`, then lets a round's time pass.
    pub fn learn(&mut self, round: &Round) {
        if round.has_challenges() && self.games.len() == GRADINGS.len() {
            const EASES: usize = CHALLENGE_EASES.len();
            let split = |at: usize| scaled(&self.games[at / EASES], 1.0 / EASES as f64);
            self.games = (0..GRADINGS.len() * EASES).map(split).collect();
        }
        let odds = odds(self.target, round.difficulty());
        let fumble = FUMBLES.0 + self.nerves;
        let fumbled = if round.won() { 0.0 } else { fumble / (1.0 - fumble) };
        let result = of_odds(&odds, |odds| round.result_likelihood(odds));
        let eases = &CHALLENGE_EASES[..self.games.len() / GRADINGS.len()];
        let challenges = Vec::from_iter(eases.iter().map(|&ease| {
            let likelihood = |odds| round.challenge_likelihood(odds, ease);
            (of_odds(&odds, likelihood), likelihood(FUMBLED_ODDS))
        }));

        let mut totals = Vec::new();
        let seen = &mut self.margins[usize::from(round.won())];
        for (games, (stretch, floor, _)) in self.games.chunks_mut(eases.len()).zip(GRADINGS) {
            let (margin, fumbled_margin) = match round.bin() {
                None => (sheet(|_, _| 1.0), 1.0),
                Some(bin) if stretch > 0.0 => {
                    (of_odds(&odds, round.margin_likelihood(bin, stretch, floor)), even_share(bin))
                }
                Some(bin) => {
                    let share = (seen[bin] + FRESH_MARGINS * even_share(bin))
                        / (seen.iter().sum::<f64>() + FRESH_MARGINS);
                    (sheet(|_, _| share), share)
                }
            };
            for (game, (challenge, fumbled_challenge)) in games.iter_mut().zip(&challenges) {
                let anyhow = (fumbled * fumbled_margin * fumbled_challenge) as f32;
                totals.push(weigh(game, [&result, &margin, challenge], anyhow));
            }
        }
        if let Some(bin) = round.bin() {
            let blur = |other: usize| pow(MARGIN_BLUR, other.abs_diff(bin) as f64);
            let all: f64 = (0..BINS).map(blur).sum();
            (0..BINS).for_each(|other| seen[other] += blur(other) / all);
        }

        let (all, newcomers) = (totals.iter().sum::<f32>(), newcomers(None));
        for (game, total) in self.games.iter_mut().zip(totals) {
            // No kind of game is ever ruled out.
            let arriving = SWITCH * total / all + 1e-7;
            pass_time(game, (1.0 - SWITCH) / all, arriving, &newcomers);
        }
        self.nerves *= FUMBLES.2;
    }
}

/// Multiplies by the product of the likelihoods plus `anyhow`, and returns the total.
fn weigh(game: &mut Game, [first, second, third]: [&Sheet; 3], anyhow: f32) -> f32 {
    let mut by_skill = [0.0; SKILLS];
    let [steady, learning, quick] = game;
    for slope in 0..SLOPES.len() {
        for (skill, total) in by_skill.iter_mut().enumerate() {
            let fit = first[slope][skill] * second[slope][skill] * third[slope][skill] + anyhow;
            steady[slope][skill] *= fit;
            learning[slope][skill] *= fit;
            quick[slope][skill] *= fit;
            *total += steady[slope][skill] + learning[slope][skill] + quick[slope][skill];
        }
    }
    by_skill.iter().sum()
}

/// Skills wander, learners improve until they settle, and someone new may arrive.
fn pass_time([steady, learning, quick]: &mut Game, staying: f32, arriving: f32, newcomers: &Game) {
    for slope in 0..SLOPES.len() {
        let (was_steady, was_learning) =
            (shift(&steady[slope], WANDER, WANDER), shift(&learning[slope], WANDER, GAIN));
        let was_quick = leap(&quick[slope]);
        for skill in 0..SKILLS {
            let (settled, slowed) = (SETTLE * was_learning[skill], QUICK_SETTLE * was_quick[skill]);
            steady[slope][skill] = staying * (was_steady[skill] + settled + slowed)
                + arriving * newcomers[0][slope][skill];
            learning[slope][skill] =
                staying * (was_learning[skill] - settled) + arriving * newcomers[1][slope][skill];
            quick[slope][skill] =
                staying * (was_quick[skill] - slowed) + arriving * newcomers[2][slope][skill];
        }
    }
}

/// Moves these shares of each weight one step down and one step up.
fn shift(row: &[f32; SKILLS], down: f32, up: f32) -> [f32; SKILLS] {
    let mut shifted = [0.0; SKILLS];
    for skill in 1..SKILLS - 1 {
        shifted[skill] =
            (1.0 - down - up) * row[skill] + up * row[skill - 1] + down * row[skill + 1];
    }
    shifted[0] = (1.0 - up) * row[0] + down * row[1];
    shifted[SKILLS - 1] = (1.0 - down) * row[SKILLS - 1] + up * row[SKILLS - 2];
    shifted
}

/// Moves each weight up as a quick learner's skill moves, and no further than the top.
fn leap(row: &[f32; SKILLS]) -> [f32; SKILLS] {
    let mut moved = [0.0; SKILLS];
    for (steps, chance) in QUICK_GAINS {
        for skill in steps..SKILLS {
            moved[skill] += chance * row[skill - steps];
        }
        moved[SKILLS - 1] += chance * row[SKILLS - steps..].iter().sum::<f32>();
    }
    moved
}

/// Newcomers may be anywhere, though less often off the scale.
fn newcomers(start: Option<Difficulty>) -> Game {
    NEWCOMERS.map(|(share, highest, above)| {
        let weights = sheet(|slope, skill| {
            let nearness = start.map_or(1.0, |start| {
                let distance = (skill - start.get()) / NEAR_START.0;
                NEAR_START.1 + exp(-distance * distance / 2.0)
            });
            let usual = if skill < highest { 1.0 } else { above };
            SLOPES[slope].1 * nearness * if skill < LOWEST.0 { LOWEST.1 } else { usual }
        });
        let scale = share as f32 / weights.as_flattened().iter().sum::<f32>();
        weights.map(|row| row.map(|weight| weight * scale))
    })
}

fn scaled(game: &Game, share: f64) -> Game {
    let mut game = *game;
    game.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|it| *it *= share as f32);
    game
}
