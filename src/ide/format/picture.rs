//! Lines a picture up if that cannot change it, or else moves it as a whole, or else leaves it.
//!
//! Blanks can be cells under some legends, and can make a picture an error. So no rule here is
//! trusted: the checker reads the old and the new text in every way that the setting allows.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::INDENTATION;
use crate::ide::rewrite::picture_in;
use crate::picture::Setting;
use crate::source::lines;
use crate::syntax::Form;
use crate::syntax::ast::{self, Atom, Body, Kind};
use crate::words::padded;

/// A longer word does not widen its column for all the other rows.
const WIDEST_COLUMN: usize = 16;

/// For a picture that may be read in any way, such as a named grid that another file uses.
pub(super) const ANYWHERE: Setting = Setting {
    may_have_gaps: true,
    may_have_walls: true,
    may_have_legend: true,
    may_have_blank_cells: true,
    may_have_dash_cells: true,
    is_staggered: false,
};

/// The setting of each picture of which more is known, by the offset of its brace.
pub(super) type Settings = FxHashMap<usize, Setting>;

pub(super) fn settings(tree: &ast::File) -> Settings {
    let in_puzzles =
        tree.puzzles.iter().map(|puzzle| (&puzzle.statements, setting_of_grid(puzzle)));
    let mut settings = Settings::default();
    let is_staggered_file = is_staggered(&tree.definitions).unwrap_or(false);
    for (statements, of_grid) in in_puzzles.chain([(&tree.definitions, ANYWHERE)]) {
        let is_staggered = is_staggered(statements).unwrap_or(is_staggered_file);
        for statement in statements {
            let setting = match statement.body.form() {
                Some(Form::Grid) => of_grid,
                Some(Form::DefinePiece | Form::Pieces | Form::IntoSolid) => {
                    Setting { may_have_gaps: true, ..Setting::default() }
                }
                _ => ANYWHERE,
            };
            if let Some(picture) = picture_in(statement) {
                settings.insert(picture.open.start(), Setting { is_staggered, ..setting });
            }
        }
    }
    settings
}

/// Whether some statements ask for hexagons or triangles, if they name a lattice.
fn is_staggered(statements: &[ast::Statement]) -> Option<bool> {
    statements.iter().find_map(|statement| Some(statement.body.lattice()? != Form::LatticeSquare))
}

fn setting_of_grid(puzzle: &ast::Puzzle) -> Setting {
    let entries = puzzle.statements.iter().flat_map(|statement| match &statement.body {
        Body::Legend(entries) => &entries[..],
        _ => &[],
    });
    let may_list = |test: fn(&str) -> bool| {
        let may_be = |symbol: &Atom| symbol.is_parameter() || test(&symbol.text);
        entries.clone().flat_map(|entry| &entry.symbols).any(may_be)
    };
    let is_net = puzzle.head.as_ref().is_some_and(|head| head.kind == Kind::Fold);
    Setting {
        may_have_gaps: is_net,
        may_have_walls: !is_net,
        may_have_legend: entries.clone().next().is_some(),
        may_have_blank_cells: may_list(|symbol| symbol.trim().is_empty()),
        may_have_dash_cells: may_list(|symbol| symbol.starts_with('-')),
        is_staggered: false,
    }
}

/// A picture with its braces, for a statement that is indented by `margin`.
pub(super) fn redraw(written: &str, setting: Setting, margin: &str) -> String {
    let old = &written[1..written.len() - 1];
    let is_inline = !old.contains(['\n', '\r']);
    let is_alike = |new: &str, must_be_sound: bool| {
        let mut pairs = setting.meanings(old, is_inline).zip(setting.meanings(new, is_inline));
        new == old || pairs.all(|(old, new)| old == new && (old.is_sound() || !must_be_sound))
    };
    let mut ends = lines(old).map(|line| old[line].trim());
    let starts_on_first_line =
        ends.next().is_some_and(|it| !it.is_empty() && !it.starts_with("//"));
    if !is_inline && (starts_on_first_line || ends.last() != Some("")) {
        // A list that shares its lines with the braces stays as it was pasted.
        return written.into();
    }
    // The spacing of a faulty picture shows what its author meant, so that is never tidied away.
    let new = if is_inline && setting.is_staggered {
        format!(" {} ", old.trim())
    } else if is_inline {
        Some(on_one_line(old)).filter(|new| is_alike(new, true)).unwrap_or_else(|| old.into())
    } else {
        let picture = TallPicture::new(old, margin);
        (!setting.is_staggered && !picture.looks_like_hexagons())
            .then(|| picture.lined_up())
            .filter(|new| is_alike(new, true))
            .or_else(|| picture.moved().filter(|new| setting.is_staggered || is_alike(new, false)))
            .or_else(|| {
                // The tabs at the end of a spreadsheet's row are cells.
                let framed = picture.framed(picture.lines.iter().map(|line| line.whole.into()));
                Some(framed).filter(|new| !old.contains('\t') || is_alike(new, false))
            })
            .unwrap_or_else(|| old.into())
    };
    format!("{{{new}}}")
}

