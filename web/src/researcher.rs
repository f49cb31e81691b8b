//! What the holder of the token may ask of a study's server.

use serde::Deserialize;

use crate::fetch;

const NO_ANSWER: &str =
    "The server gave no logs. Check that it is running with --study, and try again.";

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
struct List {
    participants: Vec<Participant>,
}

impl Server {
    pub async fn participants(&self) -> Result<Vec<Participant>, &'static str> {
        let list = crate::json::read::<List>(&self.call("GET", "participants").await?);
        list.map(|it| it.participants).or(Err(NO_ANSWER))
    }

    pub async fn call(&self, method: &str, path: &str) -> Result<String, &'static str> {
        match fetch::with_token(method, &format!("{}api/{path}", self.site), self.token.trim())
            .await
        {
            Some((200, text)) => Ok(text),
            Some((401, _)) => Err("That is not this study's token."),
            _ => Err(NO_ANSWER),
        }
    }
}

impl Participant {
    /// What to count them under. Bots are counted apart.
    pub fn standing(&self) -> &str {
        if self.simulated { "simulated" } else { &self.status }
    }
}
