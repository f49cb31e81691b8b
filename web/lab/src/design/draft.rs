//! The files of the study that is being written. Its texts outlast a reload.

use std::collections::BTreeMap;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_shared::storage::{Local, Store};
use tightrope_study::{
    reader::MAX_BYTES,
    ready_made::{PROTOCOLS, TABLES},
    table::text::decode,
};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::jobs::blob;

const KEY: &str = "tightrope:lab-draft";
const FORMAT: u32 = 1;
const EDITABLE: [&str; 5] = [".toml", ".csv", ".tsv", ".txt", ".md"];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    format: u32,
    /// The protocol's path, if there is one.
    pub protocol: Option<String>,
    pub texts: BTreeMap<String, String>,
    /// Pictures, games and the like. Storage has no room for them.
    #[serde(skip)]
    pub others: BTreeMap<String, Blob>,
    /// Whether it has changed since it was opened or downloaded.
    pub is_edited: bool,
}

impl Draft {
    pub fn ready_made(file: &str) -> Self {
        let files = PROTOCOLS.iter().filter(|it| it.0 == file).chain(TABLES);
        let texts = files.map(|(name, text)| ((*name).to_owned(), (*text).to_owned())).collect();
        Self { protocol: Some(file.to_owned()), texts, ..Self::default() }
    }

    pub fn stored() -> Option<Self> {
        serde_json::from_str::<Self>(&Local.get(KEY).ok()??).ok().filter(|it| it.format == FORMAT)
    }

    /// Returns whether it could.
    pub fn store(&self) -> bool {
        Local.set(KEY, &json!(Self { format: FORMAT, ..self.clone() }).to_string()).is_ok()
    }

    /// Only the new files. A folder with the protocol in it is the study's own, and is left off their paths.
    pub async fn of_files(files: Vec<(String, Blob)>) -> Self {
        let is_protocol = |path: &&String| path.to_lowercase().ends_with(".toml");
        let nearest = files
            .iter()
            .map(|it| &it.0)
            .filter(is_protocol)
            .min_by_key(|it| it.matches('/').count());
        let top = nearest
            .and_then(|it| it.split_once('/'))
            .map(|(top, _)| format!("{top}/"))
            .unwrap_or_default();
        let mut draft =
            Self { protocol: nearest.map(|it| it[top.len()..].to_owned()), ..Self::default() };
        for (path, file) in &files {
            let path = path.strip_prefix(&top).unwrap_or(path).to_owned();
            if path.split('/').any(|it| it == "node_modules") {
                continue;
            }
            match text_of(&path, file).await {
                Some(text) => _ = draft.texts.insert(path, text),
                None => _ = draft.others.insert(path, file.clone()),
            }
        }
        draft
    }

    /// A file that comes with no folder takes the place of the one of its name.
    pub fn add(&mut self, new: Self) {
        let place = |draft: &Self, name: String| {
            let mut known = draft
                .texts
                .keys()
                .chain(draft.others.keys())
                .filter(|it| it.rsplit('/').next() == Some(&name));
            known.next().filter(|_| known.next().is_none()).cloned().unwrap_or(name.clone())
        };
        for (name, text) in new.texts {
            let path = place(self, name);
            self.others.remove(&path);
            self.texts.insert(path, text);
        }
        for (name, file) in new.others {
            let path = place(self, name);
            self.texts.remove(&path);
            self.others.insert(path, file);
        }
        self.protocol = new.protocol.map(|name| place(self, name)).or(self.protocol.take());
    }

    pub fn files(&self) -> impl Iterator<Item = (String, Blob)> {
        self.texts
            .iter()
            .map(|(name, text)| (name.clone(), blob(text.as_bytes(), "")))
            .chain(self.others.clone())
    }
}

/// One that is not text stays as it is, so that the check can say why.
async fn text_of(path: &str, file: &Blob) -> Option<String> {
    let is_editable = EDITABLE.iter().any(|it| path.to_lowercase().ends_with(it))
        && file.size() <= MAX_BYTES as f64;
    let bytes = JsFuture::from(is_editable.then(|| file.array_buffer())?).await.ok()?;
    decode(&Uint8Array::new(&bytes).to_vec()).ok()
}
