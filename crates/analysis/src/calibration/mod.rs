//! Attempts for a profile, from a table or from logs, and what a fit to them is found to say.

mod findings;
mod logs;
mod quitting;
mod table;

use tightrope_adapt::{calibration::Attempts, engagement::Churn};

pub use self::{
    findings::Findings,
    logs::Choice,
    table::{Columns, LIMITS},
};

/// Attempts, with what the user should know of how they were read.
#[derive(Default)]
pub struct Gathered {
    pub attempts: Attempts,
    pub quitting: Option<Churn>,
    pub notes: Vec<String>,
}
