//! Instruments, translations, and how a protocol's file was saved.

use serde_json::{Value, json};

use crate::Workspace;

const CONSENT: &str = "name = 'a'\ntitle = 'A'\n[[step]]\nkind = 'consent'\ntext = 'Yes?'\n";
const HEADER: &str = "id,text,scale,labels,factor,reversed,expected,min,max,notes\n";

fn with_instrument(table: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(
        "a.toml",
        format!("{CONSENT}[[step]]\nkind = 'questionnaire'\ninstrument = 't.csv'"),
    );
    workspace.write("t.csv", table);
    workspace
}

fn with_words(table: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("a.toml", format!("words = 't.csv'\n{CONSENT}"));
    workspace.write("t.csv", table);
    workspace
}

fn protocol(workspace: &Workspace) -> Value {
    workspace.json("study pilot a.toml --participants 1 --out out");
    serde_json::from_str::<Value>(&workspace.read("out/a-0001.json")).unwrap()["protocol"].take()
}

#[track_caller]
fn names(workspace: &Workspace, mistake: &str) {
    let run = workspace.run("study check a.toml");
    assert!(run.code == 1 && run.err.contains(mistake), "{mistake}: {}", run.err);
}

#[test]
fn a_column_that_we_do_not_know_is_a_mistake_with_the_likely_name() {
    for (name, cure) in [
        ("subscale", "did you mean `factor`?"),
        ("Reverse scored", "did you mean `reversed`?"),
        ("correct answer", "did you mean `expected`?"),
        ("lables", "did you mean `labels`?"),
        ("comments", "did you mean `notes`?"),
        ("weight", "use one of: id, text"),
    ] {
        let workspace = with_instrument(&format!("id,text,scale,{name}\na,A,1 to 7,2\n"));
        names(&workspace, &format!("line 1: the column `{name}` has no meaning here; {cure}"));
    }
    names(&with_instrument("id,text,scale,,\na,A,1 to 7,,yes\n"), "line 2: `yes` is in column 5");
}

#[test]
fn a_cell_that_would_be_lost_or_miscounted_is_a_mistake() {
    for (row, mistake) in [
        (
            "b,B,1 to 5,,Fun",
            "line 3: the factor `Fun` would average `1 to 5` with `1 to 7` on line 2",
        ),
        ("b,B,0 to 6,,fun", "would average `0 to 6`"),
        ("b,B,number,,fun", "would average a number with"),
        ("b,B,1 to 7,,f-un", "spell them alike"),
        ("b,B,1 to 7,,ｆｕｎ.", "spell them alike"),
        ("fun,B,1 to 7", "also names the score of line 2"),
        ("b,B,number,,,yes", "column `reversed`: cannot use `yes`: only points"),
        ("b,B,choice,X|Y,,yes", "column `reversed`"),
        ("b,B,choice,X|Y,fun", "column `factor`"),
        ("b,B,text,X|Y", "`labels` would not be shown"),
        ("b,B,number,,,,2", "only points or a `choice` can be an attention check"),
        ("b,B,1 to 3,,,,1|4", "column `expected`"),
        ("b,B,1 to 3,,,,1|", "column `expected`"),
        ("b,B,1 to 3,,,,1|2|3", "every answer would pass"),
        ("b,B,1 to 7,,,,,1", "only a `number` has a `min`"),
        ("b,B,number,,,,,9,1", "write a number above `min`"),
        ("b,B,number,,,,,0,1.000", "it is ambiguous; write 1000 or 1"),
        ("b,#NAME?,text", "a formula that failed"),
        ("b,\"It was fun,1 to 3\nc,\"It was hard\",1 to 5", "line 3: a quotation mark"),
    ] {
        names(&with_instrument(&format!("{HEADER}a,A,1 to 7,,fun\n{row}\n")), mistake);
    }
}

#[test]
fn a_number_has_a_range_and_a_check_several_answers() {
    let rows = "a,A,number,,,no,,-1,\"2,5\",From our pilot\nb,B,1 to 3,Low|High,,,high | 2\n";
    let items = &protocol(&with_instrument(&format!("{HEADER}{rows}")))["steps"][1]["items"];
    assert_eq!([&items[0]["min"], &items[0]["max"]], [-1.0, 2.5]);
    assert_eq!(items[1]["expected"], json!(["2", "3"]));
}

