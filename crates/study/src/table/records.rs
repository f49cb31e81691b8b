//! A table's rows as the CSV reader splits them, each with its line and its bytes as written.

use csv::{ByteRecord, ReaderBuilder};

use super::text::line_ends;

pub struct Record<'a> {
    pub line: usize,
    /// Without the line ends around it.
    pub raw: &'a [u8],
    cells: ByteRecord,
}

impl Record<'_> {
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.iter()
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.trim_ascii().is_empty())
    }

    /// Whether two neighbouring cells could be the halves of one number.
    pub fn has_digits_side_by_side(&self) -> bool {
        self.cells().zip(self.cells().skip(1)).any(|(before, after)| {
            before.last().is_some_and(u8::is_ascii_digit)
                && after.first().is_some_and(u8::is_ascii_digit)
        })
    }
}

pub fn records(bytes: &[u8], separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut builder = ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(bytes);
    // The reader counts neither empty lines nor bare carriage returns as an editor does.
    let (mut line, mut counted) = (1, 0);
    let mut cells = ByteRecord::new();
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        // Bytes in memory, read with rows of any length, give no errors.
        reader.read_byte_record(&mut cells).ok().filter(|is_read| *is_read)?;
        let span = &bytes[from..reader.position().byte() as usize];
        let before = span.iter().take_while(|it| is_line_end(it)).count();
        let after = span[before..].iter().rev().take_while(|it| is_line_end(it)).count();
        line += line_ends(&bytes[counted..from + before]);
        counted = from + before;
        Some(Record { line, raw: &span[before..span.len() - after], cells: cells.clone() })
    })
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
