//! A recording of someone's body, as a table with a `time` in seconds and a column of values.

use anyhow::{Context, Result, bail, ensure};
use tightrope_adapt::{Settings, signal};
use tightrope_determinism::maths::round_to;
use tightrope_log::SignalSource;

use super::{fields::Fields, reading::Reading};
use crate::table::{Column, Limits, Sheet};

pub const LIMITS: Limits = Limits { bytes: 64 << 20, rows: 2_000_000 };
/// Every participant's log holds the recording.
const MAX_SECONDS: f64 = 4.0 * 3600.0;
/// Rows may be this many seconds apart. With more, a change would be over before the next.
const LONGEST_INTERVAL: usize = 15;
const TIMES: [&str; 5] = ["time", "seconds", "timestamp", "time (s)", "time (seconds)"];
/// Of several columns, the first of these is taken.
const USUAL: [&str; 3] = ["heart_rate", "excitement", "value"];
const MISSING: [&str; 7] = ["", "-", "--", "na", "n/a", "nan", "null"];

/// Takes in a condition's or a step's `signal`: a source, or the file of a recording.
pub(super) fn take_in(
    fields: &mut Fields,
    director: &str,
    settings: &mut Option<Settings>,
    reading: &Reading,
) {
    let (given, column) = (fields.text("signal"), fields.text("signal_column"));
    let Some(given) = given else {
        if column.is_some() {
            fields.blame("signal_column", "name the recording too, as in signal = \"pulse.csv\"");
        }
        return;
    };
    let source = given.trim().trim_end_matches('/').to_lowercase();
    if !director.trim().eq_ignore_ascii_case(SignalSource::DIRECTOR) {
        fields.blame(
            "signal",
            "only the shooter's director `signal` listens to one; use that, or delete this line",
        );
    } else if SignalSource::read(&source).is_some() {
        settings.get_or_insert_default().set("source", source);
    } else if source.contains("://") {
        fields.blame("signal", SignalSource::CURE);
    } else {
        match reading
            .surroundings
            .read(&given, LIMITS.bytes)
            .and_then(|it| read(&it, column.as_deref()))
        {
            Ok(values) => settings.get_or_insert_default().set("recording", values),
            Err(error) => fields
                .blame("signal", format!("{}: {error:#}", reading.surroundings.describe(&given))),
        }
    }
}

/// The mean value of each second from the first, or `None` where the signal was lost.
pub fn read(bytes: &[u8], column: Option<&str>) -> Result<Vec<Option<f64>>> {
    let expected = Vec::from_iter(TIMES.into_iter().chain(USUAL).chain(column));
    let sheet = Sheet::read(bytes, &expected, LIMITS.rows)?;
    let time = sheet.column(&TIMES)?;
    let value = match column {
        Some(name) => sheet.column(&[name])?,
        None => usual_column(&sheet, &time)?,
    };
    let [times, values] = [&time, &value].map(|it| sheet.spelling(it, None));
    let (mut sums, mut ends) = (Vec::<(f64, f64)>::new(), None);
    for row in sheet.rows() {
        let second = row.read(&time, |cell| {
            let now = times.parse(cell).context("times are in seconds")?;
            let (first, last) = ends.unwrap_or((now, now));
            ensure!(now >= last, "the time goes back; sort the rows by time");
            ensure!(
                now - first < MAX_SECONDS,
                "a recording lasts 4 hours at most; give its times in seconds, or cut it"
            );
            ends = Some((first, now));
            // Decimal times such as 2.3 and 0.3 must come out a whole second apart.
            Ok((now - first + 1e-6) as usize)
        })?;
        sums.resize(second + 1, (0.0, 0.0));
        if !MISSING.contains(&&*row.text(&value).to_lowercase()) {
            let number = row.read(&value, |cell| {
                let number = values.parse(cell)?;
                signal::reading(number)
                    .map(|_| number)
                    .context("it is too large; keep values within ±2,000,000")
            })?;
            // A sensor that has lost contact gives 0.
            sums[second] = (sums[second].0 + number, sums[second].1 + f64::from(number != 0.0));
        }
    }
    ensure!(
        sums.iter().any(|it| it.1 > 0.0),
        "the column `{}` has no values; name another",
        value.name
    );
    let mean = |(sum, count): (f64, f64)| (count > 0.0).then(|| round_to(sum / count, 3));
    let mut values = Vec::from_iter(sums.into_iter().map(mean));
    fill_between_rows(&mut values)?;
    Ok(values)
}

