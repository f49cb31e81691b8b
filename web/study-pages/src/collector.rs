//! Where a log goes, and what each route's answers mean.

use serde_json::{Value, json};
use tightrope_shared::{address, fetch, storage::Label};
use tightrope_study::{
    Finish,
    protocol::{DataPipe, Protocol, Site},
    run::Run,
};

use crate::jatos::{self, Failure, Parcel};

/// A request takes no further entry once it is this long, so that most can outlive the page.
const UPLOAD_BYTES: usize = 28 << 10;

#[derive(Clone, PartialEq)]
pub enum Collector {
    /// The participant hands in a file.
    File,
    DataPipe(DataPipe),
    Server,
    Jatos,
}

pub enum Placement {
    Place {
        place: u32,
        /// What picked it.
        by: &'static str,
        ticket: Option<String>,
    },
    /// With how that ended, unless they withdrew.
    HasTakenPart(Option<Finish>),
    /// The server runs another protocol than this page has.
    Outdated,
    /// A log under this secret has been erased.
    Erased,
    Full,
    Unreachable,
}

/// One try at sending.
pub struct Upload {
    request: Request,
    /// The entries that will have been delivered if it arrives.
    through: usize,
}

enum Request {
    Post { address: String, body: Value },
    Jatos(Parcel),
}

pub enum Reply {
    /// The collector holds this many entries.
    Holds(usize),
    /// The server has another log under this secret, or none.
    Estranged,
    /// With the collector's name for the failure, if it gave one.
    TryAgain(Option<String>),
    Refused(Option<String>),
    DeletedByResearcher,
    WithdrawnElsewhere,
}

/// What our server says once it has erased a log.
#[derive(Clone, Copy, Default)]
pub struct Erasure {
    pub is_turned_away: bool,
    /// The person has another log there, which had ended.
    pub has_ended_log: bool,
}

impl Collector {
    pub fn of(site: &Site) -> Self {
        match &site.protocol.datapipe {
            _ if site.has_server => Self::Server,
            _ if site.is_on_jatos => Self::Jatos,
            _ if site.rehearsal.is_some() => Self::File,
            Some(datapipe) => Self::DataPipe(datapipe.clone()),
            None => Self::File,
        }
    }

    /// What a new log is known by.
    pub fn first_secret(&self) -> String {
        if *self == Self::Jatos { jatos::run_id() } else { fresh_secret() }
    }

    pub async fn place(&self, label: &Label, simulated: bool, protocol: &Protocol) -> Placement {
        let place = |place: u32, by: &'static str| Placement::Place { place, by, ticket: None };
        let chance = place(address::fresh_number() as u32, "chance");
        match self {
            Self::Server => join(label, simulated, protocol).await,
            // Every call moves DataPipe's count on, so it is made once, and never for a bot.
            Self::DataPipe(DataPipe { experiment, address })
                if protocol.places() > 1 && !simulated =>
            {
                let address = format!("{address}/api/condition/");
                let reply = post(&address, &json!({ "experimentID": experiment })).await;
                let condition = reply.and_then(|(_, it)| it["condition"].as_u64());
                condition.map_or(chance, |it| place(it as u32, "datapipe"))
            }
            Self::Jatos if protocol.places() > 1 && !simulated => {
                jatos::take_place(protocol).await.map_or(chance, |it| place(it, "jatos"))
            }
            _ => chance,
        }
    }

