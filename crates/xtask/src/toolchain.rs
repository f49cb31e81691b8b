//! Finds or installs a wasm32 compiler, Trunk and wasm-bindgen.
//!
//! What is installed goes into a per-user cache, so that a fresh clone need not wait again.

use std::{
    env,
    net::SocketAddr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::shrink;

const WASM: &str = "wasm32-unknown-unknown";
const PAGES: [&str; 4] =
    ["-ptightrope-arcade", "-ptightrope-lab", "-ptightrope-music", "-ptightrope-study-pages"];
const TRUNK: &str = "0.21.14";
const TOOLS: [Tool; 2] = [
    Tool { package: "trunk", program: "trunk", version: TRUNK },
    // Must equal the version of the crate in Cargo.toml.
    Tool { package: "wasm-bindgen-cli", program: "wasm-bindgen", version: "0.2.122" },
];
/// conda-forge's wasm32 library fits only its own compiler, so the two come together.
const CONDA_RUST: &str = "1.96.0";

struct Tool {
    package: &'static str,
    program: &'static str,
    version: &'static str,
}

/// A shell in which everything for the browser is on the path.
pub struct WasmTools(Shell);

impl WasmTools {
    pub fn set_up(native: &Shell) -> Result<Self> {
        let sh = browser_shell(native)?;
        if !has_wasm_library(&sh) {
            install_compiler(&sh)?;
        }
        for tool @ Tool { package, program, version } in &TOOLS {
            if tool.is_installed(&sh) {
                continue;
            }
            eprintln!("Installing {program} {version}. This takes a few minutes, once.");
            let root = tool.root()?;
            if !tool.is_on_conda() || install_from_conda(native, program, version, &root).is_err() {
                // Neither tool has much to do, so optimising it would cost more than it saves.
                cmd!(native, "cargo install --debug --locked {package} --version {version} --bin {program} --root {root}")
                    .env("CARGO_PROFILE_DEV_DEBUG", "false")
                    .run()?;
            }
        }
        shrink::set_up(native)?;
        Ok(Self(sh))
    }

    /// Installs nothing. The error names each tool that is missing, and how to get it.
    pub fn find(native: &Shell) -> Result<Self> {
        let sh = browser_shell(native)?;
        let library = (!has_wasm_library(&sh))
            .then(|| format!("Rust's {WASM} library is missing; run `rustup target add {WASM}`"));
        let tools = TOOLS.iter().filter(|tool| !tool.is_installed(&sh)).map(|Tool { package, program, version }| {
            format!("{program} {version} is missing; run `cargo install --locked {package} --version {version}`")
        });
        let missing = Vec::from_iter(library.into_iter().chain(tools));
        ensure!(
            missing.is_empty(),
            "{}\nOr run `cargo xtask build` in a clone, which installs them all",
            missing.join("\n")
        );
        Ok(Self(sh))
    }

    pub fn build_site(&self, folder: &Path) -> Result<()> {
        Ok(self.trunk("build", folder)?.arg("--release").run()?)
    }

    /// Builds quickly, serves until it is stopped, and builds again whenever a source is saved.
    pub fn serve_site(&self, address: SocketAddr) -> Result<()> {
        let (host, port) = (address.ip().to_string(), address.port().to_string());
        let serve = self.trunk("serve", &target_dir(&self.0).join("play"))?;
        Ok(serve.args(["--address", &host, "--port", &port, "--serve-base", "/"]).run()?)
    }

    fn trunk(&self, task: &str, folder: &Path) -> Result<Cmd<'_>> {
        let sh = &self.0;
        // Trunk runs offline so that it downloads no tools of its own; it tells cargo the same.
        cmd!(sh, "cargo fetch --locked --quiet").run()?;
        // Trunk refuses the usual NO_COLOR=1.
        Ok(cmd!(sh, "trunk {task} --offline --locked --dist {folder}").env_remove("NO_COLOR"))
    }

    /// Leaves `engine.js` and its module in `folder`.
    pub fn build_library(&self, folder: &Path) -> Result<()> {
        let sh = &self.0;
        // On its own, so that it has none of the features that only the site needs.
        cmd!(sh, "cargo build --locked --package tightrope-adapt-js --profile web --target {WASM}")
            .run()?;
        let module = target_dir(sh).join(WASM).join("web/tightrope_adapt_js.wasm");
        Ok(cmd!(sh, "wasm-bindgen {module} --target web --out-name engine --omit-default-module-path --out-dir {folder}")
            .run()?)
    }

    pub fn clippy(&self) -> Result<()> {
        let sh = &self.0;
        Ok(cmd!(
            sh,
            "cargo clippy --locked {PAGES...} --package tightrope-adapt-js --profile web --target {WASM} -- --deny warnings"
        )
        .run()?)
    }
}

