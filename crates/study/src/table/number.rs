//! Numbers as spreadsheets write them: `1234.5`, `1,234.5`, `1.234,5` or `1 234,5`.
//!
//! Most cells show which mark is the decimal one. An *unclear* cell, such as `1.040`, does not.
//! It is settled by the rest of its column, or refused.

use anyhow::{Context, Result, bail, ensure};

const GROUPERS: [char; 8] = ['.', ',', ' ', '\'', '’', '\u{a0}', '\u{2009}', '\u{202f}'];
const CURE: &str = "write a plain number, such as 12.5";
/// Beside a number this many times its size, `1.040` may well be a thousand and forty.
const FAR: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// How one column writes its numbers.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// By the user, so no cell may differ.
    Given(Mark),
    Found(Mark),
    /// Only clear cells can be read.
    Unsettled,
}

/// A cell that could be read either way.
#[derive(Debug, thiserror::Error)]
#[error("it is ambiguous; write {thousands} or {decimal}")]
pub struct Ambiguous {
    thousands: String,
    decimal: String,
}

enum Shape {
    Whole,
    /// It can only be read with this decimal mark.
    Clear(Mark),
    /// It has this mark once, before three digits.
    Unclear(Mark),
}

/// What the cells of a column show.
#[derive(Default)]
struct Survey {
    clear: Vec<Mark>,
    unclear: Vec<Mark>,
    /// Of the whole and clear numbers, without their signs.
    largest: f64,
    /// Of the unclear numbers, read as decimals.
    least_unclear: Option<f64>,
}

impl Mark {
    fn sign(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

impl Spelling {
    /// `suits_separator` says whether a table like this one usually has that decimal mark, and
    /// `shown_elsewhere` gives the marks of its other columns. Neither ever makes a mark separate
    /// thousands: they can only confirm or put in doubt that it is the decimal one.
    pub fn settle<'a>(
        cells: impl Iterator<Item = &'a str>,
        given: Option<Mark>,
        suits_separator: impl Fn(Mark) -> bool,
        shown_elsewhere: impl FnOnce() -> Vec<Mark>,
    ) -> Self {
        if let Some(mark) = given {
            return Self::Given(mark);
        }
        let Survey { clear, unclear, largest, least_unclear } = Survey::of(cells);
        let (&[mark], Some(least)) = (&unclear[..], least_unclear) else { return Self::Unsettled };
        let could_be_thousands = largest > FAR * least;
        let is_decimal = match clear[..] {
            [shown] if shown == mark => true,
            [shown] if could_be_thousands => return Self::Found(shown),
            [] if could_be_thousands || !suits_separator(mark) => false,
            [] if largest > 0.0 => true,
            [] => {
                let shown = shown_elsewhere();
                !shown.contains(&mark.other()) && (mark == Mark::Point || shown.contains(&mark))
            }
            _ => false,
        };
        if is_decimal { Self::Found(mark) } else { Self::Unsettled }
    }

    pub fn parse(self, cell: &str) -> Result<f64> {
        match (shape(cell), self) {
            (Shape::Clear(own), Self::Given(mark)) if own != mark && read(cell, own).is_ok() => {
                bail!(
                    "its decimal mark is not the `{}` that --decimal gives; correct one",
                    mark.sign()
                )
            }
            (Shape::Clear(mark), _) | (_, Self::Given(mark) | Self::Found(mark)) => {
                read(cell, mark)
            }
            (Shape::Whole, Self::Unsettled) => read(cell, Mark::Point),
            (Shape::Unclear(mark), Self::Unsettled) => {
                let [thousands, decimal] = [read(cell, mark.other())?, read(cell, mark)?];
                // A fourth decimal is what makes 1.234 clear.
                let decimal = match decimal.to_string() {
                    text if matches!(shape(&text), Shape::Unclear(_)) => text + "0",
                    text => text,
                };
                bail!(Ambiguous { thousands: thousands.to_string(), decimal })
            }
        }
    }
}

impl Survey {
    fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut survey = Self::default();
        let add = |marks: &mut Vec<Mark>, mark| {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        };
        for cell in cells.filter(|cell| !is_missing(cell)) {
            let shape = shape(cell);
            let mark = match shape {
                Shape::Whole => Mark::Point,
                Shape::Clear(mark) | Shape::Unclear(mark) => mark,
            };
            let Some(size) = value(cell, mark).map(f64::abs) else { continue };
            match shape {
                Shape::Whole => survey.largest = survey.largest.max(size),
                Shape::Clear(_) => {
                    add(&mut survey.clear, mark);
                    survey.largest = survey.largest.max(size);
                }
                Shape::Unclear(_) => {
                    add(&mut survey.unclear, mark);
                    survey.least_unclear = Some(survey.least_unclear.unwrap_or(size).min(size));
                }
            }
        }
        survey
    }
}

