//! A protocol once it has been checked, with its tables read in.

mod item;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tightrope_adapt::Settings;
use tightrope_determinism::Seed;
use tightrope_log::{Mode, Role, Setup};

pub use self::item::{Expected, Item, Scale};
use crate::{Finish, device::Requirements, messages::Translations, plan::AnalysisPlan};

pub const FORMAT: u32 = 1;
pub const MAX_CONDITIONS: usize = 24;
pub const MAX_STEPS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Protocol {
    pub format: u32,
    pub name: String,
    pub title: String,
    /// SHA-256 of everything else here.
    pub hash: String,
    pub language: String,
    /// From a table of format 1, which has no ids: what to show in place of each English phrase.
    pub words: BTreeMap<String, String>,
    /// From a table with ids. Left out when it is empty, so that protocols from before it keep their hash.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub messages: Translations,
    pub design: Design,
    pub conditions: Vec<Condition>,
    /// The first is the consent.
    pub steps: Vec<Step>,
    pub debrief: Option<Prose>,
    pub recruitment: Recruitment,
    pub datapipe: Option<DataPipe>,
    /// Left out when it is the default, so that protocols from before it keep their hash.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclude: Exclusions,
    /// Each of these is left out likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub require: Requirements,
    #[serde(default, skip_serializing_if = "is_default")]
    pub analysis: AnalysisPlan,
    /// Where the site has each picture that a text names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pictures: BTreeMap<String, String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whom analysis leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exclusions {
    pub unfinished: bool,
    /// This many or more.
    pub failed_checks: Option<u32>,
    pub frame_rate_below: Option<f64>,
    pub hidden_minutes_over: Option<f64>,
    /// This many or more in a row on one page.
    pub same_answers: Option<u32>,
}

impl Default for Exclusions {
    fn default() -> Self {
        Self {
            unfinished: true,
            failed_checks: None,
            frame_rate_below: None,
            hidden_minutes_over: None,
            same_answers: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub subjects: Subjects,
    pub order: Order,
    pub memory: Memory,
    /// Failing this many attention checks screens a participant out.
    pub screen_out_after: Option<u32>,
    /// The silence after which our server gives a participant's place to a newcomer.
    pub abandoned_minutes: f64,
    /// The success rate to measure against where a director has none of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subjects {
    #[default]
    Within,
    Between,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    Williams,
    Random,
    Fixed,
}

/// Whether blocks with the same game, director and settings are one session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Memory {
    #[default]
    Reset,
    Carry,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub name: String,
    #[serde(rename = "contest")]
    pub spec: PlaySpec,
    /// Each factor's name and its level here. All conditions list them in one order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub factors: Vec<(String, String)>,
}

impl Condition {
    /// What a step's `when` calls a condition's own name.
    pub const NAME: &str = "condition";

    pub fn level(&self, factor: &str) -> Option<&String> {
        let level = self.factors.iter().find(|(name, _)| name == factor).map(|(_, level)| level);
        level.or((factor == Self::NAME).then_some(&self.name))
    }
}

/// A game under a director.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaySpec {
    pub game: String,
    pub director: String,
    /// Each participant gets one of these. Only `yoked` has several: one for each partner.
    pub settings: Vec<Settings>,
    #[serde(default, skip_serializing_if = "Mode::is_rounds")]
    pub mode: Mode,
    /// These three are the researcher's own. Each is left out when absent, so that protocols keep their hash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_game: Option<OwnGame>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Script>,
    /// Packed, as a setup holds them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<String>,
}

/// A web game that runs in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnGame {
    /// SHA-256 of its files and their names.
    pub hash: String,
    pub title: String,
    /// After so long with no result, the participant is offered a way on.
    pub round_minutes: f64,
}

/// A director that is a JavaScript module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// SHA-256 of the source, with line feeds alone.
    pub hash: String,
    pub source: String,
}

impl PlaySpec {
    /// With the director's default settings.
    pub fn setup(&self, seed: Seed) -> Setup {
        Setup {
            mode: self.mode,
            game_hash: self.own_game.as_ref().map(|it| it.hash.clone()),
            director_hash: self.script.as_ref().map(|it| it.hash.clone()),
            levels: self.levels.clone(),
            ..Setup::new(&self.game, &self.director, seed)
        }
    }
}

impl OwnGame {
    /// Where a study's site has its files. A changed game is elsewhere, so nobody gets a mixture.
    pub fn folder(&self) -> String {
        format!("games/{:.16}", self.hash)
    }
}

impl Script {
    pub fn new(source: &str) -> Self {
        let source = source.replace("\r\n", "\n");
        Self { hash: format!("{:x}", Sha256::digest(&source)), source }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub id: String,
    /// A run of such steps is repeated for each of the participant's conditions.
    pub for_each_condition: bool,
    pub prose: Prose,
    pub items: Vec<Item>,
    /// With this, the items are asked after every round.
    pub play: Option<Play>,
    /// For each factor that is named, the levels at which the step is shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: BTreeMap<String, Vec<String>>,
    /// Whether each participant gets the items in an order of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffles: bool,
}

impl Step {
    pub fn is_shown_in(&self, condition: &Condition) -> bool {
        let mut wanted = self.when.iter();
        wanted.all(|(factor, levels)| condition.level(factor).is_some_and(|it| levels.contains(it)))
    }

