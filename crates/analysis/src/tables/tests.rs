//! The headline tests of each measure, which `analysis.R` and `analysis.py` repeat.

use tightrope_study::plan::Test;

use super::sheet::Sheet;
use crate::results::{Cohort, Finding, Measure, Results};

pub const NAME: &str = "tests.csv";

pub struct Row<'a> {
    cohort: &'a Cohort<'a>,
    measure: &'a Measure,
    test: Test,
    is_primary: bool,
    finding: Finding,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let rows = results.cohorts.iter().flat_map(|cohort| {
        cohort.tested_measures().into_iter().flat_map(move |it| rows(cohort, it))
    });
    Sheet::new(rows)
        .column("study", "As in the other tables.", |it| &*it.cohort.name)
        .column("simulated", "TRUE if bots played.", |it| it.cohort.simulated)
        .column("measure", "Its column in scores.csv.", |it| &*it.measure.id)
        .column("primary", "TRUE if the protocol named this measure and test. The rest are exploratory.", |it| it.is_primary)
        .column("test", "welch-t, paired-t, welch-anova, repeated-anova, mann-whitney, wilcoxon, kruskal-wallis, friedman, factorial, log-rank or stratified-log-rank.", |it| it.finding.id)
        .column("term", "In a factorial ANOVA: a factor, a covariate, or factors with : between them.", |it| Some(it.finding.term.as_ref()?.name.replace(" × ", ":")))
        .column("statistic", "t, F, U, W, H or χ². Two conditions are taken in the order listed.", |it| Some(it.finding.result.as_ref().ok()?.value))
        .column("df1", "Its degrees of freedom.", |it| it.finding.result.as_ref().ok()?.freedom[0])
        .column("df2", "Those of the error, for F.", |it| it.finding.result.as_ref().ok()?.freedom[1])
        .column("p", "Two-sided, and not corrected across measures.", |it| Some(it.finding.result.as_ref().ok()?.p))
        .column("undefined", "Why there is no result, if there is none.", |it| it.finding.result.as_ref().err().copied())
        .column("conditions", "Those compared, with | between them.", |it| it.measure.conditions.join("|"))
        .column("factors", "The columns of a factorial ANOVA's factors, with | between them.", |it| (it.test == Test::Factorial).then(|| it.cohort.factor_names().join("|")))
        .column("covariates", "Those of its covariates.", |it| {
            let ids = Vec::from_iter(it.cohort.covariates_of(it.measure).iter().map(|it| &*it.id));
            (it.test == Test::Factorial).then(|| ids.join("|"))
        })
        .column("event", "For a log-rank test, the column that says who stopped.", |it| {
            Some(&*it.cohort.persistence_of(it.measure).filter(|_| it.test == Test::LogRank)?.stopped.id)
        })
}

fn rows<'a>(cohort: &'a Cohort, measure: &'a Measure) -> Vec<Row<'a>> {
    let headlines = cohort
        .headlines()
        .into_iter()
        .filter(|it| it.measure.is_some_and(|it| it.id == measure.id));
    let primary = Vec::from_iter(headlines.map(|it| it.test));
    let others = cohort.tests_of(measure).into_iter().filter(|it| !primary.contains(it));
    let rows = primary.iter().copied().chain(others).flat_map(|test| {
        let is_primary = primary.contains(&test);
        cohort.findings(measure, test).into_iter().map(move |finding| Row {
            cohort,
            measure,
            test,
            is_primary,
            finding,
        })
    });
    rows.collect()
}
