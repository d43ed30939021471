//! The specs that a command line names.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use puzzlespec::{Analysis, Errors, FileSystem, Selection, Source};

use super::arguments::Specs;

/// Where one spec comes from.
pub(super) enum Input {
    File(PathBuf),
    /// A file that was found in a folder, and so may be only definitions for the others.
    InFolder(PathBuf),
    /// A folder without a spec, or one that could not be listed.
    BadFolder(PathBuf, io::Error),
    Stdin,
    InPlace(String),
}

impl Input {
    pub fn all(specs: &Specs) -> Vec<Self> {
        let mut inputs = Vec::new();
        for path in &specs.paths {
            let before = inputs.len();
            match path.is_dir() {
                true => add_folder(path, &mut inputs),
                false => inputs.push(Self::at(path)),
            }
            if inputs.len() == before {
                inputs.push(Self::BadFolder(
                    path.clone(),
                    io::Error::other("it holds no `.puzzle` file"),
                ));
            }
        }
        inputs.extend(specs.texts.iter().cloned().map(Self::InPlace));
        inputs
    }

    /// A file, or standard input for `-`.
    pub fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::InFolder(path) | Self::BadFolder(path, _) => Some(path),
            Self::Stdin | Self::InPlace(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::InPlace(_) => "<-e>".into(),
            _ => self.path().map_or("<stdin>".into(), |path| path.to_string_lossy().into()),
        }
    }

    /// A file that is named directly may be a pipe.
    pub fn read(&self) -> Result<Source, Errors> {
        let name = self.name();
        match self {
            Self::File(path) | Self::InFolder(path) => Source::read(&name, File::open(path)),
            Self::BadFolder(_, error) => {
                Source::read(&name, Err::<File, _>(io::Error::other(error.to_string())))
            }
            Self::Stdin => Source::read(&name, Ok(io::stdin().lock())),
            Self::InPlace(text) => Source::decode(&name, text.as_str()),
        }
    }

    pub fn analyse(&self, selection: &Selection) -> Result<Analysis, Errors> {
        Ok(self.read()?.analyse(&FileSystem, selection))
    }
}

/// Whether a file has a spec's name.
pub(super) fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puzzle"))
}

/// The specs in a folder and below it, by name. Hidden folders and links to folders are left out.
fn add_folder(folder: &Path, inputs: &mut Vec<Input>) {
    let mut entries = match folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(error) => return inputs.push(Input::BadFolder(folder.into(), error)),
    };
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_folder(&path, inputs);
        } else if path.is_file() && is_spec(&path) {
            inputs.push(Input::InFolder(path));
        }
    }
}
