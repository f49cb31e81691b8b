//! `publish`: logs that name nobody, and the results that they give.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use tightrope_analysis::{
    publication::{LEFT_OUT, Publisher},
    results::{self, Member, Results},
};
use tightrope_games::registry::DECLARATIONS;
use tightrope_log::SignalSource;

use crate::{
    analyze::{self, gather, name_problems, read_again},
    guard::{Force, OutFolder},
    output::{Output, Verdict, warn},
};

const LOGS: &str = "logs";
const README: &str = "README.md";

#[derive(clap::Args)]
pub struct Options {
    /// Logs, bundles, JATOS's exports, or folders or zips of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A folder of its own for the copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep what participants typed. Known ids are hidden, but read it all before you publish
    #[arg(long)]
    free_text: bool,
    /// An optional box of the consent, such as box-3, that has nothing to do with sharing. Anyone who left another unticked is left out
    #[arg(long, value_name = "BOX")]
    ignore_box: Vec<String>,
    #[command(flatten)]
    force: Force,
}

pub fn run(
    Options { paths, out, free_text, ignore_box, force }: Options,
    output: Output,
) -> Result<Verdict> {
    check_apart(&paths, &out)?;
    analyze::check_rereadable(&paths)?;
    let collection = gather(&paths, None, true)?;
    let results = Results::of(&collection, results::Options::default(), DECLARATIONS);
    name_problems(&collection, &results, &paths)?;
    let published = agreeing(&results, &ignore_box);
    let mut blocks = published.iter().flat_map(|it| &it.record.blocks);
    if blocks.any(|it| it.director == SignalSource::DIRECTOR) {
        warn(
            "the copy keeps any readings of the body, as replay needs them; check that your consent allows sharing those",
        );
    }
    // A log's id is not trusted to make a file's name.
    let names = BTreeMap::from_iter(
        (1..).zip(published).map(|(at, it)| (&it.record.source, format!("{LOGS}/{at:05}.json"))),
    );
    ensure!(
        !names.is_empty(),
        "no log can be trusted and has every optional box ticked, so there is nothing to publish; see the warnings above"
    );

    let folder = OutFolder::claim(
        &out,
        "publish",
        names.values().map(String::as_str).chain([README]),
        force,
        |_| false,
    )?;
    folder.remove_earlier(LOGS)?;
    folder.ensure_no_others(LOGS)?;
    let publisher = Publisher::new(&results, free_text);
    read_again(
        &paths,
        "Copying",
        |found| names.get(&found.source).map(|name| (name, publisher.copy(&found.text))),
        |(name, copy)| {
            folder.write(
                name,
                copy.map_err(|problem| anyhow!("a log changed while it was read: {problem}"))?,
            )
        },
    )?;
    let left_out = collection.records().len() - names.len();
    folder.write(README, readme(names.len(), left_out, free_text))?;
    analyze::write_copy(&out.join(LOGS), &out.join("results"), force)?;

    let text = format!(
        "{}: {} logs and their results, with no recruiter's id, code or file name. Logs left out as repeats, as untrusted or for an unticked box: {left_out}.\n{}",
        out.display(),
        names.len(),
        if free_text {
            "Read the free text in results/answers.csv before you publish it."
        } else {
            "Free text is left out. Rare answers, such as a high age, may still tell who someone is."
        }
    );
    output
        .print(
            &text,
            &json!({"folder": out.to_string_lossy(), "logs": names.len(), "left_out": left_out}),
        )
        .map(|()| Verdict::Passed)
}

/// An optional box may be the one that allows sharing, so whoever left one unticked stays out.
fn agreeing<'a>(results: &'a Results, ignored: &[String]) -> Vec<&'a Member<'a>> {
    let (mut agreeing, mut refusals) = (Vec::new(), BTreeMap::<_, usize>::new());
    for (_, member) in results.members().filter(|(_, it)| Publisher::is_published(it)) {
        let unticked =
            Vec::from_iter(Publisher::unticked(member).filter(|it| !ignored.contains(&it.id)));
        unticked.iter().for_each(|it| *refusals.entry((&it.id, &it.text)).or_default() += 1);
        agreeing.extend(unticked.is_empty().then_some(member));
    }
    for ((id, text), count) in refusals {
        warn(&format!(
            "left out for not ticking \"{text:.200}\": {count}. If that box has nothing to do with sharing, add --ignore-box {id}"
        ));
    }
    agreeing
}

/// Raw logs must not lie in what is published, nor the copy among the logs that are read.
fn check_apart(paths: &[PathBuf], out: &Path) -> Result<()> {
    let out = out.canonicalize().or_else(|_| std::path::absolute(out))?;
    for path in paths.iter().filter_map(|it| it.canonicalize().ok()) {
        ensure!(
            !path.starts_with(&out) && !out.starts_with(&path),
            "--out and {} lie one inside the other; give the copy a folder of its own",
            path.display()
        );
    }
    Ok(())
}

fn readme(logs: usize, left_out: usize, has_free_text: bool) -> String {
    let free_text = if has_free_text {
        "In free text, `[id]` stands for a known id.".into()
    } else {
        format!("Free text reads `{LEFT_OUT}`.")
    };
    format!(
        "# Data of a Tightrope study

`{LOGS}/` has {logs} logs, one for each participant. `results/` has the report, tidy tables, their codebook and scripts that repeat the tests.

```sh
tightrope replay {LOGS}/*.json          # checks that each result follows from the recorded presses
tightrope analyze {LOGS} --out again    # writes the results again
```

Recruiters' ids, completion codes, return addresses, the names of files and times of day have been removed, so the protocol has a new hash.
{free_text} Logs that were left out, as a person's repeat, as untrusted or for want of consent to share: {left_out}.
"
    )
}
