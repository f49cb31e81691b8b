use std::{fs, path::Path};

const PHRASES: &str = include_str!("../../../crates/study/src/reader/phrases.txt");

/// Its string literals that end as sentences do, with `{name}` written as `{}`.
fn sentences(file: &Path) -> Vec<String> {
    let source = fs::read_to_string(file).unwrap_or_default();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let literals = code.flat_map(|line| line.split('"').skip(1).step_by(2));
    let plain = |literal: &str| literal.split(['{', '}']).step_by(2).collect::<Vec<_>>().join("{}");
    literals.filter(|it| it.contains(' ') && it.ends_with(['.', '!', '?'])).map(plain).collect()
}

#[test]
fn every_sentence_that_a_participant_may_read_can_be_replaced() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let views = tightrope_games::registry::NAMES
        .iter()
        .map(|game| source.join("../../shared/src/views").join(game));
    let files = views.flat_map(|view| ["lessons.rs", "messages.rs"].map(|file| view.join(file)));
    let files = files.chain(
        [
            "pages/mod.rs",
            "pages/before.rs",
            "pages/after.rs",
            "../../shared/src/pages/trouble.rs",
            "../../../crates/study/src/answer.rs",
        ]
        .map(|file| source.join(file)),
    );
    let sentences: Vec<String> = files.flat_map(|file| sentences(&file)).collect();
    assert!(sentences.len() > 50);
    for sentence in sentences {
        assert!(PHRASES.lines().any(|it| it == sentence), "add `{sentence}` to phrases.txt");
    }
}
