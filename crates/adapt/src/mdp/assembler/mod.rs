use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tightrope_determinism::Stream;

use super::{
    Map, State,
    solver::{self, Prospect},
};

const FIRST_CHANCE: f64 = 0.99;

/// How the next state is picked. In JSON each goes by the name of its director.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// One even pick for each state, drawn afresh for each level.
    Random,
    /// The highest reward, whatever the risk.
    Greedy,
    /// The optimal policy.
    #[serde(rename = "mdp")]
    Optimal,
    /// The optimal policy. After the k-th loss in a row, the k hardest openings are withdrawn.
    #[serde(rename = "mdp-adaptive")]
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
    map: Cow<'a, Map>,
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
        Self::on(Cow::Borrowed(map), strategy)
    }

    /// The same, for one that has to outlive the place where its map was made.
    pub fn owning(map: Map, strategy: Strategy) -> Self {
        Self::on(Cow::Owned(map), strategy)
    }

    /// What it plans on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    fn on(map: Cow<'a, Map>, strategy: Strategy) -> Self {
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
            strategy,
            openings: vec![map.first],
            losing_streak: 0,
            policy: states
                .map(|state| solver::first_best(map.exits(state), |it| knowledge[it].reward))
                .collect(),
            knowledge,
            map,
        }
    }

    /// The states of the next level: this many segments, and the links between them.
    /// Only [`Strategy::Random`] draws from `stream`.
    pub fn plan(&mut self, segments: usize, stream: &mut Stream) -> Vec<State> {
        let values = self.values();
        let (mut level, mut options, mut left) =
            (Vec::<State>::new(), &self.openings[..], segments);
        while left > 0 {
            // A walk that comes back to a state leaves it as it did before.
            let earlier =
                level.windows(2).find(|pair| Some(&pair[0]) == level.last()).map(|pair| pair[1].0);
            let next = earlier.unwrap_or_else(|| self.pick(options, &values, stream));
            level.push(State(next));
            left -= usize::from((next as usize) < self.map.segment_count());
            options = self.map.exits(next as usize);
        }
        level
    }

    /// Like [`Self::plan`], but it serves no segment twice where there is another way on. An optimal
    /// policy would otherwise go to and fro between its two best.
    pub fn plan_varied(&mut self, segments: usize, stream: &mut Stream) -> Vec<State> {
        let values = self.values();
        let map = self.map();
        let is_segment = |state: u32| (state as usize) < map.segment_count();
        let (mut level, mut options) = (Vec::<State>::new(), &self.openings[..]);
        while level.iter().filter(|state| is_segment(state.0)).count() < segments {
            let leads_to = |it: u32| if is_segment(it) { it } else { map.exits(it as usize)[0] };
            let is_fresh = |option: &u32| !level.contains(&State(leads_to(*option)));
            let fresh: Vec<u32> = options.iter().copied().filter(is_fresh).collect();
            let next = self.pick(if fresh.is_empty() { options } else { &fresh }, &values, stream);
            level.push(State(next));
            options = map.exits(next as usize);
        }
        level
    }

    /// A walk that fills `places` with a different segment each, such as a dungeon's rooms.
    ///
    /// `fits` says whether a segment will do for a place. If no successor fits, the pick is among
    /// the nearest segments that do. The walk stops short at a place that nothing fits.
    pub fn plan_fitting(
        &mut self,
        places: usize,
        fits: impl Fn(usize, u32) -> bool,
        stream: &mut Stream,
    ) -> Vec<State> {
        let (values, mut level) = (self.values(), Vec::<State>::new());
        for place in 0..places {
            let successors =
                level.last().map_or(&self.openings[..], |last| self.map.exits(last.0 as usize));
            let options = self.map.nearest(successors, |state, segment| {
                !level.contains(&state) && fits(place, segment)
            });
            if options.is_empty() {
                break;
            }
            level.push(State(self.pick(&options, &values, stream)));
        }
        level
    }

    /// Learns from the states of the last level that were played, in order. The level is lost if
    /// any was not completed. Returns the sum of the rewards that they paid.
    pub fn observe(&mut self, played: &[Played]) -> f64 {
        self.observe_level(played, played.iter().all(|played| played.completed == 1.0))
    }

    /// The same, for a game in which a level can be `won` though some of it was failed on the way.
    pub fn observe_level(&mut self, played: &[Played], won: bool) -> f64 {
        let mut paid = 0.0;
        for (position, played) in played.iter().enumerate() {
            self.record(played, position == 0);
            paid += self.reward(played.state);
        }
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

    /// What the strategy thinks that moving to each state is worth.
    fn values(&mut self) -> Vec<f64> {
        match self.strategy {
            Strategy::Random => Vec::new(),
            Strategy::Greedy => self.knowledge.iter().map(|known| known.reward).collect(),
            Strategy::Optimal | Strategy::Adaptive => {
                let prospects: Vec<Prospect> =
                    self.knowledge.iter().map(|it| Prospect::new(it.chance, it.reward)).collect();
                solver::solve(&self.map, &prospects, &mut self.policy)
            }
        }
    }

    fn pick(&self, options: &[u32], values: &[f64], stream: &mut Stream) -> u32 {
        match self.strategy {
            Strategy::Random => options[stream.index(options.len())],
            _ => solver::first_best(options, |state| values[state]),
        }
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
mod tests;
