//! Rewords serde's errors for readers who know no Rust.

const PLAIN_NAMES: [(&str, &str); 6] = [
    ("expected a nonzero u16", "expected 1 to 65,535"),
    ("expected f64", "expected a number"),
    ("expected u8", "expected a whole number up to 255"),
    ("expected u32", "expected a whole number"),
    ("expected u64", "expected a whole number"),
    ("expected usize", "expected a whole number"),
];

pub fn in_plain_words(error: &impl ToString) -> String {
    PLAIN_NAMES.iter().fold(error.to_string(), |text, (rust, plain)| text.replace(rust, plain))
}
