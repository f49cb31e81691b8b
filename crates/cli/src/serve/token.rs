//! The researcher's secret, which is kept in the study's data folder.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};

use crate::hash::sha256;

const SHORTEST_TOKEN: usize = 32;

#[derive(Clone)]
pub struct Token {
    pub file: PathBuf,
    /// Comparing hashes takes a time that says nothing of the token.
    hash: String,
}

impl Token {
    /// Makes one if the folder has none.
    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join("token");
        if !file.exists() {
            let random =
                || getrandom::u64().map_err(|error| anyhow!("no token can be made: {error}"));
            let secret: String =
                (0..4).map(|_| Ok(format!("{:016x}", random()?))).collect::<Result<_>>()?;
            let mut options = fs::File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let written = options.write(true).create_new(true).open(&file);
            written
                .and_then(|mut it| it.write_all((secret + "\n").as_bytes()))
                .context("the token cannot be written; check the folder")?;
        }
        let secret = fs::read_to_string(&file).unwrap_or_default();
        ensure!(
            secret.trim().len() >= SHORTEST_TOKEN,
            "its `token` is damaged; delete that file to get a new one"
        );
        Ok(Self { file, hash: sha256(secret.trim()) })
    }

    pub fn matches(&self, given: &str) -> bool {
        sha256(given.trim()) == self.hash
    }
}
