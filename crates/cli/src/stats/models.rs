//! The tests that take more columns than a value and a group.

use tightrope_analysis::statistics::{
    ChiSquared, Defined, FTest,
    factorial::{Observation, factorial},
    survival::{Lifetime, kaplan_meier, log_rank, median},
};

use super::{Options, table::Table};

pub struct Models {
    /// Each term's name and test, if there are several groups' columns or any covariate.
    pub factorial: Option<Defined<Vec<(String, FTest)>>>,
    /// With each group's median time, if there is a column of events.
    pub log_rank: Option<(Defined<ChiSquared>, Vec<Option<f64>>)>,
}

impl Models {
    pub fn of(table: &Table, options: &Options) -> Self {
        let is_factorial = options.group.len() > 1 || !options.covariate.is_empty();
        Self {
            factorial: is_factorial.then(|| terms(table, options)),
            log_rank: options.event.is_some().then(|| times(table)),
        }
    }
}

fn terms(table: &Table, options: &Options) -> Defined<Vec<(String, FTest)>> {
    let subjects = || table.entries.chunk_by(|a, b| a.subject == b.subject);
    if subjects().any(|own| own.iter().any(|it| it.group != own[0].group)) {
        return Err("a subject is in several groups, and this ANOVA is between subjects");
    }
    let observations = Vec::from_iter(subjects().map(|own| {
        let mean =
            |of: &dyn Fn(usize) -> f64| (0..own.len()).map(of).sum::<f64>() / own.len() as f64;
        let covariates = (0..options.covariate.len())
            .map(|column| mean(&|at| own[at].covariates[column]))
            .collect();
        Observation {
            levels: table.levels[own[0].group].clone(),
            covariates,
            value: mean(&|at| own[at].value),
        }
    }));
    let sizes = Vec::from_iter(
        (0..options.group.len())
            .map(|factor| 1 + table.levels.iter().map(|it| it[factor]).max().unwrap_or(0)),
    );
    let [factors, covariates] = [&options.group, &options.covariate]
        .map(|names| Vec::from_iter(names.iter().map(|it| it.trim())));
    Ok(factorial(&sizes, &observations)?
        .terms
        .into_iter()
        .map(|(term, test)| (term.name(&factors, &covariates, ":"), test))
        .collect())
}

/// Where subjects are in several groups, each is compared with themselves.
fn times(table: &Table) -> (Defined<ChiSquared>, Vec<Option<f64>>) {
    let all = Vec::from_iter(table.entries.iter().map(|it| Lifetime {
        group: it.group,
        time: it.value,
        has_ended: it.has_ended,
    }));
    let medians = (0..table.names.len()).map(|group| {
        median(&kaplan_meier(&Vec::from_iter(all.iter().copied().filter(|it| it.group == group))))
    });
    let subjects = || table.entries.chunk_by(|a, b| a.subject == b.subject);
    let test = if subjects().any(|own| own.windows(2).any(|it| it[0].group == it[1].group)) {
        Err("a subject has several times in one group")
    } else if subjects().any(|own| own.len() > 1) {
        let mut rest = all.iter().copied();
        log_rank(
            &Vec::from_iter(subjects().map(|own| rest.by_ref().take(own.len()).collect())),
            table.names.len(),
        )
    } else {
        log_rank(std::slice::from_ref(&all), table.names.len())
    };
    (test, medians.collect())
}
