//! Studies: a checked protocol, one participant's way through it, and the log that they leave.
//!
//! All that a participant does becomes an *entry* in a list that only grows. Storage and uploads
//! deal in entries, and a [`StudyLog`] is what they add up to.

mod check;
mod hash;
mod log;
mod order;
mod typed_number;

// The command and the page share these. They are not kept stable for other programs.
#[doc(hidden)]
pub mod answer;
#[doc(hidden)]
pub mod entry;
#[doc(hidden)]
pub mod position;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod words;

pub use check::Breach;
pub(crate) use log::whole_sessions;
pub use log::{Answer, Assignment, Block, Finish, Page, Reload, Role, StudyLog, StudyRound};
