//! Predicts how people rate a level from named heuristics, by an elastic net.
//!
//! Heuristics and ratings are standardised, and the weights minimise
//! `MSE / 2 + penalty × (0.1 Σ|w| + 0.45 Σw²)` (Zou and Hastie, 2005). The first sum drops
//! heuristics, and the second shares weight among those that overlap. Generalised cross-validation
//! picks the penalty. A heuristic that a level lacks counts as its training mean.
//!
//! ```
//! use tightrope_analysis::rating::{Example, Model, Validation};
//!
//! let example = |share: f64| Example::new([("density", share)].into(), 1.0 + 6.0 * share);
//! let examples: Vec<Example> = (0..=20).map(|step| example(f64::from(step) / 20.0)).collect();
//! let model = Model::fit(&examples)?;
//! assert!((model.predict(&[("density", 0.25)].into()) - 2.5).abs() < 0.01);
//! assert!(Validation::leave_one_out(&examples)?.correlation > 0.99);
//! # Ok::<(), tightrope_analysis::rating::FitError>(())
//! ```

mod elastic_net;
mod example;
mod model;
mod sums;
mod validation;

pub use example::{Example, FitError};
pub use model::{Model, ModelError, Term};
pub use validation::Validation;
