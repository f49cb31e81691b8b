//! A number as a participant types it: in any script's digits, with a point or a comma.

use crate::complaint::Complaint;

/// As many as an `f64` always keeps.
const MAX_DIGITS: usize = 15;
/// The zero of each script whose keyboards have digits of their own. The other nine follow it.
const ZEROS: [char; 20] = [
    '0', '٠', '۰', '߀', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '༠', '၀', '០', '᠐',
    '０',
];
/// Right-to-left keyboards and pasted text bring these.
const DIRECTION_MARKS: [char; 3] = ['\u{200e}', '\u{200f}', '\u{61c}'];

pub fn read(typed: &str) -> Result<f64, Complaint> {
    let plain: String =
        typed.chars().filter(|it| !DIRECTION_MARKS.contains(it)).map(ascii).collect();
    let plain = plain.trim();
    let (sign, unsigned) = match plain.strip_prefix('-') {
        Some(unsigned) => ("-", unsigned),
        None => ("", plain.strip_prefix('+').unwrap_or(plain)),
    };
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
        return Err(Complaint::NotANumber);
    }
    let decimals = fraction.trim_end_matches('0');
    if whole.trim_start_matches('0').len() + decimals.len() > MAX_DIGITS {
        return Err(Complaint::TooManyDigits);
    }
    // `1,500` is one and a half in Berlin, and so is `1.500` in London.
    if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
        let decimal = match decimals.len() {
            0 => format!("{sign}{whole}"),
            3 => format!("{sign}{whole}.{decimals}0"),
            _ => format!("{sign}{whole}.{decimals}"),
        };
        return Err(Complaint::Ambiguous { whole: format!("{sign}{digits}"), decimal });
    }
    let number: f64 =
        format!("{sign}0{whole}.{decimals}0").parse().or(Err(Complaint::NotANumber))?;
    // Adding zero turns −0 into 0.
    Ok(number + 0.0)
}

fn ascii(typed: char) -> char {
    let digit = |zero: char| char::from_digit(u32::from(typed).checked_sub(zero.into())?, 10);
    match typed {
        ',' | '٫' | '．' | '，' => '.',
        '−' | '–' | '－' => '-',
        _ => ZEROS.into_iter().find_map(digit).unwrap_or(typed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_it_was_meant() {
        for (typed, meant) in [
            ("1,5", 1.5),
            (" 25. ", 25.0),
            (",5", 0.5),
            ("0,125", 0.125),
            ("1234.567", 1234.567),
            ("−3", -3.0),
            ("+007", 7.0),
            ("\u{200f}٢٥", 25.0),
            ("۱٫۵", 1.5),
            ("２５", 25.0),
        ] {
            assert_eq!(read(typed), Ok(meant), "{typed}");
        }
    }

    #[test]
    fn anything_else_is_asked_again() {
        for typed in ["25-30", "1e3", "inf", "NaN", "1 5", "1,5,0", "-", ".", "12 h", "½", "--1"] {
            assert_eq!(read(typed), Err(Complaint::NotANumber), "{typed}");
        }
        assert_eq!(read("12345678901234567"), Err(Complaint::TooManyDigits));
    }

    #[test]
    fn both_readings_of_an_ambiguous_number_are_offered_in_spellings_that_are_clear() {
        for (typed, readings) in
            [("1,500", [1500.0, 1.5]), ("-1.234", [-1234.0, -1.234]), ("12.000", [12000.0, 12.0])]
        {
            let Err(Complaint::Ambiguous { whole, decimal }) = read(typed) else {
                panic!("{typed}")
            };
            assert_eq!([whole, decimal].map(|it| read(&it).unwrap()), readings);
        }
    }
}
