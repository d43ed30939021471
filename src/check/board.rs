//! A puzzle's grid: its size, its symbols and their roles, without its cells being built.

use std::sync::Arc;

use super::legend::Legend;
use super::picture::{Reading, Source};
use super::plan::Places;
use super::scope::{ITEM_STEPS, Scope};
use super::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Grid, Size};
use crate::source::Span;
use crate::syntax::ast::{self, Atom, Body, Form, Kind};
use crate::words::{counted, quoted};

const MOST_UNKNOWN_SYMBOLS: usize = 20;

pub(super) struct Board<R> {
    pub size: Size,
    /// The `grid` statement.
    pub span: Span,
    /// Missing if the grid is only a size.
    pub picture: Option<Arc<Reading>>,
    /// The role of each of the picture's symbols, or the one role of a size.
    pub roles: Vec<R>,
}

/// Gives a symbol a role that no legend can, and says where that comes from.
pub(super) type Clues<'a, R> = &'a dyn Fn(&str) -> Clue<R>;

pub(super) enum Clue<R> {
    No,
    Yes(R, Span),
    /// A mistake elsewhere leaves it open.
    Perhaps,
}

pub(super) fn is_grid(body: &Body) -> bool {
    matches!(body, Body::Grid(_) | Body::NamedGrid(_))
}

impl<R: Copy + PartialEq> Board<R> {
    pub fn new(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        legend: &Legend<R>,
        clues: Clues<'_, R>,
    ) -> Option<Self> {
        let Some((span, body)) = statements.pick(|body| is_grid(body).then_some(body)).next()
        else {
            return statements.missing(
                scope,
                &["grid"],
                "draw one with `grid { ... }`, or give a size: `grid 6 x 10`",
            );
        };
        if statements.has_broken(&["grid"]) {
            return None;
        }
        let shape = match body {
            Body::Grid(ast::Shape::Size(size))
                if let [name] = &size.extents[..]
                    && !scope.text(name)?.contains(" x ") =>
            {
                named(scope, name)?
            }
            Body::NamedGrid(name) => named(scope, name)?,
            _ => body.shape()?,
        };
        if let ast::Shape::Size(size) = shape {
            return Some(Self {
                size: scope.size(size)?,
                span,
                picture: None,
                roles: vec![legend.roles.present],
            });
        }
        let source = scope.source(shape, legend.dialect()).filter(|_| !legend.is_broken)?;
        let drawing = Drawing { legend, clues, is_net: statements.head.kind == Kind::Fold };
        let (reading, roles) =
            scope.with_header_hint(source, |scope, source| drawing.read(scope, source))?;
        Some(Self { size: reading.grid.as_ref()?.size(), span, picture: Some(reading), roles })
    }

    /// How many cells have a role that passes a test.
    pub fn count(&self, test: impl Fn(R) -> bool) -> usize {
        let cells = |symbol: usize| {
            self.picture
                .as_ref()
                .map_or(self.size.volume(), |picture| picture.symbols.all()[symbol].count)
        };
        (0..self.roles.len()).filter(|&symbol| test(self.roles[symbol])).map(cells).sum()
    }

    /// The index into `roles` of the symbol that a label names, among those that pass a test.
    pub fn label(
        &self,
        scope: &mut Scope<'_>,
        atom: &Atom,
        test: impl Fn(R) -> bool,
    ) -> Option<usize> {
        let label = scope.text(atom)?;
        let symbols = self.picture.as_ref().map(|picture| &picture.symbols);
        let index = symbols.and_then(|symbols| symbols.index_of(&label));
        index.filter(|&index| test(self.roles[index])).or_else(|| {
            let known = symbols.into_iter().flat_map(|symbols| symbols.all()).zip(&self.roles);
            let known =
                known.take(2000).filter(|&(_, &role)| test(role)).map(|(symbol, _)| &*symbol.text);
            let shown: Vec<String> = known.clone().take(13).map(quoted).collect();
            let help = match shown.len() {
                0 => "this grid has no labels; draw it as a picture to give it some".into(),
                13 => format!("its labels are {}, and more", shown[..12].join(", ")),
                _ => format!("its labels are {}", crate::words::listed(shown, "and")),
            };
            let finding = Finding::new(
                Code::UnknownName,
                format!("the grid has no cell labelled {}", quoted(&label)),
            )
            .label(atom.span, "unknown label")
            .help(help);
            scope.refuse(if atom.form == Form::Bare {
                finding.suggest(atom.span, &label, known)
            } else {
                finding
            })
        })
    }

