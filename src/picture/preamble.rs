//! First lines that say how the rest is to be read: a spreadsheet's `sep=;`, and a MovingAI map's header.

use std::ops::Range;

use super::origin::Origin;
use crate::diagnostic::{Code, Finding};
use crate::geometry::Size;
use crate::source::{Span, Unreadable, lines};

#[derive(Clone, Copy, Debug)]
pub(super) enum Preamble {
    Separator(char),
    /// With the rows and columns that the header announces, and its place.
    MovingAi {
        size: Size,
        header: Span,
    },
}

impl Preamble {
    /// The preamble of a picture if it has one, and the origin of what follows it.
    pub fn of(text: &str, origin: &Origin) -> (Option<Self>, Origin) {
        match Self::find(text, origin).filter(|_| !origin.dialect.is_inline) {
            Some((preamble, skip)) => {
                (Some(preamble), Origin { skip: skip.max(origin.skip), ..*origin })
            }
            None => (None, *origin),
        }
    }

    /// The preamble, and the number of its last line.
    fn find(text: &str, origin: &Origin) -> Option<(Self, usize)> {
        let body = &text[origin.text.range()];
        let is_filled =
            |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
        let mut filled = lines(body).zip(1..).filter(|(line, _)| is_filled(&body[line.clone()]));
        let (first, number) = filled.next()?;
        if let Some(separator) = named_separator(&body[first.clone()]) {
            return Some((Self::Separator(separator), number));
        }
        let words =
            |line: Range<usize>| body[line].split_whitespace().take(3).collect::<Vec<&str>>();
        if words(first.clone()) != ["type", "octile"]
            || origin.skip > 0
            || origin.last_line.is_some()
        {
            return None;
        }
        let (mut rows, mut columns) = (None, None);
        for (line, number) in filled.take(3) {
            match words(line.clone())[..] {
                ["height", value] => rows = value.parse().ok(),
                ["width", value] => columns = value.parse().ok(),
                ["map"] => {
                    let header = origin.text.part(first.start..line.end);
                    let size = Size::new(rows?, columns?, 1);
                    return Some((Self::MovingAi { size, header }, number));
                }
                _ => break,
            }
        }
        None
    }

    /// A map that was cut short would otherwise read as a smaller one.
    pub fn check(self, found: Size) -> Option<Finding> {
        let Self::MovingAi { size, header } = self else { return None };
        (size != found).then(|| {
            Finding::new(
                Code::RaggedRow,
                format!("this map is {found}, but its header says {size}"),
            )
            .label(header, "the header")
            .help("the file may be incomplete; if the map is right, correct its header")
        })
    }
}

/// The mark after `sep=`. A spreadsheet that saves the line again may quote it or pad it.
fn named_separator(line: &str) -> Option<char> {
    let line = line.trim_start().trim_end_matches(|c: char| c.is_whitespace() && c != '\t');
    let line = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
    let (start, marks) = line.split_at_checked("sep=".len())?;
    let mark = marks.chars().next().filter(|&mark| mark != '"' && !mark.is_alphanumeric())?;
    let is_padded = marks.chars().all(|other| other == mark || other.is_whitespace());
    (start.eq_ignore_ascii_case("sep=") && is_padded).then_some(mark)
}

/// Refuses the header of a format that is text, but no picture from its first line on.
pub(super) fn check_format(text: &str, origin: &Origin) -> Result<(), Box<Finding>> {
    const ESRI_KEYS: [&str; 10] = [
        "ncols",
        "nrows",
        "xllcorner",
        "yllcorner",
        "xllcenter",
        "yllcenter",
        "cellsize",
        "dx",
        "dy",
        "nodata_value",
    ];
    if !origin.dialect.is_file || origin.last_line.is_some() {
        return Ok(());
    }
    let mut first = lines(text).map(|line| &text[line]);
    let is_key = |line: &&str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        ESRI_KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
    };
    let skip = first.clone().take_while(is_key).count();
    let is_netpbm = matches!(first.next(), Some("P1" | "P2" | "P3" | "P4" | "P5" | "P6"))
        && first.next().is_some_and(|it| it.starts_with(|c: char| c == '#' || c.is_ascii_digit()));
    let finding = if skip > origin.skip.max(1) {
        Finding::new(Code::LooksLikeSheet, "this is an ESRI grid, whose header is no row of cells")
            .reading("the numbers below it are the cells", Origin { skip, ..*origin }.fix())
    } else if is_netpbm && origin.skip == 0 {
        let cause = Unreadable::Image("Netpbm");
        Finding {
            message: format!("cannot read this file: {cause}"),
            ..Finding::undecodable("", &cause)
        }
    } else {
        return Ok(());
    };
    Err(finding.label(origin.place, "the file is named here").into())
}
