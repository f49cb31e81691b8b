//! The server's secrets, and keyed hashes.

use std::{fs, io::Write, path::Path};

use anyhow::{Result, anyhow};
use hmac::{Hmac, Mac};
use serde_json::Value;
use sha2::{Digest, Sha256};

const SHORTEST_SECRET: usize = 32;

pub struct Key(Hmac<Sha256>);

impl Key {
    pub fn new(secret: &str) -> Self {
        Self(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"))
    }

    pub fn sign(&self, message: &Value) -> String {
        format!("{:x}", self.0.clone().chain_update(message.to_string()).finalize().into_bytes())
    }
}

/// In hex digits.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub fn fresh_secret() -> Result<String> {
    let random = || getrandom::u64().map_err(|error| anyhow!("no secret can be made: {error}"));
    (0..4).map(|_| Ok(format!("{:016x}", random()?))).collect()
}

/// The secret in `file`, which is made if it is missing. There is none if it is damaged.
pub fn secret_in(file: &Path) -> Result<Option<String>> {
    if !file.exists() {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        writeln!(options.write(true).create_new(true).open(file)?, "{}", fresh_secret()?)?;
    }
    let secret = fs::read_to_string(file).unwrap_or_default().trim().to_owned();
    Ok((secret.len() >= SHORTEST_SECRET).then_some(secret))
}

/// The key of a new database's tickets. It comes from outside the data folder, so that people in
/// mid-study can still prove their places if that is lost. An account with no home gets a fresh one.
pub fn ticket_secret() -> Result<String> {
    let kept = || {
        let folder = dirs::data_local_dir()?.join("tightrope");
        fs::create_dir_all(&folder).ok()?;
        secret_in(&folder.join("ticket-key")).ok()?
    };
    kept().map_or_else(fresh_secret, Ok)
}
