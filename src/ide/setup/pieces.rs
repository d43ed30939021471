//! Adds, removes and renames the pieces of a tile puzzle, and says how they may be used.

use std::ops::Range;

use super::Setup;
use crate::geometry::LatticeKind;
use crate::ide::format::INDENTATION;
use crate::ide::rewrite::{Change, Entry, Rewrite, extent};
use crate::model::tile::catalog::{self, Family, Named, Set};
use crate::source::Span;
use crate::syntax::ast::{
    Atom, Body, Copies, Item, Kind, Motion, PieceName, Puzzle, Statement, Values,
};
use crate::syntax::{Form, Keyword, is_word};
use crate::words::quoted;

/// A piece of a puzzle, or several that are listed as one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// As the puzzle lists it. Several in one picture are called `pieces`.
    pub name: String,
    /// Its drawing, or else the place where it is listed.
    pub range: Range<usize>,
    /// Whether this text defines it, so that it can be renamed.
    pub is_own: bool,
    /// As in `2`, `0..1` or `any`. It is `0` for a piece that is defined but not listed.
    pub copies: String,
    /// `one-sided`, `fixed`, or empty.
    pub motion: &'static str,
}

/// Where a piece is written.
struct Places<'a> {
    listing: Option<&'a Statement>,
    item: Option<&'a Item>,
    definition: Option<(&'a Statement, &'a Atom)>,
}

impl<'a> Setup<'a> {
    pub fn pieces(&self) -> Vec<Piece> {
        self.all().iter().map(|places| self.describe(places)).collect()
    }

