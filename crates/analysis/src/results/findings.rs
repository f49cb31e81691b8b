//! The headline test of a measure, in one form for the report, the methods and the table of tests.

use tightrope_study::plan::{Primary, Test};

use super::{Cohort, Measure, Persistence};
use crate::{
    report::phrases,
    statistics::{
        ChiSquared, Defined, Estimate, FTest, MAX_GROUPS, TTest,
        between::{anova, welch_anova, welch_t},
        comparison::complete,
        effects::{eta_squared, hedges_g, paired_hedges_g},
        independent_ranks::{kruskal_wallis, mann_whitney},
        ranks::{friedman, wilcoxon},
        survival::log_rank,
        within::{paired_t, repeated_anova},
    },
};

pub(crate) struct Finding {
    /// As the table of tests has it.
    pub id: &'static str,
    /// As a sentence has it.
    pub name: &'static str,
    /// Of a factorial ANOVA.
    pub term: Option<Effect>,
    pub result: Defined<Statistic>,
}

pub(crate) struct Effect {
    /// With ` × ` between the factors of an interaction.
    pub name: String,
    /// How many it has. A covariate has none.
    pub factors: usize,
}

pub(crate) struct Statistic {
    pub value: f64,
    pub freedom: [Option<f64>; 2],
    pub p: f64,
    /// In APA style, with any effect size.
    pub phrase: String,
}

/// A primary measure of the protocol, with its test.
pub(crate) struct Headline<'a> {
    pub id: &'a str,
    /// There is none if nobody has a value.
    pub measure: Option<&'a Measure>,
    pub test: Test,
}

