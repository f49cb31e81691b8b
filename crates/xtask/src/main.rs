//! `cargo xtask`: the commands of a checkout. Each sets up what it lacks.

mod browser;
mod library;
mod miniquad;
mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

use crate::toolchain::WasmTools;

/// Set up, build, test and measure Tightrope.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build, serve the arcade on 127.0.0.1 and print its address
    Play {
        /// Where to listen [default: port 8080, or any free one if that is taken]
        #[arg(long, value_name = "ADDRESS")]
        bind: Option<String>,
    },
    /// Check format and lints, then run the native and the browser tests
    Test,
    /// Leave the site in dist/ and the command in target/release/
    Build,
    /// Leave the library for JavaScript in target/npm/, and print its tarball's path
    Package,
    /// Print every figure that the docs quote
    Bench,
    /// Add miniquad's JavaScript to a site that Trunk has staged
    #[command(hide = true)]
    LinkMiniquad,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match task {
        Task::Play { bind } => play(&sh, bind),
        Task::Test => test(&sh),
        Task::Build => build(&sh),
        Task::Package => {
            let tarball = library::pack(&sh, &WasmTools::set_up(&sh)?)?;
            println!("{}", tarball.display());
            Ok(())
        }
        Task::Bench => bench(&sh),
        Task::LinkMiniquad => miniquad::link(&sh),
    }
}

fn build(sh: &Shell) -> Result<()> {
    WasmTools::set_up(sh)?.build_site()?;
    Ok(cmd!(sh, "cargo build --locked --release --package tightrope").run()?)
}

fn play(sh: &Shell, bind: Option<String>) -> Result<()> {
    const USUAL: &str = "127.0.0.1:8080";
    build(sh)?;
    let is_free = std::net::TcpListener::bind(USUAL).is_ok();
    let bind = bind.as_deref().unwrap_or(if is_free { USUAL } else { "127.0.0.1:0" });
    let tightrope = command(sh, "release");
    Ok(cmd!(sh, "{tightrope} serve --site dist --bind {bind}").quiet().run()?)
}

fn test(sh: &Shell) -> Result<()> {
    let wasm = WasmTools::set_up(sh)?;
    toolchain::set_up_linters(sh)?;
    browser::set_up(sh)?;
    let npm = browser::install_packages(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "{npm} run --silent lint").run()?;
    // Clippy includes all that `cargo check` does.
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    wasm.clippy()?;
    cmd!(sh, "cargo test --locked --workspace").run()?;
    wasm.build_site()?;
    sh.set_var("TIGHTROPE_TARBALL", library::pack(sh, &wasm)?);
    Ok(cmd!(sh, "{npm} test").env("TIGHTROPE", command(sh, "debug")).run()?)
}

fn bench(sh: &Shell) -> Result<()> {
    build(sh)?;
    browser::set_up(sh)?;
    sh.set_var("TIGHTROPE_TARBALL", library::pack(sh, &WasmTools::set_up(sh)?)?);
    let tightrope = command(sh, "release");
    cmd!(sh, "{tightrope} train").run()?;
    cmd!(sh, "{tightrope} train --paper-inputs").run()?;
    cmd!(sh, "{tightrope} anfis").run()?;
    cmd!(
        sh,
        "cargo bench --locked --quiet --package tightrope-adapt --package tightrope-session --package tightrope --bench *"
    )
    .run()?;
    for script in ["tests/bench.js", "tests/bench-rounds.js", "tests/bench-bullets.js"] {
        cmd!(sh, "node {script}").env("TIGHTROPE", &tightrope).run()?;
    }
    Ok(())
}

/// The `tightrope` command that was built with `profile`.
fn command(sh: &Shell, profile: &str) -> PathBuf {
    toolchain::target_dir(sh).join(profile).join("tightrope")
}
