//! Whom the analysis would count, among the logs that a director is to start from.

use std::{collections::BTreeMap, io::Cursor};

use anyhow::{Context, Result, anyhow, bail};
use tightrope_log::{Declaration, MAX_FILE_BYTES, Verifier};
use tightrope_study::reader::{Surroundings, Wave};

use super::{Options, Results};
use crate::intake::{Collection, Fault, Found, Sessions, read_file};

/// Reads, checks and replays the logs in the files of these `names`. Bots count only where there are no people.
pub fn wave(
    names: &[String],
    files: &dyn Surroundings,
    verifier: Verifier,
    games: &[Declaration],
) -> Result<Wave> {
    let (mut logs, mut left_out) = (Vec::new(), Vec::new());
    for file in names {
        let (name, mut faults, before) = (files.describe(file), Vec::new(), logs.len());
        let bytes = files.read(file, MAX_FILE_BYTES).context(name.clone())?;
        read_file(&name, Cursor::new(bytes), MAX_FILE_BYTES as u64, |found| match found {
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
    for examined in logs.iter().map(|found| copy(found).examine(Some(verifier), games)) {
        left_out.extend(examined.as_ref().err().map(describe));
        collection.take(examined);
    }
    let results = Results::of(&collection, Options::default(), games);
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
