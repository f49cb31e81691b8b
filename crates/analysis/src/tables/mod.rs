//! The files that an analysis gives.

mod answers;
mod codebook;
pub mod events;
mod participants;
mod ratings;
mod rounds;
mod scores;
mod sessions;
mod sheet;
mod tests;
mod timeline;

use std::io::{self, Write};

use self::sheet::Sheet;
use crate::{methods::methods, results::Results};

type Writer = fn(&Results, &mut dyn Write) -> io::Result<()>;

/// Whether a file that begins with `start` is one of [`FILES`], by the marks that only we leave.
pub fn is_result(name: &str, start: &str) -> bool {
    let header = start.strip_prefix(sheet::BYTE_ORDER_MARK).unwrap_or_default();
    match name {
        "report.html" => start.contains("<title>Tightrope report</title>"),
        "ratings.json" => start == "[\n\n]\n" || start.starts_with("[\n{\"difficulty\":"),
        "codebook.csv" => header.starts_with("table,name,meaning,scale,factor,reversed,expected"),
        _ => header.starts_with("participant,study,simulated,included,"),
    }
}

/// Each one's name, and what writes it. [`crate::report::files`] gives the report and its figures.
pub const FILES: [(&str, Writer); 12] = [
    ("methods.md", |results, out| out.write_all(methods(results).as_bytes())),
    (participants::NAME, |results, out| participants::table(results).write(out)),
    (rounds::NAME, |results, out| rounds::table(results).write(out)),
    (answers::NAME, |results, out| answers::table(results).write(out)),
    (scores::NAME, |results, out| scores::table(results).write(out)),
    (sessions::NAME, |results, out| sessions::table(results).write(out)),
    (timeline::NAME, |results, out| timeline::table(results).write(out)),
    (tests::NAME, |results, out| tests::table(results).write(out)),
    ("analysis.R", |_, out| out.write_all(include_bytes!("../../scripts/analysis.R"))),
    ("analysis.py", |_, out| out.write_all(include_bytes!("../../scripts/analysis.py"))),
    ("codebook.csv", |results, out| codebook::table(results).write(out)),
    ("ratings.json", ratings::write),
];
