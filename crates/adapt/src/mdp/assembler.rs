use tightrope_determinism::Stream;

use super::{
    Map, State,
    solver::{self, Prospect},
};

const FIRST_CHANCE: f64 = 0.99;

/// How the next state is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One even pick for each state, drawn afresh for each level.
    Random,
    /// The highest reward, whatever the risk.
    Greedy,
    /// The optimal policy.
    Optimal,
    /// The optimal policy. After the k-th loss in a row, the k hardest openings are withdrawn.
    Adaptive,
}

/// How the player got on in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    state: State,
    completed: f64,
    enjoyment: f64,
}

impl Played {
    /// The share `completed` and the player's reward, `enjoyment`, are kept within 0 to 1.
    /// NaN counts as 0.
    pub fn new(state: State, completed: f64, enjoyment: f64) -> Self {
        let [completed, enjoyment] =
            [completed, enjoyment].map(|it| if it > 0.0 { it.min(1.0) } else { 0.0 });
        Self { state, completed, enjoyment }
    }
}

/// Plans levels on a [`Map`] for one player.
#[derive(Clone)]
pub struct Assembler<'a> {
    map: &'a Map,
    strategy: Strategy,
    knowledge: Vec<Knowledge>,
    /// The segments that a level may begin on, oldest first.
    openings: Vec<u32>,
    losing_streak: usize,
    /// The last solution, which the next one starts from.
    policy: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Knowledge {
    chance: f64,
    reward: f64,
    enjoyment: f64,
    cell_visits: f64,
    as_opening: Tally,
    mid_level: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    visits: f64,
    completed: f64,
}

impl<'a> Assembler<'a> {
    /// An assembler that knows nothing of the player.
    pub fn new(map: &'a Map, strategy: Strategy) -> Self {
        let states = 0..map.size().0;
        let unplayed = |state: usize| Knowledge {
            chance: FIRST_CHANCE,
            reward: map.difficulty(State(state as u32)),
            enjoyment: 0.0,
            cell_visits: 0.0,
            as_opening: Tally::default(),
            mid_level: Tally::default(),
        };
        let knowledge: Vec<Knowledge> = states.clone().map(unplayed).collect();
        Self {
            map,
            strategy,
            openings: vec![map.first],
            losing_streak: 0,
            policy: states
                .map(|state| solver::first_best(map.exits(state), |it| knowledge[it].reward))
                .collect(),
            knowledge,
        }
    }

    /// The states of the next level: this many segments, and the links between them.
    /// Only [`Strategy::Random`] draws from `stream`.
    pub fn plan(&mut self, segments: usize, stream: &mut Stream) -> Vec<State> {
        let values: Vec<f64> = match self.strategy {
            Strategy::Random => Vec::new(),
            Strategy::Greedy => self.knowledge.iter().map(|known| known.reward).collect(),
            Strategy::Optimal | Strategy::Adaptive => {
                let prospects: Vec<Prospect> =
                    self.knowledge.iter().map(|it| Prospect::new(it.chance, it.reward)).collect();
                solver::solve(self.map, &prospects, &mut self.policy)
            }
        };
        let (mut level, mut options, mut left) =
            (Vec::<State>::new(), &self.openings[..], segments);
        while left > 0 {
            // A walk that comes back to a state leaves it as it did before.
            let earlier =
                level.windows(2).find(|pair| Some(&pair[0]) == level.last()).map(|pair| pair[1].0);
            let next = earlier.unwrap_or_else(|| match self.strategy {
                Strategy::Random => options[stream.index(options.len())],
                _ => solver::first_best(options, |state| values[state]),
            });
            level.push(State(next));
            left -= usize::from((next as usize) < self.map.segment_count());
            options = self.map.exits(next as usize);
        }
        level
    }

    /// Learns from the states of the last level that were played, in order. The level is lost if
    /// any was not completed. Returns the sum of the rewards that they paid.
    pub fn observe(&mut self, played: &[Played]) -> f64 {
        let mut paid = 0.0;
        for (position, played) in played.iter().enumerate() {
            self.record(played, position == 0);
            paid += self.reward(played.state);
        }
        let won = played.iter().all(|played| played.completed == 1.0);
        self.losing_streak = if won { 0 } else { self.losing_streak + 1 };
        if self.strategy == Strategy::Adaptive {
            for _ in 0..self.losing_streak.min(self.openings.len() - 1) {
                let hardest =
                    solver::first_best(&self.openings, |it| self.map.difficulty(State(it as u32)));
                self.openings.retain(|opening| *opening != hardest);
                self.knowledge[hardest as usize].as_opening = Tally::default();
            }
        }
        paid
    }

