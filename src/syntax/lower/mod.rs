//! From pest's pairs to the syntax tree: one short function for each rule.
//!
//! Nothing here has a default. A form that the grammar has and the table lacks is a panic, which
//! its first test finds, and never another form.

mod items;
mod parts;
mod phrase;

use unicode_normalization::UnicodeNormalization;

use self::parts::{Parts, is_atom, is_list_mark, read, unknown};
use super::ast::*;
use super::draft::Draft;
use super::grammar::{Pair, Rule};
use super::table::Keyword;
use crate::source::Span;

/// One spelling for texts that a reader cannot tell apart, such as `é` in one or two characters.
pub(crate) fn normalized(text: &str) -> Box<str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

pub(super) struct Lowering<'a> {
    /// The text that the pairs are from.
    pub draft: &'a Draft,
    /// The picture that ends the statement, for which the draft has only `{}`.
    pub picture: Picture,
}

impl Lowering<'_> {
    pub fn head(&self, pair: Pair<'_>) -> Head {
        read(pair, |parts| {
            let keyword = parts.required();
            let kind = Kind::of(keyword.as_str()).unwrap_or_else(|| unknown(&keyword));
            let name = parts.optional(&[Rule::string, Rule::title]).map(|name| self.atom(name));
            let span = self.span(&keyword);
            let span = name.as_ref().map_or(span, |name| span.to(name.span));
            Head { span, kind, name, sweeps: parts.list().map(|sweep| self.sweep(sweep)).collect() }
        })
    }

    fn sweep(&self, pair: Pair<'_>) -> Sweep {
        read(pair, |parts| Sweep {
            name: self.next_atom(parts.skip(Rule::FOR)),
            values: self.values(parts.skip(Rule::IN).list()),
        })
    }

    pub fn values<'a>(&self, pairs: impl Iterator<Item = Pair<'a>>) -> Vec<Values> {
        let entry = |pair: Pair<'_>| match pair.as_rule() {
            Rule::value_size => Values::Size(self.size(pair)),
            Rule::value_range => read(pair, |parts| {
                let first = self.next_atom(parts);
                let last = self.next_atom(parts.skip(Rule::dots));
                Values::Range(first, last, parts.has(Rule::STEP).then(|| self.next_atom(parts)))
            }),
            Rule::each => Values::Each(Box::new(self.item(pair))),
            Rule::word | Rule::fraction | Rule::string => Values::One(self.atom(pair)),
            _ => unknown(&pair),
        };
        pairs.filter(|pair| !is_list_mark(pair)).map(entry).collect()
    }

    pub fn statement(&self, pair: Pair<'_>) -> Statement {
        let span = self.span(&pair);
        let body = match pair.as_rule() {
            Rule::define_piece => read(pair, |parts| Body::DefinePiece {
                name: self.next_atom(parts.skip(Rule::PIECE)),
                shape: self.shape(parts.required()),
            }),
            Rule::define_set => read(pair, |parts| Body::DefineSet {
                name: self.next_atom(parts.skip(Rule::SET)),
                items: self.items(parts.skip(Rule::equals)),
            }),
            Rule::use_file => read(pair, |parts| Body::Use(self.next_atom(parts.skip(Rule::USE)))),
            Rule::grid => read(pair, |parts| self.grid(parts.skip(Rule::GRID))),
            Rule::legend => read(pair, |parts| {
                Body::Legend(parts.skip(Rule::LEGEND).list().map(|it| self.entry(it)).collect())
            }),
            Rule::pieces => {
                read(pair, |parts| match parts.skip(Rule::PIECES).optional(&[Rule::drawn]) {
                    Some(drawn) => self.drawn(drawn),
                    None => Body::Pieces(self.items(parts)),
                })
            }
            Rule::query => Body::Query(self.query(pair)),
            _ => Body::Phrase(self.phrase(pair)),
        };
        Statement { span, body }
    }

    fn grid(&self, parts: &mut Parts<'_>) -> Body {
        let Some(name) = parts.optional(&[Rule::name]) else {
            return Body::Grid(self.shape(parts.required()));
        };
        match parts.unread.next() {
            Some(shape) => Body::DefineGrid { name: self.atom(name), shape: self.shape(shape) },
            None => Body::NamedGrid(self.atom(name)),
        }
    }

    fn shape(&self, pair: Pair<'_>) -> Shape {
        match pair.as_rule() {
            Rule::picture => Shape::Picture(self.picture),
            Rule::picture_file => read(pair, |parts| Shape::File {
                path: self.next_atom(parts.skip(Rule::FROM)),
                skip: parts.has(Rule::SKIP).then(|| Box::new(self.next_atom(parts))),
                lines: parts.optional(&[Rule::line_range]).map(|it| self.part(it, Rule::LINES)),
                columns: parts
                    .optional(&[Rule::column_range])
                    .map(|it| self.part(it, Rule::COLUMNS)),
            }),
            Rule::polygon => read(pair, |parts| Shape::Polygon {
                span: self.span(&parts.whole),
                polygon: match parts.required().as_rule() {
                    Rule::HEXAGON => Polygon::Hexagon,
                    Rule::TRIANGLE => Polygon::Triangle,
                    Rule::PYRAMID => Polygon::Pyramid,
                    _ => unknown(&parts.whole),
                },
                side: self.next_atom(parts),
            }),
            Rule::size | Rule::parameter => Shape::Size(self.size(pair)),
            _ => unknown(&pair),
        }
    }

    fn part(&self, pair: Pair<'_>, keyword: Rule) -> Box<Part> {
        Box::new(read(pair, |parts| Part {
            span: self.span(&parts.whole),
            first: self.next_atom(parts.skip(keyword)),
            last: self.amount(parts.skip(Rule::dots)),
        }))
    }

    fn size(&self, pair: Pair<'_>) -> Size {
        let span = self.span(&pair);
        let extents = match pair.as_rule() {
            Rule::parameter => vec![self.atom(pair)],
            Rule::size | Rule::value_size => read(pair, |parts| self.atoms(parts)),
            _ => unknown(&pair),
        };
        Size { span, extents }
    }

    fn entry(&self, pair: Pair<'_>) -> LegendEntry {
        read(pair, |parts| {
            let role = self.next_atom(parts);
            let (mut symbols, mut ranges, mut others) = (Vec::new(), Vec::new(), None);
            for part in parts.skip(Rule::colon).list() {
                match part.as_rule() {
                    Rule::OTHERS => others = others.or(Some(self.span(&part))),
                    Rule::symbol_range => ranges.push(read(part, |ends| {
                        (self.next_atom(ends), self.next_atom(ends.skip(Rule::dots)))
                    })),
                    _ => symbols.push(self.atom(part)),
                }
            }
            LegendEntry { role, symbols, ranges, others }
        })
    }

    fn interval(&self, pair: Pair<'_>) -> Interval {
        read(pair, |parts| Interval {
            first: self.next_atom(parts),
            last: parts.has(Rule::dots).then(|| self.next_atom(parts)),
        })
    }

    fn next_atom(&self, parts: &mut Parts<'_>) -> Atom {
        self.atom(parts.required())
    }

    fn amount(&self, parts: &mut Parts<'_>) -> Option<Atom> {
        parts.optional(&[Rule::number, Rule::parameter]).map(|amount| self.atom(amount))
    }

    fn atoms(&self, parts: &mut Parts<'_>) -> Vec<Atom> {
        parts.list().map(|part| self.atom(part)).collect()
    }

    fn atom(&self, pair: Pair<'_>) -> Atom {
        let written = pair.as_str();
        let (text, quoting) = match pair.as_rule() {
            Rule::parameter => (normalized(&written[1..]), Quoting::Parameter),
            Rule::string => {
                let mut inside = written.chars();
                inside.next();
                inside.next_back();
                (inside.as_str().replace("\"\"", "\"").into(), Quoting::Quoted)
            }
            rule if is_atom(rule) => (normalized(written), Quoting::Bare),
            Rule::LAST => (Keyword::Last.spelling().into(), Quoting::Bare),
            Rule::BOX => (Keyword::Box.spelling().into(), Quoting::Bare),
            _ => unknown(&pair),
        };
        Atom { span: self.span(&pair), text, quoting }
    }

    fn span(&self, pair: &Pair<'_>) -> Span {
        let start = pair.as_span().start();
        self.draft.span(start..start + pair.as_str().trim_end().len())
    }
}
