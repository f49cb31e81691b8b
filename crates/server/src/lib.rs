//! Serves the arcade, or a study with its assignment and collection.

mod collector;
mod connections;
mod database;
mod keys;
mod limits;
mod pages;
mod participant;
mod pinned_site;
mod refusal;
mod researcher;
mod token;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use axum::Router;
use tightrope_analysis::results::differences;
use tightrope_study::protocol::Protocol;
use tokio::runtime::Runtime;

use self::{collector::Collector, database::Database, token::Token};
pub use self::{
    database::{is_beside_database, is_database},
    pinned_site::PinnedSite,
};

/// A folder's own page.
pub const PAGE: &str = "index.html";
const SITE: &str = "site.zip";
const OWN_FILES: &str = "own-files.zip";

/// A site: each file's path, with `/` between its parts, and its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// A study's data folder, once it is open.
pub struct StudyData {
    database: Database,
    token: Token,
    /// The site that its participants get.
    pub site: PinnedSite,
    /// The researcher's own files, in every version that a participant may have begun with.
    pub own_files: PinnedSite,
}

/// What is to be served.
pub struct Server {
    app: Router,
    collector: Option<Collector>,
}

/// How a server stopped.
pub enum Stopped {
    /// A study's database is one whole file.
    Cleanly,
    /// With why some of its data is still in other files.
    Unsettled(String),
}

impl StudyData {
    /// Makes the folder if it is new, and upgrades it if it is old.
    pub fn open(folder: &Path, protocol: &Protocol) -> Result<Self> {
        Ok(Self {
            database: Database::open(folder, protocol)?,
            token: Token::open(folder)?,
            site: PinnedSite::at(folder.join(SITE)),
            own_files: PinnedSite::at(folder.join(OWN_FILES)),
        })
    }

    /// Whether any person has joined. Bots do not count.
    pub fn has_begun(&self) -> Result<bool> {
        Ok(self.database.has_people()?)
    }

    /// Where the researcher's token is.
    pub fn token_file(&self) -> PathBuf {
        self.token.file.clone()
    }

    /// A sentence for each way in which logs here cannot be pooled with those of `protocol`.
    pub fn unpooled_edits(&self, protocol: &Protocol) -> Vec<String> {
        let mut edits = Vec::new();
        for (earlier, people) in self.database.earlier_versions().unwrap_or_default() {
            edits.extend(differences(earlier, protocol).into_iter().map(|difference| {
                format!("the protocol has changed since people began under it (logs: {people}): {difference}")
            }));
        }
        edits
    }
}

impl Server {
    /// Reads each file afresh, so a rebuilt site is served at once.
    pub fn of_folder(site: &Path) -> Self {
        Self { app: pages::from_folder(site), collector: None }
    }

    /// Serves a site from memory.
    pub fn of_files(site: Files) -> Result<Self> {
        Ok(Self { app: pages::from_memory(site)?, collector: None })
    }

    /// The same, with `api/` for participants and the researcher.
    pub fn of_study(site: Files, StudyData { database, token, .. }: StudyData) -> Result<Self> {
        let collector = Collector::new(database);
        let api =
            participant::routes().merge(researcher::routes(&token)).with_state(collector.clone());
        let app = Router::new().nest("/api", api).merge(pages::from_memory(site)?);
        Ok(Self { app, collector: Some(collector) })
    }

    /// Serves until Ctrl-C or a request to terminate. `announce` is given the address once it is open.
    pub fn run(
        self,
        bind: SocketAddr,
        announce: impl FnOnce(SocketAddr) -> Result<()>,
    ) -> Result<Stopped> {
        Runtime::new()?.block_on(async {
            let listener = connections::listen(bind).with_context(|| {
                format!(
                    "cannot listen on {bind}; choose another address, such as --bind 127.0.0.1:0"
                )
            })?;
            let stop = connections::stop_signal()?;
            announce(listener.local_addr()?)?;
            if let Some(collector) = &self.collector {
                tokio::spawn(collector.clone().keep_erasing());
            }
            connections::serve(listener, self.app, stop).await;
            let Some(collector) = self.collector else { return Ok(Stopped::Cleanly) };
            Ok(match collector.with(Database::close).await {
                Ok(()) => Stopped::Cleanly,
                Err(cause) => Stopped::Unsettled(cause.to_string()),
            })
        })
    }
}
