use std::collections::BTreeSet;

use super::{Orientation, Style};

/// A slice's number within its [`Corpus`].
pub type SliceId = u16;

/// Levels to learn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Corpus {
    /// Each distinct slice's tiles, sorted so that the order of the files does not matter.
    slices: Vec<Vec<u8>>,
    levels: Vec<Vec<SliceId>>,
}

/// A level that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: line {line}: {problem}")]
pub struct CorpusError {
    file: String,
    line: usize,
    problem: String,
}

impl Corpus {
    /// Reads each file's name and text: one character a tile, with the top row first.
    pub fn parse(files: &[(String, String)], style: &Style) -> Result<Self, CorpusError> {
        let mut levels: Vec<Vec<Vec<u8>>> = Vec::new();
        let mut distinct = BTreeSet::new();
        for (file, text) in files {
            let blame = |(line, problem)| CorpusError { file: file.clone(), line, problem };
            let breadth = levels.first().map(|level| (level[0].len(), files[0].0.as_str()));
            let level = read_level(text, style, breadth).map_err(blame)?;
            distinct.extend(level.iter().cloned());
            if distinct.len() > SliceId::MAX.into() {
                return Err(blame((
                    1,
                    format!("there are over {} kinds of slice; use fewer levels", SliceId::MAX),
                )));
            }
            levels.push(level);
        }
        let slices: Vec<Vec<u8>> = distinct.into_iter().collect();
        let id = |slice: &Vec<u8>| slices.partition_point(|other| other < slice) as SliceId;
        let levels = levels.iter().map(|level| level.iter().map(id).collect()).collect();
        Ok(Self { slices, levels })
    }

    /// Tiles in a slice.
    pub fn breadth(&self) -> usize {
        self.slices.first().map_or(0, Vec::len)
    }

    /// The tiles of every distinct slice, by [`SliceId`].
    pub fn slices(&self) -> &[Vec<u8>] {
        &self.slices
    }

    /// Each level's slices.
    pub fn levels(&self) -> &[Vec<SliceId>] {
        &self.levels
    }

    /// Slices as text, with the top row first.
    pub fn rows(&self, slices: &[SliceId], orientation: Orientation) -> Vec<String> {
        let slices = slices.iter().map(|id| &self.slices[usize::from(*id)]);
        match orientation {
            Orientation::Vertical => slices.rev().map(|row| text(row)).collect(),
            Orientation::Horizontal => (0..self.breadth())
                .rev()
                .map(|height| slices.clone().map(|column| char::from(column[height])).collect())
                .collect(),
        }
    }
}

pub(super) fn text(tiles: &[u8]) -> String {
    tiles.iter().copied().map(char::from).collect()
}

/// A line's number, and what is wrong with it.
type Fault = (usize, String);

/// `expected` is the breadth of an earlier level, and that level's name.
fn read_level(
    text: &str,
    style: &Style,
    expected: Option<(usize, &str)>,
) -> Result<Vec<Vec<u8>>, Fault> {
    let (first_line, rows) = read_rows(text, style)?;
    let (mut slices, across, along): (Vec<Vec<u8>>, _, _) = match style.orientation {
        Orientation::Vertical => {
            (rows.iter().rev().map(|row| row.to_vec()).collect(), "wide", "high")
        }
        Orientation::Horizontal => {
            let column = |x: usize| rows.iter().rev().map(|row| row[x]).collect();
            ((0..rows[0].len()).map(column).collect(), "high", "wide")
        }
    };
    let (breadth, length) = (slices[0].len(), slices.len());
    let (least, most) = style.breadths;
    let problem = match expected {
        _ if !(least..=most).contains(&breadth) => {
            let range = if least < most { format!(" to {most}") } else { String::new() };
            format!("the level is {breadth} tiles {across}; make it {least}{range}")
        }
        Some((expected, other)) if expected != breadth => {
            format!(
                "the level is {breadth} tiles {across} but {other} is {expected}; make them alike"
            )
        }
        _ if length <= style.order => {
            format!("the level is only {length} tiles {along}, too small to learn from; extend it")
        }
        _ => {
            spell_out_joints(&mut slices, style);
            return Ok(slices);
        }
    };
    Err((first_line, problem))
}

/// Returns the first row's line too. Empty lines above and below the level are left out.
fn read_rows<'a>(text: &'a str, style: &Style) -> Result<(usize, Vec<&'a [u8]>), Fault> {
    let lines = (1..).zip(text.trim_end().lines().map(str::trim_end));
    let lines: Vec<(usize, &str)> = lines.skip_while(|(_, row)| row.is_empty()).collect();
    let &(first_line, first) =
        lines.first().ok_or((1, "the file is empty; put a level in it".into()))?;
    for &(line, row) in &lines {
        if let Some((column, tile)) =
            (1..).zip(row.chars()).find(|(_, it)| !style.tiles.contains(*it))
        {
            let Style { name, tiles, .. } = style;
            return Err((
                line,
                format!(
                    "column {column} has {tile:?}, which is no {name} tile; use one of {tiles}"
                ),
            ));
        }
        if row.len() != first.len() {
            let (found, wanted) = (row.len(), first.len());
            return Err((
                line,
                format!(
                    "the row has {found} tiles but line {first_line} has {wanted}; make them alike"
                ),
            ));
        }
    }
    Ok((first_line, lines.iter().map(|(_, row)| row.as_bytes()).collect()))
}

fn spell_out_joints(slices: &mut [Vec<u8>], style: &Style) {
    for at in 1..slices.len() {
        for tile in 0..slices[at].len() {
            let repeats =
                |(first, _): &&(u8, u8)| [at - 1, at].map(|it| slices[it][tile]) == [*first; 2];
            if let Some((_, second)) = style.joints.iter().find(repeats) {
                slices[at][tile] = *second;
            }
        }
    }
}
