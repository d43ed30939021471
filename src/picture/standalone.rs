//! A picture's rows in a form that means the same between braces, wherever it came from.

use super::blanks::without_tabs;
use super::layout::{Form, Layout};
use super::origin::{Dialect, Origin};
use super::preamble::Preamble;
use super::split::Split;
use super::{Reading, spreadsheet};
use crate::words::in_quotes;

/// The lines that draw a picture between braces: as it is written if that reads the same there,
/// and else as a spreadsheet.
pub(crate) fn standalone_rows(text: &str, origin: &Origin) -> Option<Vec<String>> {
    let (rows, reading) = (written_rows(text, origin)?, Reading::new(text, origin));
    let Some(grid) = reading.grid.as_ref() else { return Some(rows) };
    if origin.dialect.is_on_page {
        let text_of = |&symbol: &u32| &*reading.symbols.all()[symbol as usize].text;
        let row = |row: &[u32]| String::from_iter(row.iter().map(text_of)).trim_end().to_owned();
        let picked = || grid.values().chunks(grid.size().columns).map(row).collect();
        return Some(if origin.columns.is_some() { picked() } else { rows });
    }
    let (is_inline, is_file, is_sheet, has_tab_fields) = Default::default();
    let dialect = Dialect { is_inline, is_file, is_sheet, has_tab_fields, ..origin.dialect };
    let between_braces = |rows: &[String]| {
        let braced: String = rows
            .iter()
            .flat_map(|row| ["\n", if row.is_empty() { "" } else { " " }, row])
            .collect();
        let whole = origin.span(0..braced.len());
        Reading::new(&braced, &Origin::whole(whole, whole, dialect))
    };
    let again = between_braces(&rows);
    let texts = |reading: &Reading| {
        Vec::from_iter(reading.symbols.all().iter().map(|symbol| symbol.text.clone()))
    };
    let is_sure = again.findings.is_empty() && again.doubt.is_none();
    let has_braces =
        matches!(reading.form, Form::Framed) && rows.iter().any(|row| row.contains('{'));
    if is_sure && !has_braces && again.grid == reading.grid && texts(&again) == texts(&reading) {
        return Some(rows);
    }
    let (size, symbols) = (grid.size(), texts(&reading));
    if size.layers > 1 && dialect.has_dash_cells {
        return None;
    }
    let mut rows = vec!["sep=,".into()];
    for (index, row) in grid.values().chunks(size.columns).enumerate() {
        rows.extend((index > 0 && index % size.rows == 0).then(|| "---".into()));
        let fields: Vec<_> =
            row.iter().map(|&symbol| in_quotes(&symbols[symbol as usize])).collect();
        rows.push(fields.join(","));
    }
    // A spreadsheet loses its outer rows and columns if they are empty.
    (between_braces(&rows).grid?.size() == size).then_some(rows)
}

/// Without comments or shared indentation, and with commas between any fields.
fn written_rows(text: &str, origin: &Origin) -> Option<Vec<String>> {
    let (preamble, rest) = Preamble::of(text, origin);
    let (separator, origin) = match preamble {
        _ if origin.dialect.is_on_page => (None, origin),
        Some(Preamble::Separator(separator)) => (Some(separator), &rest),
        Some(Preamble::MovingAi { .. }) => (None, origin),
        None if !matches!(Layout::framed(text, origin), Ok(None)) => (None, origin),
        None => (spreadsheet::separator(text, origin).ok()?, origin),
    };
    let lines = origin.lines(text).map(|(line, is_comment)| (&text[line], is_comment));
    let lines = lines.filter(|(line, is_comment)| !is_comment || !line.trim().is_empty());
    let mut rows: Vec<String> = lines
        .map(|(line, _)| {
            separator.map_or(line.trim_end().into(), |separator| with_commas(line, separator))
        })
        .collect();
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(|row| !row.is_empty()).unwrap_or(0));
    let moved = at_the_margin(&rows);
    // A tab that stays would change its width wherever the rows are put.
    if separator.is_none() && moved.iter().any(|row| row.contains('\t')) {
        return Some(at_the_margin(&rows.iter().map(|row| without_tabs(row)).collect::<Vec<_>>()));
    }
    Some(moved)
}

fn at_the_margin(rows: &[String]) -> Vec<String> {
    let shared = super::rows::shared_indentation(rows.iter().map(String::as_str));
    rows.iter().map(|row| row.chars().skip(shared).collect()).collect()
}

fn with_commas(line: &str, separator: char) -> String {
    let field = |(_, symbol): (_, String)| {
        let needs_quotes = symbol.contains([',', ';', '"', '}']) || symbol.contains("//");
        if needs_quotes { in_quotes(&symbol) } else { symbol.trim().into() }
    };
    let cells = Split::Fields { separator, first: 0, end: usize::MAX }.cells(line);
    Vec::from_iter(cells.into_iter().map(field)).join(",")
}
