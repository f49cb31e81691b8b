//! Gives each newcomer a place. A place is known by its conditions' names, never by its number.

use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_determinism::Seed;

use super::{Database, person_hash, texts};
use crate::{keys::sha256, refusal::Refusal};

const MAX_PARTICIPANTS: u32 = 100_000;

/// A request for a place.
#[derive(Deserialize)]
pub struct Joining {
    pub key: String,
    pub person: Option<String>,
    #[serde(default)]
    pub simulated: bool,
    /// The hash of the version that the page has.
    pub protocol: Option<String>,
    /// From an earlier joining, for a run whose log is to be sent afresh.
    pub ticket: Option<String>,
}

/// What a participant was given. Signed, it proves so even to a server that has lost its data.
#[derive(Serialize, Deserialize)]
struct Ticket {
    protocol: String,
    conditions: Vec<String>,
}

impl Database {
    /// The same key, or the same person, gets the same place again.
    pub fn join(&mut self, joining: &Joining) -> Result<Value, Refusal> {
        self.ensure_files_are_there()?;
        let number = self.unerased_number(&joining.key)?;
        let kept = joining.ticket.as_ref().and_then(|it| self.read_ticket(it, joining));
        if kept.is_none() && joining.protocol.as_ref().is_some_and(|it| *it != self.protocol.hash) {
            return Ok(json!({ "outdated": true }));
        }
        let person = joining.person.as_ref();
        let person = person.map(|it| person_hash(&self.person_key, it, joining.simulated));
        if number.is_none()
            && let Some(finish) = self.earlier_ending(person.as_deref())?
        {
            return Ok(json!({ "has_taken_part": true, "finish": finish }));
        }
        let ticket = match kept {
            Some(ticket) => ticket,
            None => {
                let place = match self.earlier_place(number, person.as_deref())? {
                    Some(place) => place,
                    None => self.least_held(joining.simulated)?,
                };
                Ticket {
                    protocol: self.protocol.hash.clone(),
                    conditions: self.conditions_at(place),
                }
            }
        };
        self.record(joining, person, &ticket)?;
        let place = self.place_of(&ticket.conditions).unwrap_or(0);
        Ok(json!({ "place": place, "ticket": self.write_ticket(&ticket, joining) }))
    }

    /// `finished`, `screened-out` or `withdrawn`, if this person may not take part again.
    pub(super) fn earlier_ending(&self, person: Option<&str>) -> Result<Option<String>, Refusal> {
        let mut query = self.connection.prepare_cached(
            "SELECT finish FROM participants WHERE person_hash = ?1 AND finish IS NOT NULL
             UNION ALL SELECT 'withdrawn' FROM turned_away WHERE person_hash = ?1",
        )?;
        Ok(query.query_row([person], |row| row.get(0)).optional()?)
    }

    /// The place of these conditions in the current version, if it has them.
    pub(super) fn place_of(&self, conditions: &[String]) -> Option<u32> {
        (0..self.protocol.places()).find(|place| self.conditions_at(*place) == conditions)
    }

    /// None where there is only one place, as an order may then be drawn at random.
    fn conditions_at(&self, place: u32) -> Vec<String> {
        let is_dealt = self.protocol.places() > 1;
        if is_dealt { self.protocol.order(place, Seed::new(0)) } else { Vec::new() }
    }

    fn earlier_place(
        &self,
        number: Option<i64>,
        person: Option<&str>,
    ) -> Result<Option<u32>, Refusal> {
        let mut query = self.connection.prepare_cached(
            "SELECT conditions FROM participants WHERE number = ?1 OR person_hash = ?2 ORDER BY number IS ?1 DESC, number",
        )?;
        let stored = query.query_row(params![number, person], |row| row.get::<_, String>(0));
        let conditions = stored.optional()?.and_then(|it| serde_json::from_str::<Vec<_>>(&it).ok());
        Ok(conditions.and_then(|it| self.place_of(&it)))
    }

    /// One of the places that the fewest hold, by chance. Someone holds theirs if they finished
    /// and will be analysed, or were heard from lately.
    fn least_held(&self, simulated: bool) -> Result<u32, Refusal> {
        let mut holders = self.connection.prepare_cached(
            "SELECT count(DISTINCT coalesce(person_hash, number)) FROM participants WHERE simulated = ? AND conditions = ?
             AND (finish = 'finished' AND excluded IS NULL OR finish IS NULL AND heard_at > unixepoch('subsec') - ?)",
        )?;
        let rank = |place: u32| {
            let conditions = json!(self.conditions_at(place)).to_string();
            let count: u32 = holders
                .query_row(params![simulated, conditions, self.patience()], |row| row.get(0))?;
            Ok((count, getrandom::u64().unwrap_or_default(), place))
        };
        let ranks: Vec<_> =
            (0..self.protocol.places()).map(rank).collect::<Result<_, Refusal>>()?;
        Ok(ranks.into_iter().min().map_or(0, |(.., place)| place))
    }

    /// A log that has begun keeps what it began with.
    fn record(
        &mut self,
        joining: &Joining,
        person_hash: Option<String>,
        ticket: &Ticket,
    ) -> Result<(), Refusal> {
        let (key, conditions) = (sha256(&joining.key), json!(ticket.conditions).to_string());
        if let Some(number) = self.number(&joining.key)? {
            self.connection.execute(
                "UPDATE participants SET protocol = ?, conditions = ? WHERE number = ? AND entries = 0",
                params![ticket.protocol, conditions, number],
            )?;
            return Ok(());
        }
        let change = self.connection.transaction()?;
        let count: u32 =
            change.query_row("SELECT count(*) FROM participants", [], |row| row.get(0))?;
        if count >= MAX_PARTICIPANTS {
            return Err(Refusal::Full);
        }
        let person = joining.person.as_ref().map(|it| texts::add(&change, it)).transpose()?;
        change.execute(
            "INSERT INTO participants (key, person, person_hash, protocol, conditions, simulated, heard_at)
             VALUES (?, ?, ?, ?, ?, ?, unixepoch('subsec'))",
            params![key, person, person_hash, ticket.protocol, conditions, joining.simulated],
        )?;
        Ok(change.commit()?)
    }

    fn write_ticket(&self, ticket: &Ticket, joining: &Joining) -> String {
        let signed = json!([self.protocol.name, joining.person, joining.simulated, ticket]);
        format!("{} {}", self.ticket_key.sign(&signed), json!(ticket))
    }

    fn read_ticket(&self, text: &str, joining: &Joining) -> Option<Ticket> {
        let ticket = serde_json::from_str(text.split_once(' ')?.1).ok()?;
        // Comparing hashes takes a time that says nothing of the signature.
        (sha256(self.write_ticket(&ticket, joining)) == sha256(text)).then_some(ticket)
    }
}
