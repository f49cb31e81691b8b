//! Serves the site's files. Browsers ask again for any that a rebuild could change.

use std::{io::Write, path::Path};

use anyhow::Result;
use axum::{
    Router,
    body::Bytes,
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{
            ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH,
            VARY,
        },
    },
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use flate2::{Compression, write::GzEncoder};
use tower_http::{
    compression::CompressionLayer, services::ServeDir, set_header::SetResponseHeaderLayer,
};

use crate::{Files, PAGE, keys::sha256};

const ASK_AGAIN: &str = "no-cache";
const KEEP: &str = "public, max-age=31536000, immutable";

/// A file that is compressed once, however many participants ask for it.
#[derive(Clone)]
struct File {
    plain: Bytes,
    gzipped: Bytes,
    kind: String,
    tag: String,
    caching: &'static str,
}

pub fn from_folder(site: &Path) -> Router {
    let revalidate =
        SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static(ASK_AGAIN));
    Router::new()
        .fallback_service(ServeDir::new(site))
        .layer(CompressionLayer::new())
        .layer(revalidate)
}

pub fn from_memory(files: Files) -> Result<Router> {
    let mut all = std::collections::BTreeMap::new();
    for (name, bytes) in files {
        all.insert(format!("/{name}"), File::new(&name, bytes)?);
    }
    let all = std::sync::Arc::new(all);
    Ok(Router::new().fallback(get(async move |uri: axum::http::Uri, headers: HeaderMap| {
        let path = uri.path();
        let page = if path.ends_with('/') { PAGE } else { "" };
        match all.get(&format!("{path}{page}")) {
            Some(file) => file.answer(&headers),
            // Relative, since a proxy may serve the site under any path.
            None if path == "/lab" => Redirect::temporary("lab/").into_response(),
            None => StatusCode::NOT_FOUND.into_response(),
        }
    })))
}

/// The build puts a hash of a file's contents into its path, unless it is a way in.
fn has_hash(path: &str) -> bool {
    path.split(['-', '_', '.', '/']).any(|it| it.len() >= 12 && u64::from_str_radix(it, 16).is_ok())
}

impl File {
    fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&bytes)?;
        Ok(Self {
            gzipped: gzip.finish()?.into(),
            kind: mime_guess::from_path(name).first_or_octet_stream().to_string(),
            tag: format!("W/\"{}\"", sha256(&bytes)),
            caching: if has_hash(name) { KEEP } else { ASK_AGAIN },
            plain: bytes.into(),
        })
    }

    fn answer(&self, request: &HeaderMap) -> Response {
        let has = |name, part: &str| {
            request.get(name).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains(part))
        };
        let headers = [
            (CONTENT_TYPE, &*self.kind),
            (ETAG, &self.tag),
            (CACHE_CONTROL, self.caching),
            (VARY, "accept-encoding"),
        ];
        if has(IF_NONE_MATCH, &self.tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if has(ACCEPT_ENCODING, "gzip") {
            (headers, [(CONTENT_ENCODING, "gzip")], self.gzipped.clone()).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}
