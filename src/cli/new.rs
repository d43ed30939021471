//! `puzzlespec new`, which writes a spec of the gallery to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use puzzlespec::printable;

use super::console::Console;
use super::inputs::is_spec;
use super::{Status, arguments};

static GALLERY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/specs");

/// Unlike the gallery's specs they expect nothing, since they are there to be changed.
const STARTERS: [(&str, &str); 3] = [
    ("fold", include_str!("starters/fold.puzzle")),
    ("tile", include_str!("starters/tile.puzzle")),
    ("spread", include_str!("starters/spread.puzzle")),
];

struct Example {
    name: &'static str,
    kind: &'static str,
    text: &'static str,
    folder: &'static Dir<'static>,
}

pub(super) fn new(arguments: &arguments::New, console: &Console) -> Status {
    let examples = examples();
    let Some(name) = &arguments.example else {
        console.print(&listing(&examples));
        return Status::Success;
    };
    let stem = name.rsplit('/').next().unwrap_or(name).trim_end_matches(".puzzle");
    let Some(example) = examples.iter().find(|it| it.name.eq_ignore_ascii_case(stem)) else {
        let near = examples.iter().find(|it| strsim::osa_distance(it.name, stem) <= 2);
        let near = near.map(|near| format!("did you mean `{}`? ", near.name)).unwrap_or_default();
        return console.refuse(&format!(
            "there is no example `{name}`; {near}`puzzlespec new` lists them, and \
             `puzzlespec new tile FILE` starts a tile puzzle"
        ));
    };
    let own_name = PathBuf::from(format!("{}.puzzle", example.name));
    let path = match &arguments.file {
        Some(path) if path == Path::new("-") => {
            console.print(example.text);
            return Status::Success;
        }
        Some(folder) if folder.is_dir() => folder.join(own_name),
        Some(path) if path.extension().is_none() => path.with_extension("puzzle"),
        path => path.clone().unwrap_or(own_name),
    };
    match example.write(&path) {
        Ok(()) => {
            let path = printable(&path.to_string_lossy()).into_owned();
            console.remark(&format!("wrote `{path}`; `puzzlespec {path}` runs it\n"));
            Status::Success
        }
        Err(message) => console.refuse(&message),
    }
}

/// Kind by kind, with the starter first.
fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for (kind, starter) in STARTERS {
        let Some(folder) = GALLERY.get_dir(kind) else { continue };
        examples.push(Example { name: kind, kind, text: starter, folder });
        examples.extend(folder.files().filter(|file| is_spec(file.path())).filter_map(|file| {
            let (name, text) = (file.path().file_stem()?.to_str()?, file.contents_utf8()?);
            Some(Example { name, kind, text, folder })
        }));
    }
    examples
}

fn listing(examples: &[Example]) -> String {
    let width = examples.iter().map(|example| example.name.len()).max().unwrap_or(0);
    let line = |example: &Example| {
        let (before, after) = if example.name == example.kind { ("\n", "  ") } else { ("  ", "") };
        format!("{before}{:width$}{after}  {}\n", example.name, example.summary())
    };
    let lines: String = examples.iter().map(line).collect();
    format!("`puzzlespec new EXAMPLE [FILE]` writes one of these:\n{lines}")
}

impl Example {
    /// The first sentence of its opening comment.
    fn summary(&self) -> String {
        let lines = self.text.lines().map_while(|line| line.strip_prefix("// "));
        let comment = Vec::from_iter(lines).join(" ");
        let ends = comment.match_indices(['.', '?']).map(|(at, _)| at + 1);
        let end = ends.into_iter().find(|&end| end > 12 && comment[end..].starts_with(' '));
        comment[..end.unwrap_or(comment.len())].into()
    }

    /// Writes it with the files that it reads, or writes nothing.
    fn write(&self, path: &Path) -> Result<(), String> {
        let read = self.folder.files().filter_map(|file| {
            let name = file.path().file_name()?.to_str()?;
            let beside = (path.with_file_name(name), file.contents());
            self.text.contains(&format!("\"{name}\"")).then_some(beside)
        });
        let missing =
            read.filter(|(path, contents)| !fs::read(path).is_ok_and(|it| it == *contents));
        let mut written = Vec::new();
        for (path, contents) in [(path.to_owned(), self.text.as_bytes())].into_iter().chain(missing)
        {
            let created = File::create_new(&path).inspect(|_| written.push(path.clone()));
            if let Err(error) = created.and_then(|mut file| file.write_all(contents)) {
                written.iter().for_each(|path| _ = fs::remove_file(path));
                return Err(match error.kind() {
                    io::ErrorKind::AlreadyExists => format!(
                        "`{}` exists, and is left as it is; give another FILE",
                        path.display()
                    ),
                    _ => format!("cannot write `{}`: {error}", path.display()),
                });
            }
        }
        Ok(())
    }
}
