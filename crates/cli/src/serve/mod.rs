mod collector;
mod database;
mod pages;
mod participant;
mod refusal;
mod researcher;
mod token;

use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Context, Result};
use axum::Router;
use serde_json::json;
use tokio::{net::TcpSocket, runtime::Runtime};

use self::{collector::Collector, database::Database, token::Token};
use crate::{
    output::{Output, Verdict},
    site::{self, Site},
    study,
};

/// Room for a whole study's participants to arrive at once.
const BACKLOG: u32 = 4096;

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
    let (app, token) = match protocol.zip(data) {
        None => match &site {
            Site::Folder(folder) => (pages::from_folder(folder), None),
            Site::Carried => (pages::from_memory(site.files()?)?, None),
        },
        Some((protocol, data)) => {
            let named = || data.display().to_string();
            let database = Database::open(&data, &protocol).with_context(named)?;
            let token = Token::open(&data).with_context(named)?;
            let collector = Collector::new(database);
            let api = participant::routes().merge(researcher::routes(&token)).with_state(collector);
            let pages = pages::from_memory(study::site::files(&site, &protocol, true)?)?;
            (Router::new().nest("/api", api).merge(pages), Some(token))
        }
    };
    Runtime::new()?.block_on(async {
        let listener = listen(bind).with_context(|| {
            format!("cannot listen on {bind}; choose another address, such as --bind 127.0.0.1:0")
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        let file = token.map(|token| token.file.display().to_string());
        let text = file.as_ref().map_or(format!("The arcade is open at {address}"), |file| {
            format!("The study is open at {address}\nIts logs are at {address}?page=collected, and in the lab at {address}lab/, with the token in {file}")
        });
        output.print(&text, &json!({ "address": address, "token_file": file }))?;
        axum::serve(listener, app).await?;
        Ok(Verdict::Passed)
    })
}

fn listen(bind: SocketAddr) -> std::io::Result<tokio::net::TcpListener> {
    let socket = if bind.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(bind)?;
    socket.listen(BACKLOG)
}
