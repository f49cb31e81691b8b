//! `study words`: a table for a translator.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tightrope_games::registry;
use tightrope_study::reader::{English, MAX_BYTES, Words, words_template};

use crate::{files, output::complain};

#[derive(clap::Args)]
pub struct Options {
    /// An earlier table, whose texts are carried over. Print to another file than this one
    table: Option<PathBuf>,
    /// The language whose plural forms get a row each, such as pl or pt-BR
    #[arg(long, value_name = "TAG", default_value = "en")]
    language: String,
}

pub fn table(Options { table, language }: Options) -> Result<String> {
    let english = English::with(&registry::MESSAGES.concat());
    let read = |file: PathBuf| {
        let name = file.display().to_string();
        let bytes = files::read_bytes(&file, MAX_BYTES).context(name.clone())?;
        Words::read(&bytes, &english).map_err(|mistakes| {
            mistakes.iter().for_each(|it| complain(&format!("{name}: {it:#}")));
            anyhow!("{name}: mend the mistakes above, and try again")
        })
    };
    words_template(&english, &language, &table.map(read).transpose()?.unwrap_or_default())
}
