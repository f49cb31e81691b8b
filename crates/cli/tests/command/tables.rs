//! How any table is read, seen through `stats`.

use serde_json::Value;
use tightrope_determinism::Seed;

use crate::Workspace;

const STATS: &str = "stats t.csv --value v --group g";
const AMBIGUOUS: &str = "or add `--decimal point` or `--decimal comma`";

/// One group for each value, so that the means are the numbers as read.
fn table(separator: char, values: &[impl AsRef<str>], other: &str) -> String {
    let row = |(at, value)| format!("g{at}{separator}\"{value}\"{separator}\"{other}\"\n");
    let rows = String::from_iter(values.iter().map(AsRef::as_ref).enumerate().map(row));
    format!("g{separator}v{separator}other\n{rows}")
}

fn means(tests: &Value) -> Vec<f64> {
    tests["groups"].as_array().unwrap().iter().map(|it| it["mean"].as_f64().unwrap()).collect()
}

#[test]
fn a_columns_own_numbers_settle_its_decimal_mark() {
    let workspace = Workspace::new();
    for (separator, values, other, expected) in [
        (',', ["1.234", "2"], "1,2", [1.234, 2.0]),
        (';', ["1,234", "2"], "2.1", [1.234, 2.0]),
        (',', ["1.234", "2.345"], "x", [1.234, 2.345]),
        (';', ["1,234", "2,345"], "2,5", [1.234, 2.345]),
        (';', ["1.040", "850,5"], "2.1", [1040.0, 850.5]),
        (',', ["1,040", "1,200,000"], "2,5", [1040.0, 1.2e6]),
    ] {
        workspace.write("t.csv", table(separator, &values, other));
        assert_eq!(means(&workspace.json(STATS)), expected, "{values:?}");
    }
}

#[test]
fn a_number_that_could_be_either_needs_the_flag() {
    let workspace = Workspace::new();
    for (separator, value, beside, other) in [
        (';', "1.040", "850", "x"),
        (',', "1.040", "850", "x"),
        (';', "1,040", "850", "2,5"),
        (';', "1.040", "1.210", "2.1"),
        (',', "1,040", "1,210", "2.1"),
        (',', "1.040", "1.210", "2,5"),
        ('\t', "1,040", "1,210", "x"),
    ] {
        workspace.write("t.csv", table(separator, &[value, beside], other));
        workspace.refuses(STATS, "line 2, column `v`");
        workspace.refuses(STATS, AMBIGUOUS);
        let read = ["point", "comma"]
            .map(|it| means(&workspace.json(&format!("{STATS} --decimal {it}")))[0]);
        assert_eq!(read, if value.contains('.') { [1.04, 1040.0] } else { [1040.0, 1.04] });
    }
    workspace.write("t.csv", table(';', &["2.5"], "x"));
    workspace.refuses(&format!("{STATS} --decimal comma"), "is not the `,` that --decimal gives");
    workspace.write("t.csv", "kills;damage;level\n1.000;5;1\n200;5;1\n");
    workspace.refuses("anfis --table t.csv", AMBIGUOUS);
    workspace.refuses("anfis --table t.csv --decimal comma", "needs at least 12 rows");
}

#[test]
fn a_spreadsheets_numbers_are_read_right_or_refused() {
    let (workspace, mut read) = (Workspace::new(), 0);
    for trial in 0..120 {
        let mut stream = Seed::new(3).stream("table", trial);
        let (separator, point, grouper) =
            [(',', ".", ","), (';', ",", "."), ('\t', ",", " ")][stream.index(3)];
        let (decimals, most) = (stream.index(5), [9.0, 900.0, 9e3, 9e6][stream.index(4)]);
        let plain = [(); 4].map(|()| format!("{:.decimals$}", stream.between(1.0, most)));
        let spell = |plain: &String| {
            let mut text = plain.replace('.', point);
            let whole = plain.find('.').unwrap_or(plain.len());
            for at in (1..whole).rev().filter(|at| (whole - at).is_multiple_of(3)) {
                text.insert_str(at, grouper);
            }
            text
        };
        let other = ["1,2", "2.1", "x"][stream.index(3)];
        workspace.write("t.csv", table(separator, &plain.each_ref().map(spell), other));
        let run = workspace.run(&format!("{STATS} --json"));
        if run.code == 0 {
            let expected = plain.map(|it| it.parse::<f64>().unwrap());
            assert_eq!(means(&serde_json::from_str(&run.out).unwrap()), expected, "{trial}");
            read += 1;
        } else {
            assert!(run.err.contains(AMBIGUOUS), "{trial}: {}", run.err);
        }
    }
    assert!(read > 100, "{read}");
}