    /// The symbol of each cell, as an index into `roles`.
    pub fn symbols(&self) -> Arc<Grid<u32>> {
        let drawn = self.picture.as_ref().and_then(|picture| picture.grid.clone());
        drawn.unwrap_or_else(|| Arc::new(Grid::filled(self.size, 0)))
    }

    /// The grid, with what `convert` makes of each role.
    pub fn build<T: Copy>(&self, convert: impl Fn(R) -> T) -> Grid<T> {
        let values: Vec<T> = self.roles.iter().copied().map(convert).collect();
        match self.picture {
            Some(_) => self.symbols().map(|symbol| values[symbol as usize]),
            None => Grid::filled(self.size, values[0]),
        }
    }

    pub fn places(&self) -> Places {
        Places { grid: Some(self.span), picture: self.picture.clone(), ..Places::default() }
    }
}

fn named<'a>(scope: &mut Scope<'a>, atom: &Atom) -> Option<&'a ast::Shape> {
    let name = scope.text(atom)?;
    if let Some((definition, shape)) = scope.library.grid(&name) {
        scope.cache.index.link(atom.span, *definition);
        return Some(shape);
    } else if scope.files.has_gaps || scope.library.is_broken(&name) {
        return None;
    }
    let finding = Finding::new(Code::UnknownName, format!("there is no grid {}", quoted(&name)))
        .label(atom.span, "unknown grid")
        .help("define one outside the puzzle with `grid NAME { ... }`, or give a size such as `6 x 10`");
    let known = scope.library.grid_names();
    scope.refuse(if atom.form == Form::Bare {
        finding.suggest(atom.span, &name, known)
    } else {
        finding
    })
}

/// What it takes to read a picture as a grid.
struct Drawing<'a, R: 'static> {
    legend: &'a Legend<R>,
    clues: Clues<'a, R>,
    is_net: bool,
}