    /// The built-in sets and pieces of the puzzle's lattice.
    pub fn built_ins(&self) -> Vec<&'static str> {
        let lattice = self.lattice();
        let suits = |named: Named| match named {
            Named::Set(Set::Sized(Family::Polyhexes, _)) => lattice == LatticeKind::Hex,
            Named::Set(Set::Sized(Family::Polyiamonds, _)) => lattice == LatticeKind::Triangle,
            Named::Set(Set::Sized(Family::Polyominoes, _)) => !lattice.is_staggered(),
            Named::Set(_) => lattice == LatticeKind::Square,
            Named::Family(_) | Named::Squares => false,
        };
        let sets = catalog::SETS.iter().filter(|set| suits(set.1)).map(|set| set.0);
        let pieces = catalog::PIECES.iter().filter(|_| !lattice.is_staggered()).map(|it| it.0);
        sets.chain(pieces).filter(|_| self.kind == Kind::Tile).collect()
    }

    /// Adds a piece without any cell yet, and puts the cursor in it.
    pub fn add_piece(&self) -> Result<Change, String> {
        if self.kind != Kind::Tile {
            return Err("only a tile puzzle has pieces".into());
        }
        let rows = match self.lattice() {
            LatticeKind::Hex => [". . . . .", " . . . . ."].repeat(2),
            LatticeKind::Triangle => vec!["........"; 4],
            _ => vec!["....."; 4],
        };
        let rows = String::from_iter(rows.iter().map(|row| format!("{INDENTATION}{row}\n")));
        let (name, mut rewrite) = (self.unused_name(), self.rewrite());
        let is_drawing = |body: &Body| matches!(body.form(), Some(Form::Grid | Form::DefinePiece));
        let (before, head) = (self.place_after(&is_drawing), format!("piece {name} {{"));
        rewrite.add_after(before, &format!("{head}\n{rows}}}"));
        if self.has_listing() {
            self.list(&name, &mut rewrite);
        }
        let mut change = rewrite.finish(self.cursor);
        change.cursor = change.range.start + change.text.find(&head).unwrap_or(0);
        Ok(change)
    }

    /// Puts a built-in piece or set in play, and the cursor on it.
    pub fn add_built_in(&self, name: &str) -> Result<Change, String> {
        if !self.built_ins().contains(&name) {
            return Err(format!("{} is no built-in piece or set of this lattice", quoted(name)));
        } else if self.pieces().iter().any(|piece| piece.name == name) {
            return Err(format!("this puzzle has {} already", quoted(name)));
        }
        let mut rewrite = self.rewrite();
        let own = self.all().into_iter().filter(|_| !self.has_listing());
        let mut names = Vec::from_iter(own.map(|places| self.describe(&places).name));
        names.push(name.into());
        self.list(&names.join(", "), &mut rewrite);
        let mut change = self.checked(rewrite)?;
        change.cursor = change.range.start + change.text.len() - name.len();
        Ok(change)
    }

    pub fn set_usage(&self, index: usize, copies: &str, motion: &str) -> Result<Change, String> {
        let (places, mut rewrite) = (self.at(index)?, self.rewrite());
        let piece = self.describe(&places);
        let is_count = |text: &str| text.bytes().all(|it| it.is_ascii_digit() || it == b'.');
        if !(copies == piece.copies || copies == "any" || is_count(copies))
            || !["", "one-sided", "fixed"].contains(&motion)
        {
            return Err("copies are a number, a range or `any`".into());
        }
        let words = [if copies == "1" { "" } else { copies }, motion];
        let usage =
            String::from_iter(words.iter().filter(|it| !it.is_empty()).flat_map(|it| [it, " "]));
        match (places.item, places.listing.map(|it| (it.span.start(), &it.body))) {
            (Some(item), _) => rewrite.replace(item.span.start()..item.name.span.start(), &usage),
            (_, Some((start, Body::DrawnPieces { picture, .. }))) => {
                rewrite.replace(start..picture.open.start(), &format!("pieces {usage}"));
            }
            _ if self.has_listing() => self.list(&(usage + &piece.name), &mut rewrite),
            _ => {
                let mut names = Vec::from_iter(self.pieces().into_iter().map(|it| it.name));
                names[index].insert_str(0, &usage);
                self.list(&names.join(", "), &mut rewrite);
            }
        }
        self.checked(rewrite)
    }

    /// Renames a piece wherever it is named, also as a clue on the board.
    pub fn rename_piece(&self, index: usize, name: &str) -> Result<Change, String> {
        let (definition, old) =
            self.at(index)?.definition.ok_or("only a drawn piece can be renamed")?;
        let (name, mut rewrite) =
            (Vec::from_iter(name.split_whitespace()).join("_"), self.rewrite());
        if !is_word(&name) || name.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        {
            return Err(
                "a name starts with a letter, and has only letters, digits, `_` and `-`".into()
            );
        } else if name != *old.text && self.taken_names().contains(&name) {
            return Err(format!("{} stands for something else in this puzzle", quoted(&name)));
        }
        rewrite.replace(old.span.range(), &name);
        for mention in self.mentions(definition, old) {
            rewrite.replace(mention.range(), &name);
        }
        if let Some(board) = self.view.board(self.puzzle) {
            board.replace_clue(&old.text, Some(&name), &mut rewrite)?;
        }
        self.checked(rewrite)
    }

    /// Takes a piece out, with its clues and all that is said of it. Its drawing stays only if
    /// something else needs it.
    pub fn remove_piece(&self, index: usize) -> Result<Change, String> {
        let (places, mut rewrite) = (self.at(index)?, self.rewrite());
        let name = self.describe(&places).name;
        let mut removed = Vec::new();
        for statement in &self.puzzle.statements {
            let entry =
                |span: Span, is_meant| (span, if is_meant { Entry::Removed } else { Entry::Kept });
            let is_item = |item: &Item| places.item.is_some_and(|own| own.span == item.span);
            let is_named = |span| self.view.sources().slice(span).trim_matches('"') == name;
            let entries: Vec<_> = match &statement.body {
                Body::Pieces(items) => items.iter().map(|it| entry(it.span, is_item(it))).collect(),
                Body::Phrase(phrase) => {
                    phrase.pieces.iter().map(|it| entry(it.span(), is_named(it.span()))).collect()
                }
                _ => Vec::new(),
            };
            removed.extend(entries.iter().filter(|it| it.1 == Entry::Removed).map(|it| it.0));
            if !entries.is_empty() {
                rewrite.list(statement, &entries);
            }
        }
        let is_removed = |mention: &Span| removed.iter().any(|it| it.contains(*mention));
        match (places.definition, places.item, places.listing) {
            (Some((definition, name)), ..)
                if self.mentions(definition, name).iter().all(is_removed) =>
            {
                rewrite.remove(definition);
            }
            (_, None, Some(picture)) => rewrite.remove(picture),
            (_, None, None) => return Err(format!("something else needs {}", quoted(&name))),
            _ => {}
        }
        if let Some(board) = self.view.board(self.puzzle) {
            board.replace_clue(&name, None, &mut rewrite)?;
        }
        Ok(rewrite.finish(self.puzzle.span.start()))
    }

    fn at(&self, index: usize) -> Result<Places<'a>, String> {
        self.all().into_iter().nth(index).ok_or_else(|| "there is no such piece".into())
    }

    /// What the puzzle lists, and then the rest of what it defines.
    fn all(&self) -> Vec<Places<'a>> {
        let (statements, mut all) = (&self.puzzle.statements, Vec::new());
        for statement in statements.iter().filter(|_| self.kind == Kind::Tile) {
            let listing = Some(statement);
            match &statement.body {
                Body::Pieces(items) => all.extend(items.iter().map(|item| {
                    let definition = definition(statements, &item.name)
                        .or_else(|| definition(&self.view.tree().definitions, &item.name));
                    Places { listing, item: Some(item), definition }
                })),
                Body::DrawnPieces { .. } => {
                    all.push(Places { listing, item: None, definition: None })
                }
                _ => {}
            }
        }
        for statement in statements {
            let is_listed =
                |it: &Places<'_>| it.definition.is_some_and(|it| it.0.span == statement.span);
            if let Body::DefinePiece { name, .. } = &statement.body
                && !all.iter().any(is_listed)
            {
                all.push(Places { listing: None, item: None, definition: Some((statement, name)) });
            }
        }
        all
    }

    fn describe(&self, places: &Places<'_>) -> Piece {
        let (copies, motion) = match (places.item, places.listing.map(|it| &it.body)) {
            (Some(Item { copies, motion, .. }), _)
            | (_, Some(Body::DrawnPieces { copies, motion, .. })) => (copies.as_deref(), *motion),
            _ => (None, None),
        };
        let name = places.item.map(|item| item.name.span.to(item.span.after()));
        let name = name.or(places.definition.map(|(_, name)| name.span));
        let range = match (places.definition, places.item) {
            (Some((definition, _)), _) => Some(extent(definition)),
            (_, Some(item)) => Some(item.span.range()),
            _ => places.listing.map(extent),
        };
        Piece {
            name: name.map_or("pieces", |name| self.view.sources().slice(name)).into(),
            range: range.unwrap_or_default(),
            is_own: places.definition.is_some(),
            copies: match copies {
                None if places.listing.is_none() && self.has_listing() => "0".into(),
                None => "1".into(),
                Some(Copies::Any) => "any".into(),
                Some(Copies::Exactly(count)) => count.written(),
                Some(Copies::AtLeast(least)) => format!("{}..", least.written()),
                Some(Copies::Between(least, most)) => {
                    format!("{}..{}", least.written(), most.written())
                }
            },
            motion: match motion {
                None => "",
                Some(Motion::OneSided) => Keyword::OneSided.spelling(),
                Some(Motion::Fixed) => Keyword::Fixed.spelling(),
            },
        }
    }

    fn has_listing(&self) -> bool {
        self.puzzle.statements.iter().any(|it| it.body.form() == Some(Form::Pieces))
    }

    /// Adds items to the last `pieces`, or to a new one.
    fn list(&self, items: &str, rewrite: &mut Rewrite<'_>) {
        match self.puzzle.statements.iter().rfind(|it| matches!(it.body, Body::Pieces(_))) {
            Some(last) => rewrite.replace(last.span.after().range(), &format!(", {items}")),
            None => rewrite.add_after(self.place_after(&|_| false), &Form::Pieces.spelt(&[items])),
        }
    }

    /// The names that are defined, those of the pieces in play, and the symbols that are drawn.
    fn taken_names(&self) -> Vec<String> {
        let (view, mut names) = (self.view, Vec::new());
        let defined = view.definitions(self.puzzle.span.start());
        names.extend(defined.map(|definition| definition.name().text.to_string()));
        let mut drawings = Vec::from_iter(view.board(self.puzzle));
        for places in self.all().iter().filter(|places| places.definition.is_none()) {
            match places.item {
                Some(item) => {
                    let figures = view.program.named_figures(item).unwrap_or_default();
                    names.extend(figures.iter().map(|figure| figure.name.to_string()));
                }
                None => drawings.extend(view.canvas(self.describe(places).range.start)),
            }
        }
        names
            .extend(drawings.iter().flat_map(|it| it.grid.marks.values()).map(|it| it.to_string()));
        names
    }

    /// The first of `A` to `Z`, `A2` to `Z2` and so on that is free.
    fn unused_name(&self) -> String {
        let (taken, letters) = (self.taken_names(), || ('A'..='Z').map(String::from));
        let numbered = (2..).flat_map(|round| letters().map(move |it| format!("{it}{round}")));
        letters().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// Each place where a name stands for the piece that a statement defines.
    fn mentions(&self, defining: &Statement, name: &Atom) -> Vec<Span> {
        let (tree, mut atoms) = (self.view.tree(), Vec::new());
        let sees_it = |puzzle: &&Puzzle| match definition(&puzzle.statements, name) {
            Some((own, _)) => own.span == defining.span,
            None => !self.puzzle.span.contains(defining.span),
        };
        let puzzles = Vec::from_iter(tree.puzzles.iter().filter(sees_it));
        let outside = tree.definitions.iter().filter(|_| !self.puzzle.span.contains(defining.span));
        for statement in puzzles.iter().flat_map(|puzzle| &puzzle.statements).chain(outside) {
            let mut others: Vec<&PieceName> = Vec::new();
            match &statement.body {
                Body::Pieces(items) | Body::DefineSet { items, .. } => {
                    atoms.extend(items.iter().map(|item| &item.name));
                    let own_sets = items
                        .iter()
                        .filter(|it| self.view.program.index.definition(it.name.span).is_some());
                    others.extend(own_sets.flat_map(|item| &item.except));
                }
                Body::Phrase(phrase) => others.extend(&phrase.pieces),
                Body::NamedGrid(name) => atoms.push(name),
                _ => {}
            }
            for other in others {
                atoms.extend(if let PieceName::Word(atom) = other { Some(atom) } else { None });
            }
        }
        let heads = puzzles.iter().flat_map(|puzzle| &puzzle.head);
        for values in heads.flat_map(|head| &head.sweeps).flat_map(|sweep| &sweep.values) {
            atoms.extend(if let Values::One(atom) = values { Some(atom) } else { None });
        }
        atoms.iter().filter(|atom| is_same(atom, name)).map(|atom| atom.span).collect()
    }
}

fn is_same(one: &Atom, other: &Atom) -> bool {
    one.text == other.text && one.is_parameter() == other.is_parameter()
}

/// The statement that defines a piece of some name, and the name there.
fn definition<'a>(statements: &'a [Statement], name: &Atom) -> Option<(&'a Statement, &'a Atom)> {
    statements.iter().find_map(|statement| match &statement.body {
        Body::DefinePiece { name: own, .. } if is_same(own, name) => Some((statement, own)),
        _ => None,
    })
}
