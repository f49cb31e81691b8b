//! The plural forms of a language, as Fluent knows them from the Unicode CLDR.

use fluent_bundle::FluentArgs;

use crate::messages::{
    bundle,
    translations::{COUNT, OTHER, to_fluent},
};

pub const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", OTHER];
/// Every form of a whole number below a million occurs by then.
const HIGHEST_TRIED: u32 = 200;

/// Each form that `language` has, with the counts that take it, the lowest first.
pub fn of(language: &str) -> Vec<(&'static str, Vec<u32>)> {
    let rows = FORMS.map(|form| (format!("form[{form}]"), form.to_owned()));
    let bundle = bundle(language, to_fluent(&rows.into()));
    let form_of = |count: u32| {
        let arguments = FluentArgs::from_iter([(COUNT, count)]);
        let pattern = bundle.get_message("form")?.value()?;
        Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    };
    let taken = Vec::from_iter((0..=HIGHEST_TRIED).map(form_of));
    let counts = |form| (0..).zip(&taken).filter(move |(_, it)| it.as_deref() == Some(form));
    let forms = FORMS.map(|form| (form, Vec::from_iter(counts(form).map(|(count, _)| count))));
    forms.into_iter().filter(|(form, counts)| *form == OTHER || !counts.is_empty()).collect()
}

/// Whether it begins as a tag such as `pl` or `pt-BR` does. A name such as `polish` has no plurals or direction.
pub fn is_language_tag(language: &str) -> bool {
    let first = language.trim().split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&first.len()) && first.chars().all(|it| it.is_ascii_alphabetic())
}
