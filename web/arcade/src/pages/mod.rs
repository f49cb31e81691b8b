//! The arcade's own pages.

pub mod home;
pub mod logs;
