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

/// The rows of what `study words` prints: English, text, id and notes.
fn template(workspace: &Workspace, arguments: &str) -> Vec<csv::StringRecord> {
    let table = workspace.run(&format!("study words {arguments}")).out;
    let mut rows = csv::Reader::from_reader(table.strip_prefix('\u{feff}').unwrap().as_bytes());
    rows.records().map(Result::unwrap).collect()
}

#[test]
fn the_template_survives_a_spreadsheet() {
    let rows = template(&Workspace::new(), "--language en");
    let mut saved = csv::WriterBuilder::new()
        .delimiter(b';')
        .from_writer(Vec::from("\u{feff}English;Text;ID\r\n"));
    for row in &rows {
        assert!(
            !row[0].starts_with(|it: char| "=+-@".contains(it) || it.is_ascii_digit()),
            "{row:?}"
        );
        saved.write_record([&row[0], &format!("{}ж", &row[0]), &row[2]]).unwrap();
    }
    let workspace = with_words(str::from_utf8(&saved.into_inner().unwrap()).unwrap());
    let messages = &protocol(&workspace)["messages"];
    for row in &rows {
        assert_eq!(messages[&row[2]], format!("{}ж", row[0].trim_start_matches('\'')));
    }
    assert!(!workspace.run("study check a.toml").out.contains("`words`"));
}

#[test]
fn a_table_without_ids_is_carried_over_into_one_with_the_plurals_of_its_language() {
    let old = "english,text\nRound {} of {},{2}: runda {}\n{} points,{} punktów\na key,klucz\n";
    let workspace = with_words(old);
    let rows = template(&workspace, "--language pl t.csv");
    let row = |key: &str| rows.iter().find(|it| &it[2] == key).map(|it| [&it[1], &it[3]]);
    assert_eq!(row("page-round-of"), Some(["{all}: runda {round}", ""]));
    assert_eq!(row("page-points[other]").unwrap()[0], "{count} punktów");
    assert_eq!(row("page-points[few]"), Some(["", "For a count of 2, 3, 4, 22, 23 and so on"]));
    assert_eq!(row("roguelike-keys[1]").unwrap()[0], "klucz");
    assert_eq!(row("page-points[two]"), None);
    assert!(workspace.run("study check a.toml").out.contains("study words --language en"));

    workspace.write("t.csv", workspace.run("study words --language pl t.csv").out);
    assert_eq!(template(&workspace, "--language pl t.csv"), rows);
}

#[test]
fn a_table_that_was_never_filled_in_and_a_language_by_name_are_pointed_out() {
    let workspace = with_words(&Workspace::new().run("study words").out);
    assert!(workspace.run("study check a.toml").out.contains("Rows of `words` with no text"));
    workspace.write("b.toml", format!("language = 'polish'\n{CONSENT}"));
    assert!(workspace.run("study check b.toml").out.contains("use a tag such as pl"));
    workspace.refuses("study words --language polish", "no language tag");
}

#[test]
fn a_table_of_format_2_opens_whole() {
    let workspace = with_words(include_str!("../fixtures/words-format-2.csv"));
    let expected = json!({
        "page-play": "Graj",
        "page-round-of": "Runda {round} z {all}",
        "page-points-gained[one]": "+jeden punkt",
        "page-points-gained[few]": "+{count} punkty",
        "page-points-gained[other]": "+{count} punktów",
        "reason-fixed": "Trudność jest stała.",
        "maze-hint-of-another-release": "{press}, aby skoczyć.",
    });
    assert_eq!(protocol(&workspace)["messages"], expected);
    assert!(workspace.run("study check a.toml").out.contains("never shows"));
}

#[test]
fn each_mistake_in_a_table_with_ids_is_named() {
    for (row, mistake) in [
        ("Runda {round},page-round-of", "`{all}` has no place"),
        ("Runda {runda},page-round", "`{runda}` stands for nothing; use only `{round}`"),
        ("Runda {round} {},page-round", "`{}` stands for nothing"),
        ("Graj {count},page-play", "`{count}` stands for nothing; remove it"),
        ("Graj,page-plya", "did you mean `page-play`?"),
        ("Graj,", "column `id`"),
        ("Graj,page-play[one]", "no plurals"),
        ("punkt,page-points[single]", "write a count or one of zero, one"),
        ("punkt,page-points[one]", "`page-points[other]` has none"),
        ("punkty,page-points", "`{count}` has no place"),
        ("Stop,page-pause", "has two texts"),
    ] {
        names(&with_words(&format!("english,text,id\nPause,Pauza,page-pause\nx,{row}\n")), mistake);
    }
    let loose = with_words("english,text,id\nx,{ Round } z {},PAGE-ROUND-OF \n");
    assert_eq!(protocol(&loose)["messages"], json!({"page-round-of": "{round} z {all}"}));
    let numbered = with_words("english,text,id\nx,{2}: { Round },PAGE-ROUND-OF \n");
    assert_eq!(protocol(&numbered)["messages"], json!({"page-round-of": "{all}: {round}"}));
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
