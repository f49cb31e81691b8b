//! Numbers as spreadsheets write them: `1234.5`, `1,234.5`, `1.234,5` or `1 234,5`.

use anyhow::{Context, Result, bail, ensure};

const MARKS: [char; 2] = ['.', ','];
const GROUPERS: [char; 6] = ['.', ',', ' ', '\'', '\u{a0}', '\u{202f}'];

/// Whether a cell says that it has no number, as spreadsheets, R, pandas and SPSS do.
pub fn is_missing(cell: &str) -> bool {
    const SPELLINGS: [&str; 9] = ["", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null"];
    SPELLINGS.iter().any(|it| it.eq_ignore_ascii_case(cell.trim()))
}

/// The decimal mark of a whole table, if its numbers show one and agree on it.
pub fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut marks = cells.filter_map(own_decimal_mark);
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// Reads a number. `table_mark` settles a cell such as `1,234`, which could be either.
pub fn parse(cell: &str, table_mark: Option<char>) -> Result<f64> {
    const CURE: &str = "write a plain number, such as 12.5";
    let mark = match own_decimal_mark(cell).or(table_mark) {
        Some(mark) => mark,
        None if cell.matches(',').count() == 1 => {
            let [thousands, decimal] = ["", "."].map(|mark| cell.replace(',', mark));
            bail!("the comma is ambiguous; write {thousands:.40} or {decimal:.40}");
        }
        None => '.',
    };
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
    ensure!(whole.split(GROUPERS).skip(1).all(|group| group.len() == 3), CURE);
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = format!("{}{point}{fraction}", whole.replace(GROUPERS, "").replace('−', "-"));
    plain.parse().ok().filter(|number: &f64| number.is_finite()).context(CURE)
}

/// The cell's last point or comma, unless that could just as well separate thousands.
fn own_decimal_mark(cell: &str) -> Option<char> {
    let (whole, rest) = cell.split_at(cell.rfind(MARKS)?);
    let (mark, fraction) = (rest.chars().next()?, &rest[1..]);
    let digits = whole.trim_start_matches(['-', '−', '+']);
    let exponent =
        fraction.split_once(['e', 'E']).filter(|(_, power)| power.parse::<i32>().is_ok());
    let is_figure = |it: char| it.is_ascii_digit() || GROUPERS.contains(&it);
    let is_number = [digits, exponent.map_or(fraction, |it| it.0)].concat().chars().all(is_figure);
    let could_group = exponent.is_none()
        && fraction.len() == 3
        && (1..=3).contains(&digits.len())
        && digits != "0";
    (is_number && !could_group && !whole.contains(mark)).then_some(mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_spellings_need_no_context() {
        for cell in
            ["1234.5", "1234,5", "1,234.5", "1.234,5", "1\u{a0}234,50", "1.2345e3", "1,2345E+03"]
        {
            assert_eq!(parse(cell, None).unwrap(), 1234.5, "{cell}");
        }
        for cell in ["1,23,4.5", "12 s", "NaN", "1.2.3", "1 2"] {
            assert!(parse(cell, None).is_err(), "{cell}");
        }
    }

    #[test]
    fn the_rest_of_the_table_settles_an_unclear_one() {
        let mark = |cells: [&str; 2]| decimal_mark(cells.into_iter());
        assert_eq!(parse("1.234", mark(["2,5", "a.b"])).unwrap(), 1234.0);
        assert_eq!(parse("1,234", mark(["2,5", "7"])).unwrap(), 1.234);
        assert_eq!(parse("1,234", mark(["2.5", "7"])).unwrap(), 1234.0);
        assert!(parse("1,234", mark(["2,5", "2.5"])).is_err());
    }
}
