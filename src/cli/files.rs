//! The one way in which the command writes a file.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::signals;

/// Linux gives up on a chain of links at this length.
const MOST_LINKS: usize = 40;

/// Gives a regular file these contents, or leaves it as it was. A signal waits until that is done.
///
/// The file keeps its owner, its permissions and every link to it. One that is read-only is refused.
pub(super) fn write(path: &Path, contents: impl Read) -> io::Result<()> {
    let _held = signals::hold();
    let path = resolve(path)?;
    let Some(mut old) = open_existing(&path)? else {
        return replace(&path, beside(&path)?, contents);
    };
    match stand_in(&path, &old.metadata()?) {
        Some(new) => {
            // Windows refuses to replace a file that is open.
            drop(old);
            replace(&path, new, contents)
        }
        None => overwrite(&mut old, contents),
    }
}

/// Whether [`write`] could begin. It leaves no trace.
pub(super) fn try_out(path: &Path) -> io::Result<()> {
    let _held = signals::hold();
    let path = resolve(path)?;
    match open_existing(&path)? {
        Some(_) => Ok(()),
        None => beside(&path).map(drop),
    }
}

/// Where a path leads through all its links, whether or not a file is there yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !is_folder).ok_or(io::ErrorKind::IsADirectory)?;
    Ok(folder_of(&path).canonicalize()?.join(name))
}

/// Whether a file goes by other names too, as hard links.
pub(super) fn has_other_names(file: &Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::nlink(file) > 1,
        _ => { _ = file; false }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(file) if file.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => OpenOptions::new().read(true).write(true).open(path).map(Some),
    }
}

/// A temporary file in the same folder, with the permissions that any new file gets.
fn beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

/// A new file that can take an old one's place and differ only in its contents, if there can be one.
fn stand_in(path: &Path, old: &Metadata) -> Option<NamedTempFile> {
    if has_other_names(old) {
        return None;
    }
    let new = NamedTempFile::new_in(folder_of(path)).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(new.as_file(), Some(old.uid()), Some(old.gid())).ok()?;
    }
    new.as_file().set_permissions(old.permissions()).ok()?;
    Some(new)
}

/// Writes in one step, which not even a power cut can leave half done.
fn replace(path: &Path, mut new: NamedTempFile, mut contents: impl Read) -> io::Result<()> {
    io::copy(&mut contents, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes in place. After a failure the old contents go back, into room that the file still has.
fn overwrite(file: &mut File, mut contents: impl Read) -> io::Result<()> {
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut fill = |bytes: &mut dyn Read| {
        file.rewind()?;
        let length = io::copy(bytes, file)?;
        file.set_len(length)?;
        file.sync_all()
    };
    fill(&mut contents).inspect_err(|_| _ = fill(&mut &old[..]))
}
