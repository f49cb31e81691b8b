mod collector;
mod connections;
mod database;
mod keys;
mod pages;
mod participant;
mod refusal;
mod researcher;
pub mod size;
mod token;

use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Context, Result};
use axum::Router;
use serde_json::json;
use tightrope_analysis::results::differences;
use tightrope_session::study::protocol::Protocol;
use tokio::runtime::Runtime;

use self::{collector::Collector, database::Database, token::Token};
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
    let (app, study) = match protocol.zip(data) {
        None => match &site {
            Site::Folder(folder) => (pages::from_folder(folder), None),
            Site::Carried => (pages::from_memory(site.files()?)?, None),
        },
        Some((protocol, data)) => {
            let named = || data.display().to_string();
            let database = Database::open(&data, &protocol).with_context(named)?;
            let token = Token::open(&data).with_context(named)?;
            warn_of_edits(&database, &protocol);
            let collector = Collector::new(database);
            let api = participant::routes()
                .merge(researcher::routes(&token))
                .with_state(collector.clone());
            let pages = pages::from_memory(study::site::files(&site, &protocol, true)?)?;
            (Router::new().nest("/api", api).merge(pages), Some((token, collector)))
        }
    };
    Runtime::new()?.block_on(async {
        let listener = connections::listen(bind).with_context(|| {
            format!("cannot listen on {bind}; choose another address, such as --bind 127.0.0.1:0")
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        let stop = connections::stop_signal()?;
        let file = study.as_ref().map(|(token, _)| token.file.display().to_string());
        let text = file.as_ref().map_or(format!("The arcade is open at {address}"), |file| {
            format!("The study is open at {address}\nIts logs are at {address}?page=collected, and in the lab at {address}lab/, with the token in {file}")
        });
        output.print(&text, &json!({ "address": address, "token_file": file }))?;
        if let Some((_, collector)) = &study {
            tokio::spawn(collector.clone().keep_erasing());
        }
        connections::serve(listener, app, stop).await;
        if let Some((_, collector)) = study
            && let Err(cause) = collector.with(Database::close).await
        {
            warn(&format!("study.sqlite is not up to date on its own, so keep the whole data folder, and start the server again to settle it: {cause}"));
        }
        Ok(Verdict::Passed)
    })
}

fn warn_of_edits(database: &Database, protocol: &Protocol) {
    for (earlier, people) in database.earlier_versions().unwrap_or_default() {
        for difference in differences(earlier, protocol) {
            warn(&format!(
                "the protocol has changed since people began under it (logs: {people}): {difference}"
            ));
        }
    }
}
