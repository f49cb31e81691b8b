//! One path to write: what is there, whether it may go, and replacing it whole.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::{
    Force,
    record::{Origin, Record},
    unwritable,
};
use crate::{files, hash::sha256_of_file};

/// These name an open file, which may be a plain one that the shell redirected to.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
const CURE: &str = "choose another path, or add --force to replace it";

pub struct Target {
    path: PathBuf,
    /// With links followed, so that what a link points to is replaced, and not the link.
    real_path: PathBuf,
    is_stream: bool,
    is_forced: bool,
    /// When it was claimed.
    found: Option<Stamp>,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Target {
    pub fn find(path: &Path, Force { force }: Force) -> Result<Self> {
        let metadata = fs::metadata(path).ok();
        ensure!(
            !metadata.as_ref().is_some_and(Metadata::is_dir)
                && !path.to_string_lossy().ends_with(path::is_separator),
            "{}, as this is a folder",
            unwritable(path)
        );
        ensure!(
            metadata.is_some() || !path.is_symlink(),
            "{}: it is a link to nothing; mend it or remove it",
            path.display()
        );
        let is_stream = metadata.is_some_and(|it| !it.is_file())
            || DESCRIPTORS.iter().any(|it| path.starts_with(it));
        let real_path = resolve(path).with_context(|| unwritable(path))?;
        let found = stamp(&real_path);
        Ok(Self { path: path.into(), real_path, is_stream, is_forced: force, found })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn real_path(&self) -> &Path {
        &self.real_path
    }

    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// Whether what is there may be replaced. `name` is what the record calls it.
    pub fn check(
        &self,
        record: &Record,
        name: &str,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        self.check_not_input()?;
        let Ok(metadata) = fs::metadata(&self.real_path) else { return Ok(()) };
        if self.is_stream || self.is_forced || metadata.len() == 0 {
            return Ok(());
        }
        let origin = record.origin(name, &self.real_path).with_context(|| unwritable(&self.path));
        let why = match origin? {
            _ if metadata.permissions().readonly() => "it is read-only".into(),
            Origin::Own => return Ok(()),
            Origin::Unrecorded if is_ours(&self.real_path) => return Ok(()),
            Origin::Unrecorded => {
                format!("it exists, and is not known to be from `{}`", record.owner())
            }
            Origin::OtherOwner(owner) => format!("it is from `{owner}`"),
            Origin::Changed => "it has changed since Tightrope wrote it".into(),
        };
        bail!("{}: {why}; {CURE}", self.path.display())
    }

    /// `note` is given the hash of the new contents before they take the place of the old.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
        note: impl FnOnce(&str) -> io::Result<()>,
    ) -> Result<()> {
        self.check_not_input()?;
        if self.is_stream {
            return self.stream(fill).with_context(|| unwritable(&self.path));
        }
        let draft = self.draft(fill).with_context(|| unwritable(&self.path))?;
        ensure!(
            self.is_forced || stamp(&self.real_path).is_none_or(|now| self.found == Some(now)),
            "{}: it changed while this command ran; {CURE}",
            self.path.display()
        );
        let replace = || -> io::Result<()> {
            note(&sha256_of_file(draft.path())?)?;
            Ok(draft.persist(&self.real_path).map(drop)?)
        };
        replace().with_context(|| unwritable(&self.path))
    }

    fn stream(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<()> {
        // Opened again, a file that it was redirected to would be overwritten by what we print next.
        if self.path == Path::new("/dev/stdout") {
            return buffer(io::stdout(), fill);
        }
        buffer(File::options().append(true).open(&self.path)?, fill)
    }

    fn check_not_input(&self) -> Result<()> {
        ensure!(
            !files::was_read(&self.real_path),
            "{}: the output would overwrite this command's own input; choose another path",
            self.path.display()
        );
        Ok(())
    }

    fn draft(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<NamedTempFile> {
        let folder = self.real_path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let draft = draft_in(folder)?;
        if let Ok(metadata) = fs::metadata(&self.real_path) {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        buffer(draft.as_file(), fill)?;
        Ok(draft)
    }
}

/// Tries to make a file in the nearest folder above `path` that exists, and leaves nothing there.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let path = path::absolute(path)?;
    let folder = path.ancestors().skip(1).find(|it| it.exists());
    draft_in(folder.ok_or(io::ErrorKind::NotFound)?).map(drop)
}

/// It has a new file's usual permissions, where a temporary file would be private.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".tightrope-draft-").make_in(folder, |it| File::create_new(it))
}

fn buffer(
    file: impl Write + Send,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}

/// The one spelling of a path, whose last parts need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp { length: metadata.len(), modified: metadata.modified().ok() })
}
