//! Results go to standard output; progress and errors go to standard error.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use tightrope_research::Progress;

/// How a command went, from best to worst. The numbers are exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints whichever form of the result was asked for.
    pub fn print(self, text: &str, json: &Value) -> Result<()> {
        let written = match (self.json, text) {
            (true, _) => writeln!(io::stdout(), "{json}"),
            (false, "") => Ok(()),
            (false, text) => writeln!(io::stdout(), "{text}"),
        };
        match written {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other.context("cannot write the result"),
        }
    }
}

pub fn complain(message: &str) {
    _ = writeln!(io::stderr(), "error: {}", printable(message));
}

/// For a message whose further lines draw a part of a level.
pub fn complain_with_picture(message: &str) {
    let mut lines = message.lines();
    complain(lines.next().unwrap_or_default());
    lines.for_each(|line| _ = writeln!(io::stderr(), "    {}", printable(line)));
}

/// For a fault that the command can go on from.
pub fn warn(message: &str) {
    _ = writeln!(io::stderr(), "warning: {}", printable(message));
}

/// Users' text, without the control characters that must not reach the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A bar that shows only on a terminal.
pub fn progress(label: &'static str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}% in {elapsed}, about {eta} left");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// One bar for each part of an experiment in turn. Drop it before printing.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(progress("", 0))
    }
}

impl Progress for Bar {
    fn begin(&self, label: &'static str, steps: usize) {
        self.0.reset();
        self.0.set_length(steps as u64);
        self.0.set_message(label);
    }

    fn advance(&self, steps: usize) {
        self.0.inc(steps as u64);
    }
}
