//! What `--external` names.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use tightrope_session::arena::Starter;
use tightrope_study::protocol::{Script, is_script};

use super::program;
use crate::{files, script};

const EXAMPLE: &str =
    "write it like --external \"mine=python3 director.py\", or --external mine=director.js";
const SHELL_OPERATORS: [&str; 6] = ["&&", "||", "|", ";", "<", ">"];
const MAX_SCRIPT_BYTES: usize = 1 << 20;

/// The director's name, and what starts it.
pub fn read(given: &str, patience: Duration) -> Result<(String, Starter)> {
    let parts = given.split_once('=').or(is_script(given).then_some((given, given)));
    let (name, command) =
        parts.map(|(name, command)| (name.trim(), command.trim())).unwrap_or_default();
    ensure!(
        (1..=40).contains(&name.len())
            && !name.contains(|it: char| it.is_whitespace() || it.is_control()),
        "`--external {given:.80}` needs a short name before `=`; {EXAMPLE}"
    );
    if is_script(command) && (Path::new(command).is_file() || !command.contains(' ')) {
        let source = files::read_text(command.as_ref(), MAX_SCRIPT_BYTES)
            .with_context(|| command.to_owned())?;
        if !source.starts_with("#!") {
            let module = Script::new(&source);
            return Ok((name.to_owned(), Box::new(move |setup| script::start(&module, setup))));
        }
    }
    // A backslash parts folders on Windows.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words =
        shell_words::split(&command).with_context(|| format!("`--external {given:.80}`"))?;
    ensure!(!words.is_empty(), "`--external {given:.80}` has no command; {EXAMPLE}");
    ensure!(
        !Path::new(&words[0]).is_file() || Path::new(&words[0]).components().count() > 1,
        "`--external {given:.80}` names a file; put what runs it first, as in \"{name}=python3 {0}\", or write ./{0}",
        words[0]
    );
    ensure!(
        !words.iter().any(|word| SHELL_OPERATORS.contains(&word.as_str())),
        "`--external {given:.80}` needs a shell, and gets none; write \"{name}=sh -c '...'\""
    );
    Ok((name.to_owned(), Box::new(move |setup| program::start(&words, patience, setup))))
}
