//! The factorial ANOVA between subjects, with every interaction and any covariates.
//!
//! The model is a mean for each *cell*, or combination of levels, and one slope for each covariate.
//! Each term is tested given all the others, so the sums of squares are of type III.

use super::{
    Defined, Estimate, FTest, Summary,
    linear::{Factored, dot},
    need,
    sample::rounding_noise,
    tails,
};

const EMPTY_CELL: &str = "some combination of the factors' levels has no values";

pub struct Observation {
    /// For each factor, the level's number from 0.
    pub levels: Vec<usize>,
    pub covariates: Vec<f64>,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// One factor's main effect, or the interaction of several.
    Factors(Vec<usize>),
    Covariate(usize),
}

pub struct Factorial {
    /// Main effects, then covariates, then interactions.
    pub terms: Vec<(Term, FTest)>,
    /// Of each cell, at the covariates' means. The last factor's level changes fastest.
    pub means: Vec<Estimate>,
    pub observations: usize,
}

/// The fitted model.
struct Fit {
    counts: Vec<f64>,
    adjusted_means: Vec<f64>,
    /// For each cell, how far its covariates' means are from everyone's.
    offsets: Vec<Vec<f64>>,
    /// The covariates' sums of products within cells, and theirs with the value.
    spread: Factored,
    with_value: Vec<f64>,
    variance: f64,
    freedom: f64,
}

impl Term {
    /// How many it has.
    pub fn factors(&self) -> usize {
        if let Self::Factors(places) = self { places.len() } else { 0 }
    }

    /// `joint` goes between the factors of an interaction.
    pub fn name(&self, factors: &[&str], covariates: &[&str], joint: &str) -> String {
        match self {
            Self::Factors(places) => {
                Vec::from_iter(places.iter().map(|at| factors[*at])).join(joint)
            }
            Self::Covariate(at) => covariates[*at].to_owned(),
        }
    }
}

/// `sizes` has each factor's number of levels.
pub fn factorial(sizes: &[usize], observations: &[Observation]) -> Defined<Factorial> {
    need(sizes.iter().all(|it| *it > 1), "a factor has only one level")?;
    let cells = sizes.iter().try_fold(1_usize, |all, size| all.checked_mul(*size));
    let fit = Fit::of(
        cells.filter(|it| *it <= observations.len()).ok_or(EMPTY_CELL)?,
        sizes,
        observations,
    )?;
    let members = |set: usize| Vec::from_iter((0..sizes.len()).filter(|at| set >> at & 1 == 1));
    let mut effects = Vec::from_iter((1..1 << sizes.len()).map(members));
    effects.sort_by_key(|factors| (factors.len(), factors.clone()));
    let mut terms = Vec::from_iter(effects.into_iter().map(Term::Factors));
    terms.splice(sizes.len()..sizes.len(), (0..fit.with_value.len()).map(Term::Covariate));
    let test = |term: Term| {
        let test = match &term {
            Term::Factors(factors) => fit.test_contrasts(&contrasts(sizes, factors)),
            Term::Covariate(at) => fit.test_slope(*at),
        };
        Ok((term, test?))
    };
    let critical = tails::critical_t(fit.freedom);
    let mean = |cell: usize| {
        let only = unit(fit.counts.len(), cell);
        Estimate::around(
            fit.adjusted_means[cell],
            critical * (fit.variance * fit.covariance(&only, &only)).sqrt(),
        )
    };
    Ok(Factorial {
        terms: terms.into_iter().map(test).collect::<Defined<_>>()?,
        means: (0..fit.counts.len()).map(mean).collect(),
        observations: observations.len(),
    })
}

