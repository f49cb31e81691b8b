//! Files that an address names. They must be on the page's own site.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url};

use crate::dom;

const MISSING: &str = "it could not be fetched; put the file beside this page";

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
