//! The specs that a command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use puzzlespec::{Analysis, Errors, FileSystem, Loader, Selection, Source};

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
        Ok(self.read()?.analyse(&self.loader(), selection))
    }

    /// What gives this spec its files.
    pub fn loader(&self) -> impl Loader + use<> {
        Files { has_standard_input: !matches!(self, Self::Stdin) }
    }
}

/// The file system, and standard input unless the spec itself is there.
struct Files {
    has_standard_input: bool,
}

impl Loader for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        FileSystem.read(path)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        FileSystem.identify(path)
    }

    fn standard_input(&self) -> io::Result<Vec<u8>> {
        static BYTES: LazyLock<io::Result<Vec<u8>>> = LazyLock::new(|| {
            let (mut bytes, past_the_limit) = (Vec::new(), Source::MAX_PICTURE_BYTES as u64 + 1);
            io::stdin().lock().take(past_the_limit).read_to_end(&mut bytes).map(|_| bytes)
        });
        if !self.has_standard_input {
            return Err(io::Error::other(
                "the spec itself was read from there; give it with `-e` or as a file",
            ));
        }
        BYTES.as_ref().cloned().map_err(|error| io::Error::other(error.to_string()))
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
