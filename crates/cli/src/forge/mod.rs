mod classics;
mod heat_map;
#[cfg(test)]
mod reference_tests;
mod reward;

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_determinism::Seed;
use tightrope_games::{platformer, roguelike};
use tightrope_levelgen::segments::{
    Archive, Attempt, Corpus, Edge, Elite, Graph, Linker, Method, Rules, Search,
};

use self::{
    classics::{Icarus, Mario},
    heat_map::Legend,
    reward::Reward,
};
use crate::{
    files,
    guard::{Force, OutFile},
    output::{Output, Verdict, progress},
    picture::is_picture_with,
};

/// Iterations that breed from one state of the archive. It must not depend on the threads.
const BATCH: u32 = 256;
const MAX_LEVEL_BYTES: usize = 4 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// Text levels, or folders of `.txt` levels
    #[arg(long, required = true, num_args = 1.., value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// The levels' tiles and physics
    #[arg(long, ignore_case = true)]
    rules: RulesName,
    /// How many times to breed two children
    #[arg(long, default_value_t = 80_000, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    iterations: u32,
    /// The same seed gives the same graph, on any number of threads
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// How to make new segments
    #[arg(long, ignore_case = true, default_value = "gram-elites")]
    method: MethodName,
    /// The designer's reward: `characteristics`, `bots` (their failure rates), or a model from `rate`
    #[arg(long, default_value = "characteristics")]
    reward: PathBuf,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Stop after the search, and leave the graph without edges
    #[arg(long)]
    no_link: bool,
    /// Where to write the graph, as JSON
    #[arg(long, value_name = "GRAPH")]
    out: Option<PathBuf>,
    /// Where to draw the archive and some of its segments, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulesName {
    /// Levels that run to the right
    Mario,
    /// Levels that run upwards
    Icarus,
    /// Tightrope's platformer, by its real physics
    Platformer,
    /// Rooms for Tightrope's roguelike, by its real rules
    Roguelike,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    GramElites,
    MapElites,
    Ngram,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0).into());
    let report = threads.build()?.install(|| match options.rules {
        RulesName::Mario => forge(Mario, classics::LEGEND, &options),
        RulesName::Icarus => forge(Icarus, classics::LEGEND, &options),
        RulesName::Platformer => {
            forge(|_| platformer::Forging::default(), ["bhwfC^v", "o", "[|]", "=SX"], &options)
        }
        RulesName::Roguelike => forge(|_| roguelike::Forging, ["gaobw^", "%$", "~", ""], &options),
    })?;
    let lines = report.as_object().into_iter().flatten();
    let text: Vec<String> =
        lines.map(|(name, value)| format!("{:<16}{value}", name.replace('_', " "))).collect();
    output.print(&text.join("\n"), &report)?;
    Ok(Verdict::Passed)
}