/// A watch may save a value only every few seconds. A gap of twice the usual one is a lost signal.
fn fill_between_rows(values: &mut [Option<f64>]) -> Result<()> {
    let known = Vec::from_iter(values.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))));
    let mut gaps = Vec::from_iter(known.windows(2).map(|pair| pair[1].0 - pair[0].0));
    gaps.sort_unstable();
    let usual = gaps.get(gaps.len() / 2).copied().unwrap_or(1);
    ensure!(
        usual <= LONGEST_INTERVAL,
        "its values are {usual} seconds apart; give one at least every {LONGEST_INTERVAL}, with times in seconds"
    );
    for pair in known.windows(2).filter(|pair| pair[1].0 - pair[0].0 < 2 * usual) {
        let ((start, from), (end, to)) = (pair[0], pair[1]);
        for (step, value) in values[start..end].iter_mut().enumerate() {
            *value = Some(round_to(from + (to - from) * step as f64 / (end - start) as f64, 3));
        }
    }
    Ok(())
}

fn usual_column(sheet: &Sheet, time: &Column) -> Result<Column> {
    let others = Vec::from_iter(sheet.columns().filter(|it| it != time && !it.name.is_empty()));
    match (USUAL.into_iter().find(|it| sheet.has(it)), &others[..]) {
        (Some(name), _) => sheet.column(&[name]),
        (None, [only]) => Ok(only.clone()),
        (None, _) => bail!(
            "it is not clear which column has the signal; name it with `signal_column` or --signal-column, or call it `value`"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_second_gets_its_mean_however_the_table_was_saved() {
        for table in [
            "time,bpm\n0.3,70\n0.8,72\n1.3,\n2.3,0\n4.3,65.5\n5.3,66\n6.3,67\n",
            "Time (s),HR (bpm)\n0,71\n1,--\n4,65.5\n5,66\n6,67\n",
            "My strap\r\n\r\nHeart Rate;Time;x\r\n70;0,3;1\r\n72;0,8;1\r\nNaN;1,3;1\r\n65,5;4,3;1\r\n66;5,3;1\r\n67;6,3;1",
        ] {
            assert_eq!(
                read(table.as_bytes(), None).unwrap(),
                [Some(71.0), None, None, None, Some(65.5), Some(66.0), Some(67.0)]
            );
        }
        for (table, cure) in [
            ("time,a,b\n0,1,2", "which column"),
            ("time,a\n5,1\n4,1", "line 3"),
            ("time,a\n0,1\n1e9,1", "4 hours"),
            ("time,a\n0,1\n60,2\n120,3", "60 seconds apart"),
        ] {
            assert!(
                format!("{:#}", read(table.as_bytes(), None).unwrap_err()).contains(cure),
                "{cure}"
            );
        }
    }

    #[test]
    fn the_seconds_between_regular_rows_are_filled_and_a_missed_row_is_not() {
        let values = read(b"time,bpm\n0,60\n2,64\n4,62\n8,70\n10,70", None).unwrap();
        let values = Vec::from_iter(values.into_iter().map(Option::unwrap_or_default));
        assert_eq!(values, [60.0, 62.0, 64.0, 63.0, 62.0, 0.0, 0.0, 0.0, 70.0, 70.0, 70.0]);
    }
}
