//! A designer's list of levels, and what a profile adds to it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::AdaptiveError;
use crate::{Difficulty, Profile, SettingsError, directors::Levels};

/// Half the width of the interval, in log odds, round a level that nobody has played.
const DOUBT: f64 = 2.0;

/// A level of a pool, and how hard its designer takes it to be.
///
/// ```
/// use tightrope_adapt::{Adaptive, Guess, Options, Repeat, Report};
///
/// let pool = [Guess::new("cave", 0.6), Guess::new("meadow", 0.1)];
/// let mut adaptive = Adaptive::with(Options::from_pool(pool).repeat(Repeat::UntilWon))?;
/// assert_eq!(adaptive.id(), Some("meadow"));
/// adaptive.report(Report::won())?;
/// assert_eq!(adaptive.id(), Some("cave"));
/// # Ok::<(), tightrope_adapt::AdaptiveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Guess {
    pub(super) id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<f64>,
}

impl Guess {
    /// The `difficulty` runs from 0, which a first-timer wins, to 1, which an expert mostly loses.
    pub fn new(id: impl Into<String>, difficulty: f64) -> Self {
        Self { id: id.into(), difficulty: Some(difficulty) }
    }
}

/// A level with no guess. A list of them is taken to run from easiest to hardest.
impl From<&str> for Guess {
    fn from(id: &str) -> Self {
        Self { id: id.to_owned(), difficulty: None }
    }
}

impl TryFrom<Value> for Guess {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let fields = value.as_object().map(|fields| fields.len());
        match (value.as_str().or(value["id"].as_str()), value["difficulty"].as_f64(), fields) {
            (Some(id), None, None | Some(1)) => Ok(id.into()),
            (Some(id), Some(difficulty), Some(2)) => Ok(Self::new(id, difficulty)),
            _ => Err(r#"a level is an id such as "cave", or {"id": "cave", "difficulty": 0.4}"#),
        }
    }
}

/// Where each of `guesses` lies on the scale.
pub fn places(guesses: &[Guess], levels: Levels) -> Result<Vec<Difficulty>, SettingsError> {
    let place = |(at, Guess { id, difficulty }): (u32, &Guess)| {
        let refuse = |problem: &str| SettingsError::new(format!("pool[{at}]"), problem);
        match (difficulty, guesses[0].difficulty) {
            _ if !(1..=Profile::MAX_ID_BYTES).contains(&id.len()) => {
                Err(refuse("an id is text of 1 to 200 bytes"))
            }
            (Some(guess @ 0.0..=1.0), Some(_)) => Ok(Difficulty::nearest(*guess)),
            (Some(_), Some(_)) => Err(refuse("a difficulty is a number from 0 to 1")),
            (None, None) => Ok(levels.difficulty(at)),
            _ => Err(refuse("give every level a difficulty, or none")),
        }
    };
    (0..).zip(guesses).map(place).collect()
}

/// A profile with just the levels that have these `ids`, in their order. One that `profile` lacks
/// lies midway between the nearest that it has.
pub fn profile_of(ids: &[&str], profile: &Value) -> Result<Value, AdaptiveError> {
    let mut known = serde_json::Map::new();
    for level in profile["levels"].as_array().into_iter().flatten() {
        known.insert(level["id"].as_str().unwrap_or_default().to_owned(), level.clone());
    }
    let fitted = |id: &&str| known.get(*id)?["difficulty"].as_f64();
    let mut levels = Vec::new();
    for run in ids.chunk_by(|a, b| !known.contains_key(*a) && !known.contains_key(*b)) {
        if let Some(mut level) = known.get(run[0]).cloned() {
            level["scale"].take();
            levels.push(level);
            continue;
        }
        let before = ids[..levels.len()].last().and_then(fitted);
        let after = ids.get(levels.len() + run.len()).and_then(fitted);
        let cure = "it has none of the pool's ids; calibrate one from play of these levels";
        let nearest = before.or(after).ok_or(SettingsError::new("profile", cure))?;
        let guess = (nearest + after.unwrap_or(nearest)) / 2.0;
        let interval = [guess - DOUBT, guess + DOUBT];
        let unplayed = |id: &&str| json!({"id": id, "difficulty": guess, "interval": interval});
        levels.extend(run.iter().map(unplayed));
    }
    let mut profile = profile.clone();
    profile["levels"] = levels.into();
    Ok(profile)
}
