//! Which way a language is written.

const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
/// Those that are written from right to left unless their tag names another script.
const LANGUAGES: [&str; 19] = [
    "ar", "arc", "arz", "azb", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "pnb", "prs", "ps",
    "sd", "syr", "ug", "ur", "yi",
];

/// The `dir` for a tag such as `he` or `pa-Arab-PK`.
pub fn of(language: &str) -> &'static str {
    let tag = language.trim().to_ascii_lowercase();
    let mut parts = tag.split(['-', '_']);
    let language = parts.next().unwrap_or_default();
    let is_right_to_left = match parts.next().filter(|part| part.len() == 4) {
        Some(script) => SCRIPTS.contains(&script),
        None => LANGUAGES.contains(&language),
    };
    if is_right_to_left { "rtl" } else { "ltr" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_decides_before_its_language() {
        assert_eq!(["he", "AR_eg", "pa-Arab-PK"].map(of), ["rtl"; 3]);
        assert_eq!(["en", "arn", "sd-Deva", ""].map(of), ["ltr"; 4]);
    }
}
