//! Cuts a file into its logs as it is read, so a bundle's size costs no memory.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt,
    io::{self, BufReader, Read},
};

use serde::{
    Deserializer,
    de::{DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::{error::Category, value::RawValue};

use super::MAX_LOG_BYTES;

/// Calls `take` with each log's source and text. In a bundle, the source has the log's number too.
///
/// The error says what is wrong with the rest of the file. Logs before that place have been taken.
pub fn split(
    name: &str,
    file: impl Read,
    mut take: impl FnMut(String, String),
) -> Result<(), String> {
    let allowance = Cell::new(MAX_LOG_BYTES);
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Metered(file, &allowance)));
    let mut splitter = Splitter { name, take: &mut take, allowance: &allowance, taken: 0 };
    let read = json.deserialize_any(&mut splitter).and_then(|lone| json.end().map(|()| lone));
    let kept = match splitter.taken {
        0 => String::new(),
        taken => format!(". Logs read before that place: {taken}"),
    };
    match read {
        Ok(Some(lone)) => take(name.to_owned(), lone),
        Ok(None) if kept.is_empty() => {
            Err("the bundle holds no logs; download it after some play")?
        }
        Ok(None) => {}
        Err(error) => Err(explain(&error) + &kept)?,
    }
    Ok(())
}

fn explain(error: &serde_json::Error) -> String {
    let (line, column) = (error.line(), error.column());
    match error.classify() {
        Category::Io => error.to_string(),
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
struct Metered<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(count as u64).ok_or_else(|| {
            let limit = MAX_LOG_BYTES >> 20;
            io::Error::other(format!("a log is over the limit of {limit} MiB; leave it out"))
        })?;
        self.1.set(left);
        Ok(count)
    }
}

struct Splitter<'a> {
    name: &'a str,
    take: &'a mut dyn FnMut(String, String),
    allowance: &'a Cell<u64>,
    taken: usize,
}

impl<'de> Visitor<'de> for &mut Splitter<'_> {
    /// The file's text, if it is one log.
    type Value = Option<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a log or a bundle of logs")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut is_bundle) = (BTreeMap::<String, Box<RawValue>>::new(), false);
        while let Some(key) = map.next_key::<String>()? {
            if key == "logs" {
                is_bundle = true;
                map.next_value_seed(&mut *self)?;
            } else {
                fields.insert(key, map.next_value()?);
            }
        }
        Ok(serde_json::to_string(&fields).ok().filter(|_| !is_bundle))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut logs: A) -> Result<Self::Value, A::Error> {
        while let Some(log) = logs.next_element::<Box<RawValue>>()? {
            // Some other program's list would otherwise be complained of item by item.
            if self.taken == 0 && !log.get().contains("\"rounds\"") {
                return Err(serde::de::Error::custom("its first item has no `rounds`"));
            }
            self.taken += 1;
            self.allowance.set(MAX_LOG_BYTES);
            (self.take)(format!("{}, log {}", self.name, self.taken), Box::<str>::from(log).into());
        }
        Ok(None)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Splitter<'_> {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, logs: D) -> Result<Self::Value, D::Error> {
        logs.deserialize_seq(self)
    }
}
