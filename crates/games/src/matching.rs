//! `mdp-flow`, for any game whose rounds are assembled from a graph: `flow` says how hard a round
//! should be, and a [`Matcher`] picks its pieces.

use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Director, DirectorKind, Message, Outcome, Settings, SettingsError,
    directors,
    mdp::{Matched, Matcher},
};
use tightrope_determinism::{Seed, maths::round_to};

use crate::{
    EndingOf, GameDirector,
    assembly::Assembled,
    directors::{build_general, reason},
    own_levels::LevelSet,
};

pub(crate) const fn kind<G: Assembled>() -> DirectorKind<dyn GameDirector<G>> {
    DirectorKind {
        name: Matcher::NAME,
        version: 1,
        summary: "Keeps you winning about seven times in ten, with more of what you give a thumbs up.",
        build,
    }
}

fn build<G: Assembled>(settings: &mut Settings) -> Result<Box<dyn GameDirector<G>>, SettingsError> {
    let flow = directors::behind(Matcher::NAME).expect("it is a general director");
    Ok(Box::new(Matching {
        flow: build_general::<G>(flow, settings)?,
        matcher: Matcher::default(),
        planned: Vec::new(),
        played: Vec::new(),
        liked: None,
        own: None,
    }))
}

struct Matching<G: Assembled> {
    flow: Box<dyn Director>,
    /// It has yet to hear of the last round, whose thumb may still change.
    matcher: Matcher,
    planned: Vec<Matched>,
    played: Vec<Matched>,
    liked: Option<bool>,
    own: Option<G::Stock>,
}

impl<G: Assembled> Matching<G> {
    fn up_to_date(&self) -> Matcher {
        let mut matcher = self.matcher.clone();
        matcher.observe(&self.played, self.liked);
        matcher
    }

    fn move_on(&mut self, played: Vec<Matched>) {
        (self.matcher, self.played, self.liked) = (self.up_to_date(), played, None);
    }
}

impl<G: Assembled> GameDirector<G> for Matching<G> {
    fn decide(&mut self, choice: Option<Difficulty>, seed: Seed) -> (Decision, G::Plan) {
        self.decide_for(choice, seed, &G::plan)
    }

    fn use_levels(&mut self, levels: &LevelSet) -> bool {
        self.own = G::stock(levels);
        self.own.is_some()
    }

    fn decide_for(
        &mut self,
        _choice: Option<Difficulty>,
        seed: Seed,
        plan_at: &dyn Fn(Difficulty) -> G::Plan,
    ) -> (Decision, G::Plan) {
        let (mut decision, matcher) = (self.flow.decide(None), self.up_to_date());
        let (mut plan, chance) = (plan_at(decision.difficulty), decision.predicted.unwrap_or(0.7));
        self.planned = G::furnish(&mut plan, chance, seed, self.own.as_ref(), &|order| {
            matcher.plan(order, &mut seed.stream("matcher", 0))
        });
        if let Some(liked) = self.liked.filter(|_| !self.played.is_empty()) {
            let id = if liked { "reason-more-like-it" } else { "reason-fewer-like-it" };
            decision.add_reason(reason::<G>([
                Message::new(id).with("pieces", Message::new(G::PIECES))
            ]));
        }
        let each = |value: fn(&Matched) -> f64| {
            json!(Vec::from_iter(self.planned.iter().map(|it| round_to(value(it), 3))))
        };
        (
            decision
                .citing("rewards", each(|it| it.reward))
                .citing("chances", each(|it| it.chance)),
            plan,
        )
    }

    fn observe(&mut self, ending: &EndingOf<G>) {
        self.flow.observe(&ending.measured_outcome());
        let mut played = std::mem::take(&mut self.planned);
        played.retain(|it| G::was_reached(it.segment, ending));
        self.move_on(played);
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.flow.recall(difficulty, outcome);
        self.move_on(Vec::new());
    }

    fn hear(&mut self, liked: Option<bool>) -> bool {
        self.liked = liked;
        !self.played.is_empty()
    }
}
