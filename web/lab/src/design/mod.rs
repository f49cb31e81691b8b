//! Writing a study with only a browser: from a ready-made one or one's own files, to a site or an archive.

mod draft;
mod view;
mod work;

use std::{cell::RefCell, collections::BTreeSet};

use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise};
use tightrope_shared::dom;
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;

use self::{
    draft::Draft,
    work::{Product, Verdict, from_list, to_list},
};
pub use self::{
    view::markup,
    work::{Request, work},
};
use crate::{
    fields::{chosen, field},
    jobs::Job,
    worker_pool,
};

/// How long typing must pause before it is checked.
const PAUSE_MS: u32 = 350;
const NO_BLANK: &str = "This site cannot build a study: either it is itself a study's, or you are offline. Open the lab of an arcade, such as that of `tightrope serve` without `--study`.";

thread_local! {
    static STATE: RefCell<DesignState> = RefCell::default();
}

#[derive(Default)]
struct DesignState {
    draft: Draft,
    /// The path of the text in the editor.
    open: String,
    /// Each one's line in the protocol, and its words.
    mistakes: Vec<(usize, String)>,
    /// Counts changes, so that a check that was overtaken is not shown.
    edition: u32,
    is_stored: bool,
    is_making: bool,
}

#[wasm_bindgen]
extern "C" {
    /// These are in the lab's `boot.js`. The first gives `[path, blob]` for each file of a site with no study in it.
    #[wasm_bindgen(js_name = blankSite)]
    fn blank_site(is_page_enough: bool) -> Promise;

    /// Takes such a list, and gives the address at which it is then served.
    #[wasm_bindgen(js_name = serveRehearsal)]
    fn serve_rehearsal(files: &Array) -> Promise;

    #[wasm_bindgen(js_name = saveBlob)]
    fn save_blob(name: &str, file: &Blob);
}

/// Answers its controls, and brings back the draft from an earlier visit.
pub fn open() {
    dom::on_action(|action, subject| match action {
        "ready-made" if may_replace() => {
            begin(Draft::ready_made(&chosen::<String>("ready-made").unwrap_or_default()))
        }
        "show-mistake" => show_mistake(subject.parse().unwrap_or(0)),
        "rehearse" => spawn_local(make(Product::Rehearsal(chosen("rehearsal-place").unwrap_or(0)))),
        "end-rehearsal" => view::show_rehearsal(None),
        "download-site" => spawn_local(make(Product::Site)),
        "download-jatos" => spawn_local(make(Product::Jatos)),
        "download-sources" => spawn_local(make(Product::Sources)),
        _ => {}
    });
    dom::listen(&view::editor(), "scroll", |_| view::follow_scroll());
    dom::listen(&view::editor(), "input", |_| {
        change(|state| {
            state.draft.texts.insert(state.open.clone(), view::editor().value());
            state.draft.is_edited = true;
        });
    });
    dom::listen(&dom::element("draft-file"), "change", |_| {
        open_file(chosen("draft-file").unwrap_or_default())
    });
    dom::listen(&dom::window(), "beforeunload", |event| {
        if STATE.with_borrow(|state| state.draft.is_edited && !state.is_stored) {
            event.prevent_default();
        }
    });
    if let Some(draft) = Draft::stored() {
        begin(draft);
    }
}

/// Files with a protocol among them begin a study, and others join the one that is open.
pub async fn add(files: Vec<(String, Blob)>) {
    let new = Draft::of_files(files).await;
    let mut draft = STATE.with_borrow(|state| state.draft.clone());
    if new.protocol.is_some() && draft.protocol.is_some() {
        if !may_replace() {
            return;
        }
        // A protocol that comes alone is a new version, and still needs its tables.
        if new.texts.len() + new.others.len() > 1 {
            draft = Draft::default();
        }
    }
    draft.add(new);
    begin(draft);
    dom::element("design").scroll_into_view();
}

fn may_replace() -> bool {
    !STATE.with_borrow(|state| state.draft.is_edited)
        || dom::confirms(
            "Replace the study that you are editing? To keep it, cancel and download your files.",
        )
}

fn begin(draft: Draft) {
    let protocol = draft.protocol.clone();
    change(|state| state.draft = draft);
    view::show_rehearsal(None);
    view::tell(if protocol.is_some() {
        ""
    } else {
        "Now add the protocol, which is a .toml file."
    });
    protocol.into_iter().for_each(open_file);
}

