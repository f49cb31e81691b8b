//! How well a profile predicts players that it was not fitted to, beside two simpler models.

use serde::Serialize;
use serde_json::json;
use tightrope_determinism::{
    Seed,
    maths::{exp, ln},
};

use super::{
    attempts::{Data, Try, count},
    fit::sample,
    write::{Written, write},
};
use crate::profile::{Tracker, readings::Readings};

const FOLDS: usize = 5;
/// Folds are held out in turn until this many attempts have been.
const ENOUGH: usize = 30_000;
/// Elo is tuned on about this many attempts.
const FOR_ELO: usize = 10_000;

/// Mean log losses, in nats, of predicting each attempt of held-out players from their earlier ones.
/// Lower is better.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct HeldOut {
    /// How many of the five folds of players were held out. With much data, one is enough.
    pub folds: u32,
    /// How many attempts were predicted.
    pub attempts: u32,
    /// Of the share of attempts at that level that other players won.
    pub level_mean: f64,
    /// Of Elo's rating, with the profile's difficulties and the best start and K.
    pub elo: f64,
    /// Of `flow` with the profile, told only wins and losses.
    pub profile: f64,
    /// The same, told margins and challenges too.
    pub profile_with_margins: f64,
    /// Its predictions by tenths, of those that it made.
    pub calibration: Vec<Bin>,
    /// Its predictions by how many attempts came before: 0, 1, 2 to 3, 4 to 7 and so on.
    pub by_practice: Vec<Bin>,
}

/// Some held-out attempts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// How many there are.
    pub attempts: u32,
    /// The share that was won.
    pub won: f64,
    /// The mean of their predicted chances.
    pub predicted: f64,
    /// The mean of ln(1 + the player's earlier attempts).
    pub practice: f64,
}

/// `None` for a single player.
pub fn hold_out(data: &Data, seed: Seed) -> Option<HeldOut> {
    let mut players = data.players();
    seed.stream("folds", 0).shuffle(&mut players);
    let folds = Some(FOLDS.min(players.len())).filter(|folds| *folds > 1)?;
    let bins = |count| vec![Bin::default(); count];
    let mut sums = HeldOut { calibration: bins(10), by_practice: bins(32), ..HeldOut::default() };
    for fold in 0..folds {
        let part = |is_held: bool| {
            let all = players.iter().enumerate();
            Vec::from_iter(all.filter(|(at, _)| (at % folds == fold) == is_held).map(|it| *it.1))
        };
        let (known, held) = (part(false), part(true));
        sums.add(&write(data, &known, json!({})), &known, &held);
        if sums.attempts as usize >= ENOUGH {
            break;
        }
    }
    let HeldOut { level_mean, elo, profile, profile_with_margins, attempts, .. } = &mut sums;
    for loss in [level_mean, elo, profile, profile_with_margins] {
        *loss /= f64::from(*attempts);
    }
    for bins in [&mut sums.calibration, &mut sums.by_practice] {
        bins.retain(|bin| bin.attempts > 0);
        for Bin { attempts, won, predicted, practice } in bins {
            [won, predicted, practice].into_iter().for_each(|sum| *sum /= f64::from(*attempts));
        }
    }
    Some(sums)
}

impl HeldOut {
    fn add(&mut self, written: &Written, known: &[&[Try]], held: &[&[Try]]) {
        let Written { profile, places, counts, .. } = written;
        self.folds += 1;
        self.attempts += count(held) as u32;
        self.elo += Elo::tuned(written, &sample(known, FOR_ELO)).loss(written, held);
        let wins: u32 = counts.iter().map(|[_, wins]| wins).sum();
        let overall = (f64::from(wins) + 0.5) / (count(known) as f64 + 1.0);
        for tries in held {
            let [mut bare, mut told] = [(); 2].map(|()| Tracker::new(profile, 0));
            for (earlier, attempt) in (0_u32..).zip(*tries) {
                let (won, level) = (attempt.won, places[attempt.level as usize]);
                let obstacle = profile.obstacle(level, attempt.beyond.into());
                let [attempts, wins] = counts[places[attempt.nearest_level()]].map(f64::from);
                let chance = told.chance(&obstacle);
                self.level_mean += loss((wins + 2.0 * overall) / (attempts + 2.0), won);
                self.profile += loss(bare.chance(&obstacle), won);
                self.profile_with_margins += loss(chance, won);
                bare.learn(profile, &obstacle, won, Readings::NONE);
                told.learn(profile, &obstacle, won, attempt.readings);
                let doublings = earlier.checked_ilog2().map_or(0, |it| it as usize + 1);
                let tenth = ((10.0 * chance) as usize).min(9);
                for bin in [&mut self.calibration[tenth], &mut self.by_practice[doublings]] {
                    bin.attempts += 1;
                    bin.won += f64::from(won);
                    bin.predicted += chance;
                    bin.practice += ln(1.0 + f64::from(earlier));
                }
            }
        }
    }
}

/// A rating that begins at `start`, and after n attempts moves by `k / (1 + n / halving)` times the
/// surprise. Leads are multiplied by `sharpness`.
#[derive(Clone, Copy)]
struct Elo([f64; 4]);

impl Elo {
    const CHOICES: [&[f64]; 4] = [
        &[-1.0, -0.5, -0.25, 0.0, 0.25, 0.5, 1.0],
        &[0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.5, 4.0, 6.0],
        &[1.0, 2.0, 5.0, 10.0, 30.0, 1e9],
        &[0.4, 0.55, 0.7, 0.8, 0.9, 1.0],
    ];

    /// Tries each choice for each number in turn, twice over.
    fn tuned(written: &Written, players: &[&[Try]]) -> Self {
        let mut best = (f64::INFINITY, Self([0.0, 0.75, 10.0, 0.9]));
        for at in [1, 2, 3, 0].repeat(2) {
            for choice in Self::CHOICES[at] {
                let mut tried = best.1;
                tried.0[at] = *choice;
                let loss = tried.loss(written, players);
                if loss < best.0 {
                    best = (loss, tried);
                }
            }
        }
        best.1
    }

    fn loss(self, written: &Written, players: &[&[Try]]) -> f64 {
        let (Self([start, k, halving, sharpness]), mut sum) = (self, 0.0);
        let difficulty = |level: usize| written.profile.levels[written.places[level]].difficulty;
        for tries in players {
            let mut rating = start;
            for (earlier, attempt) in (0_u32..).zip(*tries) {
                let chance = 1.0 / (1.0 + exp(sharpness * (attempt.blend(difficulty) - rating)));
                sum += loss(chance.clamp(0.001, 0.999), attempt.won);
                let k = k / (1.0 + f64::from(earlier) / halving);
                rating += k * (f64::from(attempt.won) - chance);
            }
        }
        sum
    }
}

fn loss(chance: f64, won: bool) -> f64 {
    -ln(if won { chance } else { 1.0 - chance })
}
