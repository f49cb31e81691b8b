//! The database as files in a folder: who may read them, and whether they are still there.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

const DATABASE: &str = "study.sqlite";
/// SQLite's write-ahead log, and its index.
const COMPANIONS: [&str; 2] = ["study.sqlite-wal", "study.sqlite-shm"];

/// Makes whatever is missing, leaves it all to its owner alone, and returns the database's path.
pub fn prepare(folder: &Path) -> io::Result<PathBuf> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let database = folder.join(DATABASE);
    // SQLite gives new companions the database's mode.
    fs::File::options().append(true).create(true).open(&database)?;
    #[cfg(unix)]
    for file in COMPANIONS.map(|name| folder.join(name)).iter().chain([&database]) {
        if file.exists() {
            fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        }
    }
    Ok(database)
}

/// Changes if the database or its log is deleted or replaced, which SQLite would write on through.
///
/// It opens neither, since closing a file drops every lock that this process has on it.
pub fn identity(folder: &Path) -> [Option<u64>; 2] {
    [DATABASE, COMPANIONS[0]].map(|name| fs::metadata(folder.join(name)).ok().map(inode))
}

#[cfg(unix)]
fn inode(file: fs::Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(&file)
}

/// Windows lets nobody replace a file that is open.
#[cfg(not(unix))]
fn inode(_: fs::Metadata) -> u64 {
    0
}

/// Whether `path` is the database in a data folder.
pub fn is_database(path: &Path) -> bool {
    path.ends_with(DATABASE)
}

/// Whether it is another of the files that the server keeps beside its database.
pub fn is_beside_database(path: &Path) -> bool {
    let mut names = COMPANIONS.iter().chain(&[crate::SITE, crate::OWN_FILES, crate::token::FILE]);
    names.any(|name| path.ends_with(name)) && path.with_file_name(DATABASE).is_file()
}
