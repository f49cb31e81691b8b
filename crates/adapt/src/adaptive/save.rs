use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Adaptive, AdaptiveError, Guess, LevelName, Options, Repeat, Terms, limits::Limits, parse,
};
use crate::Settings;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: u32,
    director: String,
    levels: u32,
    target: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<u32>,
    #[serde(default, skip_serializing_if = "Repeat::is_always")]
    repeat: Repeat,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    won: Vec<LevelName>,
    #[serde(default, skip_serializing_if = "Terms::is_empty")]
    next: Terms,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pool: Vec<Guess>,
    #[serde(default, skip_serializing_if = "Limits::is_empty")]
    limits: Limits,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<LevelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    latest: Option<LevelName>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    frozen: bool,
    state: Settings,
}

impl Adaptive {
    /// The version of the saves that this release writes.
    pub const FORMAT: u32 = 1;

    /// The options and all that has been learnt, as one line of JSON.
    pub fn save(&self) -> String {
        let save = Save {
            format: Self::FORMAT,
            director: self.director().to_owned(),
            levels: self.levels(),
            target: self.target(),
            choice: self.choice,
            repeat: self.pool.repeat,
            won: self.pool.wins(),
            next: self.terms.clone(),
            pool: self.pool.guesses.clone(),
            limits: self.limits.clone(),
            start: self.start.map(|level| self.pool.name(level)),
            latest: self.latest.map(|level| self.pool.name(level)),
            frozen: self.is_frozen,
            state: self.director.save(),
        };
        json!(save).to_string()
    }

    /// Carries on exactly where a [`save`](Self::save) left off. If the game may have changed since,
    /// use [`resume`](Self::resume).
    ///
    /// ```
    /// use tightrope_adapt::{Adaptive, AdaptiveError};
    ///
    /// let saved = Adaptive::new(20)?.save();
    /// assert_eq!(Adaptive::load(&saved)?.levels(), 20);
    /// assert!(matches!(Adaptive::load(&saved[..30]), Err(AdaptiveError::DamagedSave(_))));
    /// # Ok::<(), AdaptiveError>(())
    /// ```
    pub fn load(saved: &str) -> Result<Self, AdaptiveError> {
        let save: Save = parse::save(saved)?;
        let state = save.state.clone();
        let adaptive = restore(save).map_err(|it| AdaptiveError::DamagedSave(it.to_string()))?;
        // A director fills gaps with its defaults, which here would forget the player in silence.
        let whole = json!(adaptive.director.save());
        let mut names = whole.as_object().into_iter().flat_map(|fields| fields.keys());
        match names.find(|name| !state.has(name)) {
            Some(name) => Err(AdaptiveError::DamagedSave(format!("`state` has no `{name}`"))),
            None => Ok(adaptive),
        }
    }
}

fn restore(save: Save) -> Result<Adaptive, AdaptiveError> {
    let Limits { min, max, max_step } = save.limits;
    let pool = Some(save.pool).filter(|it| !it.is_empty());
    let options = Options { pool, min, max, max_step, ..Options::new(save.levels) };
    let options = options.director(save.director).target(save.target).repeat(save.repeat);
    let mut adaptive = Adaptive::with(options.settings(save.state))?;
    let number = |name: Option<LevelName>| name.map(|it| adaptive.pool.number(&it)).transpose();
    (adaptive.start, adaptive.latest) = (number(save.start)?, number(save.latest)?);
    adaptive.is_frozen = save.frozen;
    if let Some(level) = save.choice {
        adaptive.choose(level)?;
    }
    save.won.into_iter().for_each(|name| adaptive.pool.recall_win(name));
    adaptive.decide_again(save.next)?;
    Ok(adaptive)
}