fn forge<R: Rules>(
    rules_for_breadth: fn(u32) -> R,
    legend: Legend,
    options: &Options,
) -> Result<Value> {
    let reward = Reward::read(&options.reward)?;
    let has_bots = matches!(options.rules, RulesName::Platformer | RulesName::Roguelike);
    ensure!(
        has_bots || matches!(reward, Reward::Characteristics),
        "that `--reward` needs a game with bots; use `--rules platformer` or `roguelike`, or leave it out"
    );
    let levels = read_levels(&options.corpus)?;
    let corpus = Corpus::parse(&levels, &R::STYLE)?;
    let rules = rules_for_breadth(corpus.breadth() as u32);
    let (first, last) = (&levels[0].0, &levels[levels.len() - 1]);
    let whole_corpus = || match levels.len() {
        1 => format!("{first}: lines 1 to {}", last.1.lines().count()),
        count => format!("{first} to {} ({count} levels)", last.0),
    };
    let out = OutFile::claim_if_given(&options.out, "forge --out", options.force, is_own_graph)?;
    let plot = OutFile::claim_if_given(&options.plot, "forge --plot", options.force, |text| {
        is_picture_with(text, "Segments in a cell")
    })?;

    let start = Instant::now();
    let search = search(&rules, &corpus, options).with_context(whole_corpus)?;
    let mut graph = Graph::of(search.archive(), &corpus, &R::STYLE);
    let mut report = json!({
        "evaluations": search.evaluations(),
        "search_seconds": start.elapsed().as_secs_f64(),
        "occupied_cells": search.archive().occupied_cells(),
        "usable_cells": search.archive().usable().count(),
        "segments": graph.nodes.len(),
    });
    ensure!(
        !graph.nodes.is_empty(),
        "{}: no segment can be finished; add levels with easier stretches",
        whole_corpus()
    );

    let bar = progress("Appraising", graph.nodes.len());
    graph.nodes.par_iter_mut().enumerate().progress_with(bar).for_each(|(index, node)| {
        rules.appraise(node, options.seed.derive("appraisal", index as u32));
    });
    reward.assign(&rules, &mut graph)?;
    if !options.no_link {
        let attempts = link(&Linker::new(&rules, &corpus), search.archive(), &mut graph);
        report["pairs"] = json!(attempts.len());
        report["linked"] = json!(graph.edges.len());
        report["plain_joins"] = json!(attempts.iter().filter(|it| it.plain_join_works).count());
    }
    if let Some(out) = out {
        out.write(serde_json::to_string(&graph)? + "\n")?;
    }
    if let Some(plot) = plot {
        plot.write(heat_map::draw(&graph, &R::STYLE, legend))?;
    }
    Ok(report)
}

fn is_own_graph(text: &str) -> bool {
    let rewritten = serde_json::from_str(text).and_then(|it: Graph| serde_json::to_string(&it));
    rewritten.is_ok_and(|json| json + "\n" == text)
}

fn search<'a, R: Rules>(rules: &'a R, corpus: &Corpus, options: &Options) -> Result<Search<'a, R>> {
    let method = match options.method {
        MethodName::GramElites => Method::GramElites,
        MethodName::MapElites => Method::MapElites,
        MethodName::Ngram => Method::Sampling,
    };
    let mut search = Search::new(rules, corpus, method, options.seed)?;
    let bar = progress("Searching", options.iterations as usize);
    for first in (0..options.iterations).step_by(BATCH as usize) {
        let batch = first..options.iterations.min(first + BATCH);
        let children: Vec<Vec<Elite>> =
            batch.into_par_iter().map(|it| search.iterate(it)).collect();
        bar.inc(children.len() as u64);
        search.keep(children.into_iter().flatten());
    }
    Ok(search)
}

/// Tries every pair of neighbours, and gives the graph an edge for each that links.
fn link<R: Rules>(linker: &Linker<R>, archive: &Archive, graph: &mut Graph) -> Vec<Attempt> {
    let segments: Vec<&Elite> = archive.usable().flat_map(|(_, elites)| elites).collect();
    let pairs = graph.neighbours();
    let attempt = |(from, to): &(u32, u32)| {
        linker.link(&segments[*from as usize].slices, &segments[*to as usize].slices)
    };
    let attempts: Vec<Attempt> =
        pairs.par_iter().progress_with(progress("Linking", pairs.len())).map(attempt).collect();
    let edge = |((from, to), attempt): (&(u32, u32), &Attempt)| {
        Some(Edge(*from, *to, attempt.link.clone()?))
    };
    graph.edges = pairs.iter().zip(&attempts).filter_map(edge).collect();
    attempts
}

/// The name and text of each level. There is at least one.
fn read_levels(paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
    let mut levels = Vec::new();
    for path in paths {
        let mut files = vec![path.clone()];
        if let Ok(entries) = fs::read_dir(path) {
            files = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
            files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")));
            files.sort();
            ensure!(
                !files.is_empty(),
                "{}: the folder has no .txt levels; add some",
                path.display()
            );
        }
        for file in files {
            let name = file.display().to_string();
            let text = files::read_text(&file, MAX_LEVEL_BYTES).with_context(|| name.clone())?;
            levels.push((name, text));
        }
    }
    Ok(levels)
}
