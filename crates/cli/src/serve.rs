use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use tightrope_server::{Server, Stopped, StudyData};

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
    #[command(flatten)]
    arcade: site::Choice,
}

pub fn run(Options { bind, study, data, arcade }: Options, output: Output) -> Result<Verdict> {
    let protocol = study.as_deref().map(study::load).transpose()?;
    let site = arcade.find()?;
    let data = data.or(study.map(|file| file.with_extension("data")));
    let (server, token_file) = match (protocol.zip(data), &site) {
        (None, Site::Folder(folder)) => (Server::of_folder(folder), None),
        (None, Site::Carried) => (Server::of_files(site.files()?)?, None),
        (Some((protocol, folder)), _) => {
            let data = StudyData::open(&folder, &protocol)
                .with_context(|| folder.display().to_string())?;
            data.unpooled_edits(&protocol).iter().for_each(|edit| warn(edit));
            let token_file = data.token_file().display().to_string();
            (Server::of_study(study::site::files(&site, &protocol, true)?, data)?, Some(token_file))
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
