use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use tightrope_server::{Files, Server, Stopped, StudyData};
use tightrope_study::{
    protocol,
    reader::{Assets, Checked},
    site::with_study,
};

use crate::{
    output::{Output, Verdict, warn},
    site::{self, Site},
    study,
};

#[derive(clap::Args)]
pub struct Options {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    bind: SocketAddr,
    /// A protocol to run, with assignment and collection
    #[arg(long, value_name = "FILE")]
    study: Option<PathBuf>,
    /// The folder for the study's database and token [default: beside the protocol, as NAME.data]
    #[arg(long, value_name = "DIR", requires = "study")]
    data: Option<PathBuf>,
    /// Give newcomers this release's games, in place of those that the study began with
    #[arg(long, requires = "study")]
    update_site: bool,
    #[command(flatten)]
    arcade: site::Choice,
}

pub fn run(
    Options { bind, study, data, update_site, arcade }: Options,
    output: Output,
) -> Result<Verdict> {
    let protocol = study.as_deref().map(study::load).transpose()?;
    let site = arcade.find()?;
    let data = data.or(study.map(|file| file.with_extension("data")));
    let (server, token_file) = match (protocol.zip(data), &site) {
        (None, Site::Folder(folder)) => (Server::of_folder(folder), None),
        (None, Site::Carried) => (Server::of_files(site.files()?)?, None),
        (Some((Checked { protocol, assets, .. }, folder)), _) => {
            let data = StudyData::open(&folder, &protocol)
                .with_context(|| folder.display().to_string())?;
            data.unpooled_edits(&protocol).iter().for_each(|edit| warn(edit));
            let token_file = data.token_file().display().to_string();
            let mut files = pin(study::site::blank(&site)?, &data, update_site)?;
            files.extend(with_earlier_versions(assets, &data)?);
            let site = protocol::Site { has_server: true, ..protocol::Site::of(protocol) };
            (Server::of_study(with_study(files, &site)?, data)?, Some(token_file))
        }
    };
    let announce = |address: SocketAddr| {
        let address = format!("http://{address}/");
        let text = token_file.as_ref().map_or(format!("The arcade is open at {address}"), |file| {
            format!("The study is open at {address}\nIts logs are at {address}?page=collected, and in the lab at {address}lab/, with the token in {file}")
        });
        output.print(&text, &json!({ "address": address, "token_file": token_file }))
    };
    if let Stopped::Unsettled(cause) = server.run(bind, announce)? {
        warn(&format!(
            "study.sqlite is not up to date on its own, so keep the whole data folder, and start the server again to settle it: {cause}"
        ));
    }
    Ok(Verdict::Passed)
}

/// The site to serve. Once a person has joined, that is the one they got, until it is `updated`.
fn pin(current: Files, data: &StudyData, is_updated: bool) -> Result<Files> {
    let file = data.site.file().display();
    let pinned = match data.site.read() {
        Ok(Some(pinned)) if pinned == current => return Ok(current),
        _ if is_updated || !data.has_begun()? => None,
        Ok(None) => {
            warn(&format!("people have joined, and {file} is missing, so this release's games are served from now on; if you have a back-up of that file, stop the server and put it there"));
            None
        }
        read => read.with_context(|| {
            format!("{file}: the site that the study began with cannot be read; restore it from a backup, or go on with this release's by adding --update-site")
        })?,
    };
    if let Some(pinned) = pinned {
        warn(&format!(
            "the study keeps the site that it began with ({file}), so that everyone plays the same games; to move on to this release's, add --update-site"
        ));
        return Ok(pinned);
    }
    // A full disk must not keep the server from saying so to participants, or from erasing.
    if let Err(error) = data.site.write(&current) {
        warn(&format!(
            "{file}: {error:#}; make room and start again, or an upgrade will change the games in mid-study"
        ));
    }
    Ok(current)
}

/// Someone who began under an earlier protocol finishes under it, and needs the files that it named.
fn with_earlier_versions(current: Assets, data: &StudyData) -> Result<Files> {
    let file = data.own_files.file().display();
    let cure = || format!("{file}: it cannot be read; restore it from a backup, or delete it");
    let kept = data.own_files.read().with_context(cure)?.unwrap_or_default();
    let mut all = current;
    if data.has_begun()? {
        all.extend(kept.clone());
    }
    let all = Files::from_iter(all);
    if all != kept
        && let Err(error) = data.own_files.write(&all)
    {
        warn(&format!("{file}: {error:#}; make room and start again before you change your game"));
    }
    Ok(all)
}
