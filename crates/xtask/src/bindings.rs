//! Packs the library for C and C#, and the wheel for Python.

use std::{
    env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS},
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};
use xshell::Shell;
use zip::{ZipWriter, write::SimpleFileOptions};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARY: &str = "tightrope_adapt_c";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Fills `folder` with the header, the wrapper, and the libraries that are in `built`.
pub fn stage_c(sh: &Shell, built: &Path, folder: &Path) -> Result<()> {
    sh.remove_path(folder)?;
    for file in ["README.md", "include/tightrope.h", "csharp/Tightrope.cs"] {
        sh.write_file(folder.join(file), sh.read_file(Path::new("crates/adapt-c").join(file))?)?;
    }
    LICENCES.iter().try_for_each(|file| sh.copy_file(file, folder))?;
    let others = match cfg!(windows) {
        true => vec![format!("{LIBRARY}.lib"), format!("{LIBRARY}.dll.lib")],
        false => vec![format!("lib{LIBRARY}.a")],
    };
    let lib = sh.create_dir(folder.join("lib"))?;
    others
        .into_iter()
        .chain([shared_library()])
        .try_for_each(|file| Ok(sh.copy_file(built.join(file), &lib)?))
}

/// Writes a wheel with the package, its library from `built` and the `command`, and returns where it is.
/// The package calls C through ctypes, so one wheel serves every version of Python.
pub fn wheel(sh: &Shell, built: &Path, command: &Path, out: &Path) -> Result<PathBuf> {
    let (name, tag) = (format!("tightrope-{VERSION}"), format!("py3-none-{}", platform()));
    let metadata = format!(
        "Metadata-Version: 2.1\nName: tightrope\nVersion: {VERSION}\nSummary: Adaptive difficulty for any game, and the tools to study it\n\
         License: MIT OR Apache-2.0\nRequires-Python: >=3.10\nDescription-Content-Type: text/markdown\n\n{}",
        sh.read_file("crates/adapt-py/README.md")?
    );
    let mut files = vec![
        (
            format!("tightrope/{}", shared_library()),
            sh.read_binary_file(built.join(shared_library()))?,
        ),
        (format!("{name}.data/scripts/tightrope{EXE_SUFFIX}"), sh.read_binary_file(command)?),
    ];
    for file in ["__init__.py", "_native.py", "py.typed"].map(|it| format!("tightrope/{it}")) {
        files.push((file.clone(), sh.read_binary_file(Path::new("crates/adapt-py").join(file))?));
    }
    for file in LICENCES {
        files.push((format!("{name}.dist-info/{file}"), sh.read_binary_file(file)?));
    }
    files.push((format!("{name}.dist-info/METADATA"), metadata.into()));
    let about = format!(
        "Wheel-Version: 1.0\nGenerator: tightrope-xtask\nRoot-Is-Purelib: false\nTag: {tag}\n"
    );
    files.push((format!("{name}.dist-info/WHEEL"), about.into()));
    let line = |(file, bytes): &(String, Vec<u8>)| {
        format!("{file},sha256={},{}\n", URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)), bytes.len())
    };
    let record =
        format!("{}{name}.dist-info/RECORD,,\n", String::from_iter(files.iter().map(line)));
    files.push((format!("{name}.dist-info/RECORD"), record.into()));

    let wheel = sh.create_dir(out)?.join(format!("{name}-{tag}.whl"));
    let mut zip = ZipWriter::new(File::create(&wheel)?);
    for (file, bytes) in files {
        let mode = if file.contains("/scripts/") { 0o755 } else { 0o644 };
        zip.start_file(file, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    zip.finish().context("the wheel could not be finished")?;
    Ok(wheel)
}

fn shared_library() -> String {
    format!("{DLL_PREFIX}{LIBRARY}{DLL_SUFFIX}")
}

/// As pip names it. The versions of macOS are the oldest that Rust builds for.
fn platform() -> String {
    match (OS, ARCH) {
        ("macos", "aarch64") => "macosx_11_0_arm64".into(),
        ("macos", _) => format!("macosx_10_12_{ARCH}"),
        ("windows", "aarch64") => "win_arm64".into(),
        ("windows", _) => "win_amd64".into(),
        _ => format!("{OS}_{ARCH}"),
    }
}
