//! Biemer's four directors, for any game whose rounds are assembled from a graph.

use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, DirectorKind, Message, Outcome, Reason, Settings, SettingsError,
    mdp::{Assembler, Map, MapError, Matched, Order, Piece, Played, State, Strategy},
};
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::segments::{Edge, Graph};

use crate::{
    EndingOf, Game, GameDirector,
    directors::{NoSettings, reason},
    matching,
    own_levels::LevelSet,
    sampling,
};

/// The English of their reasons.
pub const MESSAGES: &str = include_str!("assembly.ftl");
/// The player's reward for a round that they did not rate: between thumbs down, 0, and up, 1.
const UNRATED: f64 = 0.5;
pub(crate) const MOST_LEAD: u32 = 8;

/// A graph as a director sees it. Its rewards are used if every node has one.
pub fn map_of(graph: &Graph) -> Result<Map, MapError> {
    map_along(graph, &|_| true)
}

/// The same, with only the edges that are `kept`.
pub(crate) fn map_along(graph: &Graph, kept: &dyn Fn(&Edge) -> bool) -> Result<Map, MapError> {
    let cells: Vec<[u32; 2]> = graph.nodes.iter().map(|node| node.cell).collect();
    let edges = graph.edges.iter().filter(|edge| kept(edge));
    let joins =
        Vec::from_iter(edges.map(|Edge(from, to, slices)| (*from, *to, !slices.is_empty())));
    let map = Map::new(&cells, &joins, graph.start)?;
    Ok(match graph.nodes.iter().map(|node| node.reward).collect::<Option<Vec<f64>>>() {
        Some(rewards) => map.with_rewards(|segment| rewards[segment as usize]),
        None => map,
    })
}

/// The graph's node that `state` stands for, unless it is a link.
pub(crate) fn node(map: &Map, state: State) -> Option<u32> {
    match map.piece(state) {
        Piece::Segment(node) => Some(node),
        Piece::Link(_) => None,
    }
}

/// A game that these directors can run. Where a function takes `own`, that stands in for its graph.
pub(crate) trait Assembled: Game {
    /// The id of the message that names its pieces.
    const PIECES: &str;

    /// A graph that is ready to be picked from.
    type Stock;

    /// Someone's own graph. Drawn levels are none.
    fn stock(levels: &LevelSet) -> Option<Self::Stock>;

    /// The graph as Biemer's directors walk it.
    fn map(own: Option<&Self::Stock>) -> Map;

    /// Has a copy of the director's assembler pick a round. `lead` goes up by one with each win and
    /// down by two with each loss, and is never below 0 or above [`MOST_LEAD`].
    fn assemble(
        assembler: Assembler,
        lead: u32,
        seed: Seed,
        own: Option<&Self::Stock>,
    ) -> Assembly<Self::Plan>;

    /// The states of `planned` that the player reached, in order, with the share completed of each.
    /// One that cost a heart is never complete.
    fn completion(map: &Map, planned: &[State], measures: &Self::Measures) -> Vec<(State, f64)>;

    /// Has `pick` choose the pieces of `plan`, which the player should win with this `chance`.
    /// Returns what it chose, which is nothing where the round's pieces are not for choosing.
    fn furnish(
        plan: &mut Self::Plan,
        chance: f64,
        seed: Seed,
        own: Option<&Self::Stock>,
        pick: &dyn Fn(&Order) -> Vec<Matched>,
    ) -> Vec<Matched>;

    /// A round of one piece, and its place on the scale.
    fn alone(seed: Seed, own: Option<&Self::Stock>, pick: &mut PickOne)
    -> (Self::Plan, Difficulty);

    /// Whether the player got as far as this node of the round's graph.
    fn was_reached(node: u32, ending: &EndingOf<Self>) -> bool;
}

/// Picks a node, given how many there are and which of them would fit.
pub(crate) type PickOne<'a> = dyn FnMut(usize, &dyn Fn(u32) -> bool) -> u32 + 'a;

pub(crate) struct Assembly<P> {
    pub states: Vec<State>,
    pub plan: P,
    /// Its place on the game's scale.
    pub difficulty: Difficulty,
}

pub(crate) const fn kinds<G: Assembled>() -> [DirectorKind<dyn GameDirector<G>>; 6] {
    [
        DirectorKind {
            name: "mdp-adaptive",
            version: 2,
            summary: "Plans levels that you should manage and enjoy, and backs off as you lose.",
            build: |settings| build(Strategy::Adaptive, settings),
        },
        DirectorKind {
            name: "mdp",
            version: 2,
            summary: "Plans levels that you should manage and enjoy.",
            build: |settings| build(Strategy::Optimal, settings),
        },
        DirectorKind {
            name: "greedy",
            version: 2,
            summary: "Always takes the most rewarding next piece, whatever the risk.",
            build: |settings| build(Strategy::Greedy, settings),
        },
        DirectorKind {
            name: "random",
            version: 2,
            summary: "Strings pieces together by chance.",
            build: |settings| build(Strategy::Random, settings),
        },
        matching::kind(),
        sampling::kind(),
    ]
}

fn build<G: Assembled>(
    strategy: Strategy,
    settings: &mut Settings,
) -> Result<Box<dyn GameDirector<G>>, SettingsError> {
    settings.resolve::<NoSettings>()?;
    Ok(Box::new(Planner {
        assembler: Assembler::owning(G::map(None), strategy),
        strategy,
        planned: Vec::new(),
        played: Vec::new(),
        liked: None,
        lead: 0,
        losing_streak: 0,
        own: None,
    }))
}

struct Planner<G: Assembled> {
    assembler: Assembler<'static>,
    strategy: Strategy,
    planned: Vec<State>,
    /// The states reached in the last round, and what the player said of it.
    played: Vec<State>,
    liked: Option<bool>,
    lead: u32,
    losing_streak: u32,
    own: Option<G::Stock>,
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
        self.lead =
            self.lead.saturating_add_signed(if outcome.won { 1 } else { -2 }).min(MOST_LEAD);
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
        let Assembly { states, plan, difficulty } =
            G::assemble(assembler.clone(), self.lead, seed, self.own.as_ref());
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

    fn use_levels(&mut self, levels: &LevelSet) -> bool {
        self.own = G::stock(levels);
        self.assembler = Assembler::owning(G::map(self.own.as_ref()), self.strategy);
        self.own.is_some()
    }

    fn decide_for(
        &mut self,
        choice: Option<Difficulty>,
        seed: Seed,
        _plan_at: &dyn Fn(Difficulty) -> G::Plan,
    ) -> (Decision, G::Plan) {
        self.decide(choice, seed)
    }

    fn observe(&mut self, ending: &EndingOf<G>) {
        let reached = G::completion(self.assembler.map(), &self.planned, &ending.measures);
        let unrated = |(state, share): &(State, f64)| Played::new(*state, *share, UNRATED);
        self.assembler = self.with_thumb();
        self.assembler
            .observe_level(&Vec::from_iter(reached.iter().map(unrated)), ending.outcome.won);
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
