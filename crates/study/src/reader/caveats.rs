//! Settings that are valid, but under which a director will not do what its name leads one to expect.

use serde::Deserialize;
use tightrope_adapt::{
    Settings,
    signal::{self, Phase, Trigger},
};
use tightrope_log::{Setup, SignalSource};

/// What the researcher should know of `setup`, as a sentence with no full stop.
pub fn caveat(Setup { director, settings, .. }: &Setup) -> Option<&'static str> {
    match director.as_str() {
        "engagement" if has_profile_without_quitting(settings) => Some(
            "The profile says nothing of when people stop, so `engagement` uses the bots' rule of quitting. Fit one to a study with a free choice",
        ),
        SignalSource::DIRECTOR if triggers(settings) == Some(false) => Some(
            "The recording never sets off a change, so play is at a fixed difficulty. Check that its times are in seconds, and that it lasts well beyond `timing.calibrate`",
        ),
        _ => None,
    }
}

fn has_profile_without_quitting(settings: &Settings) -> bool {
    settings.get("profile").is_some_and(|it| it.is_object() && it.get("quitting").is_none())
}

/// Whether the recording ever does, if there is one.
fn triggers(settings: &Settings) -> Option<bool> {
    let timing = settings.get("timing").and_then(|it| Settings::deserialize(it).ok());
    let mut trigger = Trigger::new(timing.unwrap_or_default().resolve().ok()?);
    let values = settings.get("recording")?.as_array()?.iter();
    let mut phases = values.map(|it| trigger.second(it.as_f64().and_then(signal::reading)));
    Some(phases.any(|it| it == Phase::Triggered))
}
