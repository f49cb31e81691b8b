//! From a fit to a profile.

use serde_json::{Map, Value, json};
use tightrope_determinism::maths::round_to;

use super::{
    attempts::{Data, Try, count},
    fit::Fit,
};
use crate::{Profile, profile::readings};

/// A profile, and how it relates to the data that it was fitted to.
pub struct Written {
    pub profile: Profile,
    /// For each of the data's levels, its place among the profile's.
    pub places: Vec<usize>,
    /// For each of the profile's levels, its attempts and its wins.
    pub counts: Vec<[u32; 2]>,
    /// For each of the profile's levels, the variance of its difficulty against other levels'.
    pub variances: Vec<f64>,
    /// The rise in difficulty along the scale, and the levels' scatter round that line, or with no
    /// scale round their mean.
    pub rise: f64,
    pub scatter: f64,
}

/// `about` is an object, whose fields the profile begins with.
pub fn write(data: &Data, players: &[&[Try]], mut about: Value) -> Written {
    let fit = Fit::of(data, players);
    let (model, (measured, line)) = (fit.model(), fit.levels(players));
    let mut counts = vec![[0, 0]; data.ids.len()];
    for attempt in players.iter().copied().flatten() {
        let [attempts, wins] = &mut counts[attempt.nearest_level()];
        (*attempts, *wins) = (*attempts + 1, *wins + u32::from(attempt.won));
    }
    let scale = |level: usize| data.scale.as_ref().map(|scale| scale[level]);
    let mut order = Vec::from_iter(0..data.ids.len());
    order.sort_by(|&a, &b| {
        let by_scale = scale(a).unwrap_or(0.0).total_cmp(&scale(b).unwrap_or(0.0));
        by_scale.then(model.difficulties[a].total_cmp(&model.difficulties[b]))
    });
    let kinds = || readings::names(&data.own_readings).enumerate();
    let is_trusted = |kind: usize| model.readings[kind].weight > 0.0;
    // Difficulties are measured from the average player, who is known only as well as this.
    let of_origin = model.spread_squared / players.len().max(1) as f64;
    let level = |&at: &usize| {
        let difficulty = model.difficulties[at];
        let reach = 1.96 * (line.variance(&measured[at]) + of_origin).sqrt();
        let mut level = json!({
            "id": data.ids[at],
            "difficulty": tidy(difficulty, 3),
            "interval": [tidy(difficulty - reach, 2), tidy(difficulty + reach, 2)],
            "attempts": counts[at][0],
        });
        if let Some(scale) = scale(at) {
            level["scale"] = scale.into();
        }
        for ((kind, name), offset) in kinds().zip(fit.offsets[at]) {
            if is_trusted(kind) && offset.abs() >= 0.001 {
                level["offsets"][name] = tidy(offset, 3).into();
            }
        }
        level
    };
    about["levels"] = order.iter().map(level).collect();
    about["format"] = Profile::FORMAT.into();
    (about["attempts"], about["players"]) = (count(players).into(), players.len().into());
    about["skill"] = json!({
        "spread": tidy(model.spread_squared.sqrt(), 3),
        "learning": tidy(model.learning, 3),
        "drift": tidy(model.drift_squared.sqrt(), 4),
    });
    // Each of the game's own is listed, trusted or not, so that the profile numbers them as the data does.
    let listed = kinds().filter(|(kind, _)| is_trusted(*kind) || *kind >= readings::NAMES.len());
    about["readings"] = Value::Object(Map::from_iter(listed.map(|(kind, name)| {
        let it = model.readings[kind];
        let [base, slope, weight] = [it.base, it.slope, it.weight].map(|it| tidy(it, 4));
        (name.to_string(), json!({"base": base, "slope": slope, "weight": weight}))
    })));
    if data.scale.is_some() {
        let [middle, rise, scatter] = [line.middle, line.rise, line.scatter].map(|it| tidy(it, 3));
        about["curve"] = json!({"middle": middle, "rise": rise, "scatter": scatter});
    }
    let mean = measured.iter().map(|it| it.place).sum::<f64>() / measured.len() as f64;
    let off_mean = measured.iter().map(|it| line.rise * (it.place - mean));
    let of_line = off_mean.map(|it| it * it).sum::<f64>() / measured.len() as f64;
    let round_mean = (line.scatter * line.scatter + of_line).sqrt();
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, level)| places[*level] = place);
    Written {
        profile: about.try_into().expect("every number is tidy, and the ids were checked"),
        places,
        counts: order.iter().map(|level| counts[*level]).collect(),
        variances: order.iter().map(|level| line.variance(&measured[*level])).collect(),
        rise: line.rise,
        scatter: if data.scale.is_some() { line.scatter } else { round_mean },
    }
}

/// Short, and within what a profile may hold.
fn tidy(value: f64, places: u32) -> f64 {
    if value.is_nan() { 0.0 } else { round_to(value.clamp(-999.0, 999.0), places) + 0.0 }
}
