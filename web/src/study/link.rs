//! What a recruiter put in the participant's link, and where they go afterwards.

use std::collections::BTreeMap;

use tightrope_session::study::protocol::{Exit, Recruitment};

const LONGEST_VALUE: usize = 200;
const PREVIEW: &str = "ASSIGNMENT_ID_NOT_AVAILABLE";

#[derive(Clone)]
pub struct Link {
    pub identifiers: BTreeMap<String, String>,
    pub person: Option<String>,
    /// An MTurk worker is only looking.
    pub is_preview: bool,
}

pub fn parameters(query: &str) -> impl Iterator<Item = (String, String)> {
    form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).into_owned()
}

impl Link {
    pub fn read(query: &str, recruitment: &Recruitment) -> Self {
        // A placeholder that the recruiter did not fill in would make everyone one person.
        let is_filled = |it: &String| {
            (1..=LONGEST_VALUE).contains(&it.len()) && !it.starts_with(['{', '%', '$', '['])
        };
        let value = |wanted: &String| {
            let named = parameters(query).filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
            named.map(|(_, value)| value.trim().to_owned()).find(is_filled)
        };
        let names = recruitment.person.iter().chain(&recruitment.capture);
        Self {
            identifiers: names.filter_map(|name| Some((name.clone(), value(name)?))).collect(),
            person: recruitment.person.iter().find_map(value),
            is_preview: parameters(query).any(|(_, value)| value == PREVIEW),
        }
    }
}

/// The exit's address. A parameter that never came is left empty.
pub fn redirect(exit: &Exit, identifiers: &BTreeMap<String, String>) -> Option<String> {
    let mut pieces = exit.redirect.as_ref()?.split('{');
    let start = pieces.next()?.to_owned();
    Some(pieces.filter_map(|piece| piece.split_once('}')).fold(start, |address, (name, after)| {
        let value = if name == "code" { exit.code.as_ref() } else { identifiers.get(name) };
        address
            + &form_urlencoded::byte_serialize(value.map_or("", |it| it).as_bytes())
                .collect::<String>()
            + after
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_captured_and_stay_text_in_the_redirect() {
        let (person, capture) = (vec!["PID".into(), "sona".into()], vec!["STUDY_ID".into()]);
        let recruitment = Recruitment { person, capture, ..Recruitment::default() };
        let link = Link::read("?PID={{%PID%}}&SONA=12%26x%3D/&other=1", &recruitment);
        assert_eq!((link.person.as_deref(), link.identifiers.len()), (Some("12&x=/"), 1));
        let exit = Exit {
            code: Some("C 1".into()),
            redirect: Some("https://a.example/?c={code}&s={sona}&t={STUDY_ID}".into()),
        };
        assert_eq!(
            redirect(&exit, &link.identifiers).unwrap(),
            "https://a.example/?c=C+1&s=12%26x%3D%2F&t="
        );
    }
}
