//! Pictures as the spec names them, and the shapes of pieces and solids.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::picture::{Dialect, Reading, Source};
use super::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Shape, Size};
use crate::source::{Span, lines};
use crate::syntax::ast;
use crate::words::{counted, quoted};

/// A title or a header is looked for in so many lines, of a file of at most so many bytes.
const LONGEST_HEADER: usize = 6;
const LARGEST_RETRIED: usize = 8 << 20;

/// A shape that is not built until a run needs it, if it is only a size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Block(Size),
    /// Never a full block.
    Drawn(Arc<Shape>),
}

impl Form {
    pub fn of(shape: Shape) -> Self {
        if shape.area() == shape.size().volume() {
            Self::Block(shape.size())
        } else {
            Self::Drawn(Arc::new(shape))
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Block(size) => *size,
            Self::Drawn(shape) => shape.size(),
        }
    }

    pub fn build(&self) -> Arc<Shape> {
        match self {
            Self::Block(size) => Arc::new(Shape::block(*size)),
            Self::Drawn(shape) => Arc::clone(shape),
        }
    }
}

pub(super) fn is_gap(symbol: &str) -> bool {
    matches!(symbol, "." | "0")
}

impl Scope<'_> {
    /// The shape of a piece or a solid.
    pub fn form(&mut self, shape: &ast::Shape) -> Option<Form> {
        if let ast::Shape::Size(size) = shape {
            return self.size(size).map(Form::Block);
        }
        let source = self.source(shape, Dialect::default())?;
        if let Some(form) = self.cache.forms.get(&source) {
            return form.clone();
        }
        let form = self.with_header_hint(source, Self::drawn_form);
        self.cache.forms.insert(source, form.clone());
        form
    }

    fn drawn_form(&mut self, source: Source) -> Option<Form> {
        let reading = self.gapped_reading(source)?;
        let symbols = reading.symbols.all();
        let is_single = |text: &str| text != " " && text.graphemes(true).count() == 1;
        let solids = symbols.iter().filter(|symbol| !is_gap(&symbol.text));
        let solid = solids
            .clone()
            .filter(|symbol| is_single(&symbol.text))
            .rev()
            .max_by_key(|symbol| symbol.count);
        let mut is_sound = true;
        for symbol in
            solids.filter(|symbol| solid.is_none_or(|solid| solid.first != symbol.first)).take(20)
        {
            let what =
                if &*symbol.text == " " { "an empty field".into() } else { quoted(&symbol.text) };
            let mut finding =
                Finding::new(Code::UnknownSymbol, format!("{what} is neither solid nor a gap"))
                    .label(symbol.first, "unknown symbol")
                    .help("`.` and `0` are gaps, and one other single character is solid");
            if let Some(solid) = solid {
                finding =
                    finding.label(solid.first, format!("{} is solid here", quoted(&solid.text)));
            }
            self.report(finding);
            is_sound = false;
        }
        let is_solid: Vec<bool> = symbols.iter().map(|symbol| !is_gap(&symbol.text)).collect();
        let grid = reading.grid.as_ref().filter(|_| is_sound)?;
        let cells =
            grid.iter().filter(|&(_, symbol)| is_solid[symbol as usize]).map(|(cell, _)| cell);
        Shape::from_cells(cells).map(Form::of).or_else(|| self.refuse(only_gaps(source.place)))
    }

    /// A picture in which `.` and `0` are gaps, if it has a shape.
    pub fn gapped_reading(&mut self, source: Source) -> Option<Arc<Reading>> {
        let reading = self.reading(source)?;
        let spells_gap = reading
            .symbols
            .all()
            .iter()
            .any(|symbol| is_gap(&symbol.text) || symbol.text.contains('.'));
        let text = self.sources.text(source.text.file);
        if !spells_gap && let Some(finding) = reading.gaps_drawn_as_blanks(text, ".") {
            return self.refuse(finding);
        }
        reading.ragged.iter().for_each(|finding| self.report(finding.clone()));
        reading.grid.is_some().then_some(reading)
    }

    /// A picture that may be ragged, but has no other mistake of its own.
    pub fn reading(&mut self, source: Source) -> Option<Arc<Reading>> {
        if !self.cache.readings.contains_key(&source) {
            self.spend(source.text.range().len(), source.place)?;
            let reading = Reading::new(self.sources.text(source.text.file), &source);
            let cells = reading.grid.as_ref().map_or(0, |grid| grid.size().volume());
            self.spend(cells, source.place)?;
            self.cache.readings.insert(source, Arc::new(reading));
        }
        let reading = Arc::clone(&self.cache.readings[&source]);
        reading.findings.iter().for_each(|finding| self.report(finding.clone()));
        (!reading.findings.iter().any(Finding::is_error)).then_some(reading)
    }

    /// Where the text of a shape is, unless it is a size or has had an error.
    pub fn source(&mut self, shape: &ast::Shape, dialect: Dialect) -> Option<Source> {
        match shape {
            ast::Shape::Size(_) => None,
            ast::Shape::Picture(picture) => {
                (!picture.is_broken).then(|| Source::drawn(picture, dialect))
            }
            ast::Shape::File { path, skip } => {
                let skip = skip.as_ref().map_or(Some(0), |skip| self.number(skip))? as usize;
                Some(Source::file(path, self.files.picture(path)?, self.sources, skip, dialect))
            }
        }
    }

    /// Reads a picture. If it is a file that would read without its first lines, says just that.
    pub fn with_header_hint<T>(
        &mut self,
        source: Source,
        read: impl Fn(&mut Self, Source) -> Option<T>,
    ) -> Option<T> {
        let (result, mut findings) = self.holding(|scope| read(scope, source));
        let is_worth_retrying =
            source.dialect.is_file && source.text.range().len() <= LARGEST_RETRIED;
        if result.is_none()
            && is_worth_retrying
            && let Some(first) = findings.iter().position(Finding::is_error)
        {
            let text = self.sources.text(source.text.file);
            let skips = (source.skip + 1..=source.skip.saturating_add(LONGEST_HEADER))
                .filter(|&skip| is_header(text, source.skip, skip));
            if let Some(skip) = skips.into_iter().find(|&skip| {
                self.holding(|scope| read(scope, Source { skip, ..source })).0.is_some()
            }) {
                findings = vec![with_skip(findings.swap_remove(first), source, skip)];
            }
        }
        findings.into_iter().for_each(|finding| self.report(finding));
        result
    }
}

