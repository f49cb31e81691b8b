use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use axum::{
    Router,
    http::{HeaderValue, header::CACHE_CONTROL},
};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};
use tower_http::{
    compression::CompressionLayer, services::ServeDir, set_header::SetResponseHeaderLayer,
};

use crate::output::{Output, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    bind: SocketAddr,
    /// The built site [default: `dist` in the checkout that holds this command, or here]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

pub fn run(Options { bind, site }: Options, output: Output) -> Result<Verdict> {
    let site = site.or_else(site_beside_command).unwrap_or_else(|| "dist".into());
    anyhow::ensure!(
        is_site(&site),
        "{}: there is no site here; run `cargo xtask build`, or name its folder with --site",
        site.display()
    );
    // Browsers ask again each time, so a rebuilt site never mixes with an old one.
    let revalidate =
        SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let app = Router::new()
        .fallback_service(ServeDir::new(site))
        .layer(CompressionLayer::new())
        .layer(revalidate);
    Runtime::new()?.block_on(async {
        let listener = TcpListener::bind(bind).await.with_context(|| {
            format!("cannot listen on {bind}; choose another address, such as --bind 127.0.0.1:0")
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        output
            .print(&format!("The arcade is open at {address}"), &json!({ "address": address }))?;
        axum::serve(listener, app).await?;
        Ok(Verdict::Passed)
    })
}

/// The command is built into `target/<profile>/`, beside the checkout's `dist/`.
fn site_beside_command() -> Option<PathBuf> {
    let command = std::env::current_exe().ok()?;
    Some(command.ancestors().nth(3)?.join("dist")).filter(|site| is_site(site))
}

fn is_site(folder: &Path) -> bool {
    folder.join("index.html").is_file()
}
