//! What a worker does with a study's files: checks them, and builds from them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_analysis::results::{measure_ids, wave};
use tightrope_games::{
    own_levels::{LevelSet, Trust},
    registry::{DECLARATIONS, MESSAGES},
};
use tightrope_log::Setup;
use tightrope_session::{empty_log, verify};
use tightrope_study::{
    protocol::{Protocol, Script, Site},
    reader::{self, Checked, English, MAX_BYTES, Surroundings, Wave},
    setup_mistake::SetupMistake,
    site::{self, Files},
    table::text::decode,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::jobs::{self, UNREADABLE, blob};

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The protocol's path among the files.
    pub protocol: String,
    pub product: Option<Product>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Product {
    /// The page and the researcher's files of a site that tries out this place.
    Rehearsal(u32),
    Site,
    Jatos,
    /// The files themselves, which may have mistakes.
    Sources,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Verdict {
    pub name: String,
    /// Each with its line in the protocol.
    pub mistakes: Vec<(usize, String)>,
    pub notes: Vec<String>,
    /// The conditions at each place of the design.
    pub places: Vec<String>,
}

struct Folder<'a> {
    files: &'a BTreeMap<String, Blob>,
    /// The protocol's own, with a `/` at its end unless it is the top.
    base: &'a str,
}

/// From lists of the study's files and of a blank site's, each `[path, blob]`, to the JSON of a
/// [`Verdict`] and such a list of what was made.
pub fn work(request: &Request, subject: &Array) -> JsValue {
    let [own, blank] = [0, 1].map(|at| from_list(subject.get(at).unchecked_ref()));
    let folder = Folder {
        files: &own,
        base: &request.protocol[..request.protocol.rfind('/').map_or(0, |at| at + 1)],
    };
    let text =
        folder.read(&request.protocol[folder.base.len()..], MAX_BYTES).and_then(|it| decode(&it));
    let checked = text
        .map_err(|error| vec![(1, format!("{error:#}"))])
        .and_then(|text| reader::read(&text, &folder));
    let mut verdict = checked.as_ref().map_or_else(
        |mistakes| Verdict { mistakes: mistakes.clone(), ..Verdict::default() },
        describe,
    );
    let made = match (request.product, checked) {
        (Some(Product::Sources), _) => {
            read_all(&own).and_then(site::zip).map(|it| vec![("study-files.zip".to_owned(), it)])
        }
        (Some(product), Ok(checked)) => {
            read_all(&blank).and_then(|blank| make(product, checked, blank))
        }
        _ => Ok(Vec::new()),
    };
    let made =
        made.map_err(|error| verdict.mistakes.push((1, format!("{error:#}")))).unwrap_or_default();
    Array::of2(
        &json!(verdict).to_string().into(),
        &to_list(made.into_iter().map(|(name, bytes)| (name, blob(&bytes, "")))),
    )
    .into()
}

pub fn to_list(files: impl IntoIterator<Item = (String, Blob)>) -> Array {
    files.into_iter().map(|(name, file)| Array::of2(&name.into(), &file)).collect()
}

pub fn from_list(list: &Array) -> BTreeMap<String, Blob> {
    let pairs = list.iter().map(JsCast::unchecked_into::<Array>);
    pairs
        .map(|it| (it.get(0).as_string().unwrap_or_default(), it.get(1).unchecked_into()))
        .collect()
}

fn describe(Checked { protocol, notes, .. }: &Checked) -> Verdict {
    let order = |place| protocol.order(place, tightrope_determinism::Seed::new(0)).join(", then ");
    let is_dealt = protocol.places() > 1 || protocol.conditions.len() == 1;
    let places = (0..protocol.places())
        .map(|place| if is_dealt { order(place) } else { "The whole study".into() });
    let untried = protocol
        .specs()
        .any(|it| it.script.is_some())
        .then(|| "Your own director is first run when you click through, so do that".into());
    Verdict {
        name: protocol.name.clone(),
        mistakes: Vec::new(),
        notes: notes.iter().cloned().chain(untried).collect(),
        places: places.collect(),
    }
}

fn make(
    product: Product,
    Checked { protocol, assets, .. }: Checked,
    mut files: Files,
) -> Result<Files> {
    let name = protocol.name.clone();
    files.retain(|(name, _)| name == site::PAGE || !matches!(product, Product::Rehearsal(_)));
    files.extend(assets);
    match product {
        Product::Rehearsal(place) => {
            site::with_study(files, &Site { rehearsal: Some(place), ..Site::of(protocol) })
        }
        Product::Jatos => {
            Ok(vec![(format!("{name}.jzip"), site::jatos_archive(files, &protocol)?)])
        }
        _ => Ok(vec![(
            format!("{name}-site.zip"),
            site::zip(site::with_study(files, &Site::of(protocol))?)?,
        )]),
    }
}

fn read_all(files: &BTreeMap<String, Blob>) -> Result<Files> {
    files
        .iter()
        .map(|(name, file)| {
            Ok((name.clone(), jobs::read(file).context(UNREADABLE).context(name.clone())?))
        })
        .collect()
}

impl Folder<'_> {
    fn path(&self, name: &str) -> String {
        let (whole, mut parts) = (format!("{}{name}", self.base), Vec::new());
        for part in whole.split(['/', '\\']).filter(|it| !["", "."].contains(it)) {
            if part == ".." { _ = parts.pop() } else { parts.push(part) }
        }
        parts.join("/")
    }
}

impl Surroundings for Folder<'_> {
    /// Files that were picked one by one have lost their folders, and are found by their own names.
    fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>> {
        let path = self.path(name);
        let file = self.files.get(&path).or_else(|| self.files.get(path.rsplit('/').next()?));
        let file =
            file.context("it is not among the files here; add it, and mind the letter case")?;
        ensure!(
            file.size() <= limit as f64,
            "is larger than the limit of {} MiB; split it",
            limit >> 20
        );
        jobs::read(file).context(UNREADABLE)
    }

    fn list(&self, folder: &str) -> Result<Option<Vec<String>>> {
        let start = self.path(folder) + "/";
        let inside = Vec::from_iter(
            self.files.keys().filter_map(|it| it.strip_prefix(&start)).map(str::to_owned),
        );
        Ok(Some(inside).filter(|it| !it.is_empty()))
    }

    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }

    fn check(&self, setup: Setup) -> Result<(), SetupMistake> {
        Ok(empty_log(setup).map(drop)?)
    }

    /// A module cannot be loaded without waiting, so it is first tried in a rehearsal.
    fn try_script(&self, _script: &Script, _setup: Setup) -> Result<(), String> {
        Ok(())
    }

    fn levels(&self, game: &str, files: &[(String, String)]) -> Result<String, Vec<String>> {
        LevelSet::read(game, files, Trust::None).map(|levels| levels.pack())
    }

    fn english(&self) -> English {
        English::with(&MESSAGES.concat())
    }

    fn measures(&self, protocol: &Protocol) -> Vec<String> {
        measure_ids(protocol, DECLARATIONS)
    }

    fn wave(&self, names: &[String]) -> Result<Wave> {
        wave(names, self, verify, DECLARATIONS)
    }
}
