//! Puts a module's similar functions next to each other.
//!
//! gzip looks back only 32 KB, and generic code leaves near copies all over a module. Gathering
//! them changes no instruction, and takes about 8% off the download.

use std::{collections::VecDeque, convert::Infallible};

use anyhow::{Result, anyhow};
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// A *run* is this many bytes of code. Functions are alike if they share runs.
const RUN: usize = 8;
/// How much of what has been placed a function is compared with.
const WINDOW: usize = 24_000;
/// A run in more functions than this is always within gzip's reach.
const COMMON: usize = 60;

struct Reordering {
    imports: u32,
    /// The old places in their new order, and the new place of each old one.
    order: Vec<usize>,
    places: Vec<u32>,
}

pub fn reorder(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imports, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let (order, mut places) = (arrange(&bodies), vec![0; bodies.len()]);
    (0..).zip(&order).for_each(|(new, old)| places[*old] = new);
    let mut reordered = Module::new();
    let done = Reordering { imports, order, places }.parse_core_module(
        &mut reordered,
        Parser::new(0),
        module,
    );
    done.map(|()| reordered.finish()).map_err(|error| anyhow!("{error}"))
}

/// Each next function is the one that shares the most, for its size, with those just placed.
fn arrange(bodies: &[&[u8]]) -> Vec<usize> {
    let mut found = Vec::new();
    for (function, body) in bodies.iter().enumerate() {
        found.extend(body.array_windows::<RUN>().map(|run| (u64::from_le_bytes(*run), function)));
    }
    found.sort_unstable();
    found.dedup();
    let is_telling = |owners: &&[_]| (2..COMMON).contains(&owners.len());
    let shared = Vec::from_iter(found.chunk_by(|a, b| a.0 == b.0).filter(is_telling));
    let mut runs_of = vec![Vec::new(); bodies.len()];
    for (run, owners) in shared.iter().enumerate() {
        owners.iter().for_each(|(_, function)| runs_of[*function].push(run));
    }

    let (mut copies, mut scores) = (vec![0; shared.len()], vec![0_i64; bodies.len()]);
    let mut slide = |function: usize, change: i64, scores: &mut [i64]| {
        for run in &runs_of[function] {
            let was_near = copies[*run] > 0;
            copies[*run] += change;
            if was_near != (copies[*run] > 0) {
                let worth = change * (1_000_000 / shared[*run].len() as i64).isqrt();
                shared[*run].iter().for_each(|(_, owner)| scores[*owner] += worth);
            }
        }
    };
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut near, mut near_bytes) = (VecDeque::new(), 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|at| scores[left[*at]] / (bodies[left[*at]].len() as i64 + 20))
    {
        let function = left.swap_remove(best);
        order.push(function);
        slide(function, 1, &mut scores);
        near.push_back(function);
        near_bytes += bodies[function].len();
        while let Some(oldest) =
            near.pop_front_if(|oldest| near_bytes > WINDOW && *oldest != function)
        {
            slide(oldest, -1, &mut scores);
            near_bytes -= bodies[oldest].len();
        }
    }
    order
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(old
            .checked_sub(self.imports)
            .map_or(old, |own| self.imports + self.places[own as usize]))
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
