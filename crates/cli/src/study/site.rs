//! A study's site: the arcade, with the protocol written into its page.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use maud::{PreEscaped, html};
use serde_json::json;
use tightrope_server::{Files, PAGE};
use tightrope_study::{
    protocol::{self, Protocol},
    reader::{Assets, origin},
};

use crate::{
    guard::{Force, OutFolder},
    site::Site,
};

const LAB: &str = "lab/";
/// The arcade as it is built for studies, which takes the place of the top folder.
const VARIANT: &str = "lab/study/";
const MARK: &str = r#"id="study""#;
const CHARSET: &str = r#"<meta charset="utf-8""#;

/// The files of any study's site, before a protocol is written into its page.
pub fn blank(arcade: &Site) -> Result<Files> {
    let mut files = arcade.files()?;
    if files.iter().any(|(name, _)| name.starts_with(VARIANT)) {
        files.retain(|(name, _)| name.starts_with(LAB));
        files.iter_mut().for_each(|(name, _)| *name = name.trim_start_matches(VARIANT).to_owned());
    }
    files.sort();
    Ok(files)
}

/// With `has_server`, the page sends its logs to where it came from. The page comes last.
pub fn files(mut files: Files, protocol: &Protocol, has_server: bool) -> Result<Files> {
    files.sort_by_key(|(name, _)| name == PAGE);
    if let Some((_, bytes)) = files.last_mut() {
        *bytes = page(&String::from_utf8_lossy(bytes), protocol, has_server)?.into();
    }
    Ok(files)
}

/// Files of an earlier build are left, as someone may be loading them.
pub fn build(
    arcade: &Site,
    protocol: &Protocol,
    assets: Assets,
    out: &Path,
    force: Force,
) -> Result<()> {
    let files = files(blank(arcade)?.into_iter().chain(assets).collect(), protocol, false)?;
    let (owner, names) =
        (format!("study build of {}", protocol.name), files.iter().map(|(name, _)| name));
    let is_its_site = study_in(&out.join(PAGE)).is_some_and(|name| name == protocol.name);
    let folder = OutFolder::claim(out, &owner, names, force, |_| is_its_site)?;
    files.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))
}

/// The name of the study that a page runs.
fn study_in(page: &Path) -> Option<String> {
    let page = fs::read_to_string(page).ok()?;
    let (_, script) = page.split_once(MARK)?.1.split_once('>')?;
    let site: protocol::Site = serde_json::from_str(script.split_once('<')?.0).ok()?;
    Some(site.protocol.name)
}

fn page(arcade: &str, protocol: &Protocol, has_server: bool) -> Result<String> {
    const CURE: &str = "the folder in --site is not the arcade's own; leave --site out, or name a folder that `cargo xtask build` made";
    ensure!(!arcade.contains(MARK), CURE);
    let charset = arcade.find(CHARSET).context(CURE)?;
    let (before, after) = arcade.split_at(charset + arcade[charset..].find('>').context(CURE)? + 1);
    let datapipe =
        protocol.datapipe.as_ref().filter(|_| !has_server).and_then(|it| origin(&it.address));
    // The browser itself then refuses any host that the protocol does not name.
    let policy = format!(
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; connect-src 'self' {}",
        datapipe.unwrap_or_default()
    );
    let study = json!(protocol::Site { protocol: protocol.clone(), has_server })
        .to_string()
        .replace('<', "\\u003c");
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(policy);
        meta name="referrer" content="no-referrer";
        script #study type="application/json" { (PreEscaped(study)) }
    };
    Ok(format!("{before}{}{after}", head.0))
}