    /// Whether each item asks which of the last two rounds: the first, the second, both or neither.
    pub fn compares_pairs(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.in_pairs)
    }

    /// Whether the participant may choose when to stop playing it.
    pub fn is_free_choice(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.quit_after.is_some())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub role: Role,
    /// Without one, it is the condition's.
    #[serde(rename = "contest")]
    pub spec: Option<PlaySpec>,
    pub length: Length,
    /// Gives everyone the same luck.
    pub seed: Option<Seed>,
    pub thumbs: bool,
    /// Left out when it is off, so that protocols without it keep their hash.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_adaptation: bool,
    /// Whether `flow` begins later sessions of this game from its rounds. Left out likewise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warms_up: bool,
    /// After so many rounds the participant may stop, and `length` is only a cap. Left out likewise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quit_after: Option<u32>,
    /// Whether its items compare each two rounds. This and the next two are left out likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_pairs: bool,
    /// Whether someone who runs out of tries at this checkpoint goes on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_fail: bool,
    /// Whether it is played once, under the last of the participant's conditions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_assigned: bool,
}

impl Play {
    /// Whether losing every try ends the study.
    pub fn screens_out(&self) -> bool {
        self.role == Role::Checkpoint && !self.may_fail
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Length {
    /// For a checkpoint, the most tries.
    Rounds(u32),
    /// Of play. The last round is finished.
    Minutes(f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recruitment {
    /// The address's parameters that name a person. The first that is present counts.
    pub person: Vec<String>,
    /// Other parameters to record.
    pub capture: Vec<String>,
    pub finished: Exit,
    pub screened_out: Exit,
    pub declined: Exit,
    /// Left out when it is empty, so that protocols without it keep their hash.
    #[serde(default, skip_serializing_if = "Exit::is_empty")]
    pub withdrawn: Exit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exit {
    pub code: Option<String>,
    /// `{code}` and the names of parameters in braces are filled in.
    pub redirect: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataPipe {
    pub experiment: String,
    /// With no slash at the end.
    pub address: String,
}

/// What a study's site holds in its page.
#[derive(Serialize, Deserialize)]
pub struct Site {
    pub protocol: Protocol,
    /// Whether logs go to where the page came from.
    pub has_server: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_on_jatos: bool,
    /// The place at which the researcher is trying the study out. Nothing is then kept or sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rehearsal: Option<u32>,
}

impl Site {
    /// One for any host of files.
    pub fn of(protocol: Protocol) -> Self {
        Self { protocol, has_server: false, is_on_jatos: false, rehearsal: None }
    }
}

impl Protocol {
    /// Each factor, with its levels in the order that the conditions have them.
    pub fn factors(&self) -> Vec<(&String, Vec<&String>)> {
        let levels = |factor: &String| {
            let mut levels = Vec::new();
            for level in self.conditions.iter().filter_map(|it| it.level(factor)) {
                if !levels.contains(&level) {
                    levels.push(level);
                }
            }
            levels
        };
        let factors = self.conditions.first().into_iter().flat_map(|it| &it.factors);
        factors.map(|(name, _)| (name, levels(name))).collect()
    }

    /// That of each condition, and of each step that has its own.
    pub fn specs(&self) -> impl Iterator<Item = &PlaySpec> {
        let of_steps = self.steps.iter().filter_map(|step| step.play.as_ref()?.spec.as_ref());
        self.conditions.iter().map(|it| &it.spec).chain(of_steps)
    }
}

impl Recruitment {
    pub fn exit(&self, finish: Finish) -> &Exit {
        match finish {
            Finish::Finished => &self.finished,
            Finish::ScreenedOut => &self.screened_out,
        }
    }

    /// Someone who withdraws has taken their consent back, so the exit for declining stands in.
    pub fn withdrawal_exit(&self) -> &Exit {
        if self.withdrawn.is_empty() { &self.declined } else { &self.withdrawn }
    }

    pub fn exits(&self) -> [&Exit; 4] {
        [&self.finished, &self.screened_out, &self.declined, &self.withdrawn]
    }

    /// The one of `identifiers` that names a person.
    pub fn person_in<'a>(&self, identifiers: &'a BTreeMap<String, String>) -> Option<&'a String> {
        self.person.iter().find_map(|name| identifiers.get(name))
    }
}

impl Exit {
    pub fn is_empty(&self) -> bool {
        self.code.is_none() && self.redirect.is_none()
    }
}

/// Whether a director's name is that of a JavaScript module.
pub fn is_script(name: &str) -> bool {
    [".js", ".mjs"].iter().any(|ending| name.trim().to_lowercase().ends_with(ending))
}
