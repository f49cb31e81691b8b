//! The files that an analysis gives.

mod answers;
mod codebook;
mod participants;
mod ratings;
mod rounds;
mod scores;
mod sessions;
mod sheet;
mod timeline;

use std::io::{self, Write};

use self::sheet::Sheet;
use crate::{report::report, results::Results};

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

/// Each one's name, and what writes it.
pub const FILES: [(&str, Writer); 9] = [
    ("report.html", |results, out| out.write_all(report(results).as_bytes())),
    (participants::NAME, |results, out| participants::table(results).write(out)),
    (rounds::NAME, |results, out| rounds::table(results).write(out)),
    (answers::NAME, |results, out| answers::table(results).write(out)),
    (scores::NAME, |results, out| scores::table(results).write(out)),
    (sessions::NAME, |results, out| sessions::table(results).write(out)),
    (timeline::NAME, |results, out| timeline::table(results).write(out)),
    ("codebook.csv", |results, out| codebook::table(results).write(out)),
    ("ratings.json", ratings::write),
];
