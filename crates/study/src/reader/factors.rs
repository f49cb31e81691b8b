//! The factors of conditions, and the steps that are shown only at some of their levels.

use std::collections::BTreeMap;

use super::fields::{Fields, suggest};
use crate::protocol::{Condition, Protocol};

/// Each factor is a column of the table of scores, beside these.
const RESERVED: [&str; 6] =
    [Condition::NAME, "participant", "study", "simulated", "included", "stopped"];
const MAX_FACTORS: usize = 4;

/// One condition's, spelt and ordered as in the `earlier` conditions.
pub fn factors(fields: &mut Fields, earlier: &[Condition]) -> Vec<(String, String)> {
    let mut factors = Vec::new();
    for (name, levels) in fields.pairs("factors", r#"{ told = "yes", target = 0.7 }"#) {
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || "-_ ".contains(it));
        if !is_name || name.len() > 40 || RESERVED.iter().any(|it| is_alike(it, &name)) {
            fields.blame(
                "factors",
                format!("`{name:.40}` cannot name a column of the tables; use another word"),
            );
        } else if levels.len() > 1 {
            fields.blame(
                "factors",
                format!("a condition has one level of `{name}`; add a [[condition]] for each"),
            );
        }
        let known =
            earlier.iter().flat_map(|it| &it.factors).filter(|(known, _)| is_alike(known, &name));
        let level =
            known.clone().map(|it| &it.1).find(|it| is_alike(it, &levels[0])).unwrap_or(&levels[0]);
        factors.push((known.map(|it| &it.0).next().unwrap_or(&name).clone(), level.clone()));
    }
    if factors.len() > MAX_FACTORS {
        fields.blame("factors", format!("there are too many; keep to {MAX_FACTORS}"));
    }
    let Some(first) = earlier.first() else { return factors };
    let names =
        |factors: &[(String, String)]| Vec::from_iter(factors.iter().map(|it| it.0.clone()));
    let wanted = names(&first.factors);
    factors.sort_by_key(|(name, _)| wanted.iter().position(|it| it == name));
    if names(&factors) != wanted {
        let listed = if wanted.is_empty() { "none".into() } else { wanted.join(", ") };
        fields.blame(
            "factors",
            format!("every condition needs the same factors, and the first has {listed}"),
        );
    } else if let Some(twin) =
        earlier.iter().find(|it| !factors.is_empty() && it.factors == factors)
    {
        fields.blame(
            "factors",
            format!("`{}` has these levels too; give each condition its own", twin.name),
        );
    }
    factors
}

/// Why the factors allow no factorial ANOVA, if they do not.
pub fn gap(protocol: &Protocol) -> Option<String> {
    let factors = protocol.factors();
    let cells =
        factors.iter().fold(1_usize, |cells, (_, levels)| cells.saturating_mul(levels.len()));
    let spell = |(name, levels): &(&String, Vec<&String>)| {
        format!("`{name}` has {}", Vec::from_iter(levels.iter().map(|it| it.as_str())).join(", "))
    };
    match factors.iter().find(|(_, levels)| levels.len() < 2) {
        Some((name, _)) => Some(format!("the factor `{name}` has one level")),
        None => (!factors.is_empty() && cells > protocol.conditions.len()).then(|| {
            let levels = Vec::from_iter(factors.iter().map(spell)).join("; ");
            format!("the levels make {cells} combinations, and some have no condition ({levels})")
        }),
    }
}

/// A step's `when`.
pub fn when(fields: &mut Fields, protocol: &Protocol) -> BTreeMap<String, Vec<String>> {
    let (own_name, names) =
        (Condition::NAME.to_owned(), protocol.conditions.iter().map(|it| &it.name));
    let mut factors = protocol.factors();
    factors.push((&own_name, names.collect()));
    let (all, mut when) = (Vec::from_iter(factors.iter().map(|it| it.0)), BTreeMap::new());
    for (name, given) in fields.pairs("when", r#"{ told = "yes" }"#) {
        let Some(at) = place(fields, "factor", &name, &all) else { continue };
        let (factor, levels) = &factors[at];
        let level =
            |it: &String| Some(levels[place(fields, &format!("{factor} of"), it, levels)?].clone());
        when.extend(
            given
                .iter()
                .map(level)
                .collect::<Option<_>>()
                .map(|levels| ((*factor).clone(), levels)),
        );
    }
    when
}

fn place(fields: &Fields, kind: &str, given: &str, known: &[&String]) -> Option<usize> {
    let exact = known.iter().position(|it| *it == given);
    let found = exact.or(known.iter().position(|it| is_alike(it, given)));
    if found.is_none() {
        let cure = suggest(given, &Vec::from_iter(known.iter().map(|it| it.as_str())));
        fields.blame("when", format!("no condition has a {kind} `{given:.40}`; {cure}"));
    }
    found
}

fn is_alike(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}
