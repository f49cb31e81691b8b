//! Requests: for files that an address names, and to a study's collector.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response, Url};

use crate::dom;

const MISSING: &str = "it could not be fetched; put the file beside this page";
/// A little over DataPipe's own limit.
const TIMEOUT_MS: u32 = 65_000;

/// The file must be on the page's own site.
pub async fn text(file: &str, max_bytes: usize) -> Result<String, String> {
    let missing = |_: JsValue| MISSING.to_owned();
    let location = dom::window().location();
    let url = Url::new_with_base(file, &location.href().map_err(missing)?).map_err(missing)?;
    if Ok(url.origin()) != location.origin() {
        return Err("it must be on the same site as this page".into());
    }
    let reply = JsFuture::from(dom::window().fetch_with_str(&url.href())).await.map_err(missing)?;
    let reply: Response = reply.unchecked_into();
    if !reply.ok() {
        return Err(MISSING.into());
    }
    let text = JsFuture::from(reply.text().map_err(missing)?).await.map_err(missing)?;
    let text = text.as_string().filter(|text| text.len() <= max_bytes);
    text.ok_or(format!("it is over the limit of {} MiB", max_bytes >> 20))
}

/// The status and text of the answer to some JSON, if one comes in time.
pub async fn post(address: &str, json: &serde_json::Value) -> Option<(u16, String)> {
    let options = RequestInit::new();
    let body = json.to_string();
    // The request then outlives the page. Browsers allow that for 64 KiB in all.
    _ = js_sys::Reflect::set(&options, &"keepalive".into(), &(body.len() <= 30 << 10).into());
    options.set_body(&body.into());
    options.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));
    send("POST", address, ("Content-Type", "application/json"), options).await
}

/// The status and text of the answer, if it has all come within `patience_ms`.
pub async fn with_token(
    method: &str,
    address: &str,
    token: &str,
    patience_ms: u32,
) -> Option<(u16, String)> {
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(patience_ms)));
    send(method, address, ("Authorization", &format!("Bearer {token}")), options).await
}

async fn send(
    method: &str,
    address: &str,
    header: (&str, &str),
    options: RequestInit,
) -> Option<(u16, String)> {
    let headers = Headers::new().ok()?;
    headers.set(header.0, header.1).ok()?;
    options.set_method(method);
    options.set_headers(&headers);
    let reply =
        JsFuture::from(dom::window().fetch_with_str_and_init(address, &options)).await.ok()?;
    let reply: Response = reply.unchecked_into();
    Some((reply.status(), JsFuture::from(reply.text().ok()?).await.ok()?.as_string()?))
}
