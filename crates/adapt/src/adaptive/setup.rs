//! From options to a pool, and to a director's settings.

use serde_json::json;

use super::{AdaptiveError, Options, guess, pool::Pool};
use crate::{
    Difficulty, Profile, Settings, SettingsError,
    directors::{Kind, Levels, Target},
};

/// Those whose setting `difficulty` is where they begin.
const WITH_A_START: [&str; 6] = ["flow", "engagement", "staircase", "elo", "ramp", "fixed"];

/// The game's levels, and the steps of the scale that its director works on. Any profile is left
/// among the `settings`.
pub fn pool(
    kind: &Kind,
    options: &Options,
    settings: &mut Settings,
) -> Result<(Pool, Levels), AdaptiveError> {
    if let Some(profile) = &options.profile {
        settings.set("profile", profile);
    }
    let profile = profile(kind, settings)?;
    let Some(guesses) = options.pool.clone() else {
        let ids = profile.map(|it| Vec::from_iter(it.levels.into_iter().map(|level| level.id)));
        let count = options.levels.or(ids.as_ref().map(|ids| ids.len() as u32));
        let cure = "give it, a `pool` or a `profile`";
        let levels = Levels::new(count.ok_or(SettingsError::new("levels", cure))?)?;
        let ids = ids.filter(|ids| ids.len() == levels.get() as usize).unwrap_or_default();
        return Ok((Pool::even(levels, ids, options.repeat), levels));
    };
    let mut pool = Pool::guessed(guesses, options.repeat)?;
    let levels = pool.levels;
    if options.levels.is_some_and(|count| count != levels.get()) {
        return Err(
            SettingsError::new("levels", "the `pool` has another number; leave it out").into()
        );
    }
    let Some(profile) = profile else {
        return Ok((pool, Levels::new(levels.get().max(Levels::default().get()))?));
    };
    let ids = Vec::from_iter(pool.in_order().iter().map(|level| &*pool.ids[*level as usize]));
    settings.set("profile", guess::profile_of(&ids, &json!(profile))?);
    pool.spread_evenly();
    Ok((pool, levels))
}

/// The profile among the settings, if there is one.
pub fn profile(kind: &Kind, settings: &Settings) -> Result<Option<Profile>, AdaptiveError> {
    let Some(json) = settings.get("profile").filter(|it| !it.is_null()) else { return Ok(None) };
    if !kind.takes_profile() {
        let cure = format!("`{}` takes none; use `flow`, or leave it out", kind.name);
        return Err(SettingsError::new("profile", cure).into());
    }
    Ok(Some(Profile::try_from(json.clone())?))
}

/// Gives the levels, the target and the start to a director that has settings for them.
pub fn pass_aim(
    kind: &Kind,
    (levels, target): (Levels, Target),
    start: Option<Difficulty>,
    settings: &mut Settings,
) -> Result<(), SettingsError> {
    // Building fills in every setting that the director has, even if it then wants more.
    let mut defaults = Settings::default();
    _ = (kind.build)(&mut defaults);
    for (name, value) in [("levels", json!(levels)), ("target", json!(target))] {
        if settings.get(name).is_some_and(|given| *given != value) {
            let cure = format!("the option `{name}` is {value}; change that, and leave this out");
            return Err(SettingsError::new(name, cure));
        }
        if defaults.has(name) {
            settings.set(name, value);
        }
    }
    if start.is_some() && WITH_A_START.contains(&kind.name) && !settings.has("difficulty") {
        settings.set("difficulty", start);
    }
    Ok(())
}
