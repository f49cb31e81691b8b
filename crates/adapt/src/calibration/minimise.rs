//! Limited-memory BFGS.

use std::collections::VecDeque;

const MEMORY: usize = 12;
/// It stops once three steps in a row gain less than this, in the objective's own units.
const SETTLED: f64 = 0.005;

/// Moves `point` towards the least of `objective`, which gives a value and its gradient, and returns
/// the value there. `curvature` guesses each second derivative. It makes at most `calls` calls.
pub fn minimise(
    point: &mut Vec<f64>,
    curvature: &[f64],
    calls: usize,
    mut objective: impl FnMut(&[f64]) -> (f64, Vec<f64>),
) -> f64 {
    let (mut value, mut gradient) = objective(point);
    // Each step that was taken, and the change that it made to the gradient.
    let mut past = VecDeque::new();
    let (mut direction, mut length, mut idle) = (descent(&gradient, curvature, &past), 1.0, 0);
    for _ in 1..calls {
        let step = Vec::from_iter(direction.iter().map(|it| length * it));
        let tried = Vec::from_iter(point.iter().zip(&step).map(|(at, step)| at + step));
        let (new_value, new_gradient) = objective(&tried);
        let is_better = new_value <= value + 1e-4 * dot(&gradient, &step);
        if !is_better || !new_gradient.iter().all(|it| it.is_finite()) {
            length *= 0.3;
            continue;
        }
        let change = Vec::from_iter(new_gradient.iter().zip(&gradient).map(|(new, old)| new - old));
        if dot(&step, &change) > 1e-12 {
            past.truncate(MEMORY - 1);
            past.push_front((step, change));
        }
        idle = if value - new_value < SETTLED { idle + 1 } else { 0 };
        (*point, value, gradient) = (tried, new_value, new_gradient);
        if idle == 3 {
            break;
        }
        (direction, length) = (descent(&gradient, curvature, &past), 1.0);
    }
    value
}

fn descent(gradient: &[f64], curvature: &[f64], past: &VecDeque<(Vec<f64>, Vec<f64>)>) -> Vec<f64> {
    let mut direction = Vec::from_iter(gradient.iter().map(|it| -it));
    let mut shares = Vec::new();
    for (step, change) in past {
        let share = dot(step, &direction) / dot(step, change);
        direction.iter_mut().zip(change).for_each(|(it, change)| *it -= share * change);
        shares.push(share);
    }
    let scale = past.front().map_or(0.5, |(step, change)| {
        let size: f64 = change.iter().zip(curvature).map(|(it, curve)| it * it / curve).sum();
        dot(step, change) / size
    });
    direction.iter_mut().zip(curvature).for_each(|(it, curve)| *it *= scale / curve);
    for ((step, change), share) in past.iter().zip(shares).rev() {
        let extra = share - dot(change, &direction) / dot(step, change);
        direction.iter_mut().zip(step).for_each(|(it, step)| *it += extra * step);
    }
    direction
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