/// Whether a cell says that it has no number, as spreadsheets, R, pandas and SPSS do.
pub fn is_missing(cell: &str) -> bool {
    const SPELLINGS: [&str; 10] = ["", "-", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null"];
    SPELLINGS.iter().any(|it| it.eq_ignore_ascii_case(cell.trim()))
}

/// The decimal mark that most of a column's filled cells show clearly.
pub fn prevailing_mark<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Mark> {
    let filled = cells.filter(|cell| !is_missing(cell));
    [Mark::Point, Mark::Comma].into_iter().find(|&mark| {
        let shows_it = |cell: &&str| {
            matches!(shape(cell), Shape::Clear(own) if own == mark) && value(cell, mark).is_some()
        };
        2 * filled.clone().filter(shows_it).count() > filled.clone().count()
    })
}

fn shape(cell: &str) -> Shape {
    let Some(at) = cell.rfind(['.', ',']) else { return Shape::Whole };
    let mark = if cell[at..].starts_with('.') { Mark::Point } else { Mark::Comma };
    let (whole, fraction) = (cell[..at].trim_start_matches(['-', '−', '+']), &cell[at + 1..]);
    let is_digits = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
    let could_lead = (1..=3).contains(&whole.len()) && is_digits(whole) && !whole.starts_with('0');
    if whole.contains(mark.sign()) {
        Shape::Clear(mark.other())
    } else if could_lead && fraction.len() == 3 && is_digits(fraction) {
        Shape::Unclear(mark)
    } else {
        Shape::Clear(mark)
    }
}

fn read(cell: &str, mark: Mark) -> Result<f64> {
    let number = value(cell, mark).context(CURE)?;
    ensure!(number.is_finite(), CURE);
    Ok(number)
}

fn value(cell: &str, mark: Mark) -> Option<f64> {
    let (whole, fraction) = cell.split_once(mark.sign()).unwrap_or((cell, ""));
    let mut groups = whole.split(GROUPERS);
    let mut plain = groups.next()?.replace('−', "-");
    let lead = plain.trim_start_matches(['-', '+']).len();
    for group in groups {
        ((1..=3).contains(&lead) && group.len() == 3).then(|| plain.push_str(group))?;
    }
    if !fraction.is_empty() {
        plain.extend([".", fraction]);
    }
    plain.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_spellings_need_no_context() {
        for cell in
            ["1234.5", "1234,5", "1,234.5", "1.234,5", "1\u{a0}234,50", "1.2345e3", "1,2345E+03"]
        {
            assert_eq!(Spelling::Unsettled.parse(cell).unwrap(), 1234.5, "{cell}");
        }
        assert_eq!(Spelling::Unsettled.parse("−1.234.567").unwrap(), -1_234_567.0);
        for cell in ["1,23,4.5", "12 s", "NaN", "1.2.3", "1 2", "2024 123", "1e999"] {
            assert!(Spelling::Unsettled.parse(cell).is_err(), "{cell}");
        }
    }

    #[test]
    fn the_rest_of_the_column_settles_an_unclear_one() {
        for (cells, expected) in [
            ("1,234 2,5", Some(1.234)),
            ("1.234 850,5", Some(1234.0)),
            ("1,234 2,000,000", Some(1234.0)),
            ("1.234 2", Some(1.234)),
            ("1.234 5.678", Some(1.234)),
            ("1,234 5,678", None),
            ("1.234 850", None),
            ("1,234 2.5", None),
            ("1,234 2,5 2.5", None),
            ("1,234 1.234 2", None),
        ] {
            let spelling = Spelling::settle(cells.split(' '), None, |_| true, Vec::new);
            assert_eq!(spelling.parse(&cells[..5]).ok(), expected, "{cells}");
        }
    }
}