impl Cohort<'_> {
    pub(crate) fn headlines(&self) -> Vec<Headline<'_>> {
        let planned = self.protocol().into_iter().flat_map(|it| &it.analysis.primary);
        let headlines = planned.flat_map(|Primary { measure: id, test }| {
            // Distances have a measure for each target, where targets differ.
            let is_named = |it: &&Measure| {
                it.id == *id || id.ends_with("distance_from_target") && it.id.starts_with(id)
            };
            let measures = Vec::from_iter(self.measures().filter(is_named).map(Some));
            let measures = if measures.is_empty() { vec![None] } else { measures };
            measures.into_iter().map(move |measure| {
                let usual = measure.and_then(|it| self.tests_of(it).first().copied());
                Headline { id, measure, test: test.or(usual).unwrap_or(Test::Means) }
            })
        });
        headlines.collect()
    }

    /// Those that suit the measure and the design, with the best first.
    pub(crate) fn tests_of(&self, measure: &Measure) -> Vec<Test> {
        let tests = [
            (Test::LogRank, self.persistence_of(measure).is_some()),
            (Test::Factorial, self.is_factorial()),
            (Test::Means, true),
            (Test::Ranks, true),
        ];
        tests.into_iter().filter_map(|(test, suits)| suits.then_some(test)).collect()
    }

    /// If the measure is a time that a free choice ended.
    pub(crate) fn persistence_of(&self, measure: &Measure) -> Option<&Persistence> {
        self.persistence
            .iter()
            .find(|it| it.has_free_choice() && it.times.iter().any(|time| time.id == measure.id))
    }

    /// One, or one for each term of a factorial ANOVA.
    pub(crate) fn findings(&self, measure: &Measure, test: Test) -> Vec<Finding> {
        let one = |id, name, result| vec![Finding { id, name, term: None, result }];
        let values = if self.is_within() { complete(&measure.values) } else { measure.groups() };
        match (test, self.is_within(), &values[..]) {
            _ if !(2..=MAX_GROUPS).contains(&values.len()) => {
                one("none", "test", Err("there are not two conditions to compare"))
            }
            (Test::Factorial, ..) => self.terms(measure),
            (Test::LogRank, false, _) => one("log-rank", "log-rank test", self.log_rank(measure)),
            (Test::LogRank, true, _) => one(
                "stratified-log-rank",
                "log-rank test stratified by participant",
                self.log_rank(measure),
            ),
            (Test::Means, false, [a, b]) => {
                one("welch-t", "Welch's t-test", welch_t(a, b).map(|it| of_t(&it, hedges_g(a, b))))
            }
            (Test::Means, true, [a, b]) => one(
                "paired-t",
                "paired t-test",
                paired_t(a, b).map(|it| of_t(&it, paired_hedges_g(a, b))),
            ),
            (Test::Means, false, _) => {
                let size =
                    anova(&values).map(|it| phrases::eta_squared("η²", &eta_squared(&it))).ok();
                one("welch-anova", "Welch's ANOVA", welch_anova(&values).map(|it| of_f(&it, size)))
            }
            (Test::Means, true, _) => {
                let result = repeated_anova(&values)
                    .map(|it| of_f(&it.corrected(), Some(phrases::partial_eta_squared(&it.test))));
                one(
                    "repeated-anova",
                    "repeated-measures ANOVA with Greenhouse-Geisser's correction",
                    result,
                )
            }
            (Test::Ranks, false, [a, b]) => {
                let result = mann_whitney(a, b).map(|it| Statistic {
                    value: it.u,
                    freedom: [None; 2],
                    p: it.p,
                    phrase: phrases::mann_whitney(&it),
                });
                one("mann-whitney", "Mann-Whitney test", result)
            }
            (Test::Ranks, true, [a, b]) => {
                let result = wilcoxon(a, b).map(|it| Statistic {
                    value: it.w,
                    freedom: [None; 2],
                    p: it.p,
                    phrase: phrases::wilcoxon(&it),
                });
                one("wilcoxon", "Wilcoxon signed-rank test", result)
            }
            (Test::Ranks, false, _) => one(
                "kruskal-wallis",
                "Kruskal-Wallis test",
                kruskal_wallis(&values).map(|it| of_chi_squared("H", &it)),
            ),
            (Test::Ranks, true, _) => one(
                "friedman",
                "Friedman test",
                friedman(&values).map(|it| {
                    of_chi_squared("χ²", &ChiSquared { chi2: it.chi2, df: it.df, p: it.p })
                }),
            ),
        }
    }

    fn terms(&self, measure: &Measure) -> Vec<Finding> {
        let covariates =
            Vec::from_iter(self.covariates_of(measure).iter().map(|it| it.id.as_str()));
        let (id, name) = (
            "factorial",
            if covariates.is_empty() { "factorial ANOVA" } else { "factorial ANCOVA" },
        );
        let terms = match self.factorial(measure) {
            Ok(factorial) => factorial.terms,
            Err(why) => return vec![Finding { id, name, term: None, result: Err(why) }],
        };
        let findings = terms.into_iter().map(|(term, test)| {
            let effect = Effect {
                name: term.name(&self.factor_names(), &covariates, " × "),
                factors: term.factors(),
            };
            Finding {
                id,
                name,
                term: Some(effect),
                result: Ok(of_f(&test, Some(phrases::partial_eta_squared(&test)))),
            }
        });
        findings.collect()
    }

    fn log_rank(&self, measure: &Measure) -> Defined<Statistic> {
        let mut strata = vec![Vec::new(); if self.is_within() { self.included.len() } else { 1 }];
        for (participant, lifetime) in
            self.persistence_of(measure).ok_or("nobody had a choice to stop")?.lifetimes(measure)
        {
            strata[if self.is_within() { participant } else { 0 }].push(lifetime);
        }
        log_rank(&strata, measure.conditions.len()).map(|it| of_chi_squared("χ²", &it))
    }
}

fn of_t(test: &TTest, g: Defined<Estimate>) -> Statistic {
    let parts = Vec::from_iter(
        [phrases::t_test(test)].into_iter().chain(g.map(|it| phrases::hedges_g(&it))),
    );
    Statistic { value: test.t, freedom: [Some(test.df), None], p: test.p, phrase: parts.join(", ") }
}

fn of_f(test: &FTest, size: Option<String>) -> Statistic {
    let parts = Vec::from_iter([phrases::f_test(test)].into_iter().chain(size));
    Statistic {
        value: test.f,
        freedom: [Some(test.df1), Some(test.df2)],
        p: test.p,
        phrase: parts.join(", "),
    }
}

fn of_chi_squared(symbol: &str, test: &ChiSquared) -> Statistic {
    Statistic {
        value: test.chi2,
        freedom: [Some(test.df), None],
        p: test.p,
        phrase: phrases::chi_squared(symbol, test),
    }
}
