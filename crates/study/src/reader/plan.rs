//! `[analysis]`: the primary measures, their tests, and the covariates.

use super::{
    factors,
    fields::{Fields, suggest},
    reading::Reading,
};
use crate::{
    plan::{AnalysisPlan, Primary, Test, is_time_played},
    protocol::{Protocol, Scale, Step, Subjects},
};

const TESTS: [(&str, Test); 5] = [
    ("t-test", Test::Means),
    ("anova", Test::Means),
    ("rank", Test::Ranks),
    ("factorial", Test::Factorial),
    ("log-rank", Test::LogRank),
];
const MAX_COVARIATES: usize = 10;

/// `protocol` has its conditions and steps.
pub fn plan(fields: &mut Fields, protocol: &Protocol, reading: &Reading) -> AnalysisPlan {
    let measures = reading.surroundings.measures(protocol);
    let named = match fields.is_table("primary") {
        true => fields.pairs("primary", r#"{ minutes_played = "log-rank" }"#),
        false => fields.texts("primary").into_iter().map(|it| (it, Vec::new())).collect(),
    };
    let mut primary = Vec::new();
    for (name, tests) in named {
        let Some(measure) = find(fields, "primary", &name, &measures) else { continue };
        let tests =
            Vec::from_iter(tests.iter().filter_map(|it| fields.meaning("primary", it, &TESTS)));
        tests
            .iter()
            .filter_map(|it| objection(*it, &measure, protocol))
            .for_each(|why| fields.blame("primary", why));
        let tests = tests.iter().copied().map(Some).chain(tests.is_empty().then_some(None));
        primary.extend(tests.map(|test| Primary { measure: measure.clone(), test }));
    }
    if !primary.is_empty() && protocol.conditions.len() < 2 {
        fields.blame(
            "primary",
            "a test needs two conditions to compare; add them, or delete this line",
        );
    }

    let is_factorial = primary.iter().any(|it| it.test == Some(Test::Factorial));
    if let Some(gap) = factors::gap(protocol).filter(|_| is_factorial) {
        fields.blame(
            "primary",
            format!("`factorial` cannot be run, as {gap}; check the conditions' `factors`"),
        );
    }

    let numbers = protocol.steps.iter().flat_map(|step| {
        let items =
            step.items.iter().filter(|it| it.scale == Scale::Number || it.scale.range().is_some());
        items.map(|item| format!("{}_{}", step.id, item.id))
    });
    let mut candidates = Vec::from_iter(numbers.chain(measures));
    candidates.sort();
    candidates.dedup();
    let names = fields.texts("covariates");
    let covariates =
        Vec::from_iter(names.iter().filter_map(|it| find(fields, "covariates", it, &candidates)));
    if covariates.len() > MAX_COVARIATES {
        fields.blame("covariates", format!("there are too many; keep to {MAX_COVARIATES}"));
    } else if let Some(both) = primary.iter().find(|it| covariates.contains(&it.measure)) {
        fields.blame(
            "covariates",
            format!(
                "`{}` is a primary measure, and cannot adjust itself; take it out",
                both.measure
            ),
        );
    } else if !covariates.is_empty() && protocol.design.subjects == Subjects::Within {
        fields.blame(
            "covariates",
            r#"only a design with subjects = "between" uses them; delete this line"#,
        );
    }
    let asked_once =
        protocol.steps.iter().filter(|step| step.play.is_none() && !step.for_each_condition);
    let choices = Vec::from_iter(asked_once.flat_map(|step| {
        let items = step.items.iter().filter(|it| matches!(it.scale, Scale::Choice(_)));
        items.map(|item| format!("{}_{}", step.id, item.id))
    }));
    let split_by = fields.text("split_by").and_then(|name| {
        if choices.is_empty() {
            fields
                .blame("split_by", "it needs a `choice` item that everyone answers once; add one");
        }
        (!choices.is_empty()).then(|| find(fields, "split_by", &name, &choices))?
    });
    AnalysisPlan { primary, covariates, split_by }
}

/// The step's id may be left off, where only one step has such an item or factor.
fn find(fields: &Fields, key: &str, given: &str, known: &[String]) -> Option<String> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
    let (wanted, ending) = (plain(given), format!("_{}", plain(given)));
    let exact = known.iter().find(|it| plain(it) == wanted);
    let alike =
        Vec::from_iter(known.iter().map(String::as_str).filter(|it| plain(it).ends_with(&ending)));
    match (exact, &alike[..]) {
        (Some(exact), _) => return Some(exact.clone()),
        (None, [only]) => return Some((*only).to_owned()),
        (None, []) => {
            let cure = suggest(given, &Vec::from_iter(known.iter().map(String::as_str)));
            fields.blame(key, format!("this study has no measure `{given:.60}`; {cure}"));
        }
        (None, _) => fields.blame(
            key,
            format!("`{given:.60}` could be any of {}; write it in full", alike.join(", ")),
        ),
    }
    None
}

fn objection(test: Test, measure: &str, protocol: &Protocol) -> Option<&'static str> {
    match test {
        Test::LogRank if !is_time_played(measure) => {
            Some("`log-rank` tests only `rounds_played` and `minutes_played`; name another test")
        }
        Test::LogRank if !protocol.steps.iter().any(Step::is_free_choice) => {
            Some("`log-rank` needs a choice to stop; give a block `quit_after`")
        }
        Test::Factorial if protocol.design.subjects == Subjects::Within => {
            Some(r#"`factorial` needs subjects = "between"; use `anova`"#)
        }
        _ => None,
    }
}
