//! `sample`: serves one piece of a graph at a time, so that people can rate the pieces.
//!
//! Everyone draws from the same pool, which is spread evenly through the graph. So a study's ratings
//! cover hundreds of pieces, and several people rate each.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};
use tightrope_adapt::{Decision, Difficulty, DirectorKind, Message};
use tightrope_determinism::Seed;

use crate::{EndingOf, GameDirector, assembly::Assembled, directors::reason, own_levels::LevelSet};

pub(crate) const fn kind<G: Assembled>() -> DirectorKind<dyn GameDirector<G>> {
    DirectorKind {
        name: "sample",
        version: 1,
        summary: "One piece of a level at a time, picked by chance, for studies that rate them.",
        build: |settings| {
            let Options { pool } = settings.resolve()?;
            Ok(Box::new(Sampler::<G> { pool: pool.get().into(), served: Vec::new(), own: None }))
        },
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    pool: NonZeroU16,
}

struct Sampler<G: Assembled> {
    pool: usize,
    served: Vec<u32>,
    own: Option<G::Stock>,
}

impl Default for Options {
    fn default() -> Self {
        Self { pool: const { NonZeroU16::new(300).unwrap() } }
    }
}

impl<G: Assembled> GameDirector<G> for Sampler<G> {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, G::Plan) {
        let (plan, difficulty) = G::alone(seed, self.own.as_ref(), &mut |count, fits| {
            let size = self.pool.min(count);
            let pool = Vec::from_iter(
                (0..size).map(|at| (at * count / size) as u32).filter(|it| fits(*it)),
            );
            let fresh = Vec::from_iter(pool.iter().copied().filter(|it| !self.served.contains(it)));
            let stream = &mut seed.stream("sample", 0);
            let any = || (0..count as u32).find(|it| fits(*it));
            let node = stream.pick(&fresh).or(stream.pick(&pool)).or_else(any).unwrap_or_default();
            self.served.push(node);
            node
        });
        let why = Message::new("reason-by-chance").with("pieces", Message::new(G::PIECES));
        (Decision::new(difficulty, reason::<G>([why])), plan)
    }

    fn use_levels(&mut self, levels: &LevelSet) -> bool {
        self.own = G::stock(levels);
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

    fn observe(&mut self, _ending: &EndingOf<G>) {}
}
