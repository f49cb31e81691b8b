//! What a recruiter put in the participant's link, and where they go afterwards.

use std::collections::BTreeMap;

use tightrope_study::protocol::{Exit, Recruitment};

const LONGEST_VALUE: usize = 200;
const PREVIEW: &str = "ASSIGNMENT_ID_NOT_AVAILABLE";

#[derive(Clone)]
pub struct Link {
    pub identifiers: BTreeMap<String, String>,
    pub person: Option<String>,
    /// An MTurk worker is only looking.
    pub is_preview: bool,
}

impl Link {
    /// `tail` is the address from its `?` or `#` on.
    pub fn read(tail: &str, recruitment: &Recruitment) -> Self {
        let parameters = parameters(tail);
        let value = |wanted: &String| {
            let named = parameters.iter().filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
            named.map(|(_, value)| value.clone()).find(|value| is_id(value))
        };
        let names = recruitment.person.iter().chain(&recruitment.capture);
        Self {
            identifiers: names.filter_map(|name| Some((name.clone(), value(name)?))).collect(),
            person: recruitment.person.iter().find_map(value),
            is_preview: parameters.iter().any(|(_, value)| value == PREVIEW),
        }
    }

    /// The parameters that a redirect needs and that did not come.
    pub fn missing<'a>(&self, recruitment: &'a Recruitment) -> Vec<&'a String> {
        let is_needed = |name: &&String| {
            let mut redirects =
                recruitment.exits().into_iter().filter_map(|exit| exit.redirect.as_ref());
            redirects.any(|address| address.contains(&format!("{{{name}}}")))
        };
        let names = recruitment.person.iter().chain(&recruitment.capture);
        names.filter(is_needed).filter(|name| !self.identifiers.contains_key(*name)).collect()
    }
}

/// A placeholder that the recruiter did not fill in would make everyone one person.
pub fn is_id(value: &str) -> bool {
    (1..=LONGEST_VALUE).contains(&value.len())
        && !value.starts_with(['{', '%', '$', '[', '<'])
        && !value.contains(char::REPLACEMENT_CHARACTER)
}

/// The exit's address, unless it needs a parameter that never came.
pub fn redirect(exit: &Exit, identifiers: &BTreeMap<String, String>) -> Option<String> {
    let mut pieces = exit.redirect.as_ref()?.split('{');
    let mut address = pieces.next()?.to_owned();
    for (name, after) in pieces.filter_map(|piece| piece.split_once('}')) {
        let value = if name == "code" { exit.code.as_ref() } else { identifiers.get(name) };
        address.extend(form_urlencoded::byte_serialize(value?.as_bytes()));
        address += after;
    }
    Some(address)
}

/// Recruiters add `?id=…` to links that have a query or a fragment already, and mail escapes `&` as `&amp;`.
fn parameters(tail: &str) -> Vec<(String, String)> {
    let query = tail.replace("%3F", "&").replace(['?', '#'], "&");
    let clean = |(name, value): (String, String)| {
        (name.trim_start_matches("amp;").trim().to_owned(), value.trim().to_owned())
    };
    form_urlencoded::parse(query.as_bytes()).into_owned().map(clean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recruitment() -> Recruitment {
        let finished = Exit {
            code: Some("C 1".into()),
            redirect: Some("https://a.example/?c={code}&s={sona}".into()),
        };
        let (person, capture) = (vec!["PID".into(), "sona".into()], vec!["STUDY_ID".into()]);
        Recruitment { person, capture, finished, ..Recruitment::default() }
    }

    #[test]
    fn ids_are_captured_and_stay_text_in_the_redirect() {
        let link = Link::read("?PID={{%PID%}}&SONA=12%26x%3D/&other=1", &recruitment());
        assert_eq!((link.person.as_deref(), link.identifiers.len()), (Some("12&x=/"), 1));
        let address = redirect(&recruitment().finished, &link.identifiers);
        assert_eq!(address.unwrap(), "https://a.example/?c=C+1&s=12%26x%3D%2F");
    }

    #[test]
    fn an_id_is_found_in_a_link_that_was_joined_or_escaped_badly() {
        for tail in [
            "?a=2?sona=41",
            "?sona=41?a=2",
            "?a=2&amp;sona=41",
            "?a=2&amp%3Bamp%3Bsona=41",
            "?a=2#top?sona=41",
            "??sona=41",
            "?a=2%3Fsona=41",
        ] {
            assert_eq!(Link::read(tail, &recruitment()).person.as_deref(), Some("41"), "{tail}");
        }
    }

    #[test]
    fn a_redirect_is_never_made_without_its_id() {
        let recruitment = recruitment();
        for tail in ["?id=41", "?sona=", "?sona=%SURVEY_CODE%", "?PID=41"] {
            let link = Link::read(tail, &recruitment);
            assert_eq!(link.missing(&recruitment), ["sona"], "{tail}");
            assert_eq!(redirect(&recruitment.finished, &link.identifiers), None);
        }
    }
}
