mod heat_map;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};
use tightrope_analysis::rating::Model;
use tightrope_determinism::Seed;
use tightrope_games::{platformer, roguelike};
use tightrope_levelgen::segments::{Corpus, Graph, Linker, Method, Rules, Search};
use tightrope_research::forge::{
    self, Reward,
    classics::{Icarus, Mario},
};

use self::heat_map::Legend;
use crate::{
    files,
    guard::{Force, OutFile},
    output::{Bar, Output, Verdict},
    picture::is_picture_with,
};

const CLASSIC_LEGEND: Legend = ["EHBb", "o?Q", "<>[]Dd", "STM"];
const MAX_MODEL_BYTES: usize = 1 << 20;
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
    /// The same, for a world of its journey
    PlatformerWorld,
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
        RulesName::Mario => forge(Mario, CLASSIC_LEGEND, &options),
        RulesName::Icarus => forge(Icarus, CLASSIC_LEGEND, &options),
        RulesName::Platformer => {
            forge(|_| platformer::Forging::default(), ["bhwfC^v", "o", "[|]", "=SX"], &options)
        }
        RulesName::PlatformerWorld => forge(
            |_| platformer::WorldForging::default(),
            ["bhwfC^v", "o", "I", "=SXmlu%"],
            &options,
        ),
        RulesName::Roguelike => {
            forge(|_| roguelike::Forging, ["gaobwrsh^", "%$", "~", ""], &options)
        }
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
    let reward = read_reward(&options.reward)?;
    let has_bots = !matches!(options.rules, RulesName::Mario | RulesName::Icarus);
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

    let method = match options.method {
        MethodName::GramElites => Method::GramElites,
        MethodName::MapElites => Method::MapElites,
        MethodName::Ngram => Method::Sampling,
    };

    let (bar, start) = (Bar::new(), Instant::now());
    let mut search =
        Search::new(&rules, &corpus, method, options.seed).with_context(whole_corpus)?;
    forge::search(&mut search, options.iterations, &bar);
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

    forge::appraise(&rules, &mut graph, options.seed, &bar);
    reward.assign(&rules, &mut graph)?;
    if !options.no_link {
        let attempts =
            forge::link(&Linker::new(&rules, &corpus), search.archive(), &mut graph, &bar);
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

fn read_reward(given: &Path) -> Result<Reward> {
    match given.to_string_lossy().to_lowercase().as_str() {
        "characteristics" => Ok(Reward::Characteristics),
        "bots" => Ok(Reward::Bots),
        _ => read_model(given).map(Reward::Model).with_context(|| {
            format!("`--reward` is `characteristics`, `bots` or a model: {}", given.display())
        }),
    }
}

fn read_model(path: &Path) -> Result<Model> {
    Ok(Model::from_json(&files::read_text(path, MAX_MODEL_BYTES)?)?)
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
