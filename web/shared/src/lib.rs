//! What the arcade, a study's pages and the lab share: views, pages, input, sound and storage.

#![allow(missing_docs, reason = "only the crates beside this one use it")]

pub mod address;
mod art;
pub mod clock;
pub mod dom;
pub mod fetch;
pub mod input;
pub mod messages;
mod ordering;
pub mod pages;
pub mod play;
pub mod presenter;
pub mod registry;
pub mod researcher;
pub mod scene;
pub mod screen;
pub mod settings;
mod sound;
pub mod storage;
pub mod views;
