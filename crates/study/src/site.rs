//! A study's site: the arcade with the protocol written into its page, as files or as an archive.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};
use tightrope_log::SignalSource;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    protocol::{Protocol, Site},
    reader::origin,
};

/// Each one's path in the site, and its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

pub const PAGE: &str = "index.html";
const MARK: &str = r#"id="study""#;
const CHARSET: &str = r#"<meta charset="utf-8""#;

/// The page comes last, so that it is the last to be replaced.
pub fn with_study(mut files: Files, site: &Site) -> Result<Files> {
    files.sort_by_key(|(name, _)| name == PAGE);
    if let Some((_, bytes)) = files.last_mut() {
        *bytes = page(&String::from_utf8_lossy(bytes), site)?.into();
    }
    Ok(files)
}

/// The name of the study that a page runs.
pub fn study_in(page: &str) -> Option<String> {
    let (_, script) = page.split_once(MARK)?.1.split_once('>')?;
    let site: Site = serde_json::from_str(script.split_once('<')?.0).ok()?;
    Some(site.protocol.name)
}

/// What JATOS imports. `files` have no study in their page yet.
pub fn jatos_archive(mut files: Files, protocol: &Protocol) -> Result<Vec<u8>> {
    files.retain(|(name, _)| !name.starts_with("lab/") && name != "offline.js");
    let files = with_study(files, &Site { is_on_jatos: true, ..Site::of(protocol.clone()) })?;
    let (name, folder) = (&protocol.name, format!("tightrope-{}", protocol.name));
    // JATOS takes one with the same ids for a new version of the study, and keeps its results.
    let uuid = |part: &str| {
        let hex = format!("{:x}", Sha256::digest(json!([name, protocol.title, part]).to_string()));
        format!(
            "{}-{}-4{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..32]
        )
    };
    let workers =
        ["GeneralSingle", "GeneralMultiple", "PersonalSingle", "PersonalMultiple", "Jatos"];
    let properties = json!({"version": "3", "data": {
        "uuid": uuid("study"),
        "title": name,
        "dirName": folder,
        "componentList": [{"uuid": uuid("component"), "title": name, "htmlFilePath": PAGE, "active": true, "reloadable": true}],
        "batchList": [{"uuid": uuid("batch"), "title": "Default", "active": true, "allowedWorkerTypes": workers}],
    }});
    let assets = files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    zip([(format!("{name}.jas"), properties.to_string().into())].into_iter().chain(assets))
}

pub fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn page(arcade: &str, site: &Site) -> Result<String> {
    const CURE: &str = "the folder in --site is not the arcade's own; leave --site out, or name a folder that `cargo xtask build` made";
    ensure!(!arcade.contains(MARK), CURE);
    let charset = arcade.find(CHARSET).context(CURE)?;
    let (before, after) = arcade.split_at(charset + arcade[charset..].find('>').context(CURE)? + 1);
    let is_static = !site.has_server && !site.is_on_jatos && site.rehearsal.is_none();
    let datapipe =
        site.protocol.datapipe.as_ref().filter(|_| is_static).and_then(|it| origin(&it.address));
    let settings = site
        .protocol
        .specs()
        .filter(|it| it.director == SignalSource::DIRECTOR)
        .flat_map(|it| &it.settings);
    let relays = settings.filter_map(|it| match SignalSource::read(it.get("source")?.as_str()?)? {
        SignalSource::Relay(address) => Some(address),
        SignalSource::Strap => None,
    });
    // The browser itself then refuses any host that the protocol does not name.
    let policy = format!(
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; connect-src 'self' {}",
        Vec::from_iter(datapipe.as_deref().into_iter().chain(relays)).join(" ")
    );
    let study = json!(site).to_string().replace('<', "\\u003c");
    let jatos = if site.is_on_jatos { r#"<script src="jatos.js"></script>"# } else { "" };
    Ok(format!(
        r#"{before}<meta http-equiv="Content-Security-Policy" content="{policy}"><meta name="referrer" content="no-referrer"><script {MARK} type="application/json">{study}</script>{jatos}{after}"#
    ))
}
