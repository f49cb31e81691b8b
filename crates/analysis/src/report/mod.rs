//! The report: one HTML file with no scripts, which needs nothing beside it.

mod answers;
mod calibration;
mod failure_map;
mod failures;
mod figures;
mod flow;
mod intake;
mod interaction;
mod lead;
mod learning;
mod persistence;
pub mod phrases;
mod play;
mod ratings;
mod split;
mod survival;
mod testing;
pub(crate) mod wording;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use self::calibration::calibration;
pub use self::figures::FOLDER as FIGURES;
use self::{
    figures::Figures,
    phrases::{estimate, number},
};
use crate::{
    plot::{self, Group, Plot},
    results::{Cohort, Measure, Results},
    statistics::Summary,
};

pub const NAME: &str = "report.html";
const STYLE: &str = include_str!("report.css");
/// A bin with fewer rounds is left off a plot.
const FEWEST_IN_BIN: f64 = 5.0;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// What the sections of one cohort's part of the report share.
#[derive(Clone, Copy)]
struct Chapter<'a> {
    results: &'a Results<'a>,
    cohort: &'a Cohort<'a>,
    figures: &'a Figures,
}

/// The report, and then its figures: each one's path in the results, and its text.
pub fn files(results: &Results) -> Vec<(String, String)> {
    let figures = Figures::default();
    let body = html! {
        (intake::warnings(results))
        @for cohort in &results.cohorts { (Chapter { results, cohort, figures: &figures }.markup()) }
        (intake::files(results))
        p.note {
            "Made by Tightrope " (env!("CARGO_PKG_VERSION")) ". Tests are two-sided. Brackets hold 95% intervals, which for a mean are Student's and may pass the end of a questionnaire's scale. For a share they stop at 0 and 1, and are Wilson's if every value is one of those. "
            "Each participant gives one value for each condition. Practice is not measured, and checkpoints count only for learnability."
        }
    };
    [(NAME.to_owned(), page("Tightrope report", body))]
        .into_iter()
        .chain(figures.into_files())
        .collect()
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

impl Chapter<'_> {
    fn markup(self) -> Markup {
        let Self { results, cohort, .. } = self;
        html! {
            section.cohort {
                h2 { (title(cohort)) @if cohort.protocol().is_some_and(|it| it.name != cohort.name) { " (" (cohort.name) ")" } @if cohort.simulated { " (simulated)" } }
                @if cohort.simulated { p.warning { "These results are simulated. Bots played, and they answer questions at random." } }
                (lead::section(self))
                (flow::section(results, cohort))
                @if !cohort.included.is_empty() { p.exploratory { b { "Exploratory. " } "All that follows in this part describes the data and suggests questions. It does not confirm a hypothesis." } }
                @for it in cohort.persistence.iter().filter(|it| it.has_free_choice()) { (persistence::section(self, it)) }
                @if let Some(it) = &cohort.learning { (learning::section(self, it)) }
                @for play in &cohort.play { (play::section(self, play)) (failures::section(self, play)) }
                @for questionnaire in &cohort.questionnaires { (answers::section(self, questionnaire)) }
                @if let Some(it) = &cohort.split { (split::section(self, it)) }
                (testing::section(self))
            }
        }
    }

    fn show(self, plots: impl IntoIterator<Item = Plot>) -> Markup {
        self.figures.show(self.cohort.simulated, plots)
    }

    /// A condition keeps its colour in every plot, whichever others are in it.
    fn style(self, conditions: &[String], at: usize) -> usize {
        self.cohort
            .planned_conditions()
            .into_iter()
            .position(|it| it == conditions[at].as_str())
            .unwrap_or(at)
    }

    /// Each participant's value. The axis takes in `span`, and `mark` gives a value to compare each condition with.
    fn boxes(self, measure: &Measure, span: [f64; 2], mark: impl Fn(usize) -> Option<f64>) -> Plot {
        let group = |(at, values): (usize, Vec<f64>)| Group {
            name: &measure.conditions[at],
            style: self.style(&measure.conditions, at),
            values,
            mark: mark(at),
        };
        let groups = Vec::from_iter(measure.groups().into_iter().enumerate().map(group));
        plot::boxes(&format!("{} by condition", measure.label), &axis(measure), &groups, span)
    }
}

fn title<'a>(cohort: &'a Cohort) -> &'a str {
    cohort.protocol().map_or(&cohort.name, |protocol| &protocol.title)
}

/// With its unit.
fn axis(measure: &Measure) -> String {
    let name = measure.label.split(" (").next().unwrap_or_default();
    if name.to_lowercase().contains(&measure.unit) {
        name.to_owned()
    } else {
        format!("{name} ({})", measure.unit)
    }
}

/// A series' entry in a key.
fn counted(name: &str, participants: usize) -> String {
    format!("{name} ({participants} participant{})", if participants == 1 { "" } else { "s" })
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
                Ok(mean) => { (estimate(&mean)) br; small { "SD " (number(summary.deviation())) ", " (summary.count) " participants" } }
                Err(_) if summary.count > 0.0 => { (number(summary.mean)) br; small { "one participant, so no interval" } }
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