#[test]
fn the_first_releases_tables_keep_their_hashes() {
    let items = "id,text,scale,labels,factor,reversed,expected\na,A,1 to 5,No|Yes,f,yes,\nb,B,choice,X|Y,,,y\nc,C,number,,,,\n";
    let words =
        "english,text,checked by\n+{} points,+{} pts,Ana\nRound {} of {},{2} : {1},\nPlay,,\n";
    let hash = |workspace: Workspace| workspace.json("study check a.toml")["hash"].take();
    assert_eq!(
        hash(with_instrument(items)),
        "5d0e1ab88486d7a23f70c848b6bac54510550bbb988a97560c49328736357bcb"
    );
    assert_eq!(
        hash(with_words(words)),
        "3b8649574dd319c2ddc4604ec1fa97b907cde8a4b60b1768a8c49d200b4abcc1"
    );
}

#[test]
fn the_template_survives_a_spreadsheet() {
    let template = Workspace::new().run("study words").out;
    let mut rows = csv::Reader::from_reader(template.strip_prefix('\u{feff}').unwrap().as_bytes());
    let mut saved = csv::WriterBuilder::new()
        .delimiter(b';')
        .from_writer(Vec::from("\u{feff}english;text\r\n"));
    for row in rows.records() {
        let english = &row.unwrap()[0];
        assert!(
            !english.starts_with(|it: char| "=+-@".contains(it) || it.is_ascii_digit()),
            "{english}"
        );
        saved.write_record([english, &format!("{english}ж")]).unwrap();
    }
    let words =
        &protocol(&with_words(str::from_utf8(&saved.into_inner().unwrap()).unwrap()))["words"];
    for phrase in include_str!("../../../study/src/reader/phrases.txt").lines() {
        assert_eq!(words[phrase], format!("{phrase}ж"));
    }
}

#[test]
fn a_template_that_excel_garbled_is_still_read() {
    let workspace = with_words("\u{feff}english,text\r\nOne momentâ€¦,Un instant\r\n");
    assert_eq!(protocol(&workspace)["words"], json!({"One moment…": "Un instant"}));
}

#[test]
fn each_mistake_in_a_translation_is_named() {
    for (row, mistake) in [
        ("Round {} of {},{1} sur {1}", "part 2 of the English's 2 has no place"),
        ("Round {} of {},{1} sur {7}", "`{7}` stands for nothing"),
        ("Round {} of {},{0} sur {1}", "`{0}` stands for nothing"),
        ("Round {} of {},{} sur {1} {}", "`{}` stands for nothing"),
        ("Round {},Manche {n}", "`{n}` stands for nothing"),
        ("Round {},Manche { }", "`{ }` stands for nothing"),
        ("Round {},Manche {}}", "`}` stands for nothing"),
        ("Round {},Manche ｛｝", "`｛｝` stands for nothing"),
        ("Round {},Manche %s", "part 1 of the English's 1 has no place"),
        ("Play,Jouer {}", "as the English has 0"),
        ("One moment…,Un instantâ€¦", "is a garbled `…`"),
        ("#NAME?,+{} points", "a formula that failed"),
        ("Play,\"Jouer\nContinue,Continuer\"", "it takes in the next row"),
        ("Play,,Jouer", "line 2: `text` is empty, and `Jouer` is in column 3"),
    ] {
        names(&with_words(&format!("english,text,french\n{row}\n")), mistake);
    }
    names(&with_words("\"english,text\";text\n\"Play,\";Jouer\n"), "the wrong separator");
}

#[test]
fn a_slip_that_is_hard_to_see_in_a_protocol_is_named() {
    let workspace = Workspace::new();
    for (line, mistake) in [
        ("format = '1'", "without quotes"),
        ("language =\u{a0}'fr'", "unusual space (U+00A0)"),
        ("language\u{a0}= 'fr'", "unusual space (U+00A0)"),
    ] {
        workspace.write("a.toml", format!("{line}\n{CONSENT}"));
        names(&workspace, mistake);
    }
}