impl Fit {
    fn of(cells: usize, sizes: &[usize], observations: &[Observation]) -> Defined<Self> {
        let mut groups = vec![Vec::new(); cells];
        for it in observations {
            groups[it.levels.iter().zip(sizes).fold(0, |cell, (level, size)| cell * size + level)]
                .push(it);
        }
        need(groups.iter().all(|it| !it.is_empty()), EMPTY_CELL)?;
        let slopes = observations[0].covariates.len();
        let freedom = observations.len() as f64 - (cells + slopes) as f64;
        need(freedom > 0.0, "there are too few values for so many terms")?;
        // The value comes after the covariates.
        let column =
            |it: &Observation, at: usize| it.covariates.get(at).copied().unwrap_or(it.value);
        let means_of = |group: &[&Observation]| {
            Vec::from_iter(
                (0..=slopes).map(|at| Summary::of(group.iter().map(|it| column(it, at))).mean),
            )
        };
        let (means, overall) =
            (Vec::from_iter(groups.iter().map(|it| means_of(it))), means_of(&groups.concat()));
        let product = |a: usize, b: usize| -> f64 {
            let all = groups
                .iter()
                .zip(&means)
                .flat_map(|(group, means)| group.iter().map(move |it| (it, means)));
            all.map(|(it, means)| (column(it, a) - means[a]) * (column(it, b) - means[b])).sum()
        };
        let spread = Factored::of(slopes, product)
            .ok_or("a covariate does not vary within the groups, or follows from the others")?;
        let with_value = Vec::from_iter((0..slopes).map(|at| product(at, slopes)));
        let total = product(slopes, slopes);
        let error = total - spread.inverse_product(&with_value, &with_value);
        let values = Vec::from_iter(observations.iter().map(|it| it.value));
        need(
            error / freedom > rounding_noise([&values[..]]) && error > 1e-12 * total,
            "the groups and covariates leave no spread in the values",
        )?;
        let offsets = Vec::from_iter(
            means.iter().map(|own| Vec::from_iter((0..slopes).map(|at| own[at] - overall[at]))),
        );
        let adjusted = means
            .iter()
            .zip(&offsets)
            .map(|(own, offset)| own[slopes] - spread.inverse_product(offset, &with_value));
        let (counts, adjusted_means) =
            (groups.iter().map(|it| it.len() as f64).collect(), adjusted.collect());
        Ok(Self {
            counts,
            adjusted_means,
            offsets,
            spread,
            with_value,
            variance: error / freedom,
            freedom,
        })
    }

    /// Of two weighted sums of the adjusted means, in units of the variance.
    fn covariance(&self, a: &[f64], b: &[f64]) -> f64 {
        let offset = |weights: &[f64]| {
            let along = |at: usize| {
                weights.iter().zip(&self.offsets).map(|(weight, it)| weight * it[at]).sum()
            };
            Vec::from_iter((0..self.with_value.len()).map(along))
        };
        let of_cells: f64 =
            a.iter().zip(b).zip(&self.counts).map(|((a, b), count)| a * b / count).sum();
        of_cells + self.spread.inverse_product(&offset(a), &offset(b))
    }

    fn test_contrasts(&self, contrasts: &[Vec<f64>]) -> Defined<FTest> {
        let covariance =
            Factored::of(contrasts.len(), |a, b| self.covariance(&contrasts[a], &contrasts[b]));
        let covariance = covariance.ok_or("a covariate follows from the factors")?;
        let (values, df1) = (
            Vec::from_iter(contrasts.iter().map(|it| dot(it, &self.adjusted_means))),
            contrasts.len() as f64,
        );
        FTest::new(
            covariance.inverse_product(&values, &values) / df1 / self.variance,
            df1,
            self.freedom,
        )
    }

    fn test_slope(&self, at: usize) -> Defined<FTest> {
        let only = unit(self.with_value.len(), at);
        let slope = self.spread.inverse_product(&only, &self.with_value);
        FTest::new(
            slope * slope / self.spread.inverse_product(&only, &only) / self.variance,
            1.0,
            self.freedom,
        )
    }
}

/// Weights over the cells that compare the levels of these `factors`, and add up over the others.
fn contrasts(sizes: &[usize], factors: &[usize]) -> Vec<Vec<f64>> {
    let mut contrasts = vec![vec![1.0]];
    for (at, &size) in sizes.iter().enumerate() {
        let against_first = |level: usize| [&[-1.0], &unit(size, level)[1..]].concat();
        let own: Vec<Vec<f64>> = if factors.contains(&at) {
            (1..size).map(against_first).collect()
        } else {
            vec![vec![1.0; size]]
        };
        let crossed = |earlier: &[f64], own: &[f64]| {
            Vec::from_iter(earlier.iter().flat_map(|a| own.iter().map(move |b| a * b)))
        };
        contrasts = contrasts
            .iter()
            .flat_map(|earlier| own.iter().map(|own| crossed(earlier, own)))
            .collect();
    }
    contrasts
}

fn unit(size: usize, place: usize) -> Vec<f64> {
    (0..size).map(|at| f64::from(at == place)).collect()
}