/// A protocol that is opened becomes the one that is checked.
fn open_file(path: String) {
    change(|state| {
        view::show_file(&state.draft, &path);
        if path.to_lowercase().ends_with(".toml") {
            state.draft.protocol = Some(path.clone());
        }
        state.open = path;
    });
}

fn change(work: impl FnOnce(&mut DesignState)) {
    let edition = STATE.with_borrow_mut(|state| {
        work(state);
        (state.edition, state.is_stored) = (state.edition + 1, state.draft.store());
        view::number_lines(&state.wrong_lines());
        state.edition
    });
    spawn_local(async move {
        TimeoutFuture::new(PAUSE_MS).await;
        if STATE.with_borrow(|state| state.edition) == edition {
            ask(None, Array::new()).await;
        }
    });
}

/// Has a worker check the draft as it is now, and shows its verdict. Gives what it made, if anything.
async fn ask(product: Option<Product>, blank: Array) -> Option<Array> {
    let (edition, protocol, files) = STATE.with_borrow(|state| {
        (state.edition, state.draft.protocol.clone(), to_list(state.draft.files()))
    });
    let job = Job::Design(Request { protocol: protocol?, product }).on(&Array::of2(&files, &blank));
    let Some(reply) = worker_pool::ask(job).await.map(JsCast::unchecked_into::<Array>) else {
        view::tell(
            "The lab could not check this study. Download your files, and try `tightrope study check`.",
        );
        return None;
    };
    let verdict: Verdict = serde_json::from_str(&reply.get(0).as_string()?).ok()?;
    STATE.with_borrow_mut(|state| {
        if state.edition == edition {
            view::show_verdict(&verdict, chosen("rehearsal-place"));
            state.mistakes = verdict.mistakes;
            view::number_lines(&state.wrong_lines());
        }
    });
    Some(reply.get(1).unchecked_into::<Array>()).filter(|made| made.length() > 0)
}

async fn make(product: Product) {
    if STATE.with_borrow_mut(|state| std::mem::replace(&mut state.is_making, true)) {
        return;
    }
    view::tell("Building…");
    view::tell(deliver(product).await.err().unwrap_or_default());
    STATE.with_borrow_mut(|state| state.is_making = false);
}

async fn deliver(product: Product) -> Result<(), &'static str> {
    let is_rehearsal = matches!(product, Product::Rehearsal(_));
    let blank = match product {
        Product::Sources => Array::new(),
        _ => JsFuture::from(blank_site(is_rehearsal)).await.or(Err(NO_BLANK))?.unchecked_into(),
    };
    let made =
        ask(Some(product), blank).await.ok_or("Nothing was built. Mend the mistakes first.")?;
    if is_rehearsal {
        let page = JsFuture::from(serve_rehearsal(&made)).await.ok().and_then(|it| it.as_string());
        let page = page.ok_or("Clicking through needs a service worker. Open the lab over HTTPS or on localhost, and not in a private window.")?;
        view::show_rehearsal(Some(
            &(page + if field("rehearsal-bot").checked() { "?bot=0.6&speed=30" } else { "" }),
        ));
    } else {
        from_list(&made).iter().for_each(|(name, file)| save_blob(name, file));
    }
    if product == Product::Sources {
        change(|state| state.draft.is_edited = false);
    }
    Ok(())
}

fn show_mistake(at: usize) {
    if let Some((path, line)) = STATE.with_borrow(|state| state.place_of(state.mistakes.get(at)?)) {
        if STATE.with_borrow(|state| state.open != path) {
            open_file(path);
        }
        view::select_line(line);
    }
}

impl DesignState {
    /// The file and the line to mend, which are a table's if the mistake is in one.
    fn place_of(&self, (line, mistake): &(usize, String)) -> Option<(String, usize)> {
        let in_table = || {
            let (before, after) = mistake.split_once(": line ")?;
            let name = before.rsplit(": ").next()?.rsplit('/').next()?;
            let path = self.draft.texts.keys().find(|it| it.rsplit('/').next() == Some(name))?;
            Some((path.clone(), after.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?))
        };
        in_table().or(self.draft.protocol.clone().map(|path| (path, *line)))
    }

    /// Those of the open file.
    fn wrong_lines(&self) -> BTreeSet<usize> {
        let in_protocol = self
            .mistakes
            .iter()
            .filter_map(|(line, _)| Some((self.draft.protocol.clone()?, *line)));
        let places = self.mistakes.iter().filter_map(|it| self.place_of(it)).chain(in_protocol);
        places.filter(|(path, _)| *path == self.open).map(|(_, line)| line).collect()
    }
}
