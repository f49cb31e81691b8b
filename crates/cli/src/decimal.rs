//! The flag that settles a table's decimal mark.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tightrope_study::table::number::{Ambiguous, Mark};

#[derive(Clone, Copy, clap::Args)]
pub struct Decimal {
    /// The decimal mark, for numbers such as 1.040 that could be read either way
    #[arg(long, ignore_case = true, value_name = "MARK", value_parser = marks())]
    pub decimal: Option<Mark>,
}

fn marks() -> impl TypedValueParser<Value = Mark> {
    let names =
        [PossibleValue::new("point").help("1,234.5"), PossibleValue::new("comma").help("1.234,5")];
    PossibleValuesParser::new(names)
        .map(|name| if name.eq_ignore_ascii_case("point") { Mark::Point } else { Mark::Comma })
}

impl Decimal {
    /// Adds this option to the cures for an ambiguous number.
    pub fn offer(error: anyhow::Error) -> anyhow::Error {
        if error.root_cause().is::<Ambiguous>() {
            return anyhow::anyhow!("{error:#}, or add `--decimal point` or `--decimal comma`");
        }
        error
    }
}
