//! Picks the site that a release build carries, and names its folder in `TIGHTROPE_SITE`.

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Cargo sets these for the native build. They would misdirect the one for the browser.
const NATIVE_ONLY: [&str; 6] = [
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTDOC",
    "RUSTFLAGS",
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let (mut site, dist) = (out.join("site"), root.join("dist"));
    fs::create_dir_all(&site)?;
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build serves the checkout's `dist/` as it finds it, and so need not wait for it.
    // The test of the wheel asks for one that carries it.
    println!("cargo::rerun-if-env-changed=TIGHTROPE_CARRY_SITE");
    if env::var("PROFILE")? == "release" || env::var_os("TIGHTROPE_CARRY_SITE").is_some() {
        // Cargo marks the sources that it fetches, as for `cargo install --git`.
        if root.join(".cargo-ok").exists() {
            build_site(&root, &out, &site)?;
        } else if dist.join("index.html").exists() {
            println!("cargo::rerun-if-changed={}", dist.display());
            site = dist;
        } else {
            println!("cargo::rerun-if-changed={}", dist.display());
            println!("cargo::warning=this command will carry no site; use `cargo xtask build`");
        }
    }
    println!("cargo::rustc-env=TIGHTROPE_SITE={}", site.display());
    Ok(())
}

fn build_site(root: &Path, out: &Path, site: &Path) -> Result<(), Box<dyn Error>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["xtask", "site", "--no-install"]).arg(site).current_dir(root);
    cargo.env("CARGO_TARGET_DIR", out.join("target")).env("RUST_BACKTRACE", "0");
    NATIVE_ONLY.iter().for_each(|name| _ = cargo.env_remove(name));
    let output = cargo.output()?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr);
        println!("cargo::error=the site that goes inside the command could not be built:");
        log.lines().for_each(|line| println!("cargo::error={line}"));
    }
    Ok(())
}
