//! The files that an analysis gives.

mod answers;
mod codebook;
mod participants;
mod ratings;
mod rounds;
mod scores;
mod sheet;

use std::io::{self, Write};

use self::sheet::Sheet;
use crate::{report::report, results::Results};

type Writer = fn(&Results, &mut dyn Write) -> io::Result<()>;

/// Each one's name, and what writes it.
pub const FILES: [(&str, Writer); 7] = [
    ("report.html", |results, out| out.write_all(report(results).as_bytes())),
    (participants::NAME, |results, out| participants::table(results).write(out)),
    (rounds::NAME, |results, out| rounds::table(results).write(out)),
    (answers::NAME, |results, out| answers::table(results).write(out)),
    (scores::NAME, |results, out| scores::table(results).write(out)),
    ("codebook.csv", |results, out| codebook::table(results).write(out)),
    ("ratings.json", ratings::write),
];