fn on_one_line(rows: &str) -> String {
    let tidy = |row: &str| match has_fields(rows) {
        true => row.trim().into(),
        false => row.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    format!(" {} ", rows.split('/').map(tidy).collect::<Vec<String>>().join(" / "))
}

fn has_fields(row: &str) -> bool {
    row.contains([',', '"'])
}

/// A picture of several lines.
struct TallPicture<'a> {
    /// The comment after the opening brace, if there is one.
    comment: &'a str,
    /// Without the empty ones at either end.
    lines: Vec<Line<'a>>,
    margin: &'a str,
}

struct Line<'a> {
    whole: &'a str,
    /// With its indentation, and with a comment that might be part of a quoted field.
    row: &'a str,
    comment: &'a str,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str) -> Self {
        let whole = whole.trim_end();
        let comment = whole.find("//").filter(|&at| !whole[..at].contains('"'));
        let (row, comment) = whole.split_at(comment.unwrap_or(whole.len()));
        Self { whole, row: row.trim_end(), comment }
    }

    fn indentation(&self) -> &'a str {
        &self.row[..self.row.len() - self.row.trim_start().len()]
    }

    fn separates_layers(&self) -> bool {
        self.row.ends_with("---") && self.row.trim_start().bytes().all(|byte| byte == b'-')
    }
}

impl<'a> TallPicture<'a> {
    fn new(text: &'a str, margin: &'a str) -> Self {
        let mut all = lines(text).map(|line| Line::new(&text[line]));
        let comment = all.next().map_or("", |first| first.comment);
        let mut lines: Vec<Line<'_>> = all.skip_while(|line| line.whole.is_empty()).collect();
        while lines.pop_if(|line| line.whole.is_empty()).is_some() {}
        Self { comment, lines, margin }
    }

    /// Whether the symbols stand in every second column, with each row shifted by one. If `lattice`
    /// was forgotten, lining them up would lose the drawing.
    fn looks_like_hexagons(&self) -> bool {
        let rows = self.lines.iter().filter(|line| !line.row.is_empty());
        let mut parities = rows.clone().enumerate().flat_map(|(row, line)| {
            let symbols =
                line.row.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace());
            symbols.map(move |(column, _)| (row + column) % 2)
        });
        let first = parities.next();
        rows.clone().count() > 1
            && rows.clone().any(|line| line.row.split_whitespace().count() > 1)
            && parities.all(|parity| Some(parity) == first)
    }

    /// Every row at the margin, with its words in columns and its comment after the longest row.
    fn lined_up(&self) -> String {
        let has_fields = self.lines.iter().any(|line| has_fields(line.row));
        let widths = self.column_widths();
        let drawn = self.lines.iter().filter(|line| !line.separates_layers());
        let has_only_numbers = drawn.flat_map(|line| line.row.split_whitespace()).all(is_integer);
        let row = |line: &Line<'_>| match has_fields || line.separates_layers() {
            true => line.row.trim_start().into(),
            false => in_columns(line.row, &widths, has_only_numbers),
        };
        let rows: Vec<String> = self.lines.iter().map(row).collect();
        let commented = rows.iter().zip(&self.lines).filter(|(_, line)| !line.comment.is_empty());
        let widest = commented.map(|(row, _)| row.width()).max().unwrap_or(0).min(100);
        self.framed(rows.iter().zip(&self.lines).map(|(row, line)| {
            self.indented(&match row.is_empty() || line.comment.is_empty() {
                true => format!("{row}{}", line.comment),
                false => format!("{} {}", padded(row, widest), line.comment),
            })
        }))
    }

    fn column_widths(&self) -> Vec<usize> {
        let mut widths: Vec<usize> = Vec::new();
        for line in self.lines.iter().filter(|line| !line.separates_layers()) {
            for (column, word) in line.row.split_whitespace().enumerate() {
                widths.resize(widths.len().max(column + 1), 0);
                widths[column] = widths[column].max(word.width().min(WIDEST_COLUMN));
            }
        }
        widths
    }

    /// The rows as they stand to each other. A tab among them would change its width if it moved.
    fn moved(&self) -> Option<String> {
        let mut rows = self.lines.iter().filter(|line| !line.row.is_empty());
        let shared = rows.clone().map(Line::indentation).min_by_key(|blanks| blanks.len());
        let shared = shared.unwrap_or_default();
        let can_move =
            |line: &Line<'_>| line.row.strip_prefix(shared).is_some_and(|row| !row.contains('\t'));
        rows.all(can_move).then(|| {
            self.framed(self.lines.iter().map(|line| {
                self.indented(if line.row.is_empty() {
                    line.comment
                } else {
                    &line.whole[shared.len()..]
                })
            }))
        })
    }

    fn indented(&self, line: &str) -> String {
        if line.is_empty() { String::new() } else { [self.margin, INDENTATION, line].concat() }
    }

    /// All that stands between the braces.
    fn framed(&self, lines: impl Iterator<Item = String>) -> String {
        let first =
            if self.comment.is_empty() { String::new() } else { format!(" {}", self.comment) };
        lines.fold(first, |text, line| text + "\n" + &line) + "\n" + self.margin
    }
}

fn in_columns(row: &str, widths: &[usize], is_flush_right: bool) -> String {
    let mut text = String::new();
    for (word, width) in row.split_whitespace().zip(widths) {
        let padding = " ".repeat(width.saturating_sub(word.width()));
        text.extend(if is_flush_right { [&padding, word, " "] } else { [word, &padding, " "] });
    }
    text.trim_end().into()
}

fn is_integer(word: &str) -> bool {
    word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
}
