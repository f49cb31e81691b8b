//! The shooter paper's study, which compares an ANFIS with a plain neural network.

mod results;
mod study;

pub use self::{
    results::{AnfisResults, Network, Pair, Row},
    study::Study,
};
