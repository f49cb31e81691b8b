//! The study as one of JATOS's. `boot.js` has the calls into its library.

use std::cell::Cell;

use gloo_timers::future::TimeoutFuture;
use js_sys::Promise;
use serde_json::json;
use tightrope_shared::address::fresh_number;
use tightrope_study::{protocol::Protocol, run::Run};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;

/// Of what JATOS keeps for one load of the page.
const MAX_RESULT_BYTES: usize = 5_000_000;
/// Of two who take a place at once, one must try again.
const PLACING_TRIES: u32 = 30;

thread_local! {
    /// How many entries and bytes this load of the page has in JATOS. After a failure that is not known.
    static HELD: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
    static HAS_ENDED: Cell<bool> = const { Cell::new(false) };
}

#[wasm_bindgen]
extern "C" {
    /// Calls the first function of these names that JATOS has, and settles as that does.
    #[wasm_bindgen(js_name = callJatos)]
    fn call_jatos(names: &str, first: &JsValue, second: &JsValue) -> Promise;

    /// Gives the recruiter's parameters, as a query.
    #[wasm_bindgen(js_name = jatosLoaded)]
    fn jatos_loaded() -> Promise;

    /// What JATOS calls this run.
    #[wasm_bindgen(js_name = jatosRun)]
    pub fn run_id() -> String;
}

/// What is to be sent.
pub struct Parcel {
    text: String,
    /// The bytes that it goes after. With none, it replaces what is there.
    after: usize,
    /// Entries cannot be added to a whole log.
    is_whole_log: bool,
}

pub enum Failure {
    TooLarge,
    Unanswered,
}

/// The recruiter's parameters, once JATOS is ready.
pub async fn query() -> Option<String> {
    JsFuture::from(jatos_loaded()).await.ok()?.as_string()
}

/// One of the places that the fewest in this batch have had.
pub async fn take_place(protocol: &Protocol) -> Option<u32> {
    // Only the conditions' names count, so that rewording the study does not begin the count again.
    let names = Vec::from_iter(protocol.conditions.iter().map(|it| &it.name));
    let key = JsValue::from(format!(
        "tightrope-{}",
        tightrope_determinism::Checksum::of(&(names, protocol.places()))
    ));
    for tries in 1..=PLACING_TRIES {
        let stored =
            call("batchSession.get", &key, &JsValue::UNDEFINED).await.and_then(|it| it.as_string());
        let mut counts: Vec<u32> =
            stored.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
        counts.resize(protocol.places() as usize, 0);
        let place = (0..counts.len()).min_by_key(|at| (counts[*at], fresh_number()))?;
        counts[place] = counts[place].saturating_add(1);
        if call("batchSession.set", &key, &json!(counts).to_string().into()).await.is_some() {
            return Some(place as u32);
        }
        TimeoutFuture::new(30 + fresh_number() as u32 % (60 * tries.min(10))).await;
    }
    None
}

/// Entries are added as they come, and the whole log takes their place once it has ended. Nothing
/// has a line break, as an export has one result on each line.
pub fn parcel(run: &Run) -> Parcel {
    let batch = |from: usize| {
        json!({"tightrope_log": run.log().id, "from": from, "entries": run.entries()[from..]})
            .to_string()
    };
    let whole =
        || Parcel { text: run.log().to_json().trim_end().to_owned(), after: 0, is_whole_log: true };
    let (from, after) = HELD.get().unwrap_or_default();
    let text = batch(from);
    if run.log().finish.is_some() || after + text.len() > MAX_RESULT_BYTES {
        whole()
    } else {
        Parcel { text, after, is_whole_log: false }
    }
}

/// JATOS then has the run's first `through` entries.
pub async fn send(
    Parcel { text, after, is_whole_log }: Parcel,
    through: usize,
) -> Result<(), Failure> {
    if text.len() > MAX_RESULT_BYTES {
        return Err(Failure::TooLarge);
    }
    HELD.set(None);
    let name = if after == 0 { "submitResultData" } else { "appendResultData" };
    call(name, &text.as_str().into(), &JsValue::UNDEFINED).await.ok_or(Failure::Unanswered)?;
    HELD.set((!is_whole_log).then_some((through, after + text.len())));
    Ok(())
}

/// Tells JATOS that the run is over, once. Returns whether that also took the participant to `redirect`.
pub async fn end(redirect: Option<&str>) -> bool {
    let (names, address) = match redirect {
        _ if HAS_ENDED.replace(true) => return false,
        Some(address) => ("endStudyAndRedirect", address.into()),
        None => ("endStudyWithoutRedirect endStudyAjax", JsValue::UNDEFINED),
    };
    call(names, &address, &JsValue::UNDEFINED).await.is_some() && redirect.is_some()
}

/// Has JATOS delete this run's results. Returns whether it has.
pub async fn abort() -> bool {
    call(
        "abortStudyWithoutRedirect abortStudyAjax abortStudy",
        &JsValue::UNDEFINED,
        &JsValue::UNDEFINED,
    )
    .await
    .is_some()
}

async fn call(names: &str, first: &JsValue, second: &JsValue) -> Option<JsValue> {
    JsFuture::from(call_jatos(names, first, second)).await.ok()
}
