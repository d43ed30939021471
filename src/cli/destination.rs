//! Whether a picture or a sheet may go where the command line sends it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::files;
use super::inputs::is_spec;

/// Refuses a place that cannot be written, or where a picture would destroy something else.
pub(super) fn approve<'a>(
    path: &Path,
    inputs: &[PathBuf],
    mut other_pictures: impl Iterator<Item = &'a Path>,
) -> io::Result<()> {
    let (place, file) = (files::resolve(path), open(path));
    // A handle is the same under any spelling, and through any link.
    let is_open_as = |other: Option<Handle>| file.is_some() && file == other;
    let is_here = |other: &Path| {
        let leads_here = |place: &PathBuf| files::resolve(other).is_ok_and(|other| other == *place);
        !is_stream(path) && (place.as_ref().is_ok_and(leads_here) || is_open_as(open(other)))
    };
    let objection = if inputs.iter().any(|input| is_open_as(open(input))) {
        "it is one of the inputs"
    } else if is_spec(path) {
        "that is the name of a spec; give the output a name of its own"
    } else if place.as_deref().is_ok_and(is_spec) {
        "it is a link to a spec; give the output a name of its own"
    } else if path == Path::new("-") || is_open_as(Handle::stdout().ok()) {
        "standard output carries the answers; name a file"
    } else if is_open_as(Handle::stderr().ok()) {
        "standard error goes there"
    } else if other_pictures.any(is_here) {
        "another output goes there"
    } else if path.is_dir() {
        "it is a folder"
    } else if is_stream(path) {
        // Opening a pipe now would end it before the picture comes.
        return Ok(());
    } else if is_hard_link_to_no_picture(path) {
        "it is a hard link to a file that is no picture; give the output a name of its own"
    } else {
        return files::try_out(path);
    };
    Err(io::Error::other(objection))
}

pub(super) fn write(path: &Path, mut contents: impl Read) -> io::Result<()> {
    match is_stream(path) {
        true => io::copy(&mut contents, &mut File::create(path)?).map(drop),
        false => files::write(path, contents),
    }
}

/// Says why the picture that an option asks for was refused, or could not be written.
pub(super) fn failure(option: &str, path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such folder".into(),
        _ => error.to_string(),
    };
    format!("cannot write `{}` for {option}: {cause}", path.display())
}

/// A pipe or a device, which holds nothing that could be lost.
pub(super) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file())
}

/// The other names of a file cannot be found, so only its contents tell whether it may be a spec.
fn is_hard_link_to_no_picture(path: &Path) -> bool {
    let mut first = [0];
    path.metadata().is_ok_and(|file| files::has_other_names(&file))
        && File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
        && first != *b"<"
}

fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
