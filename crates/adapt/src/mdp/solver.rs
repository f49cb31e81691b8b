//! Policy iteration for `Q(t) = p(t) (R(t) + 0.95 U(t)) - (1 - p(t))`, with `U(s) = Q(policy(s))`.
//!
//! A policy gives each state one successor, so its states form chains that run into cycles. That
//! lets it be evaluated exactly in one pass, where the paper sweeps twenty times.

use super::Map;

const DISCOUNT: f64 = 0.95;
/// Values this close are a tie, so that rounding cannot make the policy flap.
const TIE: f64 = 1e-10;

/// The value of moving to a state is `gain + carry × U(state)`.
#[derive(Clone, Copy)]
pub struct Prospect {
    gain: f64,
    carry: f64,
}

impl Prospect {
    pub fn new(chance: f64, reward: f64) -> Self {
        Self { gain: chance * reward - (1.0 - chance), carry: chance * DISCOUNT }
    }

    pub fn given(self, utility: f64) -> f64 {
        self.gain + self.carry * utility
    }
}

/// Improves `policy` until it is optimal, and returns the value of moving to each state.
pub fn solve(map: &Map, prospects: &[Prospect], policy: &mut [u32]) -> Vec<f64> {
    let mut values = vec![0.0; policy.len()];
    loop {
        evaluate(prospects, policy, &mut values);
        let mut improved = false;
        // Each gain is passed on at once, which takes far fewer rounds than waiting for the next.
        for state in (0..map.segment_count()).rev().chain(0..map.segment_count()) {
            let exits = map.exits(state);
            let (mut best, mut most) = (policy[state], values[policy[state] as usize]);
            for &exit in exits {
                if values[exit as usize] > most + TIE {
                    (best, most, improved) = (exit, values[exit as usize], true);
                }
            }
            (policy[state], values[state]) = (best, prospects[state].given(most));
        }
        if !improved {
            return values;
        }
    }
}

/// The first of `options` whose value ties with the highest.
pub fn first_best(options: &[u32], value: impl Fn(usize) -> f64) -> u32 {
    let most = options.iter().fold(f64::MIN, |most, option| value(*option as usize).max(most));
    options
        .iter()
        .copied()
        .find(|option| value(*option as usize) >= most - TIE)
        .unwrap_or(options[0])
}

fn evaluate(prospects: &[Prospect], policy: &[u32], values: &mut [f64]) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        OnChain,
        Valued,
    }
    let (mut marks, mut chain) = (vec![Mark::Unseen; policy.len()], Vec::new());
    for origin in 0..policy.len() {
        let mut state = origin;
        while marks[state] == Mark::Unseen {
            marks[state] = Mark::OnChain;
            chain.push(state);
            state = policy[state] as usize;
        }
        if marks[state] == Mark::OnChain {
            // Once round the cycle gives Q = gain + carry × Q.
            let (mut gain, mut carry) = (0.0, 1.0);
            for member in chain.iter().skip_while(|member| **member != state) {
                (gain, carry) =
                    (gain + carry * prospects[*member].gain, carry * prospects[*member].carry);
            }
            values[state] = gain / (1.0 - carry);
        }
        while let Some(member) = chain.pop() {
            values[member] = prospects[member].given(values[policy[member] as usize]);
            marks[member] = Mark::Valued;
        }
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    #[test]
    fn it_agrees_with_value_iteration_on_random_maps() {
        for seed in 0..50 {
            let mut stream = Seed::new(seed).stream("map", 0);
            let joins: Vec<_> =
                (0..90).map(|_| (stream.below(30), stream.below(30), stream.chance(0.4))).collect();
            let map = Map::new(&[[0, 0]; 30], &joins, 0).unwrap();
            let states = 0..map.size().0;
            let odds: Vec<_> = states
                .clone()
                .map(|_| (stream.between(0.3, 1.0), stream.between(0.0, 2.0)))
                .collect();

            let mut expected = vec![0.0; odds.len()];
            for state in states.clone().cycle().take(600 * odds.len()) {
                let utility = map
                    .exits(state)
                    .iter()
                    .map(|it| expected[*it as usize])
                    .fold(f64::MIN, f64::max);
                let (chance, reward) = odds[state];
                expected[state] = chance * (reward + 0.95 * utility) - (1.0 - chance);
            }
            let prospects: Vec<_> =
                odds.iter().map(|(chance, reward)| Prospect::new(*chance, *reward)).collect();
            let mut policy: Vec<u32> = states.map(|state| map.exits(state)[0]).collect();
            let values = solve(&map, &prospects, &mut policy);
            assert!(
                values.iter().zip(expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-8),
                "seed {seed}"
            );
        }
    }
}
