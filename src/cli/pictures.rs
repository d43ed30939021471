//! The files that `--svg`, `--html` and `--questions` name: whether they may be written, and writing them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use puzzlespec::Sheet;

use super::console::Console;
use super::inputs::Input;
use super::{Status, arguments, destination, locked};

pub(super) struct Pictures<'a> {
    /// Present if there is a file to write.
    pub sheet: Option<Mutex<Sheet>>,
    outputs: Vec<Output<'a>>,
    /// Every file that was read, for a sound spec or a faulty one.
    inputs: Vec<PathBuf>,
}

struct Output<'a> {
    option: &'static str,
    path: &'a Path,
    render: fn(&Sheet) -> String,
}

impl<'a> Pictures<'a> {
    pub fn new(arguments: &'a arguments::Run) -> Self {
        let output = |option, path: &'a Option<PathBuf>, render| {
            path.as_deref().map(|path| Output { option, path, render })
        };
        let extension = arguments.questions.as_deref().and_then(Path::extension);
        let questions = match extension.is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            true => Sheet::questions_to_svg,
            false => Sheet::questions_to_html,
        };
        let outputs = [
            output("--svg", &arguments.svg, Sheet::to_svg as fn(&Sheet) -> String),
            output("--html", &arguments.html, Sheet::to_html),
            output("--questions", &arguments.questions, questions),
        ];
        let outputs: Vec<_> = outputs.into_iter().flatten().collect();
        let sheet = (!outputs.is_empty()).then(|| empty_sheet(arguments).into());
        Self { sheet, outputs, inputs: vec!["/dev/stdin".into()] }
    }

    /// Notes a spec and the files that it reads, which must not be overwritten.
    pub fn protect(&mut self, input: &Input, read: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(input.path().map(PathBuf::from));
        self.inputs.extend(read.into_iter().map(|path| path.as_ref().into()));
    }

    /// Notes a spec that has errors, so that the pictures do not look complete.
    pub fn note_failure(&mut self, input: &Input) {
        self.sheet.iter().for_each(|sheet| locked(sheet).note_failure(&input.name()));
    }

    /// Why one of the files cannot be written, if one cannot. It leaves no trace.
    pub fn refusal(&self) -> Option<String> {
        self.outputs.iter().enumerate().find_map(|(index, output)| {
            let earlier = self.outputs[..index].iter().map(|earlier| earlier.path);
            let error = destination::approve(output.path, &self.inputs, earlier).err();
            Some(output.failure(&error.or_else(|| output.mismatch().map(io::Error::other))?))
        })
    }

    /// The same for a further file, which must be none of these.
    pub fn refusal_of(&self, option: &str, path: &Path) -> Option<String> {
        let others = self.outputs.iter().map(|output| output.path);
        Some(destination::failure(
            option,
            path,
            &destination::approve(path, &self.inputs, others).err()?,
        ))
    }

    /// Writes what there is. If nothing ran, the files stay as they were.
    pub fn write(&self, console: &Console) -> Status {
        console.flush();
        let Some(sheet) = self.sheet.as_ref().map(locked).filter(|sheet| !sheet.is_empty()) else {
            return Status::Success;
        };
        let write = |output: &Output<'_>| match destination::write(
            output.path,
            (output.render)(&sheet).as_bytes(),
        ) {
            Ok(()) => Status::Success,
            Err(error) => console.refuse(&output.failure(&error)),
        };
        self.outputs.iter().map(write).max().unwrap_or(Status::Success)
    }
}

fn empty_sheet(arguments: &arguments::Run) -> Sheet {
    let sheet = arguments.cell_size.map_or_else(Sheet::new, |size| Sheet::new().cell_size(size));
    if arguments.questions.is_some() { sheet.with_questions() } else { sheet }
}

impl Output<'_> {
    /// What to do if the file's ending promises another format than it would get.
    fn mismatch(&self) -> Option<String> {
        let ending = self.path.extension()?.to_str()?.to_ascii_lowercase();
        match (self.option, &*ending) {
            ("--svg", "html" | "htm") => Some("it would hold SVG; for a web page, use `--html`".into()),
            ("--html", "svg") => Some("it would hold HTML; for an image, use `--svg`".into()),
            (_, "pdf") => Some("PDF is not written; write an `.html` file with `--html`, and print it from a browser".into()),
            (_, "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "eps") => Some(format!(
                "{} is not written; write an `.svg` file, and convert it, such as with Inkscape or `rsvg-convert`",
                ending.to_uppercase()
            )),
            _ => None,
        }
    }

    fn failure(&self, error: &io::Error) -> String {
        destination::failure(self.option, self.path, error)
    }
}
