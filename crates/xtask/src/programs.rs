//! Finds or installs the programs that tests call.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::toolchain::{cache, install_from_conda};

const ACTIONLINT: &str = "1.7";
/// A command that succeeds if it is there, and its packages in Debian.
const NEEDED: [(&[&str], &[&str]); 6] = [
    (&["sqlite3", "--version"], &["sqlite3"]),
    (&["cc", "--version"], &["gcc"]),
    (&["mcs", "--version"], &["mono-mcs", "mono-runtime"]),
    (&["python3", "-c", "import ensurepip"], &["python3-venv"]),
    (
        &["Rscript", "-e", "library(lme4); library(car); library(survival); library(pwr)"],
        &["r-base-core", "r-cran-lme4", "r-cran-car", "r-cran-survival", "r-cran-pwr"],
    ),
    // Debian's packages are for its own Python, which need not be the first on the path.
    (
        &["/usr/bin/python3", "-c", "import statsmodels.api"],
        &["python3-pandas", "python3-scipy", "python3-statsmodels"],
    ),
];

pub fn set_up(sh: &Shell) -> Result<()> {
    let is_missing =
        |(probe, _): &&(&[&str], _)| sh.cmd(probe[0]).args(&probe[1..]).quiet().output().is_err();
    let packages =
        Vec::from_iter(NEEDED.iter().filter(is_missing).flat_map(|it| it.1.iter().copied()));
    ensure!(
        packages.is_empty() || install_from_debian(sh, &packages)?,
        "the tests need {}; install that",
        packages.join(", ")
    );
    Ok(())
}

/// Uses an actionlint that is on the path, or conda-forge's. With neither, it says so.
pub fn lint_workflows(sh: &Shell) -> Result<()> {
    let root = cache()?.join(format!("actionlint-{ACTIONLINT}"));
    let find =
        || which::which("actionlint").or_else(|_| which::which(root.join("bin/actionlint"))).ok();
    match find().or_else(|| {
        install_from_conda(sh, "actionlint", ACTIONLINT, &root).ok().and_then(|()| find())
    }) {
        Some(actionlint) => cmd!(sh, "{actionlint}").run()?,
        None => eprintln!("The workflows were not checked; install actionlint."),
    }
    Ok(())
}

/// Returns whether it could, which takes `apt-get` and root.
pub fn install_from_debian(sh: &Shell, packages: &[&str]) -> Result<bool> {
    let is_root = cmd!(sh, "id -u").quiet().read().is_ok_and(|user| user == "0");
    if !is_root || which::which("apt-get").is_err() {
        return Ok(false);
    }
    cmd!(sh, "apt-get update").run()?;
    let install = cmd!(sh, "apt-get install --yes --no-install-recommends {packages...}");
    install.env("DEBIAN_FRONTEND", "noninteractive").run()?;
    Ok(true)
}
