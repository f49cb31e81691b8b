//! `cargo xtask`: the commands of a checkout. Each sets up what it lacks.

mod bindings;
mod browser;
mod folder;
mod library;
mod miniquad;
mod programs;
mod release;
mod reorder;
mod shrink;
mod site;
mod skipped;
mod toolchain;

use std::{
    net::{SocketAddr, TcpListener, TcpStream},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

use crate::toolchain::{Profile, WasmTools};

const SITE: &str = "dist";

/// Set up, build, test and measure Tightrope.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Serve a quick build of the arcade on 127.0.0.1, and build again whenever a source is saved
    Play {
        /// Where to listen [default: port 8080, or any free one if that is taken]
        #[arg(long, value_name = "ADDRESS")]
        bind: Option<SocketAddr>,
    },
    /// Check format and lints, then run the native and the browser tests
    Test,
    /// Leave the site in dist/ and the command in target/release/
    Build,
    /// Leave the library for JavaScript in target/npm/, and print its tarball's path
    Package,
    /// Leave the command's archive, the site's zip, the wheel, the npm tarball and the C library in target/dist/
    Dist,
    /// Build only the site
    Site {
        /// Where to leave it
        #[arg(default_value = SITE)]
        folder: PathBuf,
        /// Name any tool that is missing, and do not install it
        #[arg(long)]
        no_install: bool,
    },
    /// Print every figure that the docs quote
    Bench,
    /// Compile the modules, before Trunk stages a site
    #[command(hide = true)]
    CompilePages,
    /// Complete a site that Trunk has staged
    #[command(hide = true)]
    FinishSite,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match task {
        Task::Play { bind } => play(&sh, bind),
        Task::Test => test(&sh),
        Task::Build => build(&sh, &WasmTools::set_up(&sh)?),
        Task::Package => {
            let tarball = library::pack(&sh, &WasmTools::set_up(&sh)?)?;
            println!("{}", tarball.display());
            Ok(())
        }
        Task::Dist => {
            let wasm = WasmTools::set_up(&sh)?;
            build(&sh, &wasm)?;
            let tarball = library::pack(&sh, &wasm)?;
            release::pack(&sh, &command(&sh, "release"), SITE.as_ref(), &tarball)
        }
        Task::Site { folder, no_install: true } => WasmTools::find(&sh)?.build_site(&folder),
        Task::Site { folder, .. } => WasmTools::set_up(&sh)?.build_site(&folder),
        Task::Bench => bench(&sh),
        Task::CompilePages => Profile::of_trunk(&sh).compile_pages(&sh),
        Task::FinishSite => site::finish(&sh),
    }
}

fn build(sh: &Shell, wasm: &WasmTools) -> Result<()> {
    let (fresh, site) = (toolchain::target_dir(sh).join("site"), sh.current_dir().join(SITE));
    wasm.build_site(&fresh)?;
    // The command carries the site, and is compiled again whenever that is written.
    let fresh = folder::contents(&fresh)?;
    if folder::contents(&site).ok().as_ref() != Some(&fresh) {
        sh.remove_path(&site)?;
        fresh.iter().try_for_each(|(file, bytes)| sh.write_file(site.join(file), bytes))?;
    }
    Ok(cmd!(sh, "cargo build --locked --release --package tightrope --package tightrope-adapt-c")
        .run()?)
}

fn play(sh: &Shell, bind: Option<SocketAddr>) -> Result<()> {
    let listener = match bind {
        Some(address) => TcpListener::bind(address),
        None => TcpListener::bind("127.0.0.1:8080").or_else(|_| TcpListener::bind("127.0.0.1:0")),
    };
    let cure = "cannot listen there; choose another address, such as --bind 127.0.0.1:0";
    let address = listener.context(cure)?.local_addr()?;
    let wasm = WasmTools::set_up(sh)?;
    thread::spawn(move || {
        // Trunk listens once its first build is done.
        while TcpStream::connect(address).is_err() {
            thread::sleep(Duration::from_millis(200));
        }
        println!("The arcade is open at http://{address}/");
    });
    wasm.serve_site(address)
}

fn test(sh: &Shell) -> Result<()> {
    let wasm = WasmTools::set_up(sh)?;
    toolchain::set_up_linters(sh)?;
    browser::set_up(sh)?;
    let npm = browser::install_packages(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "{npm} run --silent lint").run()?;
    programs::lint_workflows(sh)?;
    programs::set_up(sh)?;
    // Each side has long stretches that use one core. Clippy includes all that `cargo check` does.
    let (native, tarball) = thread::scope(|scope| {
        let sh_of_native = sh.clone();
        let native = scope.spawn(move || -> Result<()> {
            let sh = sh_of_native;
            cmd!(sh, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
            skipped::test_natively(&sh)
        });
        // The site comes last, since Trunk's hook waits for the native build's lock.
        let tarball = wasm.clippy().and_then(|()| library::pack(sh, &wasm));
        let tarball = tarball.and_then(|it| wasm.build_site(SITE.as_ref()).map(|()| it));
        (native.join(), tarball)
    });
    native.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    sh.set_var("TIGHTROPE_TARBALL", tarball?);
    sh.set_var("TIGHTROPE", command(sh, "debug"));
    pack_for_tests(sh)?;
    browser::test(sh)?;
    skipped::list(sh)
}

/// Packs the libraries and the command that the native tests built, as a release would.
fn pack_for_tests(sh: &Shell) -> Result<()> {
    // The same command as before, so that only what takes in the site is compiled again.
    cmd!(sh, "cargo test --locked --workspace --no-run --quiet")
        .env("TIGHTROPE_CARRY_SITE", "1")
        .run()?;
    let (built, out) =
        (toolchain::target_dir(sh).join("debug/deps"), toolchain::target_dir(sh).join("packed"));
    bindings::stage_c(sh, &built, &out.join("c"))?;
    sh.set_var("TIGHTROPE_C", out.join("c"));
    sh.set_var("TIGHTROPE_WHEEL", bindings::wheel(sh, &built, &command(sh, "debug"), &out)?);
    Ok(())
}

fn bench(sh: &Shell) -> Result<()> {
    let wasm = WasmTools::set_up(sh)?;
    build(sh, &wasm)?;
    browser::set_up(sh)?;
    sh.set_var("TIGHTROPE_TARBALL", library::pack(sh, &wasm)?);
    let tightrope = command(sh, "release");
    cmd!(sh, "{tightrope} train").run()?;
    cmd!(sh, "{tightrope} train --paper-inputs").run()?;
    cmd!(sh, "{tightrope} anfis").run()?;
    cmd!(
        sh,
        "cargo bench --locked --quiet --package tightrope-adapt --package tightrope-session --package tightrope-research --package tightrope --bench *"
    )
    .run()?;
    for name in ["speed", "rounds", "storage", "server", "lab"] {
        cmd!(sh, "node tests/bench-{name}.js").env("TIGHTROPE", &tightrope).run()?;
    }
    Ok(())
}

/// The `tightrope` command that was built with `profile`.
fn command(sh: &Shell, profile: &str) -> PathBuf {
    toolchain::target_dir(sh)
        .join(profile)
        .join("tightrope")
        .with_extension(std::env::consts::EXE_EXTENSION)
}
