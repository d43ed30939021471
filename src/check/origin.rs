//! Finds the text of a picture that a spec draws or names, and reads it once.

use std::sync::Arc;

use super::number::backwards_range;
use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::picture::{Dialect, Header, NumberCells, Origin, Reading};
use crate::source::lines;
use crate::syntax::ast::{self, Atom};
use crate::words::{counted, quoted};

impl Scope<'_> {
    /// A picture that may be ragged, but has no other mistake of its own.
    pub fn reading(&mut self, origin: Origin) -> Option<Arc<Reading>> {
        if !self.cache.readings.contains_key(&origin) {
            self.spend(origin.text.range().len(), origin.place)?;
            let (file, text) = (origin.text.file, self.sources.text(origin.text.file));
            let reading = match self.sources.array(file) {
                Some(array) => Reading::of_array(array, text, &origin),
                None => Reading::new(text, &origin),
            };
            let cells = reading.grid.as_ref().map_or(0, |grid| grid.size().volume());
            self.spend(cells, origin.place)?;
            self.cache.dialects.insert(origin.place, origin.dialect);
            self.cache.readings.insert(origin, Arc::new(reading));
        }
        let reading = Arc::clone(&self.cache.readings[&origin]);
        reading.findings.iter().for_each(|finding| self.report(finding.clone()));
        (!reading.findings.iter().any(Finding::is_error)).then_some(reading)
    }

    /// Where the text of a shape is, unless it has none or has had an error.
    pub fn origin(&mut self, shape: &ast::Shape, dialect: Dialect) -> Option<Origin> {
        match shape {
            ast::Shape::Size(_) | ast::Shape::Polygon { .. } => None,
            ast::Shape::Picture(picture) => {
                (!picture.is_broken).then(|| Origin::drawn(picture, dialect))
            }
            ast::Shape::File { path, skip, lines, columns } => {
                let count = skip.as_ref().map_or(Some(0), |skip| self.number(skip))?;
                let ends = lines.iter().chain(columns).map(|part| part.span);
                let end = ends.chain(skip.as_ref().map(|skip| skip.span)).max();
                let origin = Origin {
                    skip: usize::try_from(count).unwrap_or(usize::MAX),
                    columns: columns
                        .as_ref()
                        .map_or(Some(None), |it| self.part(it, "column").map(Some))?,
                    clauses: path.span.after().to(end.unwrap_or(path.span)),
                    ..self.file_origin(path, dialect)?
                };
                lines.as_ref().map_or(Some(origin), |lines| self.picked(origin, lines))
            }
        }
    }

    /// The same for a picture that has been checked, in the dialect that it was read in.
    pub fn checked_origin(&mut self, shape: &ast::Shape) -> Option<Origin> {
        let dialect = self.cache.dialects.get(&shape.span()).copied();
        let mut dialect = dialect.unwrap_or_default();
        // It may be written out again, symbol by symbol.
        if dialect.numbers == NumberCells::Measures {
            dialect.numbers = NumberCells::NamedMeasures;
        }
        self.origin(shape, dialect)
    }

    fn file_origin(&mut self, path: &Atom, dialect: Dialect) -> Option<Origin> {
        let name = self.text(path)?;
        let Some(file) = self.files.named_picture(path.span, &name) else {
            let finding = Finding::new(
                Code::UnreadableFile,
                format!("{} is not a file's name", quoted(&name)),
            )
            .label(path.span, "expected a file")
            .help("list the files in quotes: `for map in \"a.txt\", \"b.txt\"`");
            return self.refuse(finding);
        };
        Some(Origin::file(path.span, file?, self.sources, dialect))
    }

    /// The first and the last line or column of a part, from 1.
    fn part(&mut self, part: &ast::Part, noun: &str) -> Option<(usize, usize)> {
        let (what, help) = (format!("a {noun}'s number"), format!("{noun}s count from 1"));
        let first = self.positive(&part.first, &what, &help)?;
        let fitted = |number| usize::try_from(number).unwrap_or(Origin::TO_THE_END - 1);
        match part.last.as_ref().map(|last| self.number(last)) {
            None => Some((fitted(first), Origin::TO_THE_END)),
            Some(Some(last)) if last < first => {
                self.refuse(backwards_range(part.span, first, last))
            }
            Some(last) => Some((fitted(first), fitted(last?))),
        }
    }

    /// Only the lines that `lines A..B` picks, all of which the file must have.
    fn picked(&mut self, origin: Origin, picked: &ast::Part) -> Option<Origin> {
        let (first, last) = self.part(picked, "line")?;
        self.spend(origin.text.range().len() / 16, origin.place)?;
        let text = self.sources.text(origin.text.file);
        let count = lines(text).count() - usize::from(text.ends_with(['\n', '\r']));
        let wanted = if last == Origin::TO_THE_END { first } else { last };
        if wanted > count {
            let finding = Finding::new(
                Code::BadNumber,
                format!("there is no line {wanted}: the file has {}", counted(count, "line")),
            )
            .label(picked.span, "beyond the end")
            .help("without a last line, as in `lines 2..`, all the rest is read");
            return self.refuse(finding);
        }
        Some(Origin { skip: first - 1, last_line: Some(last), ..origin })
    }

    /// Reads a picture. If a file's header is to blame, says that, and what is wrong below it.
    pub fn with_header_hint<T>(
        &mut self,
        origin: Origin,
        read: &dyn Fn(&mut Self, Origin) -> Option<T>,
    ) -> Option<T> {
        let (result, mut findings) = self.holding(|scope| read(scope, origin));
        if result.is_none()
            && let Some(first) = findings.iter().position(Finding::is_error)
            && findings[first].code != Code::LooksLikeSheet
            && let Some(header) = self.header_at_fault(origin, &findings[first])
        {
            let error = Finding { fixes: Vec::new(), ..findings.swap_remove(first) };
            let below = Origin { skip: header.skip, ..origin };
            findings = self.holding(|scope| read(scope, below)).1;
            // The fixes for an index below the header leave the header out too.
            if findings.iter().all(|finding| finding.code != Code::LooksLikeSheet) {
                findings.insert(0, header.explain(at_header(error, header), origin));
            }
        }
        findings.into_iter().for_each(|finding| self.report(finding));
        result
    }

    fn header_at_fault(&mut self, origin: Origin, error: &Finding) -> Option<Header> {
        let reading =
            Arc::clone(self.cache.readings.get(&origin).filter(|_| origin.dialect.is_file)?);
        self.spend(origin.text.range().len(), origin.place)?;
        let header = Header::find(self.sources.text(origin.text.file), origin, &reading)?;
        let is_in_header =
            error.span().file == header.line.file && error.span().start() <= header.line.end();
        (reading.grid.is_none() || is_in_header).then_some(header)
    }
}

/// An error about symbols names only those of the header, since the others get one of their own.
fn at_header(error: Finding, header: Header) -> Finding {
    match error.code {
        Code::UnknownSymbol => {
            Finding::new(error.code, "this line is not a row of the picture's symbols")
                .label(header.line, "it looks like a header")
        }
        _ => error,
    }
}
