use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Adaptive, AdaptiveError, LevelName, Options, Repeat, Terms, parse};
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
            won: self.pool.won.iter().map(|level| self.pool.name(*level)).collect(),
            next: self.terms.clone(),
            state: self.director.save(),
        };
        json!(save).to_string()
    }

    /// Carries on exactly where a [`save`](Self::save) left off.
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
        let object = parse::object(saved).map_err(AdaptiveError::DamagedSave)?;
        match object["format"].as_u64() {
            Some(format) if format > Self::FORMAT.into() => Err(AdaptiveError::LaterFormat(format)),
            Some(1) => parse::fields(&object).and_then(restore).map_err(AdaptiveError::DamagedSave),
            _ => Err(AdaptiveError::DamagedSave("it names no known `format`".to_owned())),
        }
    }
}

fn restore(save: Save) -> Result<Adaptive, String> {
    let Save { director, levels, target, choice, repeat, won, next, state, .. } = save;
    let options = Options::new(levels).director(director).target(target).repeat(repeat);
    let options = options.settings(state.clone());
    let mut adaptive = Adaptive::with(options).map_err(|error| error.to_string())?;
    if let Some(level) = choice {
        adaptive.choose(level).map_err(|error| error.to_string())?;
    }
    for name in &won {
        adaptive.pool.note_win(adaptive.pool.number(name).map_err(|error| error.to_string())?);
    }
    adaptive.decide_again(next).map_err(|error| error.to_string())?;
    // A director fills gaps with its defaults, which here would forget the player in silence.
    let whole = json!(adaptive.director.save());
    let mut names = whole.as_object().into_iter().flat_map(|fields| fields.keys());
    match names.find(|name| !state.has(name)) {
        Some(name) => Err(format!("`state` has no `{name}`")),
        None => Ok(adaptive),
    }
}
