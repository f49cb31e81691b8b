//! Puts a module's functions beside those that they resemble. gzip looks back only 32 KB, so this
//! takes about 4% off a game's download.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Two functions resemble each other by the runs of this many bytes that they share.
const RUN: usize = 6;
/// A run that more functions have says nothing.
const MOST_SHARERS: usize = 30;
/// Resemblance to what has been placed counts for half after this many more bytes.
const REACH: f64 = 11_000.0;
/// Added to each length, so that tiny functions do not always come first.
const LEAST_LENGTH: f64 = 50.0;

pub fn functions(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = by_resemblance(&bodies);
    let mut indices = Vec::from_iter(0..imported + order.len() as u32);
    (imported..).zip(&order).for_each(|(new, old)| indices[imported as usize + old] = new);
    let mut reordered = Module::new();
    Reordering { order, indices }.parse_core_module(&mut reordered, Parser::new(0), module)?;
    Ok(reordered.finish())
}

/// Each next body is the one that, for its length, shares most with those just placed.
fn by_resemblance(bodies: &[&[u8]]) -> Vec<usize> {
    let mut runs = Vec::new();
    for (index, body) in bodies.iter().enumerate() {
        let packed = |run: &[u8]| run.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte));
        runs.extend(body.windows(RUN).map(|run| (packed(run), index)));
    }
    runs.sort_unstable();
    runs.dedup();
    let mut shared = vec![Vec::new(); bodies.len()];
    for sharers in
        runs.chunk_by(|a, b| a.0 == b.0).filter(|it| (2..=MOST_SHARERS).contains(&it.len()))
    {
        sharers.iter().for_each(|(_, index)| shared[*index].push(sharers));
    }

    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let mut scores = vec![0.0; bodies.len()];
    let length = |index: usize| bodies[index].len() as f64 + LEAST_LENGTH;
    while let Some(best) =
        (0..left.len()).max_by(|a, b| f64::total_cmp(&scores[left[*a]], &scores[left[*b]]))
    {
        let placed = left.swap_remove(best);
        let fading = REACH / (REACH + bodies[placed].len() as f64);
        scores.iter_mut().for_each(|score| *score *= fading);
        for sharers in &shared[placed] {
            sharers
                .iter()
                .for_each(|(_, it)| scores[*it] += 1.0 / (sharers.len() as f64 * length(*it)));
        }
        order.push(placed);
    }
    order
}

struct Reordering {
    /// The module's own functions, as they will stand.
    order: Vec<usize>,
    /// The new index of every function, imports included.
    indices: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|old| _ = functions.function(types[*old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}

#[test]
fn like_bodies_come_together() {
    let bodies =
        ["alpha beta 1", "gamma delta 1", "alpha beta 2", "gamma delta 2"].map(str::as_bytes);
    let kinds = Vec::from_iter(by_resemblance(&bodies).iter().map(|it| it % 2));
    assert!(kinds == [0, 0, 1, 1] || kinds == [1, 1, 0, 0], "{kinds:?}");
}