    /// What is due to be sent, if anything is.
    pub fn upload(&self, run: &Run, label: &Label) -> Option<Upload> {
        let (log, all) = (run.log(), run.entries().len());
        match self {
            _ if label.delivered >= all || label.is_deleted => None,
            Self::Server => {
                let (mut entries, mut bytes) = (Vec::new(), 0);
                for entry in run.entries()[label.delivered..].iter().map(|it| json!(it)) {
                    bytes += entry.to_string().len();
                    if bytes > UPLOAD_BYTES && !entries.is_empty() {
                        break;
                    }
                    entries.push(entry);
                }
                let through = label.delivered + entries.len();
                let body =
                    json!({"key": label.secret, "from": label.delivered, "entries": entries});
                Some(Upload {
                    request: Request::Post { address: "api/upload".into(), body },
                    through,
                })
            }
            Self::DataPipe(DataPipe { experiment, address }) if log.finish.is_some() => {
                let filename = format!("{}-{}.json", log.protocol.name, log.id);
                // A new experiment refuses any JSON without this field.
                let data = log.to_json().replacen('{', r#"{"trial_type":"tightrope","#, 1);
                let body = json!({"experimentID": experiment, "filename": filename, "data": data});
                Some(Upload {
                    request: Request::Post { address: format!("{address}/api/data/"), body },
                    through: all,
                })
            }
            Self::Jatos => {
                Some(Upload { request: Request::Jatos(jatos::parcel(run)), through: all })
            }
            _ => None,
        }
    }

    pub async fn send(&self, upload: Upload) -> Reply {
        let answer = match upload.request {
            Request::Post { address, body } => post(&address, &body).await,
            Request::Jatos(parcel) => {
                return match jatos::send(parcel, upload.through).await {
                    Ok(()) => Reply::Holds(upload.through),
                    Err(Failure::TooLarge) => Reply::Refused(Some("JATOS: 5 MB".into())),
                    Err(Failure::Unanswered) => Reply::TryAgain(None),
                };
            }
        };
        let Some((status, reply)) = answer else { return Reply::TryAgain(None) };
        let error = reply["error"].as_str();
        let name = error.map(|it| format!("{it:.200}"));
        match (self, status, error) {
            // Only what was just compared is known to be the same there as here.
            (Self::Server, 200, _) => reply["stored"]
                .as_u64()
                .map_or(Reply::TryAgain(None), |it| Reply::Holds(upload.through.min(it as usize))),
            (Self::Server, 404 | 409, Some(_)) => Reply::Estranged,
            (Self::Server, 410, Some(_)) if reply["erased"] == "deleted" => {
                Reply::DeletedByResearcher
            }
            (Self::Server, 410, Some(_)) => Reply::WithdrawnElsewhere,
            (Self::DataPipe(_), 201 | 202, _)
            | (Self::DataPipe(_), _, Some("FILE_EXISTS" | "OSF_FILE_EXISTS" | "METADATA_ERROR")) => {
                Reply::Holds(upload.through)
            }
            (Self::DataPipe(_), _, Some("UPLOAD_ERROR" | "OSF_UPLOAD_ERROR")) => {
                Reply::TryAgain(name)
            }
            (_, 400 | 413 | 422, _) => Reply::Refused(name),
            _ => Reply::TryAgain(name),
        }
    }

    /// Nothing, until the log under `secret` is gone. Unless it is `only_this`, so are the person's other unfinished ones.
    pub async fn withdraw(&self, secret: &str, only_this: bool) -> Option<Erasure> {
        if *self == Self::Jatos {
            // Only the run on this page can be deleted from it.
            let is_gone = secret != jatos::run_id() || jatos::abort().await;
            return is_gone.then_some(Erasure {
                has_ended_log: secret != jatos::run_id(),
                is_turned_away: false,
            });
        } else if *self != Self::Server {
            return Some(Erasure::default());
        }
        let (_, reply) =
            post("api/withdraw", &json!({ "key": secret, "only_this": only_this })).await?;
        (reply["withdrawn"] == true).then(|| Erasure {
            is_turned_away: reply["erased"] == "turned-away",
            has_ended_log: reply["erased"] == "withdrawn-repeat",
        })
    }
}

pub fn fresh_secret() -> String {
    format!("{:016x}{:016x}", address::fresh_number(), address::fresh_number())
}

async fn join(label: &Label, simulated: bool, protocol: &Protocol) -> Placement {
    let body = json!({
        "key": label.secret,
        "person": label.person,
        "simulated": simulated,
        "protocol": protocol.hash,
        "ticket": label.ticket,
    });
    let Some((status, reply)) = post("api/join", &body).await else {
        return Placement::Unreachable;
    };
    match (status, reply["place"].as_u64()) {
        (200, Some(place)) => {
            let ticket = reply["ticket"].as_str().map(str::to_owned);
            Placement::Place { place: place as u32, by: "server", ticket }
        }
        (200, _) if reply["outdated"] == true => Placement::Outdated,
        (200, _) if reply["has_taken_part"] == true => {
            Placement::HasTakenPart(serde::Deserialize::deserialize(&reply["finish"]).ok())
        }
        (403, _) if reply["error"].is_string() => Placement::Full,
        (410, _) if reply["error"].is_string() => Placement::Erased,
        _ => Placement::Unreachable,
    }
}

async fn post(address: &str, body: &Value) -> Option<(u16, Value)> {
    let (status, text) = fetch::post(address, body).await?;
    Some((status, serde_json::from_str(&text).unwrap_or_default()))
}
