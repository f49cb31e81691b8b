//! Studies: a checked protocol, one participant's way through it, and the log that they leave.
//! It knows no game.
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
pub mod complaint;
#[doc(hidden)]
pub mod device;
#[doc(hidden)]
pub mod entry;
#[doc(hidden)]
pub mod markdown;
#[doc(hidden)]
pub mod messages;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod position;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod reader;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod ready_made;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod setup_mistake;
#[doc(hidden)]
pub mod shuffle;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod site;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod weight;

pub use check::Breach;
pub use log::{Answer, Assignment, Finish, Page, Reload, StudyLog};
