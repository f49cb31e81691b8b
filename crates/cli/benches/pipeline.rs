//! `forge` and `personas` on Biemer's inputs, beside his published results, and `forge` on ours.

use std::{path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const SEEDS: std::ops::Range<u32> = 100..120;
const MARIO_LEVELS: [&str; 8] = ["1-1", "3-1", "4-1", "5-1", "6-1", "6-2", "7-1", "8-1"];

fn main() -> Result<()> {
    let platformer = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/src/platformer");
    let began = Instant::now();
    run(&platformer, "forge --rules platformer --corpus corpus --iterations 1 --threads 1")?;
    println!(
        "\nOne iteration with the platformer's rules takes {:.1} s on one core (38 before its solver kept flights)",
        began.elapsed().as_secs_f64()
    );
    let Some(reference) = std::env::var_os("TIGHTROPE_REFERENCE") else {
        println!("\nThe level pipeline's figures were skipped: TIGHTROPE_REFERENCE is not set");
        return Ok(());
    };
    let reference = Path::new(&reference);
    let mario = MARIO_LEVELS.map(|level| format!("vglc/mario/mario-{level}.txt")).join(" ");
    for (forge, his_cells, his_links) in [
        (
            format!("forge --rules mario --iterations 80000 --corpus {mario}"),
            [441, 386, 301],
            "100% linked, 91.9% plain",
        ),
        (
            "forge --rules icarus --iterations 120000 --corpus vglc/icarus".into(),
            [549, 352, 246],
            "99.2% linked, 11.0% plain",
        ),
    ] {
        println!(
            "\n{}, seeds {SEEDS:?}: least / median / most",
            &forge[..forge.find(" --corpus").unwrap_or(0)]
        );
        for (method, his) in ["gram-elites", "map-elites", "ngram"].into_iter().zip(his_cells) {
            let links = if method == "gram-elites" { "" } else { " --no-link" };
            let run = |seed| {
                json(
                    reference,
                    &format!("{forge} --method {method} --seed {seed} --threads 1{links}"),
                )
            };
            let runs: Vec<Value> = SEEDS.map(run).collect::<Result<_>>()?;
            println!(
                "  {method}: usable cells {} (his {his})",
                spread(&runs, "usable_cells", None, 1.0)?
            );
            if links.is_empty() {
                let speed = spread(&runs, "evaluations", Some("search_seconds"), 0.001)?;
                println!(
                    "    thousands of evaluations a second on one core {speed} (his Mario best 0.246)"
                );
                let [linked, plain] =
                    ["linked", "plain_joins"].map(|it| spread(&runs, it, Some("pairs"), 100.0));
                println!("    % linked {}, % plain {} (his {his_links})", linked?, plain?);
            }
        }
    }
    println!("\n{}", run(reference, "personas --graph icarus_graph.json --runs 20")?);
    let solve = &json(reference, "personas --graph mario_graph.json --runs 1")?["solve_ms"];
    println!("A cold solve of his Mario graph takes {solve} ms (his best 920)");
    Ok(())
}

fn run(folder: &Path, line: &str) -> Result<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_tightrope"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn json(folder: &Path, line: &str) -> Result<Value> {
    Ok(serde_json::from_str(&run(folder, &format!("{line} --json"))?)?)
}

fn spread(runs: &[Value], field: &str, per: Option<&str>, scale: f64) -> Result<String> {
    let value = |run: &Value| {
        Some(scale * run[field].as_f64()? / per.map_or(Some(1.0), |per| run[per].as_f64())?)
    };
    let mut values: Vec<f64> =
        runs.iter().map(value).collect::<Option<_>>().context(field.to_owned())?;
    values.sort_by(f64::total_cmp);
    Ok([0, values.len() / 2, values.len() - 1].map(|at| format!("{:.1}", values[at])).join(" / "))
}
