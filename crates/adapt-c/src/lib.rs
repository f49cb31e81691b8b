//! [`Adaptive`](tightrope_adapt::Adaptive) and [`Walker`](tightrope_adapt::mdp::Walker) for C.
//!
//! `include/tightrope.h` documents each function, and what its caller must see to.
#![expect(unsafe_code, reason = "C hands us pointers")]
#![expect(missing_docs, clippy::missing_safety_doc, reason = "the header documents what C sees")]

pub mod adaptive;
pub mod boundary;
pub mod walker;
