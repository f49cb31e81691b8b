//! Short pieces of level, grown from examples and linked into a graph (Biemer, "Dynamic Difficulty
//! Adjustment via Procedural Level Generation Guided by a Markov Decision Process for Platformers
//! and Roguelikes").
//!
//! A level is a sequence of *slices*: columns from left to right, or rows from bottom to top.
//! A [`Corpus`] of levels gives an [`Ngram`] model of which slice may follow which. A [`Search`]
//! fills an [`Archive`] with varied *segments*, a [`Linker`] joins neighbours, and a [`Graph`]
//! stores the result. All that is known of the game comes through [`Rules`].
//!
//! The caller owns the loops. The slow steps take `&self` and depend only on their arguments, so
//! they give the same result on any number of threads.

mod agent;
mod archive;
mod corpus;
mod graph;
mod linking;
mod ngram;
mod rules;
mod search;
mod tiles;

pub use agent::TileAgent;
pub use archive::{Archive, Cell, Elite};
pub use corpus::{Corpus, CorpusError, SliceId};
pub use graph::{Crossing, Edge, Graph, GraphError, Node};
pub use linking::{Attempt, Linker};
pub use ngram::{Ngram, NgramError};
pub use rules::{Axis, Orientation, Rules, Style};
pub use search::{Method, Search};
pub use tiles::{TileRules, TileSet, TileSetError, TileSlice};
