//! The tests of a table, in words and as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};
use tightrope_analysis::{
    report::phrases,
    statistics::{
        Defined, FTest, Summary,
        comparison::{Between, Within},
        effects::eta_squared,
    },
};

use super::{models::Models, table::Table};
use crate::output::printable;

pub struct Tests<'a> {
    pub table: &'a Table,
    pub between: Between,
    pub within: Option<Within>,
    pub models: Models,
}

/// Results by name, and the reasons for those that are undefined.
#[derive(Default)]
struct Object {
    results: Map<String, Value>,
    notes: Map<String, Value>,
}

impl Tests<'_> {
    pub fn json(&self) -> Value {
        let Self { table, between, within, models } = self;
        let mut object = Object::default();
        let group = |(name, values): (&String, &Vec<f64>)| {
            let summary = Summary::of(values.iter().copied());
            let deviation = (values.len() > 1).then(|| summary.deviation());
            json!({"name": name, "n": values.len(), "mean": summary.mean, "sd": deviation})
        };
        object.test("groups", Ok(Vec::from_iter(table.names.iter().zip(&table.groups).map(group))));
        object.test("anova", between.anova);
        object.test("eta_squared", between.anova.map(|it| eta_squared(&it)));
        object.test("welch_anova", between.welch_anova);
        object.test("levene", between.levene);
        object.test("kruskal_wallis", between.kruskal_wallis);
        let rows = between.pairs.iter().map(|it| {
            let test = it.mann_whitney.ok();
            let row = json!({"u": test.map(|it| it.u), "p": test.map(|it| it.p), "p_holm": it.mann_whitney_holm});
            (it.places, row, it.mann_whitney.err())
        });
        object.pairs("mann_whitney", &table.names, rows);
        if let Some(terms) = &models.factorial {
            let row = |(term, test): &(String, FTest)| json!({"term": term, "f": test.f, "df1": test.df1, "df2": test.df2, "p": test.p, "partial_eta_squared": eta_squared(test)});
            object.test(
                "factorial",
                terms.as_ref().map(|it| Vec::from_iter(it.iter().map(row))).map_err(|why| *why),
            );
        }
        if let Some((test, medians)) = &models.log_rank {
            object.test("log_rank", *test);
            let row = |(name, median)| json!({"name": name, "median": median});
            object.test("medians", Ok(Vec::from_iter(table.names.iter().zip(medians).map(row))));
        }
        let rows = between.pairs.iter().map(|it| {
            let row = json!({"p": it.games_howell.ok(), "welch_t": it.t.ok(), "welch_t_holm": it.t_holm, "hedges_g": it.g.ok()});
            (it.places, row, it.games_howell.err())
        });
        object.pairs("games_howell", &table.names, rows);
        if let Some(within) = within {
            object.test("subjects", Ok(within.participants));
            object.test("repeated_anova", within.anova);
            object.test("partial_eta_squared", within.anova.map(|it| eta_squared(&it.test)));
            object.test("friedman", within.friedman);
            let rows = within.pairs.iter().map(|it| {
                let row = json!({"t": it.t.ok(), "t_holm": it.t_holm, "hedges_g": it.g.ok()});
                (it.places, row, it.t.err())
            });
            object.pairs("paired_t", &table.names, rows);
            let rows = within.pairs.iter().map(|it| {
                let [w, p] =
                    [it.wilcoxon.map(|it| it.w), it.wilcoxon.map(|it| it.p)].map(Result::ok);
                (it.places, json!({"w": w, "p": p, "p_holm": it.wilcoxon_holm}), it.wilcoxon.err())
            });
            object.pairs("wilcoxon", &table.names, rows);
        }
        object.test("why", Ok(self.why()));
        object.notes.extend(table.notes.iter().map(|(key, note)| (key.to_string(), json!(note))));
        object.results.insert("notes".into(), object.notes.into());
        object.results.into()
    }

    pub fn text(&self) -> String {
        let Self { table, between, within, models } = self;
        let pair =
            |(a, b): (usize, usize)| format!("  {:.40} − {:.40}", table.names[a], table.names[b]);
        let holm =
            |p: Option<f64>| p.map(|p| format!(" (Holm {})", phrases::p(p))).unwrap_or_default();
        let mut lines = Vec::new();
        for (name, values) in table.names.iter().zip(&table.groups) {
            let summary = Summary::of(values.iter().copied());
            let mean = summary
                .estimate()
                .map_or(phrases::number(summary.mean), |it| phrases::estimate(&it));
            lines.push(format!("{name:.40}: n = {}, mean {mean}", values.len()));
        }
        lines.extend(models_in_words(models, &table.names));
        lines.extend([String::new(), self.why(), String::new()]);
        if let Some(within) = within {
            lines.push(format!(
                "Repeated-measures ANOVA: {}",
                say(&within.anova, phrases::repeated_anova)
            ));
            lines.push(format!("Friedman: {}", say(&within.friedman, phrases::friedman)));
            for it in &within.pairs {
                let (t, w) = (say(&it.t, phrases::t_test), say(&it.wilcoxon, phrases::wilcoxon));
                lines.push(format!(
                    "{}: {t}{}; {w}{}",
                    pair(it.places),
                    holm(it.t_holm),
                    holm(it.wilcoxon_holm)
                ));
            }
            lines.extend([String::new(), "As if the groups were independent:".into()]);
        }
        let omnibus = [
            ("Levene (median)", between.levene),
            ("One-way ANOVA", between.anova),
            ("Welch's ANOVA", between.welch_anova),
        ];
        lines
            .extend(omnibus.map(|(name, test)| format!("{name}: {}", say(&test, phrases::f_test))));
        lines.push(format!(
            "Kruskal-Wallis: {}",
            say(&between.kruskal_wallis, |it| phrases::chi_squared("H", it))
        ));
        for it in &between.pairs {
            let ranks = say(&it.mann_whitney, phrases::mann_whitney) + &holm(it.mann_whitney_holm);
            let (p, g) = (say(&it.games_howell, |p| phrases::p(*p)), say(&it.g, phrases::estimate));
            lines.push(format!("{}: Games-Howell {p}; {ranks}; Hedges' g {g}", pair(it.places)));
        }
        lines.extend(table.notes.iter().map(|(_, note)| note.clone()));
        Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
    }

    /// A subject column does not make a design within subjects, if nobody met every group.
    fn why(&self) -> String {
        let within = self.within.as_ref().filter(|it| it.participants > 1);
        within.map_or(self.between.why().to_owned(), Within::why)
    }
}