#[test]
fn a_stray_quote_or_separator_is_named_by_its_line() {
    let workspace = Workspace::new();
    for (rows, message) in [
        ("b,2,\"too hard\na,3,ok\n", "line 3: a quotation mark"),
        ("b,2,\"too hard", "line 3: a quotation mark"),
        ("b,2,\"too hard\r\na,3,\"ok\"\r\n", "line 3: a quotation mark"),
        ("b,2,\"\na,3,\"\nb,4,ok\n", "line 3: a quotation mark"),
        ("b,2,\"one\ntwo\"\na,3,\"three\n", "line 5: a quotation mark"),
        ("\"b\"c,2,ok\n", "line 3: a cell begins with a quotation mark"),
        ("b,2,5,\n", "line 3 has more cells"),
        ("b,#DIV/0!,\n", "line 3, column `v`: `#DIV/0!` is what a spreadsheet saves"),
    ] {
        workspace.write("t.csv", format!("g,v,comment\na,1,ok\n{rows}"));
        workspace.refuses(STATS, message);
    }
    workspace.write("t.csv", "\"My title\ng,v\na,1\n");
    workspace.refuses(STATS, "line 1: a quotation mark");
}

#[test]
fn an_untidy_cell_matters_only_in_a_column_that_is_read() {
    let workspace = Workspace::new();
    workspace.write(
        "t.csv",
        b"g,v,comment\na,1,\"Fun\" it was\nb,2,tr\xe8s\nc,3,\"long,\nhard, \"\"dull\"\", slow\"\nd,4,5\" tall",
    );
    assert_eq!(means(&workspace.json(STATS)), [1.0, 2.0, 3.0, 4.0]);
    workspace.write("t.csv", b"g,v\na,1\ntr\xe8s,2\n");
    workspace.refuses(STATS, "line 3: it is not UTF-8");
}

#[test]
fn text_is_judged_by_its_bytes() {
    let workspace = Workspace::new();
    // The replacement character is a letter like any other, and `analyze` writes it.
    let text = "g\tv\r\né\u{fffd}\t1.5\r\n";
    let utf16 = Vec::from_iter(
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes),
    );
    for bytes in [text.as_bytes(), &utf16] {
        workspace.write("t.csv", bytes);
        assert_eq!(workspace.json(STATS)["groups"][0]["name"], "é\u{fffd}");
    }
    for bytes in [&utf16[2..], &utf16[..utf16.len() - 1]] {
        workspace.write("t.csv", bytes);
        workspace.refuses(STATS, "it is not UTF-8");
    }
    workspace.write("s.json", b"{\n\"caf\xe9\": 1}");
    workspace.refuses("direct --levels 3 --settings s.json", "line 2: it is not UTF-8");
}

#[test]
fn a_workbook_is_told_to_be_saved_as_csv() {
    let workspace = Workspace::new();
    for start in [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0"] {
        workspace.write("t.csv", [start, b"\ng,v\na,1\n"].concat());
        for line in [STATS, "train --table t.csv", "anfis --table t.csv"] {
            workspace.refuses(line, "save the sheet as \"CSV UTF-8\"");
        }
        workspace.refuses("rate t.csv", "not plain text");
    }
}
