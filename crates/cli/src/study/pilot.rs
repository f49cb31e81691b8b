//! `study pilot`: writes bots' logs, and sums them up.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_session::pilot::{Piloted, take_part};
use tightrope_study::{
    Finish, StudyLog,
    protocol::{Protocol, Step},
};

use crate::{
    guard::{Force, OutFolder},
    output::progress,
    script,
};

/// Writes each bot's log into `out`, and reports in words and as JSON.
pub fn run(
    protocol: &Protocol,
    count: u32,
    seed: Seed,
    out: &Path,
    force: Force,
) -> Result<(String, Value)> {
    let name = |index: u32| format!("{}-{:04}.json", protocol.name, index + 1);
    let owner = format!("study pilot of {}", protocol.name);
    let folder = OutFolder::claim(out, &owner, (0..count).map(name), force, |path| {
        is_pilot_log(path, protocol)
    })?;
    let pilot = |index: u32| -> Result<[f64; 3]> {
        let Piloted { log, seconds } =
            take_part(protocol, index, seed.derive("participant", index), script::start)?;
        let json = log.to_json();
        folder.write(&name(index), &json)?;
        Ok([
            seconds / 60.0,
            json.len() as f64 / 1000.0,
            (log.finish == Some(Finish::Finished)).into(),
        ])
    };
    let bots = (0..count).into_par_iter().progress_with(progress("Piloting", count as usize));
    let bots: Vec<[f64; 3]> = bots.map(pilot).collect::<Result<_>>()?;
    let [minutes, kilobytes] = [0, 1].map(|figure| {
        let mut values = Vec::from_iter(bots.iter().map(|bot| round_to(bot[figure], 1)));
        values.sort_by(f64::total_cmp);
        json!({"least": values[0], "median": values[values.len() / 2], "most": values[values.len() - 1]})
    });
    let finished = bots.iter().filter(|bot| bot[2] > 0.0).count();
    let spread = |it: &Value, unit: &str| {
        format!("{} {unit} ({} to {})", it["median"], it["least"], it["most"])
    };
    let modelled = BTreeSet::from_iter(
        protocol.specs().filter(|it| it.own_game.is_some()).map(|it| &*it.game),
    );
    let mut text = format!(
        "{finished} of {count} simulated participants finished. Their logs are in {}\nExpected length: {}\nLog size: {}",
        out.display(),
        spread(&minutes, "minutes"),
        spread(&kilobytes, "KB"),
    );
    if protocol.steps.iter().any(Step::is_free_choice) {
        text += "\nBots stop by a simple rule, more readily after a run of wins or of losses. It says nothing of when people will.";
    }
    for game in &modelled {
        text += &format!(
            "\n`{game}` was not run. A model player stood in, which wins less often as difficulty rises and takes 20 to 40 s a round, so play it yourself too."
        );
    }
    Ok((
        text,
        json!({"simulated": true, "participants": count, "finished": finished, "minutes": minutes, "kilobytes": kilobytes, "model_player": modelled}),
    ))
}

/// Whether a pilot of this study wrote the file, and nobody has saved it since.
fn is_pilot_log(path: &Path, protocol: &Protocol) -> bool {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    serde_json::from_str(&text).is_ok_and(|log: StudyLog| {
        log.simulated
            && log.assignment.by == "pilot"
            && log.protocol.name == protocol.name
            && log.to_json() == text
    })
}
