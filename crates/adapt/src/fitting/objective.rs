//! What training makes small: the squared errors, the squared steps against a trend between
//! neighbours on a grid, and the squared weights.

use std::cell::OnceCell;

use super::{Domain, Example, FitError, Trend, linear::NormalEquations};

const GRID_STEPS: usize = 24;
/// A step against a trend counts as an error this many times its size, given 100 examples.
const TREND_WEIGHT: f64 = 6.0;

/// A network as training sees it. Inputs are shares, and the output is not clamped.
pub trait Model: Clone {
    fn parameters(&mut self) -> Vec<&mut f64>;

    fn raw(&self, shares: [f64; 2]) -> f64;

    /// [`Self::raw`] at every pair of `steps`, the second changing fastest.
    fn raw_grid(&self, steps: &[f64]) -> Vec<f64> {
        steps.iter().flat_map(|x| steps.iter().map(|y| self.raw([*x, *y]))).collect()
    }

    /// How [`Self::raw`] changes with each parameter.
    fn slopes(&self, shares: [f64; 2]) -> Vec<f64>;

    /// A copy with `steps` added to its parameters.
    fn moved(&self, steps: impl IntoIterator<Item = f64>) -> Self {
        let mut moved = self.clone();
        moved.parameters().into_iter().zip(steps).for_each(|(value, step)| *value += step);
        moved
    }
}

pub struct Objective {
    examples: Vec<Example>,
    /// The shares at which the grid's lines lie.
    lines: Vec<f64>,
    /// Places in the grid. The output at the second should be no lower than at the first.
    rises: Vec<[usize; 2]>,
    trend_weight: f64,
    /// The weight on the square of each parameter.
    decays: Vec<f64>,
}

impl Objective {
    pub fn new(
        domain: Domain,
        examples: &[Example],
        trends: [Trend; 2],
        decays: Vec<f64>,
    ) -> Result<Self, FitError> {
        let is_finite = |it: &Example| (it.inputs[0] + it.inputs[1] + it.target).is_finite();
        if examples.is_empty() || !examples.iter().all(is_finite) {
            return Err(FitError::Examples);
        }
        let scaled = |it: &Example| Example {
            inputs: domain.shares(it.inputs),
            target: it.target - domain.middle(),
        };
        let side = GRID_STEPS + 1;
        let mut rises = Vec::new();
        for (axis, stride) in [side, 1].into_iter().enumerate() {
            let places = (0..side * side).filter(|place| steps(*place)[axis] < GRID_STEPS);
            rises.extend(places.filter_map(|place| match trends[axis] {
                Trend::Rising => Some([place, place + stride]),
                Trend::Falling => Some([place + stride, place]),
                Trend::Free => None,
            }));
        }
        Ok(Self {
            examples: examples.iter().map(scaled).collect(),
            lines: (0..side).map(|step| step as f64 / GRID_STEPS as f64).collect(),
            rises,
            trend_weight: TREND_WEIGHT * (examples.len() as f64 / 100.0).sqrt(),
            decays,
        })
    }

    pub fn loss(&self, model: &impl Model) -> f64 {
        let errors = self.examples.iter().map(|it| model.raw(it.inputs) - it.target);
        let drops = self.drops(model).map(|(_, drop)| self.trend_weight * drop);
        let decay: f64 = values(model).iter().zip(&self.decays).map(|(it, by)| by * it * it).sum();
        errors.chain(drops).map(|it| it * it).sum::<f64>() + decay
    }

    /// How the loss changes with each parameter.
    pub fn gradient(&self, model: &impl Model) -> Vec<f64> {
        let mut gradient: Vec<f64> =
            values(model).iter().zip(&self.decays).map(|(it, by)| 2.0 * by * it).collect();
        self.each_residual(model, |slopes, residual| {
            gradient.iter_mut().zip(slopes).for_each(|(sum, it)| *sum += 2.0 * residual * it);
        });
        gradient
    }

    /// The least-squares problem whose answer is the best step for the first `count` parameters.
    /// It is exact for those that the output is linear in, while the same drops remain.
    pub fn linearised(&self, model: &impl Model, count: usize) -> NormalEquations {
        let mut equations = NormalEquations::new(count);
        self.each_residual(model, |slopes, residual| equations.add(slopes, -residual));
        for (index, value) in values(model).into_iter().enumerate().take(count) {
            equations.pull(index, self.decays[index], -value);
        }
        equations
    }

    fn each_residual(&self, model: &impl Model, mut take: impl FnMut(&[f64], f64)) {
        for Example { inputs, target } in &self.examples {
            take(&model.slopes(*inputs), model.raw(*inputs) - target);
        }
        // Up to four drops meet at a place.
        let known = vec![OnceCell::new(); self.lines.len() * self.lines.len()];
        for (places, drop) in self.drops(model) {
            let [low, high] = places.map(|place| {
                known[place].get_or_init(|| model.slopes(steps(place).map(|it| self.lines[it])))
            });
            let slopes = low.iter().zip(high).map(|(low, high)| self.trend_weight * (low - high));
            take(&slopes.collect::<Vec<_>>(), self.trend_weight * drop);
        }
    }

    fn drops(&self, model: &impl Model) -> impl Iterator<Item = ([usize; 2], f64)> {
        let outputs = model.raw_grid(&self.lines);
        let drops = self.rises.iter().map(move |it| (*it, outputs[it[0]] - outputs[it[1]]));
        drops.filter(|(_, drop)| *drop > 0.0)
    }

    /// The largest gap between the gradient and central differences of the loss, relative to size.
    #[cfg(test)]
    pub fn gradient_gap(&self, model: &impl Model) -> f64 {
        const NUDGE: f64 = 1e-6;
        let gap = |(index, slope): (usize, f64)| {
            let at = |by: f64| self.loss(&model.moved(std::iter::repeat_n(0.0, index).chain([by])));
            ((at(NUDGE) - at(-NUDGE)) / (2.0 * NUDGE) - slope).abs() / (1.0 + slope.abs())
        };
        self.gradient(model).into_iter().enumerate().map(gap).max_by(f64::total_cmp).unwrap()
    }
}

/// How far along each input a place in the grid is.
fn steps(place: usize) -> [usize; 2] {
    [place / (GRID_STEPS + 1), place % (GRID_STEPS + 1)]
}

fn values(model: &impl Model) -> Vec<f64> {
    model.clone().parameters().into_iter().map(|value| *value).collect()
}
