//! `study new`: a ready-made study in a folder of its own.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};
use tightrope_study::ready_made::{PROTOCOLS, TABLES};

#[derive(clap::Args)]
pub struct Options {
    /// The study to start from
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(PROTOCOLS.iter().map(|it| it.0.trim_end_matches(".toml"))))]
    name: String,
    /// The folder for the protocol and its tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// These files are there to be edited, so none is ever replaced.
pub fn run(Options { name, out }: Options) -> Result<(String, Value)> {
    let file = format!("{}.toml", name.to_lowercase());
    let protocol = out.join(&file);
    ensure!(
        !protocol.exists(),
        "{}: it is there already; name another folder with --out",
        protocol.display()
    );
    for (name, text) in PROTOCOLS.iter().filter(|it| it.0 == file).chain(TABLES) {
        let path = out.join(name);
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text))
        };
        if !path.exists() {
            write().with_context(|| {
                format!("{}: it cannot be written; name another folder", path.display())
            })?;
        }
    }
    let shown = protocol.display();
    Ok((
        format!(
            "{shown}: replace its consent and its code, then run `tightrope study check {shown}`"
        ),
        json!({"protocol": shown.to_string()}),
    ))
}
