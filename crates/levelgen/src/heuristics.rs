//! Heuristics of difficulty for a level of any grid game.
//!
//! A game says what its own solver found, and leaves out what it lacks. Every heuristic runs from
//! 0 to 1, whatever the size of the level.
//!
//! ```
//! use tightrope_levelgen::{grid::Tile, heuristics::Findings};
//!
//! let path: Vec<Tile> = (0..28).map(|x| Tile { x, y: 12 }).collect();
//! let heuristics = Findings::new(&path).enemies(&[Tile { x: 9, y: 12 }]).density(0.2).heuristics();
//! assert!(heuristics["enemy_proximity"] > 0.0);
//! assert!(!heuristics.contains_key("spare_stamina"));
//! ```

use std::collections::{BTreeMap, BTreeSet};

use tightrope_determinism::maths::ln;

use crate::grid::Tile;

/// An enemy stops counting at this many steps from its post.
const ENEMY_REACH: f64 = 5.0;
/// About as many things as a person can track at once. A count of this many gives 0.5.
const HANDFUL: f64 = 4.0;

/// Heuristics by name. Stored models refer to the names, so a new formula needs a new name.
pub type Heuristics = BTreeMap<&'static str, f64>;

/// What a game knows about one level.
///
/// A path lists the player's tiles in order, from the start; a repeated tile is a wait. An empty
/// list of enemies, hazards or keys means that this level has none, which is not the same as a game
/// that never has any.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Findings<'a> {
    solution: &'a [Tile],
    without_enemies: Option<&'a [Tile]>,
    without_enemies_or_keys: Option<&'a [Tile]>,
    enemies: Option<&'a [Tile]>,
    hazards: Option<&'a [Tile]>,
    keys: Option<&'a [Tile]>,
    density: Option<f64>,
    spare_stamina: Option<f64>,
    searched: Option<u32>,
    bot_failure: Option<f64>,
    reckless_failure: Option<f64>,
    close_calls: Option<f64>,
}

impl<'a> Findings<'a> {
    /// The path that wins the level. Gives `winding`. If it is empty, no heuristic uses it.
    pub fn new(solution: &'a [Tile]) -> Self {
        Self { solution, ..Self::default() }
    }

    /// The path that wins once enemies are removed. Gives `enemy_detour` and `enemy_divergence`.
    pub fn without_enemies(self, path: &'a [Tile]) -> Self {
        Self { without_enemies: Some(path), ..self }
    }

    /// The path that wins once keys are removed too. Gives `key_detour` and `total_divergence`.
    pub fn without_enemies_or_keys(self, path: &'a [Tile]) -> Self {
        Self { without_enemies_or_keys: Some(path), ..self }
    }

    /// Where enemies start. Gives `enemy_count`, `enemy_proximity` and `enemy_peak`.
    pub fn enemies(self, posts: &'a [Tile]) -> Self {
        Self { enemies: Some(posts), ..self }
    }

    /// Fixed tiles that hurt, such as spikes and pits. Gives `hazard_count` and `hazard_proximity`.
    pub fn hazards(self, tiles: &'a [Tile]) -> Self {
        Self { hazards: Some(tiles), ..self }
    }

    /// What must be collected before the exit opens. Gives `key_count`, and with enemies `guarded_keys`.
    pub fn keys(self, tiles: &'a [Tile]) -> Self {
        Self { keys: Some(tiles), ..self }
    }

    /// The share of tiles that are solid. Gives `density`.
    pub fn density(self, share: f64) -> Self {
        Self { density: Some(share), ..self }
    }

    /// The lowest stamina along the solution, as a share of full. Gives `spare_stamina`.
    pub fn spare_stamina(self, share: f64) -> Self {
        Self { spare_stamina: Some(share), ..self }
    }

    /// How many states a best-first solver looked at. Gives `search_effort`.
    pub fn searched(self, states: u32) -> Self {
        Self { searched: Some(states), ..self }
    }

    /// The share of noisy bots that lose. Gives `bot_failure`.
    pub fn bot_failure(self, share: f64) -> Self {
        Self { bot_failure: Some(share), ..self }
    }

    /// The share of bots that lose by walking as if there were no enemies. Gives
    /// `reckless_failure`.
    pub fn reckless_failure(self, share: f64) -> Self {
        Self { reckless_failure: Some(share), ..self }
    }

    /// The share of noisy bots' time with an enemy within two tiles. Gives `close_calls`.
    pub fn close_calls(self, share: f64) -> Self {
        Self { close_calls: Some(share), ..self }
    }

