//! Files that cannot be read. These findings have no label yet.

use std::io;
use std::path::Path;

use super::{Code, Finding};
use crate::source::Unreadable;
use crate::words::printable;

const WORKBOOK_EXTENSIONS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

impl Finding {
    /// A file that could not be opened.
    pub(crate) fn unreadable(path: &str, error: &io::Error) -> Self {
        let (cause, help) = match error.kind() {
            io::ErrorKind::FileTooLarge => return Self::undecodable(path, &Unreadable::TooLarge),
            io::ErrorKind::NotFound => (
                "there is no such file".into(),
                "a path in a spec is relative to that spec's folder",
            ),
            _ => (error.to_string(), "`use` and `from` read regular files only"),
        };
        Self::new(Code::UnreadableFile, format!("cannot read `{}`: {cause}", printable(path)))
            .help(help)
    }

    /// A file whose bytes are not text.
    pub(crate) fn undecodable(path: &str, cause: &Unreadable) -> Self {
        let extension = Path::new(path).extension().unwrap_or_default();
        let is_workbook =
            WORKBOOK_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        let (code, help) = match cause {
            Unreadable::TooLarge => (
                Code::LimitExceeded,
                "a picture without spaces between its cells takes half the room",
            ),
            Unreadable::Image("PNG") => (
                Code::UnreadableFile,
                "a spec reads an image as its grid: `grid from \"plan.png\"`",
            ),
            Unreadable::Image(_) => (
                Code::UnreadableFile,
                "save it as PNG, with one pixel for each cell; black pixels are walls",
            ),
            Unreadable::Array => (
                Code::UnreadableFile,
                "save it as CSV, with `numpy.savetxt(\"grid.csv\", array, delimiter=\",\")`",
            ),
            Unreadable::Malformed { .. } if is_workbook => {
                (Code::UnreadableFile, "this is a workbook: save its sheet as CSV, in UTF-8")
            }
            Unreadable::Malformed { .. } if extension.eq_ignore_ascii_case("csv") => (
                Code::UnreadableFile,
                "save it as UTF-8, which a spreadsheet offers as \"CSV UTF-8\"",
            ),
            Unreadable::Malformed { .. } => (Code::UnreadableFile, "save it as UTF-8"),
        };
        Self::new(code, format!("cannot read `{}`: {cause}", printable(path))).help(help)
    }
}
