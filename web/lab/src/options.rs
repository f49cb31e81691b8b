//! The form of options and rules of exclusion, and what it says.

use maud::{Markup, html};
use tightrope_analysis::results::Options;
use tightrope_shared::dom;
use tightrope_study::protocol::Exclusions;

use super::fields::field;

const LARGEST: f64 = 1e9;

struct Rule {
    id: &'static str,
    words: &'static str,
    least: f64,
    is_count: bool,
}

const RULES: [Rule; 4] = [
    Rule {
        id: "failed-checks",
        words: "Failed attention checks, from",
        least: 1.0,
        is_count: true,
    },
    Rule { id: "same-answers", words: "Same answers in a row, from", least: 2.0, is_count: true },
    Rule { id: "frame-rate", words: "Frames a second, under", least: 0.0, is_count: false },
    Rule { id: "hidden-minutes", words: "Minutes away, over", least: 0.0, is_count: false },
];

pub fn markup() -> Markup {
    html! {
        div.choices data-change="options" {
            label { input #replays type="checkbox" checked data-change="replays"; "Check each log by replay" }
            label { input #simulated type="checkbox"; "Where a study has both, analyse its bots and not its people" }
            label { input #identifiers type="checkbox"; "Put recruiters' ids, which identify people, in participants.csv, and show files' names in full" }
            label { input #capped-tests type="checkbox"; "Add the maze paper's tests, which cap outliers" }
            label { input #own-rules type="checkbox"; "Exclude by other rules than the protocol's" }
            fieldset.rules {
                legend { "Leave out (these start as the protocol's, and an empty box leaves out nobody)" }
                label { input #unfinished type="checkbox" checked; "Those who did not finish" }
                // A field for numbers would read 1,5 as 15 in some browsers.
                @for Rule { id, words, .. } in RULES { label { input.rule id=(id) inputmode="decimal" autocomplete="off"; (words) } }
            }
            div #rule-problems role="alert" {}
        }
    }
}

pub fn replays() -> bool {
    field("replays").checked()
}

/// Nothing if a rule cannot be read, and then the form says why.
pub fn read() -> Option<Options> {
    let (values, is_own) = (RULES.each_ref().map(Rule::read), field("own-rules").checked());
    for (rule, value) in RULES.iter().zip(&values) {
        _ = field(rule.id).set_attribute("aria-invalid", &value.is_err().to_string());
    }
    let complaints = values.iter().filter(|_| is_own).filter_map(|it| it.as_ref().err());
    dom::fill(
        "rule-problems",
        html! { @for complaint in complaints { p.warning { (complaint) } } },
    );
    let exclude = match values {
        _ if !is_own => None,
        [Ok(checks), Ok(same), Ok(frame_rate_below), Ok(hidden_minutes_over)] => Some(Exclusions {
            unfinished: field("unfinished").checked(),
            failed_checks: checks.map(|it| it as u32),
            same_answers: same.map(|it| it as u32),
            frame_rate_below,
            hidden_minutes_over,
        }),
        _ => return None,
    };
    let [simulated, identifiers, capped_tests] =
        ["simulated", "identifiers", "capped-tests"].map(|id| field(id).checked());
    Some(Options { simulated, identifiers, exclude, capped_tests })
}

/// Fills in the fields that the researcher has not changed.
pub fn start_from(rules: Exclusions) {
    let [checks, same] = [rules.failed_checks, rules.same_answers].map(|it| it.map(f64::from));
    let values = [checks, same, rules.frame_rate_below, rules.hidden_minutes_over];
    for (rule, value) in RULES.iter().zip(values) {
        field(rule.id).set_default_value(&value.map(|it| it.to_string()).unwrap_or_default());
    }
    field("unfinished").set_default_checked(rules.unfinished);
}

impl Rule {
    fn read(&self) -> Result<Option<f64>, String> {
        let Self { id, words, least, is_count } = self;
        let fits = |it: &f64| (*least..LARGEST).contains(it) && (!is_count || it.fract() == 0.0);
        match field(id).value().trim() {
            "" => Ok(None),
            typed => typed.parse().ok().filter(fits).map(Some).ok_or_else(|| {
                let [kind, example] =
                    if *is_count { ["a whole number", "3"] } else { ["a number", "2.5"] };
                format!("“{words}” needs {kind} from {least}, such as {example}, or an empty box.")
            }),
        }
    }
}
