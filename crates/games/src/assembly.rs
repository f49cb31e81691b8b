//! Biemer's four directors, for any game whose rounds are assembled from a graph.

use std::marker::PhantomData;

use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, DirectorKind, Message, Outcome, Reason, Settings, SettingsError,
    mdp::{Assembler, Map, MapError, Piece, Played, State, Strategy},
};
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::segments::{Edge, Graph};

use crate::{
    EndingOf, Game, GameDirector,
    directors::{NoSettings, reason},
};

/// The English of their reasons.
pub const MESSAGES: &str = include_str!("assembly.ftl");
/// The player's reward for a round that they did not rate: between thumbs down, 0, and up, 1.
const UNRATED: f64 = 0.5;

/// A graph as a director sees it. Its rewards are used if every node has one.
pub fn map_of(graph: &Graph) -> Result<Map, MapError> {
    let cells: Vec<[u32; 2]> = graph.nodes.iter().map(|node| node.cell).collect();
    let joins: Vec<_> =
        graph.edges.iter().map(|Edge(from, to, slices)| (*from, *to, !slices.is_empty())).collect();
    let map = Map::new(&cells, &joins, graph.start)?;
    Ok(match graph.nodes.iter().map(|node| node.reward).collect::<Option<Vec<f64>>>() {
        Some(rewards) => map.with_rewards(|segment| rewards[segment as usize]),
        None => map,
    })
}

/// A game that these directors can run.
pub(crate) trait Assembled: Game {
    /// The id of the message that names its pieces.
    const PIECES: &str;

    fn map() -> &'static Map;

    /// The graph's node that `state` stands for, unless it is a link.
    fn node(state: State) -> Option<u32> {
        match Self::map().piece(state) {
            Piece::Segment(node) => Some(node),
            Piece::Link(_) => None,
        }
    }

    /// Has a copy of the director's assembler pick a round, after `wins` rounds won.
    fn assemble(assembler: Assembler, wins: u32, seed: Seed) -> Assembly<Self::Plan>;

    /// The states of `planned` that the player reached, in order, with the share completed of each.
    fn completion(planned: &[State], measures: &Self::Measures) -> Vec<(State, f64)>;
}

pub(crate) struct Assembly<P> {
    pub states: Vec<State>,
    pub plan: P,
    /// Its place on the game's scale.
    pub difficulty: Difficulty,
}

pub(crate) const fn kinds<G: Assembled>() -> [DirectorKind<dyn GameDirector<G>>; 4] {
    [
        DirectorKind {
            name: "mdp-adaptive",
            version: 1,
            summary: "Plans levels that you should manage and enjoy, and backs off as you lose.",
            build: |settings| build(Strategy::Adaptive, settings),
        },
        DirectorKind {
            name: "mdp",
            version: 1,
            summary: "Plans levels that you should manage and enjoy.",
            build: |settings| build(Strategy::Optimal, settings),
        },
        DirectorKind {
            name: "greedy",
            version: 1,
            summary: "Always takes the most rewarding next piece, whatever the risk.",
            build: |settings| build(Strategy::Greedy, settings),
        },
        DirectorKind {
            name: "random",
            version: 1,
            summary: "Strings pieces together by chance.",
            build: |settings| build(Strategy::Random, settings),
        },
    ]
}

fn build<G: Assembled>(
    strategy: Strategy,
    settings: &mut Settings,
) -> Result<Box<dyn GameDirector<G>>, SettingsError> {
    settings.resolve::<NoSettings>()?;
    Ok(Box::new(Planner {
        assembler: Assembler::new(G::map(), strategy),
        strategy,
        planned: Vec::new(),
        played: Vec::new(),
        liked: None,
        wins: 0,
        losing_streak: 0,
        game: PhantomData,
    }))
}

struct Planner<G> {
    assembler: Assembler<'static>,
    strategy: Strategy,
    planned: Vec<State>,
    /// The states reached in the last round, and what the player said of it.
    played: Vec<State>,
    liked: Option<bool>,
    wins: u32,
    losing_streak: u32,
    game: PhantomData<G>,
}

impl<G: Assembled> Planner<G> {
    /// The assembler once it knows of the thumb, which until the next round may yet be taken back.
    fn with_thumb(&self) -> Assembler<'static> {
        let mut assembler = self.assembler.clone();
        if let Some(liked) = self.liked {
            self.played.iter().for_each(|state| assembler.reconsider(*state, f64::from(liked)));
        }
        assembler
    }

    fn count(&mut self, outcome: &Outcome, played: Vec<State>) {
        (self.played, self.liked) = (played, None);
        self.wins += u32::from(outcome.won);
        self.losing_streak = if outcome.won { 0 } else { self.losing_streak + 1 };
    }

    fn reason(&self) -> Reason {
        let about_pieces = |id| Message::new(id).with("pieces", Message::new(G::PIECES));
        let method = match self.strategy {
            Strategy::Random => return reason::<G>([about_pieces("reason-by-chance")]),
            Strategy::Greedy => about_pieces("reason-greedy"),
            Strategy::Optimal | Strategy::Adaptive => about_pieces("reason-weighed"),
        };
        let rating = self
            .liked
            .map(|liked| Message::new(if liked { "reason-liked" } else { "reason-disliked" }));
        let retreat = match (self.strategy, self.losing_streak) {
            (Strategy::Adaptive, 1) => Some(Message::new("reason-after-loss")),
            (Strategy::Adaptive, losses @ 2..) => {
                Some(Message::new("reason-after-losses").with("count", losses))
            }
            _ => None,
        };
        reason::<G>([rating, retreat, Some(method)].into_iter().flatten())
    }
}

impl<G: Assembled> GameDirector<G> for Planner<G> {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, G::Plan) {
        let assembler = self.with_thumb();
        let Assembly { states, plan, difficulty } = G::assemble(assembler.clone(), self.wins, seed);
        let each = |value: fn(&Assembler<'static>, State) -> f64| -> Vec<f64> {
            states.iter().map(|state| round_to(value(&assembler, *state), 3)).collect()
        };
        let decision = Decision::new(difficulty, self.reason())
            .citing("rewards", json!(each(Assembler::reward)))
            .citing("chances", json!(each(Assembler::chance)))
            .citing("losing_streak", json!(self.losing_streak));
        self.planned = states;
        (decision, plan)
    }

    fn observe(&mut self, ending: &EndingOf<G>) {
        let reached = G::completion(&self.planned, &ending.measures);
        let unrated = |(state, share): &(State, f64)| Played::new(*state, *share, UNRATED);
        self.assembler = self.with_thumb();
        self.assembler.observe(&reached.iter().map(unrated).collect::<Vec<_>>());
        self.count(&ending.outcome, reached.into_iter().map(|(state, _)| state).collect());
    }

    fn recall(&mut self, _difficulty: Difficulty, outcome: &Outcome) {
        self.assembler = self.with_thumb();
        self.count(outcome, Vec::new());
    }

    fn hear(&mut self, liked: Option<bool>) -> bool {
        self.liked = liked;
        true
    }
}
