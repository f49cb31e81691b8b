//! From opening the link to a stored run of the visitor's own, or else to consent.

use std::rc::Rc;

use js_sys::Promise;
use tightrope_shared::{
    dom, messages,
    pages::trouble,
    screen,
    storage::{Label, Local, RunStore},
};
use tightrope_study::{
    entry::Entry,
    protocol::{Protocol, Site},
    run::Run,
};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{
    direction, jatos,
    joining::{self, OUTDATED_MARK},
    pages::{self, Consent, StoredRun},
    release,
    study_page::{self, StudyPage},
    visit::Visit,
};

/// On a tab whose visitor has said that no stored run is theirs.
const NEWCOMER_MARK: &str = "newcomer";

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = claimTab)]
    fn claim_tab(name: &str) -> Promise;
}

pub async fn open(site: Site, query: &str) -> Result<(), String> {
    dress_page(&site.protocol);
    let mut query = query.to_owned();
    if site.is_on_jatos || site.rehearsal.is_some() {
        release::never_keep();
    }
    if site.is_on_jatos {
        let Some(recruiters) = jatos::query().await else {
            pages::unreachable();
            return Ok(());
        };
        query = format!("?{}&{recruiters}", query.trim_start_matches('?'));
    }
    let visit = Visit::new(site, &query)?;
    if visit.link.is_preview {
        pages::consent(&visit.site.protocol, Consent::Preview, &Default::default());
    } else if visit.site.protocol.specs().any(|it| it.own_game.is_none()) && !screen::has_webgl() {
        trouble::show_no_webgl();
    } else if visit.site.rehearsal.is_some() {
        joining::begin(Rc::new(visit));
    } else if JsFuture::from(claim_tab(&visit.family)).await.is_ok_and(|it| it.is_falsy()) {
        pages::other_tab();
    } else {
        greet(Rc::new(visit));
    }
    Ok(())
}

fn dress_page(protocol: &Protocol) {
    dom::mark_body("study", "");
    messages::adopt(protocol);
    _ = dom::element("glcanvas").set_attribute("aria-label", &messages::say("study-game"));
    dom::document().set_title(&protocol.title);
    if let Some(root) = dom::document().document_element() {
        _ = root.set_attribute("lang", &protocol.language);
    }
    for element in dom::find_all("#page, #overlay, #notices") {
        element.set_dir(direction::of(&protocol.language));
    }
}

fn greet(visit: Rc<Visit>) {
    study_page::forget_others_delivered(&visit.family);
    let (names, mark) = (RunStore::names(&Local, &visit.family), dom::tab_mark());
    let is_theirs = |name: &&String| visit.link.person.is_some() || mark.as_ref() == Some(name);
    if StudyPage::reopen_from_tab(&visit)
        || names.iter().filter(is_theirs).any(|name| StudyPage::reopen(&visit, name))
    {
        return;
    }
    // With no id in the link, only the visitor can say whose a stored run is.
    let mut runs = Vec::from_iter(names.iter().filter_map(|name| unclaimed(&visit, name)));
    runs.sort_by(|a, b| b.started_at.cmp(&a.started_at));
    if runs.is_empty() || matches!(mark.as_deref(), Some(NEWCOMER_MARK | OUTDATED_MARK)) {
        return joining::begin(visit);
    }
    pages::same_person(&runs);
    dom::on_action(move |action, name| match action {
        "same-person" if StudyPage::reopen(&visit, name) => {}
        "same-person" | "someone-else" => spawn_local(welcome_newcomer(visit.clone())),
        _ => {}
    });
}

/// This page may have been kept for the person before.
async fn welcome_newcomer(visit: Rc<Visit>) {
    pages::consent(&visit.site.protocol, Consent::Joining, &Default::default());
    if release::is_outdated(&visit.site.protocol).await {
        release::load_current(NEWCOMER_MARK).await;
    } else {
        joining::begin(visit);
    }
}

/// The run, if the researcher may not have all of it. A withdrawal is finished whoever is here.
fn unclaimed(visit: &Rc<Visit>, name: &str) -> Option<StoredRun> {
    let mut run_store = RunStore::new(Local, name);
    let (label, entries, _): (Label, Vec<Entry>, _) = run_store.open()?;
    if label.is_withdrawn {
        spawn_local(study_page::finish_withdrawal_unseen(visit.clone(), run_store, label));
        return None;
    }
    if label.has_delivered(&entries) {
        run_store.delete();
        return None;
    }
    let run = Run::resume(entries)?;
    let (started_at, has_ended) = (run.log().started_at.clone(), run.log().finish.is_some());
    Some(StoredRun { name: name.to_owned(), started_at: started_at.unwrap_or_default(), has_ended })
}
