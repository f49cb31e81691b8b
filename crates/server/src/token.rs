//! The researcher's secret, which is kept in the study's data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::keys::{self, sha256};

/// Its name in the data folder.
pub const FILE: &str = "token";

#[derive(Clone)]
pub struct Token {
    pub file: PathBuf,
    /// Comparing hashes takes a time that says nothing of the token.
    hash: String,
}

impl Token {
    /// Makes one if the folder has none.
    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        let secret = keys::secret_in(&file)
            .context("the token cannot be written; check the folder")?
            .context("its `token` is damaged; delete that file to get a new one")?;
        #[cfg(unix)]
        std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .context("the token cannot be kept private; check who owns it")?;
        Ok(Self { file, hash: sha256(secret) })
    }

    pub fn matches(&self, given: &str) -> bool {
        sha256(given.trim()) == self.hash
    }
}