/// One of the profiles for the browser in Cargo.toml.
#[derive(Clone, Copy)]
pub struct Profile(&'static str);

impl Profile {
    /// That of the build which is running this hook. It must agree with index.html.
    pub fn of_trunk(sh: &Shell) -> Self {
        Self(if sh.var("TRUNK_PROFILE").is_ok_and(|it| it == "release") { "web" } else { "quick" })
    }

    pub fn is_release(self) -> bool {
        self.0 == "web"
    }

    /// Compiles every module of the site, side by side.
    pub fn compile_pages(self, sh: &Shell) -> Result<()> {
        let name = self.0;
        Ok(cmd!(sh, "cargo build --locked {PAGES...} --profile {name} --target {WASM}").run()?)
    }

    pub fn folder(self, sh: &Shell) -> PathBuf {
        target_dir(sh).join(WASM).join(self.0)
    }
}

impl Tool {
    fn root(&self) -> Result<PathBuf> {
        Ok(cache()?.join(format!("{}-{}", self.program, self.version)))
    }

    fn is_on_conda(&self) -> bool {
        self.program == "trunk"
    }

    fn is_installed(&self, sh: &Shell) -> bool {
        let program = self.program;
        let found = cmd!(sh, "{program} --version").quiet().ignore_stderr().read();
        found.is_ok_and(|line| line.split_whitespace().any(|word| word == self.version))
    }
}

pub fn set_up_linters(sh: &Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(sh, "cargo {subcommand} --version").quiet().output().is_err() {
            cmd!(sh, "rustup component add {component}").run()?;
        }
    }
    Ok(())
}

pub fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn cache() -> Result<PathBuf> {
    let usual = || Some(dirs::cache_dir()?.join("tightrope"));
    (env::var_os("TIGHTROPE_TOOLS").map(PathBuf::from).or_else(usual))
        .context("there is no cache folder; set TIGHTROPE_TOOLS to where tools may be kept")
}

/// With whatever was installed earlier on its path.
fn browser_shell(native: &Shell) -> Result<Shell> {
    let sh = native.clone();
    if !has_wasm_library(&sh) && conda_rust()?.join("lib/rustlib").join(WASM).exists() {
        use_conda_rust(&sh)?;
    }
    TOOLS.iter().try_for_each(|tool| put_first_on_path(&sh, tool.root()?.join("bin")))?;
    Ok(sh)
}

/// Tries rustup, and where that can fetch nothing, conda-forge.
fn install_compiler(sh: &Shell) -> Result<()> {
    if cmd!(sh, "rustup target add {WASM}").run().is_ok() && has_wasm_library(sh) {
        return Ok(());
    }
    eprintln!("rustup gave no {WASM} library. Trying conda-forge instead.");
    let prefix = conda_rust()?;
    cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST} trunk={TRUNK}")
        .run()
        .context("no wasm32 compiler could be set up; install rustup or micromamba")?;
    use_conda_rust(sh)
}

fn conda_rust() -> Result<PathBuf> {
    Ok(cache()?.join(format!("conda-rust-{CONDA_RUST}")))
}

fn use_conda_rust(sh: &Shell) -> Result<()> {
    // The two compilers would undo each other's work.
    sh.set_var("CARGO_TARGET_DIR", target_dir(sh).join("browser"));
    sh.set_var("CARGO", conda_rust()?.join("bin/cargo"));
    put_first_on_path(sh, conda_rust()?.join("bin"))
}

/// Where there is micromamba, this is much quicker than compiling.
pub fn install_from_conda(sh: &Shell, package: &str, version: &str, root: &Path) -> Result<()> {
    let create = cmd!(
        sh,
        "micromamba create --yes --quiet --prefix {root} --channel conda-forge {package}={version}"
    );
    Ok(create.quiet().run()?)
}

fn has_wasm_library(sh: &Shell) -> bool {
    let folder = cmd!(sh, "rustc --print target-libdir --target {WASM}").quiet().read();
    folder.is_ok_and(|folder| sh.path_exists(folder))
}

fn put_first_on_path(sh: &Shell, folder: PathBuf) -> Result<()> {
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}
