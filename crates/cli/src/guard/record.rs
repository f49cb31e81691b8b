//! What was written where: a line of JSON for each version of each file.
//!
//! A line is added before its file takes its place, and none is removed. So wherever a run is
//! stopped, the record knows both the old file and the new.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::hash::{sha256, sha256_of_file};

/// Of a folder's record. It is hidden, so `analyze` and a shell's `*` pass over it.
pub const NAME: &str = ".tightrope-output";

pub struct Record {
    path: Option<PathBuf>,
    owner: String,
    /// By file name, as they were before this run.
    versions: BTreeMap<String, Vec<Version>>,
}

#[derive(Serialize, Deserialize)]
struct Version {
    file: String,
    owner: String,
    sha256: String,
}

pub enum Origin<'a> {
    Own,
    OtherOwner(&'a str),
    Changed,
    Unrecorded,
}

impl Record {
    /// Kept in the folder, so that it moves with it.
    pub fn of_folder(folder: &Path, owner: &str) -> Self {
        Self::read(Some(folder.join(NAME)), owner)
    }

    /// Kept in the user's cache, so that nothing is left beside the file.
    pub fn of_file(real_path: &Path, owner: &str) -> Self {
        let name = sha256(real_path.as_os_str().as_encoded_bytes());
        Self::read(dirs::cache_dir().map(|it| it.join("tightrope/output").join(name)), owner)
    }

    fn read(path: Option<PathBuf>, owner: &str) -> Self {
        let text = path.as_ref().and_then(|it| fs::read_to_string(it).ok()).unwrap_or_default();
        let mut versions = BTreeMap::<_, Vec<_>>::new();
        for version in text.lines().flat_map(serde_json::from_str::<Version>) {
            versions.entry(version.file.clone()).or_default().push(version);
        }
        Self { path, owner: owner.into(), versions }
    }

    /// Of every file that was ever written.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.versions.keys()
    }

    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// Who wrote what is now at `path`, which the record calls `name`.
    pub fn origin(&self, name: &str, path: &Path) -> io::Result<Origin<'_>> {
        let Some(versions) = self.versions.get(name) else { return Ok(Origin::Unrecorded) };
        let hash = sha256_of_file(path)?;
        if self.has(name, &hash) {
            return Ok(Origin::Own);
        }
        let same = versions.iter().find(|it| it.sha256 == hash);
        Ok(same.map_or(Origin::Changed, |it| Origin::OtherOwner(&it.owner)))
    }

    pub fn add(&self, name: &str, hash: &str) -> io::Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| !self.has(name, hash)) else {
            return Ok(());
        };
        let version = Version { file: name.into(), owner: self.owner.clone(), sha256: hash.into() };
        let line = serde_json::to_string(&version)? + "\n";
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path)?.write_all(line.as_bytes())
    }

    fn has(&self, name: &str, hash: &str) -> bool {
        let mut versions = self.versions.get(name).into_iter().flatten();
        versions.any(|it| it.sha256 == hash && it.owner == self.owner)
    }
}
