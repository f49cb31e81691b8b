mod heat_map;
mod rules;
mod timed_progress;

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};
use tightrope_analysis::rating::Model;
use tightrope_determinism::Seed;
use tightrope_games::{platformer, roguelike};
use tightrope_levelgen::segments::{Corpus, Graph, Linker, Method, Rules, Search, TileRules};
use tightrope_research::forge::{
    self, Reward,
    classics::{Icarus, Mario},
};

use self::{heat_map::Legend, rules::RulesChoice, timed_progress::TimedProgress};
use crate::{
    files,
    guard::{Force, OutFile},
    output::{Output, Verdict},
    picture::is_picture_with,
};

const CLASSIC_LEGEND: Legend = ["EHBb", "o?Q", "<>[]Dd", "STM", "-"];
const MAX_MODEL_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// Text levels, or folders of `.txt` levels
    #[arg(long, required = true, num_args = 1.., value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// The levels' tiles and physics: `mario`, `icarus`, our own `platformer`, `platformer-world` or
    /// `roguelike`, or a TOML file of your game's
    #[arg(long, value_name = "NAME|FILE")]
    rules: PathBuf,
    /// How many times to breed two children [default: 500 to 80000 by the rules, to end in minutes]
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    iterations: Option<u32>,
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
enum MethodName {
    GramElites,
    MapElites,
    Ngram,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0).into());
    let choice = RulesChoice::read(&options.rules)?;
    let job = Job { options: &options, choice: &choice };
    let report = threads.build()?.install(|| match &choice {
        RulesChoice::Mario => job.forge(Mario, CLASSIC_LEGEND),
        RulesChoice::Icarus => job.forge(Icarus, CLASSIC_LEGEND),
        RulesChoice::Platformer => {
            job.forge(|_| platformer::Forging::default(), ["bhwfC^v", "o", "[|]", "=SX", "-"])
        }
        RulesChoice::PlatformerWorld => job
            .forge(|_| platformer::WorldForging::default(), ["bhwfC^v", "o", "I", "=SXmlu%", "-"]),
        RulesChoice::Roguelike => {
            job.forge(|_| roguelike::Forging, ["gaobwrsh^", "%$", "~", "", "."])
        }
        RulesChoice::Own(set) => {
            let name = || options.rules.display().to_string();
            let rules = TileRules::new((**set).clone()).with_context(name)?;
            let (threats, (air, prizes)) =
                (set.enemies.clone() + &set.deadly, set.empty.split_at(1));
            job.forge(|_| rules.clone(), [&threats, prizes, "", &set.platforms, air])
        }
    })?;
    let lines = report.as_object().into_iter().flatten();
    let text: Vec<String> =
        lines.map(|(name, value)| format!("{:<16}{value}", name.replace('_', " "))).collect();
    output.print(&text.join("\n"), &report)?;
    Ok(Verdict::Passed)
}

struct Job<'a> {
    options: &'a Options,
    choice: &'a RulesChoice,
}

impl Job<'_> {
    fn forge<R: Rules>(
        &self,
        rules_for_breadth: impl Fn(u32) -> R,
        legend: Legend,
    ) -> Result<Value> {
        // No rules' style depends on the breadth.
        let (Self { options, choice }, style) = (self, rules_for_breadth(0).style());
        let reward = read_reward(&options.reward)?;
        ensure!(
            choice.has_bots() || matches!(reward, Reward::Characteristics),
            "that `--reward` needs a game with bots; use `--rules platformer` or `roguelike`, or leave it out"
        );
        let levels = files::read_levels(&options.corpus)?;
        let corpus = Corpus::parse(&levels, &style)?;
        let rules = rules_for_breadth(corpus.breadth() as u32);
        let (first, last) = (&levels[0].0, &levels[levels.len() - 1]);
        let whole_corpus = || match levels.len() {
            1 => format!("{first}: lines 1 to {}", last.1.lines().count()),
            count => format!("{first} to {} ({count} levels)", last.0),
        };
        let out =
            OutFile::claim_if_given(&options.out, "forge --out", options.force, is_own_graph)?;
        let plot = OutFile::claim_if_given(&options.plot, "forge --plot", options.force, |text| {
            is_picture_with(text, "Segments in a cell")
        })?;

        let method = match options.method {
            MethodName::GramElites => Method::GramElites,
            MethodName::MapElites => Method::MapElites,
            MethodName::Ngram => Method::Sampling,
        };

        let (bar, start) = (TimedProgress::new(), Instant::now());
        let mut search =
            Search::empty(&rules, &corpus, method, options.seed).with_context(whole_corpus)?;
        forge::search(&mut search, options.iterations.unwrap_or(choice.usual_iterations()), &bar);
        let mut graph = Graph::of(search.archive(), &corpus, &style);
        let mut report = json!({
            "evaluations": search.evaluations(),
            "search_seconds": start.elapsed().as_millis() as f64 / 1000.0,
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
            plot.write(heat_map::draw(&graph, &style, legend))?;
        }
        Ok(report)
    }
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
