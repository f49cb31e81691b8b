//! Cuts a file into its logs as it is read, so a bundle's size costs no memory.
//!
//! A file may hold several values one after another, as JATOS's exports do.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt,
    io::{self, BufReader, Read},
};

use serde::{
    Deserializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::{error::Category, value::RawValue};

use super::{
    Fault, Found, MAX_LOG_BYTES, MAX_LOGS_IN_FILE, ServerProblem, Source,
    jatos::{self, Batch},
};

/// A log's `identifiers` come within this much of its start.
const HEAD_BYTES: usize = 1 << 14;

/// Calls `take` with each log, and then with what is wrong with the rest of the file, if anything.
///
/// `room` counts down the logs that may still be taken.
pub fn split(
    name: &str,
    text: impl Read,
    room: &mut usize,
    take: &mut dyn FnMut(Result<Found, Fault>),
) {
    let allowance = Cell::new(MAX_LOG_BYTES);
    let mut metered = Metered { text, allowance: &allowance, head: Vec::new(), has_ended: false };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(&mut metered));
    let mut splitter = Splitter {
        name,
        take,
        allowance: &allowance,
        room,
        taken: 0,
        held: None,
        is_foreign: false,
    };
    let read = loop {
        match json.deserialize_any(&mut splitter) {
            Ok(()) if json.end().is_err() => allowance.set(MAX_LOG_BYTES),
            read => break read,
        }
    };
    splitter.release(read.is_ok() && splitter.taken == 0);
    let is_empty = read.as_ref().is_err_and(|it| it.is_eof() && (it.line(), it.column()) == (1, 0));
    let message = match (read, splitter.taken) {
        _ if (is_empty || splitter.is_foreign) && jatos::is_by_product(name, is_empty) => return,
        (Ok(()), 0) => "the bundle holds no logs; download it after some play".into(),
        (Ok(()), _) => return,
        (Err(error), 0) => explain(&error, metered.has_ended),
        (Err(error), taken) => {
            format!("{}. Logs read before that place: {taken}", explain(&error, metered.has_ended))
        }
    };
    let head = String::from_utf8_lossy(&metered.head);
    take(Err(Fault::in_text(Source::file(name), message, &head)));
}

fn explain(error: &serde_json::Error, has_ended: bool) -> String {
    let (line, column) = (error.line(), error.column());
    // serde_json calls a text that ends inside a number, as in `0.`, a mistake of syntax.
    match if has_ended && error.is_syntax() { Category::Eof } else { error.classify() } {
        Category::Io if line == 0 => error.to_string(),
        Category::Io => {
            let cause = error.to_string();
            format!("line {line}: {}", cause.rsplit_once(" at line ").map_or(&*cause, |it| it.0))
        }
        Category::Eof if (line, column) == (1, 0) => "it is empty; download it again".into(),
        Category::Eof => {
            format!("it is cut off at line {line}, column {column}; download it again")
        }
        Category::Syntax | Category::Data => {
            format!(
                "it is damaged, or not a Tightrope log ({error:.200}); download it again, or leave it out",
                error = error.to_string()
            )
        }
    }
}

/// Fails once more is read than one log may hold.
struct Metered<'a, R> {
    text: R,
    allowance: &'a Cell<u64>,
    /// Keeps the start of the text, to tell whose file it is if it turns out to be damaged.
    head: Vec<u8>,
    /// Whether more was asked for than there is.
    has_ended: bool,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64).ok_or_else(|| {
            let limit = MAX_LOG_BYTES >> 20;
            io::Error::other(format!("a log is over the limit of {limit} MiB; leave it out"))
        })?;
        self.allowance.set(left);
        self.has_ended = count == 0;
        self.head.extend(&buffer[..count.min(HEAD_BYTES - self.head.len())]);
        Ok(count)
    }
}

struct Splitter<'a> {
    name: &'a str,
    take: &'a mut dyn FnMut(Result<Found, Fault>),
    allowance: &'a Cell<u64>,
    room: &'a mut usize,
    taken: u64,
    /// The latest value, until it is known whether any follows.
    held: Option<Held>,
    /// Whether the latest value is no log of any kind.
    is_foreign: bool,
}

enum Held {
    Log(String),
    Batches(Batch),
}