impl Object {
    fn test(&mut self, name: &str, result: Defined<impl Serialize>) {
        if let Err(why) = result {
            self.notes.insert(name.into(), why.into());
        }
        self.results.insert(name.into(), json!(result.ok()));
    }

    /// Takes each pair's places, fields, and reason if it is undefined.
    fn pairs(
        &mut self,
        name: &str,
        groups: &[String],
        pairs: impl Iterator<Item = ((usize, usize), Value, Option<&'static str>)>,
    ) {
        let (mut rows, mut faults) = (Vec::new(), Vec::new());
        for ((a, b), mut row, fault) in pairs {
            (row["a"], row["b"]) = (json!(groups[a]), json!(groups[b]));
            faults.extend(fault.map(|why| format!("{} and {}: {why}", groups[a], groups[b])));
            rows.push(row);
        }
        let is_defined = faults.len() < rows.len();
        self.test(name, is_defined.then_some(rows).ok_or("there are not two groups to compare"));
        if !faults.is_empty() {
            self.notes.insert(name.into(), faults.join("; ").into());
        }
    }
}

fn models_in_words(Models { factorial, log_rank }: &Models, groups: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    match factorial {
        Some(Ok(terms)) => {
            lines.extend([String::new(), "Factorial ANOVA, with type III sums of squares:".into()]);
            lines.extend(terms.iter().map(|(term, test)| {
                format!(
                    "  {}: {}, {}",
                    term.replace(':', " × "),
                    phrases::f_test(test),
                    phrases::partial_eta_squared(test)
                )
            }));
        }
        Some(Err(why)) => {
            lines.extend([String::new(), format!("Factorial ANOVA: undefined, as {why}")])
        }
        None => {}
    }
    if let Some((test, medians)) = log_rank {
        lines.extend([
            String::new(),
            format!("Log-rank test: {}", say(test, |it| phrases::chi_squared("χ²", it))),
        ]);
        lines.extend(groups.iter().zip(medians).map(|(name, median)| {
            format!("  {name:.40}: median {}", median.map_or("not reached".into(), phrases::number))
        }));
        lines.push("The other figures take a censored time as it stands.".into());
    }
    lines
}

fn say<T>(result: &Defined<T>, phrase: impl Fn(&T) -> String) -> String {
    result.as_ref().map_or_else(|why| format!("undefined, as {why}"), phrase)
}
