pub mod folder;
mod new;
mod pilot;
pub mod site;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::json;
use tightrope_determinism::Seed;
use tightrope_study::{
    StudyLog,
    reader::{CLIENT, Checked},
};

use crate::{
    guard::Force,
    output::{Output, Verdict, complain_with_picture, printable},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a ready-made study into a folder, to edit
    #[command(after_help = "Example: tightrope study new flow-yoked --out my-study")]
    New(new::Options),
    /// Name the line and the cure for each mistake in a protocol and its tables
    #[command(after_help = "Example: tightrope study check studies/maze-scenarios.toml")]
    Check {
        /// The protocol
        file: PathBuf,
    },
    /// Run bots through a protocol, and estimate its length and the size of a log
    #[command(
        after_help = "Example: tightrope study pilot studies/maze-scenarios.toml --out pilot"
    )]
    Pilot {
        /// The protocol
        file: PathBuf,
        /// How many bots take part
        #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        participants: u32,
        /// The same seed gives the same logs
        #[arg(long, default_value = "1")]
        seed: Seed,
        /// The folder for their logs
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Write a static site that runs a protocol on any host, or an archive for JATOS
    #[command(after_help = "Example: tightrope study build studies/maze-scenarios.toml --out site")]
    Build(site::Options),
    /// Print a table of all our messages, to fill in for another language
    #[command(after_help = "Example: tightrope study words --language fr > french.csv")]
    Words(words::Options),
    /// Print the script with which a web game of your own talks to a study
    #[command(after_help = "Example: tightrope study client > my-game/tightrope.js")]
    Client,
    /// Print the JSON Schema of a participant's log
    #[command(after_help = "Example: tightrope study schema > study-log.schema.json")]
    Schema,
}

pub fn run(command: Command, output: Output) -> Result<Verdict> {
    let (text, json) = match command {
        Command::Check { file } => return check(&file, output),
        Command::Pilot { file, participants, seed, out, force } => {
            pilot::run(&load(&file)?.protocol, participants, seed, &out, force)?
        }
        Command::Build(options) => site::build(options)?,
        Command::Words(options) => words::table(options)
            .map(|table| (table.trim_end().to_owned(), json!({"table": table})))?,
        Command::New(options) => new::run(options)?,
        Command::Client => (CLIENT.trim_end().to_owned(), json!({"script": CLIENT})),
        Command::Schema => (format!("{:#}", StudyLog::schema()), StudyLog::schema()),
    };
    output.print(&text, &json).map(|()| Verdict::Passed)
}

/// Reads a protocol that must have no mistakes.
pub fn load(file: &Path) -> Result<Checked> {
    folder::read(file)?.map_err(|mistakes| {
        list(file, &mistakes);
        anyhow!("{}: mend the mistakes above, and try again", file.display())
    })
}

fn check(file: &Path, output: Output) -> Result<Verdict> {
    match folder::read(file)? {
        Ok(Checked { protocol, notes, .. }) => {
            let (places, hash) = (protocol.places(), &protocol.hash);
            let lines = String::from_iter(notes.iter().map(|it| format!("{}.\n", printable(it))));
            let text = format!(
                "{}: no mistakes. It is balanced for any multiple of {places} participants.\n{lines}Hash: {hash}",
                file.display()
            );
            output.print(
                &text,
                &json!({"ok": true, "hash": hash, "places": places, "mistakes": [], "notes": notes}),
            )?;
            Ok(Verdict::Passed)
        }
        Err(mistakes) => {
            list(file, &mistakes);
            let rows = Vec::from_iter(
                mistakes.iter().map(|(line, message)| json!({"line": line, "message": message})),
            );
            output.print("", &json!({"ok": false, "mistakes": rows}))?;
            Ok(Verdict::Failed)
        }
    }
}

fn list(file: &Path, mistakes: &[(usize, String)]) {
    mistakes.iter().for_each(|(line, it)| {
        complain_with_picture(&format!("{}: line {line}: {it}", file.display()))
    });
}
