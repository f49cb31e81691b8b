//! The report: one HTML file with no scripts, which needs nothing beside it.

mod answers;
mod calibration;
mod failures;
mod flow;
mod intake;
pub mod phrases;
mod play;
mod testing;

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use self::calibration::calibration;
use self::phrases::{estimate, number};
use crate::{
    plot::Plot,
    results::{Cohort, Measure, Results},
    statistics::Summary,
};

const STYLE: &str = include_str!("report.css");
/// A bin with fewer rounds is left off a plot.
const FEWEST_IN_BIN: f64 = 5.0;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) fn report(results: &Results) -> String {
    let body = html! {
        p.note {
            "Made by Tightrope " (env!("CARGO_PKG_VERSION")) ". Tests are two-sided. Brackets hold 95% intervals, which for a mean are Student's and may pass the end of a questionnaire's scale. For a share they stop at 0 and 1, and are Wilson's if every value is one of those. "
            "Each participant gives one value for each condition. Practice and checkpoints are not measured."
        }
        (intake::files(results))
        @for cohort in &results.cohorts { (chapter(results, cohort)) }
    };
    page("Tightrope report", body)
}

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string() + "\n"
}

fn chapter(results: &Results, cohort: &Cohort) -> Markup {
    html! {
        section.cohort {
            h2 { (title(cohort)) @if cohort.protocol().is_some_and(|it| it.name != cohort.name) { " (" (cohort.name) ")" } @if cohort.simulated { " (simulated)" } }
            @if cohort.simulated { p.warning { "These results are simulated. Bots played, and they answer questions at random." } }
            (flow::section(results, cohort))
            @for play in &cohort.play { (play::section(cohort, play)) (failures::section(cohort, play)) }
            @for questionnaire in &cohort.questionnaires { (answers::section(&results.mask, cohort, questionnaire)) }
            (testing::section(cohort))
        }
    }
}

fn title<'a>(cohort: &'a Cohort) -> &'a str {
    cohort.protocol().map_or(&cohort.name, |protocol| &protocol.title)
}

/// A plot may be saved and shown alone, so its own title must say if bots played.
fn marked(cohort: &Cohort, title: &str) -> String {
    format!("{}{title}", if cohort.simulated { "Simulated: " } else { "" })
}

fn figures(plots: impl IntoIterator<Item = Plot>) -> Markup {
    html! {
        div.plots {
            @for Plot { title, svg, is_narrow } in plots {
                @let words = title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
                @let name = Vec::from_iter(words.take(12)).join("-").to_lowercase();
                figure.narrow[is_narrow] {
                    (svg)
                    figcaption {
                        a download={ (name) ".svg" } href={ "data:image/svg+xml;base64," (BASE64.encode(&svg.0)) } { "Save as SVG" }
                    }
                }
            }
        }
    }
}

/// The first cell of each row is its heading.
fn table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = Vec<Markup>>,
) -> Markup {
    html! {
        div.sheet tabindex="0" { table {
            thead { tr { @for name in header { th scope="col" { (name) } } } }
            tbody {
                @for row in rows {
                    tr { @for (at, cell) in row.iter().enumerate() { @if at == 0 { th scope="row" { (cell) } } @else { td { (cell) } } } }
                }
            }
        } }
    }
}

fn cell(content: impl std::fmt::Display) -> Markup {
    html! { (content.to_string()) }
}

/// Each measure's mean in each condition, and what the measures are.
fn means(conditions: &[String], measures: &[&Measure]) -> Markup {
    let describe = |measure: &Measure, condition: &String| {
        let group =
            Vec::from_iter(measure.column(condition).into_iter().flatten().flatten().copied());
        let summary = Summary::of(group.iter().copied());
        html! {
            @match measure.estimate(&group) {
                Ok(mean) => { (estimate(&mean)) br; small { "SD " (number(summary.deviation())) ", n = " (summary.count) } }
                Err(_) if summary.count > 0.0 => { (number(summary.mean)) br; small { "n = 1, so no interval" } }
                Err(_) => small { "nobody has a value" },
            }
        }
    };
    let row = |it: &&Measure| {
        [cell(&it.label)]
            .into_iter()
            .chain(conditions.iter().map(|condition| describe(it, condition)))
            .collect()
    };
    html! {
        (table(["Mean"].into_iter().chain(conditions.iter().map(String::as_str)), measures.iter().map(row)))
        p.note { @for measure in measures { b { (measure.label) ". " } (measure.about) " " } }
    }
}
