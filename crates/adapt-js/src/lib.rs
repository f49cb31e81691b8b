//! [`Adaptive`] and [`Walker`] for JavaScript. The scripts in `npm` are its only callers.
//!
//! Values come in as JSON text. Reading a caller's object from here would overlook misspelt fields,
//! and a getter that throws or a cycle would leave the module unusable.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tightrope_adapt::{
    Adaptive, AdaptiveError, LevelName, Options, Report, Terms,
    mdp::{WalkOptions, WalkReport, Walker},
};
use wasm_bindgen::prelude::*;

/// An [`Adaptive`] in the module's memory. Each method is its namesake there.
#[wasm_bindgen]
pub struct Handle(Adaptive);

#[derive(Serialize)]
struct Refusal {
    code: &'static str,
    message: String,
}

#[wasm_bindgen]
#[expect(missing_docs, reason = "npm/adaptive.js documents what JavaScript sees")]
impl Handle {
    pub fn with(options: &str) -> Result<Self, JsValue> {
        Options::from_json(options).and_then(Adaptive::with).map(Self).map_err(refusal)
    }

    pub fn load(saved: &str) -> Result<Self, JsValue> {
        Adaptive::load(saved).map(Self).map_err(refusal)
    }

    pub fn resume(saved: &str, options: &str) -> Result<Self, JsValue> {
        Options::from_json(options)
            .and_then(|it| Adaptive::resume(saved, it))
            .map(Self)
            .map_err(refusal)
    }

    pub fn force(&mut self, level: &str) -> Result<(), JsValue> {
        LevelName::from_json(level).and_then(|level| self.0.force(level)).map_err(refusal)
    }

    pub fn freeze(&mut self, is_frozen: bool) {
        self.0.freeze(is_frozen);
    }

    pub fn is_frozen(&self) -> bool {
        self.0.is_frozen()
    }

    pub fn report(&mut self, report: &str) -> Result<(), JsValue> {
        Report::from_json(report).and_then(|report| self.0.report(report)).map_err(refusal)
    }

    pub fn choose(&mut self, level: &str) -> Result<(), JsValue> {
        // What is no whole number is refused like any other level that does not exist.
        self.0.choose(level.parse().unwrap_or(u32::MAX)).map_err(refusal)
    }

    pub fn chance(&self, level: &str) -> Result<f64, JsValue> {
        LevelName::from_json(level).and_then(|level| self.0.chance(level)).map_err(refusal)
    }

    pub fn decide_again(&mut self, terms: &str) -> Result<(), JsValue> {
        Terms::from_json(terms).and_then(|terms| self.0.decide_again(terms)).map_err(refusal)
    }

    pub fn id(&self) -> Option<String> {
        self.0.id().map(str::to_owned)
    }

    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    pub fn level(&self) -> u32 {
        self.0.level()
    }

    pub fn decision(&self) -> Result<JsValue, JsValue> {
        plain(&self.0.decision_json())
    }

    pub fn director(&self) -> String {
        self.0.director().to_owned()
    }

    pub fn levels(&self) -> u32 {
        self.0.levels()
    }

    pub fn target(&self) -> f64 {
        self.0.target()
    }

    pub fn save(&self) -> String {
        self.0.save()
    }
}

/// A [`Walker`] in the module's memory.
#[wasm_bindgen]
pub struct WalkerHandle(Walker);

#[wasm_bindgen]
#[expect(missing_docs, reason = "npm/walker.js documents what JavaScript sees")]
impl WalkerHandle {
    pub fn with(graph: &str, options: &str) -> Result<Self, JsValue> {
        WalkOptions::from_json(options)
            .and_then(|it| Walker::new(graph, it))
            .map(Self)
            .map_err(refusal)
    }

    pub fn load(graph: &str, saved: &str) -> Result<Self, JsValue> {
        Walker::load(graph, saved).map(Self).map_err(refusal)
    }

    pub fn level(&self) -> Result<JsValue, JsValue> {
        plain(self.0.level())
    }

    pub fn report(&mut self, report: &str) -> Result<(), JsValue> {
        WalkReport::from_json(report).and_then(|report| self.0.report(report)).map_err(refusal)
    }

    pub fn save(&self) -> String {
        self.0.save()
    }
}

fn refusal(error: AdaptiveError) -> JsValue {
    plain(&Refusal { code: error.code(), message: error.to_string() })
        .unwrap_or_else(|failure| failure)
}

fn plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