/// Whether each of these lines is unlike the rows after them, and not just a row with a slip.
fn is_header(text: &str, first: usize, end: usize) -> bool {
    let all = || lines(text).map(|line| (line.start, text[line].trim()));
    let Some((start, row)) = all().skip(end).find(|(_, row)| !row.is_empty()) else { return false };
    let is_break = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
    let is_unlike = |line: &str| {
        let cells: Vec<&str> = match row.contains(is_break) {
            true => line.split(is_break).filter(|cell| !cell.is_empty()).take(200).collect(),
            false => line.graphemes(true).take(200).collect(),
        };
        let known = cells.iter().filter(|cell| text[start..].contains(**cell)).count();
        // A judge's header is two or three numbers.
        2 * known <= cells.len()
            || line.contains(' ') && cells.len() <= 3 && 2 * line.len() < row.len() + 3
    };
    all().take(end).skip(first).all(|(_, line)| is_unlike(line))
}

fn with_skip(finding: Finding, source: Source, skip: usize) -> Finding {
    let lines = if skip == 1 { "line is".into() } else { format!("{} are", counted(skip, "line")) };
    let finding = finding.label(source.place, "the file is named here");
    let finding = finding.help(format!(
        "if the first {lines} a title or a header, `skip {skip}` after the file's name would do"
    ));
    match source.skip {
        0 => finding.fix(
            Fix::new(format!("add `skip {skip}`"), false)
                .edit(source.place.after(), format!(" skip {skip}")),
        ),
        _ => finding,
    }
}

pub(super) fn only_gaps(place: Span) -> Finding {
    Finding::new(Code::EmptyPicture, "this picture has only gaps")
        .label(place, "no cell is solid")
        .help("`.` and `0` are gaps; draw the solid cells with another character, such as `X`")
}