    /// Every heuristic that these findings allow. Shares are clamped, and NaN is left out.
    pub fn heuristics(&self) -> Heuristics {
        let [solution, peaceful, bare] =
            [Some(self.solution), self.without_enemies, self.without_enemies_or_keys]
                .map(|path| path.filter(|path| !path.is_empty()));
        let pressures = |tiles: Option<&'a [Tile]>| {
            let posts = self.enemies?;
            Some(tiles?.iter().map(move |tile| pressure(*tile, posts)))
        };
        [
            ("winding", solution.and_then(winding)),
            ("enemy_detour", solution.zip(peaceful).map(detour)),
            ("key_detour", peaceful.or(solution).zip(bare).map(detour)),
            ("enemy_divergence", solution.zip(peaceful).map(divergence)),
            ("total_divergence", solution.zip(bare).map(divergence)),
            ("enemy_proximity", pressures(solution).map(|all| squash(mean(all)))),
            ("enemy_peak", pressures(solution).map(|all| squash(all.fold(0.0, f64::max)))),
            ("guarded_keys", pressures(self.keys).map(|all| squash(all.fold(0.0, |a, b| a + b)))),
            ("hazard_proximity", solution.zip(self.hazards).map(share_beside)),
            ("enemy_count", self.enemies.map(count)),
            ("key_count", self.keys.map(count)),
            ("hazard_count", self.hazards.map(count)),
            ("search_effort", solution.zip(self.searched).map(search_effort)),
            ("density", self.density),
            ("spare_stamina", self.spare_stamina),
            ("bot_failure", self.bot_failure),
            ("reckless_failure", self.reckless_failure),
            ("close_calls", self.close_calls),
        ]
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.filter(|it| !it.is_nan())?.clamp(0.0, 1.0))))
        .collect()
    }
}

/// Each heuristic's mean over several solutions of one level. `None` if there are none.
pub fn average(solutions: impl IntoIterator<Item = Heuristics>) -> Option<Heuristics> {
    let mut values: BTreeMap<&'static str, Vec<f64>> = BTreeMap::new();
    for (name, value) in solutions.into_iter().flatten() {
        values.entry(name).or_default().push(value);
    }
    let means = values.into_iter().map(|(name, all)| (name, mean(all.into_iter())));
    Some(means.collect::<Heuristics>()).filter(|means| !means.is_empty())
}

/// A wait counts as one step, and a leap as the tiles that it covers.
fn length(path: &[Tile]) -> f64 {
    path.windows(2).map(|pair| distance(pair[0], pair[1]).max(1.0)).sum()
}

fn distance(from: Tile, to: Tile) -> f64 {
    f64::from(from.x.abs_diff(to.x)) + f64::from(from.y.abs_diff(to.y))
}

fn share_saved(longer: f64, shorter: f64) -> f64 {
    if longer > shorter { 1.0 - shorter / longer } else { 0.0 }
}

fn winding(path: &[Tile]) -> Option<f64> {
    Some(share_saved(length(path), distance(*path.first()?, *path.last()?)))
}

fn detour((path, easier): (&[Tile], &[Tile])) -> f64 {
    share_saved(length(path), length(easier))
}

/// The Jaccard distance between the tiles of two paths.
fn divergence((path, easier): (&[Tile], &[Tile])) -> f64 {
    let [path, easier] = [path, easier].map(BTreeSet::from_iter);
    1.0 - path.intersection(&easier).count() as f64 / path.union(&easier).count() as f64
}

/// Each enemy adds 1 on its post, fading to nothing at its reach.
fn pressure(tile: Tile, posts: &[Tile]) -> f64 {
    posts.iter().fold(0.0, |sum, post| sum + (1.0 - distance(tile, *post) / ENEMY_REACH).max(0.0))
}

/// The share of a path on which one wrong step would hit a hazard.
fn share_beside((path, hazards): (&[Tile], &[Tile])) -> f64 {
    let is_beside = |tile: &Tile| hazards.iter().any(|hazard| distance(*tile, *hazard) <= 1.0);
    mean(path.iter().map(|tile| f64::from(is_beside(tile))))
}

/// 0 for a search that went straight to the win. Logarithms, because searches grow exponentially.
fn search_effort((path, searched): (&[Tile], u32)) -> f64 {
    share_saved(ln(searched.into()), ln(path.len() as f64))
}

fn count(things: &[Tile]) -> f64 {
    squash(things.len() as f64 / HANDFUL)
}

/// Keeps a sum below 1, while a third enemy still counts for more than two.
fn squash(sum: f64) -> f64 {
    sum / (1.0 + sum)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
