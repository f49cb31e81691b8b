use std::io::{self, BufRead, Read};

use anyhow::{Result, ensure};

/// The most bytes that a line may have before its line feed.
const MAX_BYTES: usize = 64 << 10;

/// The next line's text or what is wrong with it, and `None` at the end of the input.
pub fn next(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut line = Vec::new();
    if input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|last| *last == b'\n');
    if line.len() > MAX_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(text(&line)))
}

fn text(line: &[u8]) -> Result<String> {
    ensure!(line.len() <= MAX_BYTES, "the line is over {} KiB; send less", MAX_BYTES >> 10);
    let (text, is_garbled) = encoding_rs::UTF_8.decode_with_bom_removal(line);
    // UTF-16 without a mark passes for UTF-8 but for its zero bytes.
    ensure!(!is_garbled && !text.contains('\0'), "the line is not UTF-8 text; send it as that");
    ensure!(!text.trim().is_empty(), r#"the line is blank; send one like {{"won": true}}"#);
    Ok(text.into_owned())
}
