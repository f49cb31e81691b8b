//! The one way to write output. It tells our own files from a user's.
//!
//! A command *claims* where it will write, once it has read its inputs and before its long work.
//! It then writes through the claim: an [`OutFile`] for one file, or an [`OutFolder`] for a set.
//!
//! | What is there | Result |
//! |---|---|
//! | Nothing, an empty file, a pipe or a device | Written |
//! | A file that this run opened with [`crate::files`], under any name | Refused, even with `--force` |
//! | What the same owner wrote, byte for byte | Replaced |
//! | What another owner wrote, or what was changed since | Needs `--force` |
//! | A file of which there is no record | Replaced if the claim's `is_ours` knows it, and otherwise needs `--force` |
//!
//! The *owner* names the command, and the study where there is one. It is shown to users.
//! `is_ours` is for files that were copied, or written before records were kept.
//!
//! ```ignore
//! #[command(flatten)]
//! force: Force,
//!
//! let file = OutFile::claim(&path, "spar --out", force, |text| is_compact_json(text, &["schooling"]))?;
//! file.write(text)?;
//!
//! let folder = OutFolder::claim(&out, "study build of flow", names, force, |_path| false)?;
//! folder.write("lab/index.html", bytes)?;
//! folder.stream("rounds.csv", |out| table.write(out))?; // From any thread
//! ```

mod record;
mod target;

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use self::{
    record::{Origin, Record},
    target::Target,
};

/// No command writes a larger single file.
const MAX_KNOWN_BYTES: u64 = 256 << 20;

/// The single files that this run will write, by their real paths, with their owners.
static CLAIMED: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Replace files that this command did not write, or that were changed since
    #[arg(long)]
    force: bool,
}

/// One file that may be written.
pub struct OutFile {
    target: Target,
    record: Record,
}

/// Files in one folder that may all be written. The folder's other files are left alone.
pub struct OutFolder {
    folder: PathBuf,
    targets: BTreeMap<String, Target>,
    record: Record,
}

impl OutFile {
    pub fn claim(
        path: &Path,
        owner: &str,
        force: Force,
        is_ours: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let target = Target::find(path, force)?;
        let record = Record::of_file(target.real_path(), owner);
        let is_ours = |path: &Path| {
            fs::metadata(path).is_ok_and(|it| it.len() <= MAX_KNOWN_BYTES)
                && fs::read_to_string(path).is_ok_and(|text| is_ours(&text))
        };
        target.check(&record, "", is_ours)?;
        if !target.is_stream() {
            target::check_writable(target.real_path()).with_context(|| unwritable(path))?;
            let mut claimed = CLAIMED.lock().expect("no holder of the lock panics");
            let first = claimed.entry(target.real_path().into()).or_insert(owner.into());
            ensure!(
                first == owner,
                "{}: `{first}` and `{owner}` both name it; give each its own file",
                path.display()
            );
        }
        Ok(Self { target, record })
    }

    /// Claims the path of an option that may be left out.
    pub fn claim_if_given(
        path: &Option<PathBuf>,
        owner: &str,
        force: Force,
        is_ours: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        path.as_deref().map(|path| Self::claim(path, owner, force, is_ours)).transpose()
    }

    pub fn path(&self) -> &Path {
        self.target.path()
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.target.write(
            |out| out.write_all(contents.as_ref()),
            |hash| {
                // A user who has no home folder can still write, and `is_ours` then decides.
                _ = self.record.add("", hash);
                Ok(())
            },
        )
    }
}

impl OutFolder {
    /// Checks every one of `names`, which have `/` between their parts, and writes nothing.
    pub fn claim(
        folder: &Path,
        owner: &str,
        names: impl IntoIterator<Item = impl Into<String>>,
        force: Force,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        ensure!(!folder.is_file(), "{}: this is a file; give --out a folder", folder.display());
        let record = Record::of_folder(folder, owner);
        let (mut targets, mut refusals) = (BTreeMap::new(), Vec::new());
        for name in names.into_iter().map(Into::into) {
            let target = Target::find(&folder.join(&name), force)?;
            refusals.extend(target.check(&record, &name, &is_ours).err());
            targets.insert(name, target);
        }
        match &refusals[..] {
            [] => {}
            [only] => bail!("{only:#}"),
            [first, rest @ ..] => bail!("{first:#}. Other files in the way: {}", rest.len()),
        }
        target::check_writable(&folder.join(record::NAME)).with_context(|| unwritable(folder))?;
        Ok(Self { folder: folder.into(), targets, record })
    }

    /// Removes what an earlier run wrote at or under `part`, if that is unchanged and is not claimed now.
    pub fn remove_earlier(&self, part: &str) -> Result<()> {
        let is_inside = |name: &Path| {
            name.starts_with(part) && name.components().all(|it| matches!(it, Component::Normal(_)))
        };
        for name in self
            .record
            .names()
            .filter(|it| is_inside(it.as_ref()) && !self.targets.contains_key(*it))
        {
            let path = self.folder.join(name);
            if matches!(self.record.origin(name, &path), Ok(Origin::Own))
                && !crate::files::was_read(&path)
            {
                fs::remove_file(&path).with_context(|| unwritable(&path))?;
            }
        }
        Ok(())
    }

    /// For a `part` that must hold only what is claimed.
    pub fn ensure_no_others(&self, part: &str) -> Result<()> {
        for entry in fs::read_dir(self.folder.join(part)).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            ensure!(
                name.starts_with('.') || self.targets.contains_key(&format!("{part}/{name}")),
                "{}: it is not from `{}`, and would pass for a part of its output; move it away",
                entry.path().display(),
                self.record.owner()
            );
        }
        Ok(())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.stream(name, |out| out.write_all(contents.as_ref()))
    }

    /// For a file that is too large to hold in memory. `fill` is given a buffered writer.
    pub fn stream(
        &self,
        name: &str,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<()> {
        let target = self.targets.get(name).with_context(|| format!("{name} was not claimed"))?;
        target.write(fill, |hash| self.record.add(name, hash))
    }
}

/// Whether `text` is laid out exactly as we write settings, and has a value down this path of keys.
pub fn is_compact_json(text: &str, keys: &[&str]) -> bool {
    serde_json::from_str(text).is_ok_and(|value: Value| {
        value.as_object().is_some_and(|fields| fields.len() == 1)
            && keys.iter().try_fold(&value, |value, key| value.get(key)).is_some()
            && format!("{value}\n") == text
    })
}

fn unwritable(path: &Path) -> String {
    format!("{}: cannot be written; choose another path", path.display())
}
