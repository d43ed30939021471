//! The specs that a command line names.

use std::io;
use std::path::{Path, PathBuf};

use super::arguments::Specs;
use crate::api::Analysis;
use crate::diagnostic::Finding;
use crate::source::{self, Encoding, FileSystem, Sources, read_to_limit};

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

    /// The text and its encoding. A file that is named directly may be a pipe.
    pub fn read(&self) -> Result<(String, Encoding), Box<Analysis>> {
        let bytes = match self {
            Self::File(path) | Self::InFolder(path) => {
                std::fs::File::open(path).and_then(read_to_limit)
            }
            Self::BadFolder(_, error) => Err(io::Error::other(error.to_string())),
            Self::Stdin => read_to_limit(io::stdin().lock()),
            Self::InPlace(text) => Ok(text.clone().into()),
        };
        let finding = match bytes.map(source::decode) {
            Ok(Ok(decoded)) => return Ok(decoded),
            Ok(Err(cause)) => Finding::undecodable(&self.name(), &cause),
            Err(error) => Finding { help: None, ..Finding::unreadable(&self.name(), &error) },
        };
        Err(Box::new(Analysis::failed(finding, Sources::default())))
    }

    pub fn analyse(&self, settings: &[String]) -> Analysis {
        self.read().map_or_else(
            |failed| *failed,
            |(text, _)| Analysis::of_text(&self.name(), text, &FileSystem, settings),
        )
    }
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
        } else if path.is_file()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puzzle"))
        {
            inputs.push(Input::InFolder(path));
        }
    }
}
