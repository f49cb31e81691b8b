//! Whom the analysis would count, among the logs that a director is to start from.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use tightrope_analysis::{
    intake::{Collection, Fault, Found, Sessions, read_file},
    results::{Options, Results},
};
use tightrope_games::registry::DECLARATIONS;
use tightrope_log::MAX_FILE_BYTES;
use tightrope_session::verify;
use tightrope_study::reader::Wave;

use crate::files;

/// Reads, checks and replays the logs in `paths`. Bots count only where there are no people.
pub fn wave(paths: &[PathBuf]) -> Result<Wave> {
    let (mut logs, mut left_out) = (Vec::new(), Vec::new());
    for path in paths {
        let (name, mut faults, before) = (path.display().to_string(), Vec::new(), logs.len());
        let file =
            files::open(path).with_context(|| format!("{name}: cannot be read; check the path"))?;
        read_file(&name, file, MAX_FILE_BYTES as u64, |found| match found {
            Ok(found) => logs.push(found),
            Err(fault) => faults.push(fault),
        });
        if let Some(Fault { source, message, .. }) = faults.first().filter(|_| logs.len() == before)
        {
            bail!("{source}: {message}");
        }
        left_out.extend(faults.iter().map(describe));
    }
    let copy = |it: &Found| Found { source: it.source.clone(), text: it.text.clone() };
    let mut collection = Collection::default();
    for examined in logs
        .par_iter()
        .map(|found| copy(found).examine(Some(verify), DECLARATIONS))
        .collect::<Vec<_>>()
    {
        left_out.extend(examined.as_ref().err().map(describe));
        collection.take(examined);
    }
    let results = Results::of(&collection, Options::default(), DECLARATIONS);
    let has_people = results.members().any(|(_, member)| !member.record.simulated);
    let mut kept = BTreeMap::new();
    for (_, member) in results.members() {
        let is_stray_bot = has_people && member.record.simulated;
        match member.excluded.map(|it| it.name()).or(is_stray_bot.then_some("simulated")) {
            Some(reason) => left_out.push(format!("{} ({reason})", member.record.name())),
            None => _ = kept.insert(&member.record.source, member.record.name()),
        }
    }
    let mut included = Vec::new();
    for Found { source, text } in &logs {
        if let Some(name) = kept.remove(source) {
            let sessions =
                Sessions::read(text).map_err(|problem| anyhow!("{source}: {problem}"))?;
            included.push((name, sessions.logs));
        }
    }
    Ok(Wave { included, left_out })
}

fn describe(Fault { source, message, .. }: &Fault) -> String {
    format!("{source} ({message})")
}
