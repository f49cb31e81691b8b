//! The files of a researcher's own levels.

use anyhow::{Context, Result, ensure};

use super::{
    fields::Fields,
    reading::{Reading, Surroundings},
};
use crate::table::text::decode;

const MAX_FILE_BYTES: usize = 4 << 20;
const MAX_FILES: usize = 200;

/// Those with these `names`, packed. `None` once their mistakes have been blamed.
pub fn levels(fields: &Fields, game: &str, names: &[String], reading: &Reading) -> Option<String> {
    let read = || {
        let files =
            level_files(names, reading.surroundings).map_err(|error| vec![format!("{error:#}")]);
        let packed = files.and_then(|files| reading.surroundings.levels(game, &files));
        packed.map_err(|mistakes| mistakes.iter().for_each(|it| fields.blame("levels", it))).ok()
    };
    let key = [&[game.to_owned()], names].concat();
    reading.levels.borrow_mut().entry(key).or_insert_with(read).clone()
}

/// The name and text of each file. A folder gives its `.txt` files, with `level2` before `level10`.
pub fn level_files(
    names: &[String],
    surroundings: &dyn Surroundings,
) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for name in names {
        let Some(mut inside) = surroundings.list(name)? else {
            files.push(name.clone());
            continue;
        };
        inside.retain(|file| file.to_lowercase().ends_with(".txt"));
        ensure!(
            !inside.is_empty(),
            "{}: the folder has no .txt levels; add some",
            surroundings.describe(name)
        );
        inside.sort_by_cached_key(|file| in_counting_order(file));
        files.extend(inside.iter().map(|file| format!("{}/{file}", name.trim_end_matches('/'))));
    }
    ensure!(
        files.len() <= MAX_FILES,
        "there are {} files of levels; keep to {MAX_FILES}",
        files.len()
    );
    let read = |file: &String| {
        let (name, bytes) = (surroundings.describe(file), surroundings.read(file, MAX_FILE_BYTES));
        Ok((name.clone(), bytes.and_then(|it| decode(&it)).context(name)?))
    };
    files.iter().map(read).collect()
}

fn in_counting_order(name: &str) -> String {
    let characters = Vec::from_iter(name.to_lowercase().chars());
    let runs = characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[char]| match (String::from_iter(run), run[0].is_ascii_digit()) {
        (digits, true) => format!("{digits:0>20}"),
        (letters, false) => letters,
    };
    runs.map(padded).collect()
}
