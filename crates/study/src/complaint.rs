use std::fmt;

use tightrope_adapt::Message;

use crate::messages::STUDY;

/// Why an answer will not do.
#[derive(Clone, Debug, PartialEq)]
pub enum Complaint {
    Unanswered,
    Unticked,
    TooLong,
    PageTooLong,
    Unstorable,
    NotANumber,
    TooManyDigits,
    Ambiguous { whole: String, decimal: String },
    TooSmall(f64),
    TooLarge(f64),
}

impl Complaint {
    /// For the participant to read.
    pub fn message(&self) -> Message {
        match self {
            Self::Unanswered => "study-unanswered".into(),
            Self::Unticked => "study-unticked".into(),
            Self::TooLong => "study-too-long".into(),
            Self::PageTooLong => "study-page-too-long".into(),
            Self::Unstorable => "study-unstorable".into(),
            Self::NotANumber => "study-not-a-number".into(),
            Self::TooManyDigits => "study-too-many-digits".into(),
            Self::Ambiguous { whole, decimal } => {
                Message::new("study-ambiguous").with("whole", &**whole).with("decimal", &**decimal)
            }
            Self::TooSmall(least) => Message::new("study-too-small").with("least", *least),
            Self::TooLarge(most) => Message::new("study-too-large").with("most", *most),
        }
    }
}

/// In English.
impl fmt::Display for Complaint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message().in_english(&[STUDY]).unwrap_or_default())
    }
}
