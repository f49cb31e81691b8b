//! Carries a save over to a game whose levels or aims have changed.

use serde_json::{Value, json};

use super::{Adaptive, AdaptiveError, Options, setup};
use crate::{Difficulty, Profile, directors::Elo};

impl Adaptive {
    /// Carries on from a [`save`](Self::save), under today's `options`.
    ///
    /// Levels may have been added, removed or guessed again, and the target, the profile and the
    /// limits may have changed. What was learnt follows each level by its id. Without ids, the easiest
    /// and the hardest level are taken to be what they were. The options' `start` and `settings` are
    /// only for new players, and the director must be the save's.
    ///
    /// ```
    /// use tightrope_adapt::{Adaptive, Options, Repeat, Report};
    ///
    /// let options = |ids: &[&str]| Options::from_pool(ids.iter().copied()).repeat(Repeat::UntilWon);
    /// let mut adaptive = Adaptive::with(options(&["meadow", "cave"]))?;
    /// adaptive.report(Report::won().level("meadow"))?;
    /// let updated = Adaptive::resume(&adaptive.save(), options(&["meadow", "peak"]).target(0.6))?;
    /// assert_eq!(updated.id(), Some("peak"));
    /// # Ok::<(), tightrope_adapt::AdaptiveError>(())
    /// ```
    pub fn resume(saved: &str, mut options: Options) -> Result<Self, AdaptiveError> {
        let old = Self::load(saved)?;
        if options.director != old.director() {
            return Err(AdaptiveError::OtherDirector(old.director()));
        }
        let mut state = old.director.save();
        let names_none =
            options.pool.is_none() && options.profile.is_none() && !options.settings.has("profile");
        if names_none && options.levels == Some(old.levels()) {
            options.pool = Some(old.pool.guesses.clone()).filter(|it| !it.is_empty());
            options.profile = setup::profile(old.kind, &state)?;
        }
        let mut fresh = Self::with(Options { start: None, ..options })?;

        let defaults = fresh.director.save();
        let profiles = setup::profile(old.kind, &state)?.zip(setup::profile(old.kind, &defaults)?);
        let moved = Move { old: &old, fresh: &fresh, profiles };
        if let Some(mut history) = state.get("history").cloned() {
            for round in history.as_array_mut().into_iter().flatten() {
                let place = Difficulty::nearest(round[0].as_f64().unwrap_or_default());
                round[0] = json!(moved.place(place));
            }
            state.set("history", history);
        }
        if old.director() == "elo" {
            let rating = state.get("difficulty").and_then(Value::as_f64).unwrap_or_default();
            state.set("difficulty", Elo::rating_for(rating, old.target, fresh.target));
        }
        for name in ["levels", "target", "profile"] {
            match defaults.get(name) {
                Some(value) => state.set(name, value),
                None => state.unset(name),
            }
        }
        let [start, latest, choice] =
            [old.start, old.latest, old.choice].map(|level| level.map(|it| moved.level(it)));
        let allowed = fresh.limits.offer(&fresh.pool, &Default::default(), None)?;
        (fresh.start, fresh.latest) = (start.filter(|it| allowed.contains(it)), latest);
        (fresh.choice, fresh.is_frozen) = (choice, old.is_frozen);
        fresh.director = (fresh.kind.build)(&mut state)?;
        old.pool.wins().into_iter().for_each(|name| fresh.pool.recall_win(name));
        // The coming round's terms may name a level that has gone.
        fresh.decide(old.terms).or_else(|_| fresh.decide(Default::default()))?;
        Ok(fresh)
    }
}

/// Where an earlier version's levels are now.
struct Move<'a> {
    old: &'a Adaptive,
    fresh: &'a Adaptive,
    profiles: Option<(Profile, Profile)>,
}

impl Move<'_> {
    fn place(&self, place: Difficulty) -> Difficulty {
        let (old, fresh) = (&self.old.pool, &self.fresh.pool);
        let at_place = old.in_order().iter().copied().filter(|level| old.place(*level) == place);
        at_place
            .filter_map(|level| self.successor(level))
            .next()
            .map_or(place, |it| fresh.place(it))
    }

    fn level(&self, level: u32) -> u32 {
        let fresh = &self.fresh.pool;
        let nearest = || fresh.nearest(fresh.in_order(), self.old.pool.place(level));
        self.successor(level).unwrap_or_else(nearest)
    }

    /// The level with its id, or else the one that profiles found to be about as hard.
    fn successor(&self, level: u32) -> Option<u32> {
        let (old, fresh) = (&self.old.pool, &self.fresh.pool);
        let id = old.ids.get(level as usize)?;
        fresh.number(&id.as_str().into()).ok().or_else(|| {
            let (before, after) = self.profiles.as_ref()?;
            let fitted = before.levels.get(old.rank(level) as usize)?.difficulty;
            let gaps = after.levels.iter().map(|it| ((it.difficulty - fitted).abs(), &*it.id));
            fresh.number(&gaps.min_by(|a, b| a.0.total_cmp(&b.0))?.1.into()).ok()
        })
    }
}
