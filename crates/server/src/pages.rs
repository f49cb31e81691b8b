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
use percent_encoding::percent_decode_str;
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
    /// There is none of a file that was packed before it came to us.
    gzipped: Option<Bytes>,
    /// How such a file was packed.
    encoding: Option<&'static str>,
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
        let path = percent_decode_str(uri.path()).decode_utf8_lossy();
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

/// Unity's web exports are packed beforehand, and leave it to the server to say how.
fn unpacked_name(name: &str) -> Option<(&str, &'static str)> {
    let (inner, ending) = name.rsplit_once('.')?;
    let (_, encoding) = [("gz", "gzip"), ("br", "br")].into_iter().find(|it| it.0 == ending)?;
    [".wasm", ".js", ".data", ".json"]
        .iter()
        .any(|it| inner.ends_with(it))
        .then_some((inner, encoding))
}

fn gzip(bytes: &[u8]) -> Result<Bytes> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    Ok(gzip.finish()?.into())
}

impl File {
    fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let (inner, encoding) =
            unpacked_name(name).map_or((name, None), |(inner, it)| (inner, Some(it)));
        Ok(Self {
            gzipped: encoding.is_none().then(|| gzip(&bytes)).transpose()?,
            encoding,
            kind: mime_guess::from_path(inner).first_or_octet_stream().to_string(),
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
        } else if let Some(encoding) = self.encoding {
            (headers, [(CONTENT_ENCODING, encoding)], self.plain.clone()).into_response()
        } else if let Some(gzipped) = self.gzipped.clone().filter(|_| has(ACCEPT_ENCODING, "gzip"))
        {
            (headers, [(CONTENT_ENCODING, "gzip")], gzipped).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}
