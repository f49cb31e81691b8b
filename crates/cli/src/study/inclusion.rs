//! Whom the analysis would count, for balancing places and for choosing partners.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use tightrope_analysis::{
    intake::{Collection, Fault, Found, Sessions, examine, read_file},
    results::{Options, Results},
};
use tightrope_session::{Log, MAX_FILE_BYTES, study::StudyLog};

use crate::files;

/// The logs that a director may start from.
pub struct Wave {
    /// Each included participant's name and sessions, in the files' order.
    pub included: Vec<(String, Vec<Log>)>,
    /// Each other log, with the reason in brackets.
    pub left_out: Vec<String>,
}

/// Why the protocol's own rules leave a log out, if it has ended and they do.
pub fn exclusion_of(log: &StudyLog) -> Option<&'static str> {
    log.finish?;
    let mut collection = Collection::default();
    collection.add(Ok(examine("", &log.to_json(), false).ok()?));
    let results = Results::of(&collection, Options::default());
    let (_, member) = results.members().next()?;
    member.excluded.map(|reason| reason.name())
}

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
    for examined in logs.par_iter().map(|found| copy(found).examine(true)).collect::<Vec<_>>() {
        left_out.extend(examined.as_ref().err().map(describe));
        collection.take(examined);
    }
    let results = Results::of(&collection, Options::default());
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