impl<R: Copy + PartialEq> Drawing<'_, R> {
    fn read(&self, scope: &mut Scope<'_>, source: Source) -> Option<(Arc<Reading>, Vec<R>)> {
        let reading = scope.reading(source)?;
        let symbols = reading.symbols.all();
        scope.spend(symbols.len() * ITEM_STEPS, source.place)?;
        self.check_listed(scope, &reading)?;
        let role = |symbol: &str| match (self.legend.listed(symbol), (self.clues)(symbol)) {
            (Some(role), _) | (None, Clue::Yes(role, _)) => Some(role),
            _ => self.legend.default(symbol).or(self.legend.other(symbol)),
        };
        let roles: Vec<Option<R>> = symbols.iter().map(|symbol| role(&symbol.text)).collect();
        if let Some(finding) = self.blanks(scope, source, &reading, &roles) {
            scope.spend(source.text.range().len(), source.place);
            return scope.refuse(finding);
        }
        reading.ragged.iter().for_each(|finding| scope.report(finding.clone()));
        let mut findings = (0..symbols.len())
            .filter_map(|index| self.fault(&reading, index, roles[index]))
            .take(MOST_UNKNOWN_SYMBOLS)
            .peekable();
        let is_sound = findings.peek().is_none() && reading.grid.is_some();
        findings.for_each(|finding| scope.report(finding));
        let roles = roles.into_iter().collect::<Option<_>>().filter(|_| is_sound)?;
        Some((reading, roles))
    }

    fn blanks(
        &self,
        scope: &Scope<'_>,
        source: Source,
        reading: &Reading,
        roles: &[Option<R>],
    ) -> Option<Finding> {
        let absent = self.legend.roles.absent;
        let is_word_with_gap =
            |symbol: &str| self.is_net && reading.grid.is_none() && symbol.contains('.');
        if roles.contains(&Some(absent))
            || reading.symbols.all().iter().any(|symbol| is_word_with_gap(&symbol.text))
        {
            return None;
        }
        let filler = self.legend.symbols_of(absent).first().copied().unwrap_or(if self.is_net {
            "."
        } else {
            "#"
        });
        let text = scope.sources.text(source.text.file);
        if self.is_net {
            reading.gaps_drawn_as_blanks(text, filler)
        } else {
            reading.walls_drawn_as_blanks(text, filler)
        }
    }

    /// `wall: #@` lists one symbol, which a picture of single characters cannot hold.
    fn check_listed(&self, scope: &mut Scope<'_>, reading: &Reading) -> Option<()> {
        let listed =
            if reading.is_by_character() { self.legend.listed_symbols() } else { Vec::new() };
        let is_drawn = |character: char| {
            reading.symbols.index_of(character.encode_utf8(&mut [0; 4])).is_some()
        };
        let is_several =
            |symbol: &str| symbol.is_ascii() && symbol.len() > 1 && symbol.chars().any(is_drawn);
        let Some((span, symbol)) = listed.into_iter().find(|&(_, symbol)| is_several(symbol))
        else {
            return Some(());
        };
        let spaced: Vec<String> = symbol.chars().take(20).map(String::from).collect();
        scope.refuse(
            Finding::new(
                Code::UnknownSymbol,
                format!(
                    "{} is one symbol, but each character of this grid is a cell",
                    quoted(symbol)
                ),
            )
            .label(span, "no cell can have this symbol")
            .help(format!(
                "put blanks between the symbols of a role: {}",
                quoted(&spaced.join(" "))
            )),
        )
    }

    fn fault(&self, reading: &Reading, index: usize, role: Option<R>) -> Option<Finding> {
        let symbol = &reading.symbols.all()[index];
        let shown = quoted(&symbol.text);
        match ((self.clues)(&symbol.text), role) {
            (Clue::Yes(_, piece), _) if self.legend.listed(&symbol.text).is_none() && self.legend.default(&symbol.text).is_some() => Some(
                Finding::new(Code::DuplicateName, format!("{shown} is both a piece and a symbol with a default role"))
                    .label(symbol.first, "is this a clue?")
                    .label(piece, "the piece is put in play here")
                    .help("give the piece another name, or settle it in a legend, such as `legend { wall: # }`"),
            ),
            // In a ragged picture, a long symbol is most likely two cells that ran together.
            (Clue::No, None) if reading.grid.is_some() || symbol.text.chars().count() == 1 => Some(self.unknown(reading, index)),
            _ => None,
        }
    }

    fn unknown(&self, reading: &Reading, index: usize) -> Finding {
        let symbol = &reading.symbols.all()[index];
        let often = if symbol.count > 1 {
            format!("the first of {}", counted(symbol.count, "cell"))
        } else {
            "unknown symbol".into()
        };
        let absent = self
            .legend
            .roles
            .all
            .iter()
            .find(|role| role.0 == self.legend.roles.absent)
            .map_or("", |role| role.1);
        if &*symbol.text == " " && reading.has_fields() {
            return Finding::new(Code::UnknownSymbol, "this field is empty")
                .label(symbol.first, often)
                .help(format!(
                    "fill it in, or give empty fields a role: `legend {{ {absent}: \" \" }}`"
                ));
        }
        let finding = Finding::new(
            Code::UnknownSymbol,
            format!("the symbol {} has no role", quoted(&symbol.text)),
        )
        .label(symbol.first, often);
        if let Some((span, role)) = self.legend.took_default_of(&symbol.text) {
            return finding
                .label(span, format!("listing `{role}` takes its default symbols away"))
                .help(format!("add {} to the legend", quoted(&symbol.text)));
        }
        let alike: &[&str] = match &*symbol.text {
            "O" | "о" | "ο" => &["0", "o"],
            "l" | "I" => &["1"],
            "0.0" | "0,0" | "0.00" => &["0"],
            "1.0" | "1,0" | "1.00" => &["1"],
            "2.0" | "2,0" | "2.00" => &["2"],
            "·" | "…" | "．" => &["."],
            _ => &[],
        };
        let alike = alike
            .iter()
            .filter(|alike| self.legend.default(alike).is_some())
            .map(|alike| quoted(alike));
        let guess = Some(crate::words::listed(alike, "or")).filter(|alike| !alike.is_empty());
        finding.help(format!(
            "{}the symbols here are {}; a legend adds more: `legend {{ {absent}: {} }}`",
            guess.map(|alike| format!("did you mean {alike}? ")).unwrap_or_default(),
            self.legend.summary(),
            quoted(&symbol.text).trim_matches('`'),
        ))
    }
}
