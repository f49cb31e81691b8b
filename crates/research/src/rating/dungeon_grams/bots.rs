//! Simulated players. Like a person who sees the whole level, a bot knows a good order for its
//! errands. A noisy bot foresees enemies a few turns ahead, and now and then presses a wrong key.
//! A reckless bot takes any shortest way, as if there were no enemies.

use tightrope_analysis::statistics::mean;
use tightrope_determinism::{Seed, Stream, maths::lerp};

use super::{
    distances::Distances,
    level::Level,
    rules::{MOVES, Move, State},
};

const BOTS: u32 = 120;
/// Turns of foresight and the chance of a wrong key, from the worst noisy bot to the best.
const FORESIGHT: [f64; 2] = [1.0, 5.0];
const SLIPS: [f64; 2] = [0.10, 0.02];
/// An enemy this near can strike within one move of each side.
const CLOSE: u32 = 2;

/// Shares of the bots, or of their turns.
pub struct Trials {
    pub noisy_failure: f64,
    pub reckless_failure: f64,
    pub close_calls: f64,
}

struct Route<'a> {
    level: &'a Level,
    distances: &'a Distances,
    /// The items that the solution takes, in its order.
    errands: Vec<usize>,
}

/// Every level meets the same bots, so its place in a file changes nothing.
pub fn try_out(level: &Level, distances: &Distances, solution: &[State], seed: Seed) -> Trials {
    let taken = solution.windows(2).map(|pair| pair[0].items_left ^ pair[1].items_left);
    let errands = taken.filter(|bit| *bit != 0).map(|bit| bit.trailing_zeros() as usize).collect();
    let route = Route { level, distances, errands };
    let noisy = Vec::from_iter((0..BOTS).map(|bot| {
        route.play_noisily(f64::from(bot) / f64::from(BOTS), &mut seed.stream("noisy", bot))
    }));
    let reckless = Vec::from_iter(
        (0..BOTS).map(|bot| route.play_recklessly(&mut seed.stream("reckless", bot))),
    );
    let failure = |games: &[Vec<State>]| {
        share(games.iter().map(|game| !game.iter().any(|state| state.has_won(level))))
    };
    Trials {
        noisy_failure: failure(&noisy),
        reckless_failure: failure(&reckless),
        close_calls: share(noisy.iter().flatten().map(|it| it.has_enemy_within(level, CLOSE))),
    }
}

fn share(cases: impl Iterator<Item = bool>) -> f64 {
    mean(cases.map(f64::from))
}

impl Route<'_> {
    fn play_noisily(&self, skill: f64, random: &mut Stream) -> Vec<State> {
        let foresight = lerp(FORESIGHT[0], FORESIGHT[1], skill) as u32;
        self.play(|state| {
            let mut moves = MOVES;
            random.shuffle(&mut moves);
            if !random.chance(lerp(SLIPS[0], SLIPS[1], skill)) {
                moves.sort_by_cached_key(|chosen| self.outlook(state, *chosen, foresight));
            }
            moves[0]
        })
    }

    fn play_recklessly(&self, random: &mut Stream) -> Vec<State> {
        let peaceful = self.level.without_enemies();
        let blind = Route { level: &peaceful, errands: self.errands.clone(), ..*self };
        self.play(|state| {
            let mut moves = MOVES;
            random.shuffle(&mut moves);
            moves.sort_by_cached_key(|chosen| blind.outlook(state, *chosen, 1));
            moves[0]
        })
    }

    /// The states that a player lives through. Stamina bounds their number.
    fn play(&self, mut choose: impl FnMut(State) -> Move) -> Vec<State> {
        let next = |state: &State| match state.has_won(self.level) {
            true => None,
            false => state.after(self.level, choose(*state)),
        };
        std::iter::successors(Some(State::new(self.level)), next).collect()
    }

    /// The least walk that is left `turns` on from this move, summed over those turns so that
    /// progress now beats progress later. A death is worse than any.
    fn outlook(&self, state: State, chosen: Move, turns: u32) -> u32 {
        let Some(next) = state.after(self.level, chosen) else { return u32::MAX };
        if next.has_won(self.level) {
            return 0;
        }
        let later = match turns {
            0 | 1 => 0,
            _ => MOVES
                .iter()
                .fold(u32::MAX, |least, it| least.min(self.outlook(next, *it, turns - 1))),
        };
        self.walk_left(&next).saturating_add(later)
    }

    fn walk_left(&self, state: &State) -> u32 {
        let (mut from, mut walk) = (state.player, 0);
        for errand in self.errands.iter().filter(|errand| state.is_left(**errand)) {
            walk += self.distances.to_item(from, *errand);
            from = self.level.items[*errand];
        }
        walk + self.distances.to_exit(from)
    }
}
