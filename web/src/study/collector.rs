//! Where a log goes, and what each route's answers mean.

use serde_json::{Value, json};
use tightrope_session::study::{
    protocol::{DataPipe, Site},
    run::Run,
};

use crate::{address, fetch, storage::Label};

/// Far under the server's limit on a request.
const ENTRIES_AT_ONCE: usize = 25;

#[derive(Clone, PartialEq)]
pub enum Collector {
    /// The participant hands in a file.
    File,
    DataPipe(DataPipe),
    Server,
}

pub enum Placement {
    /// With what picked it.
    Place(u32, &'static str),
    HasTakenPart,
    Unreachable,
}

/// One try at sending.
pub struct Parcel {
    address: String,
    body: Value,
    /// The entries that will have been delivered if it arrives.
    through: usize,
}

pub enum Receipt {
    /// The collector holds this many entries.
    Holds(usize),
    /// The server has another log under this secret, or none.
    Estranged,
    TryAgain,
    Refused,
}

impl Collector {
    pub fn of(site: &Site) -> Self {
        match &site.protocol.datapipe {
            _ if site.has_server => Self::Server,
            Some(datapipe) => Self::DataPipe(datapipe.clone()),
            None => Self::File,
        }
    }

    /// A run that is under way gives the place that it has `kept`.
    pub async fn place(
        &self,
        label: &Label,
        simulated: bool,
        places: u32,
        kept: Option<u32>,
    ) -> Placement {
        let chance = Placement::Place(address::fresh_number() as u32, "chance");
        let number = |value: &Value| value.as_u64().map(|it| it as u32);
        match self {
            Self::Server => {
                let body = json!({"key": label.secret, "person": label.person, "simulated": simulated, "place": kept});
                match post("api/join", &body).await {
                    Some((200, reply)) if reply["has_taken_part"] == true => {
                        Placement::HasTakenPart
                    }
                    Some((200, reply)) => number(&reply["place"])
                        .map_or(Placement::Unreachable, |it| Placement::Place(it, "server")),
                    _ => Placement::Unreachable,
                }
            }
            // Every call moves DataPipe's count on, so it is made once, and never for a bot.
            Self::DataPipe(DataPipe { experiment, address }) if places > 1 && !simulated => {
                let reply = post(
                    &format!("{address}/api/condition/"),
                    &json!({ "experimentID": experiment }),
                )
                .await;
                reply
                    .and_then(|(_, it)| number(&it["condition"]))
                    .map_or(chance, |it| Placement::Place(it, "datapipe"))
            }
            _ => chance,
        }
    }

    /// What is due to be sent, if anything is.
    pub fn parcel(&self, run: &Run, label: &Label) -> Option<Parcel> {
        let (log, all) = (run.log(), run.entries().len());
        match self {
            _ if label.delivered >= all => None,
            Self::Server => {
                let through = all.min(label.delivered + ENTRIES_AT_ONCE);
                let body = json!({"key": label.secret, "from": label.delivered, "entries": run.entries()[label.delivered..through]});
                Some(Parcel { address: "api/upload".into(), body, through })
            }
            Self::DataPipe(DataPipe { experiment, address }) if log.finish.is_some() => {
                let filename = format!("{}-{}.json", log.protocol.name, log.id);
                let body = json!({"experimentID": experiment, "filename": filename, "data": log.to_json()});
                Some(Parcel { address: format!("{address}/api/data/"), body, through: all })
            }
            _ => None,
        }
    }

    pub async fn send(&self, parcel: Parcel) -> Receipt {
        let Some((status, reply)) = post(&parcel.address, &parcel.body).await else {
            return Receipt::TryAgain;
        };
        let has_arrived =
            matches!(reply["error"].as_str(), Some("FILE_EXISTS" | "OSF_FILE_EXISTS"));
        match (self, status) {
            // Only what was just compared is known to be the same there as here.
            (Self::Server, 200) => reply["stored"]
                .as_u64()
                .map_or(Receipt::TryAgain, |it| Receipt::Holds(parcel.through.min(it as usize))),
            (Self::Server, 404 | 409) if reply["error"].is_string() => Receipt::Estranged,
            (Self::DataPipe(_), _) if has_arrived || matches!(status, 201 | 202) => {
                Receipt::Holds(parcel.through)
            }
            (_, 400 | 413 | 422) => Receipt::Refused,
            _ => Receipt::TryAgain,
        }
    }

    /// Returns whether nothing of the participant is left there.
    pub async fn withdraw(&self, secret: &str) -> bool {
        *self != Self::Server
            || post("api/withdraw", &json!({ "key": secret }))
                .await
                .is_some_and(|(_, it)| it["withdrawn"] == true)
    }
}

pub fn fresh_secret() -> String {
    format!("{:016x}{:016x}", address::fresh_number(), address::fresh_number())
}

async fn post(address: &str, body: &Value) -> Option<(u16, Value)> {
    let (status, text) = fetch::post(address, body).await?;
    Some((status, serde_json::from_str(&text).unwrap_or_default()))
}
