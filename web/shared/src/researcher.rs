//! What the holder of the token may ask of a study's server.

use std::fmt;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;
use tightrope_analysis::intake::ServerProblem;

use crate::fetch;

const PATIENCE_MS: u32 = 15_000;
const PATIENCE_FOR_ALL_MS: u32 = 1_800_000;

#[derive(Clone)]
pub struct Server {
    /// The way from this page to the study's.
    pub site: &'static str,
    /// It is never stored, nor put in an address.
    pub token: String,
}

#[derive(Deserialize)]
pub struct Participant {
    pub number: u64,
    pub person: Option<String>,
    pub conditions: Vec<String>,
    pub simulated: bool,
    pub status: String,
    pub rounds: u32,
    pub entries: u32,
}

#[derive(Deserialize)]
pub struct List {
    pub participants: Vec<Participant>,
    #[serde(default)]
    pub problems: Vec<ServerProblem>,
    /// How many deleted logs are hidden, but still in the server's files.
    #[serde(default)]
    pub erasing: u32,
}

pub enum Failure {
    WrongToken,
    NoAnswer,
    /// Something answered that is not a study's server.
    NoStudy,
    /// With the server's own words.
    Refused {
        status: u16,
        cause: String,
    },
}

pub enum Deletion {
    Erased,
    /// It is hidden, and this is why it is not yet erased.
    Pending(String),
}

impl Server {
    pub async fn list(&self) -> Result<List, Failure> {
        serde_json::from_str(&self.call("GET", "participants", PATIENCE_MS).await?)
            .or(Err(Failure::NoStudy))
    }

    pub async fn log(&self, number: u64) -> Result<String, Failure> {
        self.call("GET", &format!("logs/{number}"), PATIENCE_MS).await
    }

    /// A bundle of every log, and what the server could not put in it.
    pub async fn bundle(&self) -> Result<(String, Vec<ServerProblem>), Failure> {
        let text = self.call("GET", "logs", PATIENCE_FOR_ALL_MS).await?;
        // The browser's own reader takes a fraction of the memory that ours would.
        let bundle = js_sys::JSON::parse(&text).or(Err(Failure::NoAnswer))?;
        let listed = js_sys::Reflect::get(&bundle, &"problems".into());
        let listed = listed.and_then(|it| js_sys::JSON::stringify(&it)).ok();
        let problems = listed.and_then(|it| serde_json::from_str(&it.as_string()?).ok());
        Ok((text, problems.unwrap_or_default()))
    }

    pub async fn delete(&self, number: u64) -> Result<Deletion, Failure> {
        let reply = self.call("DELETE", &format!("logs/{number}"), PATIENCE_MS).await?;
        let reply: Value = serde_json::from_str(&reply).or(Err(Failure::NoStudy))?;
        match reply["reason"].as_str() {
            _ if reply["deleted"] == number => Ok(Deletion::Erased),
            Some(reason) => Ok(Deletion::Pending(reason.to_owned())),
            None => Err(Failure::NoStudy),
        }
    }

    async fn call(&self, method: &str, path: &str, patience_ms: u32) -> Result<String, Failure> {
        let (address, token) = (format!("{}api/{path}", self.site), self.token.trim());
        // A browser refuses to send such a header, which would look like a silent server.
        if !token.chars().all(|it| it.is_ascii_graphic()) {
            return Err(Failure::WrongToken);
        }
        match fetch::with_token(method, &address, token, patience_ms).await {
            None => Err(Failure::NoAnswer),
            Some((200 | 202, text)) => Ok(text),
            Some((401, _)) => Err(Failure::WrongToken),
            Some((status, text)) => Err(
                match serde_json::from_str::<Value>(&text).unwrap_or_default()["error"].as_str() {
                    Some(cause) => Failure::Refused { status, cause: cause.to_owned() },
                    None if status >= 500 => Failure::NoAnswer,
                    None => Failure::NoStudy,
                },
            ),
        }
    }
}

impl List {
    /// What the server could not read, or has yet to erase.
    pub fn warnings(&self) -> Markup {
        html! {
            (warnings(&self.problems))
            @if self.erasing > 0 {
                p.warning { "Deleted logs that are hidden, but not yet erased from the server's files: " (self.erasing) ". The server keeps trying." }
            }
        }
    }
}

pub fn warnings(problems: &[ServerProblem]) -> Markup {
    html! {
        @if !problems.is_empty() {
            div.warning { p { "Part of the database cannot be read." } ul { @for problem in problems { li { (problem.to_string()) } } } }
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WrongToken => formatter.write_str("That is not this study's token."),
            Self::NoAnswer => formatter.write_str(
                "No whole answer came from the server. Check that it is running, and try again.",
            ),
            Self::NoStudy => formatter.write_str(
                "No study's server is at this address. Check that it is running with --study.",
            ),
            Self::Refused { cause, .. } => write!(formatter, "The server says: {cause}"),
        }
    }
}

impl Participant {
    /// Enough to tell whose log it is.
    pub fn describe(&self) -> String {
        let Self { number, status, rounds, .. } = self;
        let person = match &self.person {
            Some(person) => person,
            None if self.simulated => "a bot",
            None => "someone with no recruiter's id",
        };
        format!("log {number}, of {person} ({status}, rounds played: {rounds})")
    }

    /// What to count them under. Bots are counted apart.
    pub fn standing(&self) -> &str {
        if self.simulated { "simulated" } else { &self.status }
    }
}
