//! Crates depend only on those above them in ARCHITECTURE.md, in tests and benchmarks too.

use std::{collections::BTreeMap, process::Command};

use serde_json::Value;

/// By folder. The browser's crates come after all of these.
const ORDER: [&str; 14] = [
    "determinism",
    "adapt",
    "adapt-c",
    "adapt-js",
    "levelgen",
    "log",
    "study",
    "analysis",
    "games",
    "session",
    "research",
    "server",
    "cli",
    "xtask",
];
const WITHOUT_GAMES: [&str; 6] = ["adapt", "levelgen", "log", "study", "analysis", "server"];

/// For each folder in `crates/`, the folders of our crates that it names in any kind of dependency.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output();
    let metadata: Value =
        serde_json::from_slice(&output.expect("cargo runs").stdout).expect("cargo prints JSON");
    let list = |value: &Value| value.as_array().expect("it is a list").clone();
    let folder = |package: &Value| match package["name"].as_str()? {
        "tightrope" => Some("cli".to_owned()),
        name => name.strip_prefix("tightrope-").map(str::to_owned),
    };
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entry = |package: &Value| {
        let name = folder(package).filter(|name| crates.join(name).is_dir())?;
        Some((name, list(&package["dependencies"]).iter().filter_map(folder).collect()))
    };
    list(&metadata["packages"]).iter().filter_map(entry).collect()
}

#[test]
fn dependencies_point_only_up_the_list() {
    let dependencies = dependencies();
    assert_eq!(dependencies.len(), ORDER.len(), "give each crate a place in `ORDER`");
    for (place, name) in ORDER.iter().enumerate() {
        for other in &dependencies[*name] {
            assert!(ORDER[..place].contains(&other.as_str()), "`{name}` depends on `{other}`");
        }
    }
}

#[test]
fn logs_studies_and_analysis_have_no_game_beneath_them() {
    let dependencies = dependencies();
    for name in WITHOUT_GAMES {
        let mut beneath = vec![name];
        while let Some(next) = beneath.pop() {
            assert_ne!(next, "games", "`{name}` depends on the games");
            beneath.extend(dependencies[next].iter().map(String::as_str));
        }
    }
}
