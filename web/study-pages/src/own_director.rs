//! Runs a researcher's director, which is a JavaScript module.

use js_sys::{Error, Function, Promise, Reflect};
use tightrope_log::{RoundRecord, Setup};
use tightrope_session::own_director::{self, HOST_SCRIPT, OwnDirector, Respondent};
use tightrope_study::protocol::Script;
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = importSource)]
    fn import_source(source: &str) -> Promise;
}

struct Module(Function);

/// Loads `script`, and makes its director for one session.
pub async fn start(script: &Script, setup: &Setup) -> Result<OwnDirector, String> {
    let load = async || -> Result<Function, JsValue> {
        let host = JsFuture::from(import_source(HOST_SCRIPT)).await?;
        let module = JsFuture::from(import_source(&script.source)).await?;
        let start: Function = Reflect::get(&host, &"start".into())?.dyn_into()?;
        start
            .call2(&JsValue::NULL, &module, &own_director::context(setup).to_string().into())?
            .dyn_into()
    };
    let name = &setup.director;
    let ask = load()
        .await
        .map_err(|it| format!("the director `{name}` could not start: {}", describe(&it)))?;
    Ok(OwnDirector::new(name, Box::new(Module(ask))))
}

impl Respondent for Module {
    fn reply(&mut self, last: Option<&RoundRecord>) -> Result<String, String> {
        let reply = self.0.call1(&JsValue::NULL, &last.map(own_director::report_for_module).into());
        reply.map(|it| it.as_string().unwrap_or_default()).map_err(|it| describe(&it))
    }
}

fn describe(thrown: &JsValue) -> String {
    let message = thrown.dyn_ref::<Error>().map(|error| error.message().into());
    format!("{:.300}", message.or(thrown.as_string()).unwrap_or_default())
}
