//! The command as a user runs it.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod analyze;
mod anfis;
mod arena;
mod calibrate;
mod designs;
mod direct;
mod first_release;
mod levels;
mod logs;
mod output;
mod own;
mod papers;
mod rate;
mod spar;
mod stats;
mod study;
mod study_tables;
mod survey;
mod tables;
mod train;

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use tempfile::TempDir;

const SIMULATE: &str = "simulate --game maze --director fla --skill 0.5 --rounds 3 --seed 4";

struct Workspace(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Workspace {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, line: &str) -> Run {
        self.run_with(line.split(' '))
    }

    fn run_with<'a>(&self, arguments: impl Iterator<Item = &'a str>) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        let output = command.args(arguments).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.code, 0, "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    fn refuses(&self, line: &str, message: &str) {
        let run = self.run(line);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{line}");
        assert!(run.err.contains(message), "{line}: {}", run.err);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }
}

/// A path within the folder of other people's data. Tests that need one are marked `ignore`.
fn reference(path: &str) -> String {
    let folder = std::env::var("TIGHTROPE_REFERENCE").expect("TIGHTROPE_REFERENCE is set");
    format!("{folder}/{path}")
}
