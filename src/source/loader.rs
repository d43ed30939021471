use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::{Array, MAX_FILE_BYTES, MAX_PICTURE_BYTES};

/// Where a spec's `use` and `from` find their files. The library reads no file by itself.
pub trait Loader {
    /// The bytes of a file. The path is the one in the spec, joined to the spec's own folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The bytes that `from "-"` stands for, which are the same however often it is asked.
    fn standard_input(&self) -> io::Result<Vec<u8>> {
        Err(io::Error::other("only the command reads a grid from standard input"))
    }

    /// A path that is the same for every spelling of one file, so that it is loaded once.
    fn identify(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                _ => plain.push(component),
            }
        }
        plain
    }

    /// Grids by name, which a spec may use as if it defined them. A document sees none of them.
    fn arrays(&self) -> &[(String, Array)] {
        &[]
    }
}

/// Reads any regular file that the process may read. Do not give it to a stranger's spec.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Loader for FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever, so ask first.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_PICTURE_BYTES as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(MAX_PICTURE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// Refuses every file.
pub(crate) struct NoFiles;

impl Loader for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::other("this spec was loaded without access to files"))
    }
}

/// Reads to the end, or to one byte past the limit for a file.
pub(crate) fn read_to_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
