//! What a name stands for.

use super::View;
use crate::check::lookup::NamedFigure;
use crate::source::Span;
use crate::syntax::ast::{self, Atom, Body, Item, Motion, Statement, Sweep};
use crate::syntax::tokens::{Class, Token};
use crate::syntax::{Form, Holds, Keyword, normalized};

/// The start of a statement is looked for no more tokens back than this.
const LONGEST_LIST: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Definition<'a> {
    Piece(&'a Atom, &'a ast::Shape),
    Set(&'a Atom),
    Grid(&'a Atom, &'a ast::Shape),
    Parameter(&'a Sweep),
}

impl<'a> Definition<'a> {
    fn of(statement: &'a Statement) -> Option<Self> {
        match &statement.body {
            Body::DefinePiece { name, shape } => Some(Self::Piece(name, shape)),
            Body::DefineSet { name, .. } => Some(Self::Set(name)),
            Body::DefineGrid { name, shape } => Some(Self::Grid(name, shape)),
            _ => None,
        }
    }

    pub fn name(self) -> &'a Atom {
        match self {
            Self::Piece(name, _) | Self::Set(name) | Self::Grid(name, _) => name,
            Self::Parameter(sweep) => &sweep.name,
        }
    }
}

impl View {
    /// Where the name under a cursor is defined, or the start of the file that a path names.
    pub fn go_to_definition(&self, offset: usize) -> Option<Span> {
        let token = self.tokens[self.token_at(offset)?];
        let file = self.named_files.get(&token.span).map(|file| file.span(0..0));
        file.or_else(|| Some(self.definition(token)?.name().span))
    }

    /// The checker's index knows best, but lacks the names that a mistake kept it from reaching.
    pub(super) fn definition(&self, token: Token) -> Option<Definition<'_>> {
        let visible = || self.definitions(token.span.start());
        let place = self.program.index.definition(token.span).unwrap_or(token.span);
        let name = normalized(self.spelling(token));
        let bare = name.strip_prefix('$');
        let is_meant = |definition: &Definition<'_>| {
            let is_of_class = match definition {
                Definition::Parameter(_) => bare.is_some(),
                _ if bare.is_some() => false,
                Definition::Grid(..) => token.class == Class::Grid,
                _ => matches!(token.class, Class::Pieces | Class::Excepted | Class::Word),
            };
            is_of_class && *definition.name().text == *bare.unwrap_or(&name)
        };
        visible()
            .find(|definition| definition.name().span == place)
            .or_else(|| visible().find(is_meant))
    }

    /// What can be named at a place: first the puzzle's own, which hides the rest.
    pub(super) fn definitions(&self, offset: usize) -> impl Iterator<Item = Definition<'_>> {
        let puzzle = self.puzzle_at(offset).into_iter();
        let sweeps = puzzle.clone().flat_map(|puzzle| &puzzle.head).flat_map(|head| &head.sweeps);
        let statements =
            puzzle.flat_map(|puzzle| &puzzle.statements).chain(self.program.files.definitions());
        sweeps.map(Definition::Parameter).chain(statements.filter_map(Definition::of))
    }

    /// The puzzle around a place, or one before it that is not closed yet.
    pub(super) fn puzzle_at(&self, offset: usize) -> Option<&ast::Puzzle> {
        let puzzle = self
            .program
            .files
            .main()
            .puzzles
            .iter()
            .rfind(|puzzle| puzzle.span.start() <= offset)?;
        (offset < puzzle.span.end() || self.context(offset).is_in_puzzle).then_some(puzzle)
    }

    /// The word `border` or `diagonals`, if the label at an index is one of them in a list of cells.
    pub(super) fn word_among_cells(&self, index: usize) -> Option<Keyword> {
        let keyword = |token: &Token| Keyword::of(self.spelling(*token));
        let takes_cells = |verb| {
            let mut forms = Form::all().iter().filter(|form| form.keyword() == verb);
            forms.any(|form| form.slots().any(|slot| slot.holds == Holds::Cells))
        };
        let verb = || {
            self.tokens[..index].iter().rev().take(LONGEST_LIST).find(|it| it.class == Class::Verb)
        };
        keyword(&self.tokens[index]).filter(|word| match word {
            Keyword::Border => verb().and_then(keyword).is_some_and(takes_cells),
            Keyword::Diagonals => verb().and_then(keyword) == Some(Keyword::Cost),
            _ => false,
        })
    }

    /// The pieces that the name at an index stands for, with the motion and the number beside it.
    pub(super) fn pieces(&self, index: usize) -> Option<Vec<NamedFigure>> {
        let token = self.tokens[index];
        if let Some(Definition::Piece(name, shape)) = self.definition(token) {
            return Some(vec![self.program.named_figure(name, shape)?]);
        }
        let atom = |token: Token| Atom::bare(token.span, &normalized(self.spelling(token)));
        let before = self.tokens[..index].last();
        let motion = match before.and_then(|&before| Keyword::of(self.spelling(before))) {
            Some(Keyword::OneSided) => Some(Motion::OneSided),
            Some(Keyword::Fixed) => Some(Motion::Fixed),
            _ => None,
        };
        let number = |at: usize| {
            self.tokens.get(at).map(|&it| atom(it)).filter(|it| it.text.parse::<u64>().is_ok())
        };
        let is_range = self.tokens.get(index + 2).is_some_and(|it| it.class == Class::Dots);
        let last = number(index + 3).filter(|_| is_range);
        let argument = number(index + 1)
            .map(|first| Box::new(ast::Argument::Order(ast::Interval { first, last })));
        let (span, name) = (token.span, atom(token));
        self.program.named_figures(&Item {
            span,
            copies: None,
            motion,
            name,
            argument,
            except: Vec::new(),
        })
    }
}
