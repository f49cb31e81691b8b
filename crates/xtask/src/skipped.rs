//! Says which tests did not run, since a run that skips some passes all the same.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Tests that need the data in this folder are marked `ignore`. No others are.
const REFERENCE: &str = "TIGHTROPE_REFERENCE";
/// Where `npm test` leaves its results. Firefox runs only tests that are among them.
const BROWSER_RESULTS: &str = "tests/results.tap";

/// Runs every native test that can run here.
pub fn test_natively(sh: &Shell) -> Result<()> {
    let all = has_reference(sh).then_some("--include-ignored");
    Ok(cmd!(sh, "cargo test --locked --workspace -- {all...}").run()?)
}

/// Call it once all the tests have run.
pub fn list(sh: &Shell) -> Result<()> {
    let mut skipped = Vec::new();
    if !has_reference(sh) {
        let list = cmd!(sh, "cargo test --locked --workspace --quiet --tests -- --list --ignored");
        skipped.extend(native(&list.quiet().read()?));
    }
    skipped.extend(in_browsers(&sh.read_file(BROWSER_RESULTS)?));
    match skipped.len() {
        0 => println!("\nNo test was skipped."),
        count => println!("\nSkipped tests: {count}\n  {}", skipped.join("\n  ")),
    }
    Ok(())
}

fn has_reference(sh: &Shell) -> bool {
    sh.var_os(REFERENCE).is_some_and(|folder| !folder.is_empty())
}

fn native(list: &str) -> impl Iterator<Item = String> {
    let names = list.lines().filter_map(|line| line.strip_suffix(": test"));
    names.map(|name| format!("{name} (set {REFERENCE})"))
}

fn in_browsers(tap: &str) -> impl Iterator<Item = String> {
    tap.lines().filter_map(|line| {
        let (_number, test) = line.trim_start().strip_prefix("ok ")?.split_once(" - ")?;
        let (name, reason) = test.split_once(" # SKIP")?;
        Some(format!("{name} ({})", reason.trim()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_skipped_tests_are_listed() {
        let tap = "ok 1 - a - b\n# Subtest: c\nok 2 - c # SKIP no driver\n    ok 1 - d # SKIP why\n# skipped 2";
        assert_eq!(Vec::from_iter(in_browsers(tap)), ["c (no driver)", "d (why)"]);
        let list = "rate::fits: test\n\n1 test, 0 benchmarks";
        assert_eq!(Vec::from_iter(native(list)), ["rate::fits (set TIGHTROPE_REFERENCE)"]);
    }
}
