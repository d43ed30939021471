//! The file that `--csv` names. Its solutions wait on the disk until the run is over.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use puzzlespec::{Event, Stop};

use super::console::Console;
use super::{Status, destination, files};

pub(super) struct CsvFile<'a> {
    path: &'a Path,
    /// A file without a name, which leaves no trace however the command ends; or why that failed.
    waiting: io::Result<BufWriter<File>>,
    has_solution: bool,
    has_answer: bool,
    is_interrupted: bool,
}

impl<'a> CsvFile<'a> {
    pub const OPTION: &'static str = "--csv";

    pub fn new(path: &'a Path) -> Self {
        // The folder for temporary files may be in memory, so the file's own comes first.
        let beside = |path: PathBuf| tempfile::tempfile_in(path.parent().unwrap_or(&path));
        let own = Some(path).filter(|path| !destination::is_stream(path)).map(files::resolve);
        let file =
            own.and_then(|path| path.and_then(beside).ok()).map_or_else(tempfile::tempfile, Ok);
        let waiting = file.map(BufWriter::new);
        Self { path, waiting, has_solution: false, has_answer: false, is_interrupted: false }
    }

    pub fn hear(&mut self, event: Event<'_>) {
        match (event, &mut self.waiting) {
            (Event::Solution(solution), Ok(file)) => {
                let sheet = solution.to_csv();
                let gap = if self.has_solution && !sheet.is_empty() { "\n" } else { "" };
                self.has_solution |= !sheet.is_empty();
                if let Err(error) =
                    [gap, &sheet].iter().try_for_each(|text| file.write_all(text.as_bytes()))
                {
                    self.waiting = Err(error);
                }
            }
            (Event::Answer(answer), _) => {
                self.has_answer = true;
                self.is_interrupted |= answer.value() == Err(Stop::Cancelled);
            }
            _ => {}
        }
    }

    /// Whether it can take no more, so that work on it can stop.
    pub fn has_failed(&self) -> bool {
        self.waiting.is_err()
    }

    /// Writes the file. If nothing ran, or not all did, it stays as it was.
    pub fn write(self, is_complete: bool, console: &Console) -> Status {
        console.flush();
        let written = self.waiting.and_then(|waiting| {
            let name = self.path.to_string_lossy();
            let name = puzzlespec::printable(&name);
            if !is_complete || self.is_interrupted {
                console.remark(&format!(
                    "`{name}` was not written, since not all of the work was done\n"
                ));
            } else if self.has_answer {
                let mut file = waiting.into_inner()?;
                file.rewind()?;
                destination::write(self.path, file)?;
                if !self.has_solution {
                    console.remark(&format!(
                        "`{name}` is empty, since no query gave a solution; `--format csv` writes the values\n"
                    ));
                }
            }
            Ok(Status::Success)
        });
        written.unwrap_or_else(|it| {
            console.refuse(&destination::failure(Self::OPTION, self.path, &it))
        })
    }
}
