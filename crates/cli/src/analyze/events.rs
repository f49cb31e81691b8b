//! `--events`: reads the logs again, and writes what happens as each is replayed.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use tightrope_analysis::{
    intake::{Found, Sessions},
    results::Results,
    tables::events::{write_header, write_rows},
};
use tightrope_session::happenings;

use super::read_again;

/// A log that cannot be trusted has no rows, nor has a copy that was set aside.
pub fn write(results: &Results, paths: &[PathBuf], out: &mut (dyn Write + Send)) -> io::Result<()> {
    let trusted = results.members().filter(|(_, it)| it.record.is_trusted());
    let owners = BTreeMap::from_iter(trusted.map(|owner| (&owner.1.record.source, owner)));
    let rows = |Found { source, text }: Found| {
        let (cohort, member) = owners.get(&source)?;
        let logs = Sessions::read(&text)
            .ok()
            .filter(|it| it.logs.len() == member.record.sessions.len())?
            .logs;
        let (sessions, mut rows) =
            (Vec::from_iter(logs.iter().map(|it| happenings(it).unwrap_or_default())), Vec::new());
        write_rows(cohort, member, &sessions, &mut rows).ok().map(|()| rows)
    };
    write_header(out)?;
    read_again(paths, "Replaying events", rows, |rows| Ok(out.write_all(&rows)?))
        .map_err(io::Error::other)
}