impl Splitter<'_> {
    fn make_room<E: de::Error>(&mut self) -> Result<(), E> {
        let too_many = || E::custom(format!("it has over the limit of {MAX_LOGS_IN_FILE} logs"));
        *self.room = self.room.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }

    /// A log that `is_alone` in its file has no number.
    fn release(&mut self, is_alone: bool) {
        let Some(held) = self.held.take() else { return };
        self.taken += 1;
        let source = Source { file: self.name.to_owned(), log: (!is_alone).then_some(self.taken) };
        let text = match held {
            Held::Log(text) => Some(text),
            Held::Batches(batches) => batches.into_log(),
        };
        (self.take)(match text {
            Some(text) => Ok(Found { source, text }),
            None => {
                Err(Fault::new(source, "its first part is missing; export it from JATOS again"))
            }
        });
    }

    fn hold<E: de::Error>(&mut self, held: Held) -> Result<(), E> {
        self.release(false);
        self.make_room()?;
        self.held = Some(held);
        Ok(())
    }

    fn add_batch<E: de::Error>(&mut self, text: &str) -> Result<(), E> {
        let batch: Batch = serde_json::from_str(text).map_err(E::custom)?;
        if batch.is_first() {
            return self.hold(Held::Batches(batch));
        }
        let follows_on = match &mut self.held {
            Some(Held::Batches(earlier)) => earlier.extend(batch),
            _ => false,
        };
        if !follows_on {
            self.release(false);
            let message = "there is a gap in a result, so what follows the gap is left out; export it from JATOS again";
            (self.take)(Err(Fault::new(Source::file(self.name), message)));
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for &mut Splitter<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a log or a bundle of logs")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut is_bundle) = (BTreeMap::<String, Box<RawValue>>::new(), false);
        while let Some(key) = map.next_key::<String>()? {
            if key == "logs" {
                is_bundle = true;
                map.next_value_seed(&mut *self)?;
            } else if key == "problems" && is_bundle {
                for problem in map.next_value::<Vec<ServerProblem>>()? {
                    self.make_room()?;
                    (self.take)(Err(Fault::new(Source::file(self.name), problem.to_string())));
                }
            } else {
                fields.insert(key, map.next_value()?);
            }
        }
        let (text, is_batch) = (
            serde_json::to_string(&fields).map_err(de::Error::custom)?,
            fields.contains_key(jatos::MARK),
        );
        self.is_foreign = !is_bundle && !is_batch && !fields.contains_key("rounds");
        match is_batch {
            true => self.add_batch(&text),
            false if is_bundle || self.is_foreign && jatos::is_by_product(self.name, false) => {
                Ok(())
            }
            false => self.hold(Held::Log(text)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut logs: A) -> Result<Self::Value, A::Error> {
        self.release(false);
        while let Some(log) = logs.next_element::<Box<RawValue>>()? {
            // Some other program's list would otherwise be complained of item by item.
            if self.taken == 0 && !log.get().contains("\"rounds\"") {
                return Err(de::Error::custom("its first item has no `rounds`"));
            }
            self.make_room()?;
            self.taken += 1;
            self.allowance.set(MAX_LOG_BYTES);
            let source = Source { file: self.name.to_owned(), log: Some(self.taken) };
            (self.take)(Ok(Found { source, text: Box::<str>::from(log).into() }));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Splitter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, logs: D) -> Result<Self::Value, D::Error> {
        logs.deserialize_seq(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &str = r#"{"rounds": [{"margin": -0.25, "tiny": 1.5e-7, "won": true, "note": "a\n\u00e9"}], "finish": null}"#;

    fn faults(text: &str) -> Vec<String> {
        let mut faults = Vec::new();
        split("log.json", text.as_bytes(), &mut 10, &mut |it| faults.extend(it.err()));
        faults.into_iter().map(|it| it.message).collect()
    }

    #[test]
    fn a_file_is_called_cut_off_wherever_it_ends() {
        for whole in [LOG.to_owned(), format!("[{LOG}, {LOG}]"), format!(r#"{{"logs": [{LOG}]}}"#)]
        {
            assert!(faults(&whole).is_empty(), "{whole}");
            for length in 1..whole.len() {
                let faults = faults(&whole[..length]);
                assert!(faults[0].starts_with("it is cut off"), "{}: {faults:?}", &whole[..length]);
            }
        }
    }

    #[test]
    fn a_whole_file_with_a_mistake_is_called_damaged() {
        for text in [LOG.replace("0.25", "0."), LOG.replace("null}", "0.}"), format!("{LOG}x")] {
            assert!(faults(&text)[0].starts_with("it is damaged"), "{text}");
        }
    }
}