    /// Replaces the player's reward for a state that has been played, as when they rate it later.
    pub fn reconsider(&mut self, state: State, enjoyment: f64) {
        let known = &mut self.knowledge[state.0 as usize];
        known.enjoyment = Played::new(state, 1.0, enjoyment).enjoyment;
        known.reward = (self.map.difficulty(state) + known.enjoyment) / known.cell_visits.max(1.0);
    }

    /// What moving to `state` now pays.
    pub fn reward(&self, state: State) -> f64 {
        self.knowledge[state.0 as usize].reward
    }

    /// The believed chance that the player completes `state`.
    pub fn chance(&self, state: State) -> f64 {
        self.knowledge[state.0 as usize].chance
    }

    fn record(&mut self, &Played { state, completed, enjoyment }: &Played, is_opening: bool) {
        let index = state.0 as usize;
        if completed == 1.0 && index < self.map.segment_count() && !self.openings.contains(&state.0)
        {
            self.openings.push(state.0);
        }
        let known = &mut self.knowledge[index];
        let tally = if is_opening { &mut known.as_opening } else { &mut known.mid_level };
        (tally.visits, tally.completed) = (tally.visits + 1.0, tally.completed + completed);
        known.chance = (1.0 + known.as_opening.completed + known.mid_level.completed)
            / (1.0 + known.as_opening.visits + known.mid_level.visits);
        known.enjoyment = enjoyment;

        let visits = known.cell_visits + 1.0;
        for &mate in self.map.cell_mates(index).iter().chain([&state.0]) {
            let known = &mut self.knowledge[mate as usize];
            known.cell_visits = visits;
            known.reward = (self.map.difficulty(State(mate)) + known.enjoyment) / visits;
        }
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;
    use crate::mdp::{MapError, Piece};

    /// Five segments in a line, each joined to the next both ways, the last through a link.
    /// A sixth leads nowhere.
    fn ladder() -> Map {
        let mut joins: Vec<_> =
            (0..4).flat_map(|it| [(it, it + 1, it == 3), (it + 1, it, false)]).collect();
        joins.push((4, 5, true));
        Map::new(&[0, 1, 2, 3, 4, 4].map(|it| [it, it]), &joins, 0).unwrap()
    }

    fn win(assembler: &mut Assembler, states: &[State]) {
        assembler
            .observe(&states.iter().map(|state| Played::new(*state, 1.0, 0.0)).collect::<Vec<_>>());
    }

    #[test]
    fn links_are_states_that_do_not_count_and_dead_ends_are_gone() {
        let map = ladder();
        let level =
            Assembler::new(&map, Strategy::Optimal).plan(5, &mut Seed::new(1).stream("", 0));
        let pieces: Vec<Piece> = level.iter().map(|state| map.piece(*state)).collect();
        assert_eq!(pieces[3..], [Piece::Segment(3), Piece::Link(6), Piece::Segment(4)]);
        assert_eq!((map.size(), map.difficulty(level[4])), ((6, 9), 0.875));
        assert_eq!(ladder().with_rewards(|it| f64::from(it) / 8.0).difficulty(level[4]), 0.4375);
        assert_eq!(Map::new(&[[0, 0]; 2], &[(0, 1, false)], 0), Err(MapError::AllDeadEnds));
    }

    #[test]
    fn rewards_fade_with_visits_and_chances_follow_completion() {
        let map = ladder();
        let mut assembler = Assembler::new(&map, Strategy::Greedy);
        assembler.observe(&[Played::new(State(2), 1.0, 0.3)]);
        assert_eq!((assembler.reward(State(2)), assembler.chance(State(2))), (0.8, 1.0));
        assembler.observe(&[Played::new(State(2), 0.25, 0.1)]);
        assert_eq!((assembler.reward(State(2)), assembler.chance(State(2))), (0.3, 0.75));
        assembler.reconsider(State(2), 1.0);
        assert_eq!(assembler.reward(State(2)), 0.75);
    }

    #[test]
    fn a_losing_streak_withdraws_ever_more_openings_but_never_the_last() {
        let map = ladder();
        for (strategy, expected) in [(Strategy::Adaptive, [4, 2, 1]), (Strategy::Optimal, [5; 3])] {
            let mut assembler = Assembler::new(&map, strategy);
            win(&mut assembler, &[0, 1, 2, 3, 4].map(State));
            let left = [(); 3].map(|()| {
                assembler.observe(&[Played::new(State(4), 0.1, 0.0)]);
                assembler.openings.len()
            });
            assert_eq!((left, assembler.openings[0]), (expected, 0));
        }
    }
}
