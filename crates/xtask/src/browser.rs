//! Finds or installs what the browser tests need.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::Command,
    thread,
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{programs::install_from_debian, toolchain::cache};

struct Browser {
    /// The variable that names its program to the tests.
    variable: &'static str,
    programs: &'static [&'static str],
    debian_packages: &'static [&'static str],
    /// Its name for puppeteer's downloader.
    download: &'static str,
}

const BROWSERS: [Browser; 2] = [
    Browser {
        variable: "CHROME",
        programs: &[
            "chromium",
            "chromium-browser",
            "google-chrome",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        ],
        debian_packages: &["chromium"],
        download: "chrome@stable",
    },
    Browser {
        variable: "FIREFOX",
        programs: &[
            "firefox-esr",
            "firefox",
            "/Applications/Firefox.app/Contents/MacOS/firefox",
            r"C:\Program Files\Mozilla Firefox\firefox.exe",
        ],
        debian_packages: &["firefox-esr", "libgl1-mesa-dri", "libegl1", "libpci3"],
        download: "firefox@stable",
    },
];
const WEBKIT_VARIABLE: &str = "WEBKIT_DRIVER";
const WEBKIT_PACKAGES: [&str; 3] = ["webkit2gtk-driver", "libgl1-mesa-dri", "libegl1"];
/// On Linux, Firefox has WebGL only in a window, and WebKit runs only in one.
const DISPLAY_PACKAGES: [&str; 2] = ["xvfb", "xauth"];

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

/// Points `CHROME` and `FIREFOX` at their browsers.
pub fn set_up(sh: &Shell) -> Result<()> {
    for browser in BROWSERS.iter().filter(|it| sh.var_os(it.variable).is_none()) {
        sh.set_var(browser.variable, browser.find().map_or_else(|| browser.install(sh), Ok)?);
    }
    Ok(())
}

/// Points `WEBKIT_DRIVER` at WebKitGTK's driver. Where there is none, its tests are listed as skipped.
fn set_up_webkit(sh: &Shell) {
    let find = || which::which("WebKitWebDriver").ok();
    if sh.var_os(WEBKIT_VARIABLE).is_some() {
        return;
    }
    if find().is_none()
        && let Err(error) = install_from_debian(sh, &WEBKIT_PACKAGES)
    {
        eprintln!("WebKit could not be installed: {error}");
    }
    if let Some(driver) = find() {
        sh.set_var(WEBKIT_VARIABLE, driver);
    }
}

/// Runs every test in Chromium, and the main ones in Firefox and WebKit.
pub fn test(sh: &Shell) -> Result<()> {
    set_up_webkit(sh);
    let npm = npm()?;
    let has_display = !cfg!(target_os = "linux") || sh.var_os("DISPLAY").is_some();
    if which::which("xvfb-run").is_err() && !has_display {
        let installed = install_from_debian(sh, &DISPLAY_PACKAGES)?;
        ensure!(installed, "Firefox needs a display; install {}", DISPLAY_PACKAGES.join(", "));
    }
    // A display of its own also keeps other windows from taking the keyboard.
    let firefox = match which::which("xvfb-run") {
        Ok(xvfb) => cmd!(sh, "{xvfb} --auto-servernum {npm} run test:firefox"),
        Err(_) => cmd!(sh, "{npm} run test:firefox"),
    };
    let mut firefox = Command::from(firefox.env("TIGHTROPE_BROWSER", "firefox"));
    // Both spend much of their time waiting. Firefox's report is held back so that they don't mix.
    let firefox = thread::spawn(move || firefox.output());
    let chromium = cmd!(sh, "{npm} test").run();
    let firefox = firefox.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    io::stdout().write_all(&[firefox.stdout, firefox.stderr].concat())?;
    ensure!(firefox.status.success(), "the tests failed in Firefox");
    Ok(chromium?)
}

fn npm() -> Result<PathBuf> {
    which::which("npm").context("this needs Node.js 20.19 or later; install it")
}

impl Browser {
    fn find(&self) -> Option<PathBuf> {
        self.programs.iter().find_map(|name| which::which(name).ok())
    }

    fn install(&self, sh: &Shell) -> Result<PathBuf> {
        let Self { variable, download, .. } = self;
        let cure = || format!("{download} could not be installed; install it, or set {variable}");
        if install_from_debian(sh, self.debian_packages)? {
            return self.find().with_context(cure);
        }
        let (npm, folder, format) = (npm()?, cache()?.join("browsers"), "{{path}}");
        let install =
            cmd!(sh, "{npm} exec -- browsers install {download} --path {folder} --format {format}");
        Ok(install.read().with_context(cure)?.lines().last().with_context(cure)?.into())
    }
}
