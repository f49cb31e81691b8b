//! Finds or installs what the browser tests need.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::toolchain::cache;

const BROWSERS: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

/// Installs the npm packages, and returns npm.
pub fn install_packages(sh: &Shell) -> Result<PathBuf> {
    let npm = npm()?;
    let changed = |file: &str| sh.current_dir().join(file).metadata()?.modified();
    let installed = changed("node_modules/.package-lock.json").ok();
    if installed < Some(changed("package-lock.json")?) {
        cmd!(sh, "{npm} ci --no-audit --no-fund").run()?;
    }
    Ok(npm)
}

/// Points `CHROME` at a browser.
pub fn set_up(sh: &Shell) -> Result<()> {
    if sh.var_os("CHROME").is_none() {
        sh.set_var("CHROME", find().map_or_else(|| install(sh), Ok)?);
    }
    Ok(())
}

fn npm() -> Result<PathBuf> {
    which::which("npm").context("this needs Node.js 20.19 or later; install it")
}

fn find() -> Option<PathBuf> {
    BROWSERS.into_iter().find_map(|name| which::which(name).ok())
}

fn install(sh: &Shell) -> Result<PathBuf> {
    const CURE: &str = "no browser could be installed; install Chromium, or set CHROME to one";
    let is_root = cmd!(sh, "id -u").quiet().read().is_ok_and(|user| user == "0");
    if is_root && which::which("apt-get").is_ok() {
        cmd!(sh, "apt-get update").run()?;
        let install = cmd!(sh, "apt-get install --yes --no-install-recommends chromium");
        install.env("DEBIAN_FRONTEND", "noninteractive").run()?;
        return find().context(CURE);
    }
    let (npm, folder, format) = (npm()?, cache()?.join("browsers"), "{{path}}");
    let install =
        cmd!(sh, "{npm} exec -- browsers install chrome@stable --path {folder} --format {format}");
    Ok(install.read().context(CURE)?.lines().last().context(CURE)?.into())
}
