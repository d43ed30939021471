//! Prints each stored statement as a spec writes it.

use super::atom::{Atom, joined, word};
use super::printer::Printer;
use super::statement::*;
use crate::syntax::ast::Motion;
use crate::syntax::{Form, Keyword};

impl Printer {
    pub fn definition(&mut self, definition: &Definition) {
        match definition {
            Definition::Piece { name, shape } => {
                self.shaped(&named(Form::DefinePiece, name), "piece.shape", shape)
            }
            Definition::Grid { name, shape } => {
                self.shaped(&named(Form::DefineGrid, name), "grid.shape", shape)
            }
            Definition::Set { name, items } => {
                self.put(&format!("{} = ", named(Form::DefineSet, name)));
                self.each("set.items", items, ", ", Self::item);
            }
            Definition::Lattice(lattice) => self.form(lattice.form(), &[]),
            Definition::Colors(colors) => self.colors(colors),
        }
        self.line_end();
    }

    pub fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Grid(shape) => self.shaped(Form::Grid.words(), "grid", shape),
            Statement::Piece { name, shape } => {
                self.shaped(&named(Form::DefinePiece, name), "piece.shape", shape)
            }
            Statement::Into(Target::Solid(shape)) => {
                self.shaped(Form::IntoSolid.words(), "into.solid", shape)
            }
            Statement::DrawnPieces(rows) => {
                self.picture(Form::Pieces.words(), "drawn_pieces", rows)
            }
            Statement::Legend(entries) => {
                self.put(&format!("{} {{ ", Form::Legend.words()));
                self.each("legend", entries, " / ", |printer, entry| {
                    printer.put(&spelt_entry(entry))
                });
                self.put(" }");
            }
            Statement::Pieces(items) => {
                self.put(&format!("{} ", Form::Pieces.words()));
                self.each("pieces", items, ", ", Self::item);
            }
            Statement::DrawnItem { copies, motion, rows } => {
                let start = format!("{} {}", Form::Pieces.words(), prefix(copies, *motion));
                self.picture(start.trim_end(), "drawn_item.rows", rows)
            }
            Statement::Lattice(lattice) => self.form(lattice.form(), &[]),
            Statement::Colors(colors) => self.colors(colors),
            Statement::AllowColors(pairs) => {
                self.put(&format!("{} ", Form::AllowColors.words()));
                self.each("allow_colors", pairs, ", ", |printer, (piece, board)| {
                    printer.put(&format!(
                        "{} {} {}",
                        piece.as_symbol(),
                        Keyword::On,
                        board.as_symbol()
                    ))
                });
            }
            Statement::Leave(cells) => self.cells(Form::Leave, &[], "leave", cells),
            Statement::Place { piece, cells } => {
                self.cells(Form::Place, &[&piece.spelt(Atom::as_label)], "place.cells", cells)
            }
            Statement::Source(cells) => self.cells(Form::Source, &[], "source", cells),
            Statement::Target(cells) => self.cells(Form::Target, &[], "target", cells),
            Statement::Candidate(cells) => self.cells(Form::Candidate, &[], "candidate", cells),
            Statement::Wall(cells) => self.cells(Form::Wall, &[], "wall", cells),
            Statement::Cost { ticks, cells } => {
                self.cells(Form::Cost, &[&ticks.as_name()], "cost.cells", cells)
            }
            Statement::CostLabels => self.form(Form::CostLabels, &[]),
            Statement::ReachLargestRegion => self.form(Form::ReachLargestRegion, &[]),
            Statement::KeepFaces => self.form(Form::KeepFaces, &[]),
            Statement::Into(Target::OpenCube) => self.form(Form::IntoOpenCube, &[]),
            Statement::Into(Target::OpenBox(size)) => {
                self.form(Form::IntoOpenBox, &[&joined(size, " x ")])
            }
            Statement::AllowGaps => self.form(Form::AllowGaps, &[]),
            Statement::AllowCuts => self.form(Form::AllowCuts, &[]),
            Statement::Into(Target::Cube) => self.form(Form::IntoCube, &[]),
            Statement::Into(Target::AnyBox) => self.form(Form::IntoAnyBox, &[]),
            Statement::Into(Target::Box(size)) => self.form(Form::IntoBox, &[&joined(size, " x ")]),
            Statement::Choose { count, anywhere } => match (count, anywhere) {
                (Some(count), false) => self.form(Form::Choose, &[&count.as_name()]),
                (Some(count), true) => self.form(Form::ChooseSomeAnywhere, &[&count.as_name()]),
                (None, true) => self.form(Form::ChooseAnywhere, &[]),
                // The parser says what is missing.
                (None, false) => self.put(Form::Choose.words()),
            },
            Statement::ReachCandidates => self.form(Form::ReachCandidates, &[]),
            Statement::Moves(moves) => self.form(moves.form(), &[]),
        }
    }

    fn form(&mut self, form: Form, arguments: &[&str]) {
        self.put(&form.spelt(arguments));
    }

    fn shaped(&mut self, start: &str, field: &str, shape: &Shape) {
        match shape {
            Shape::Rows(rows) => self.picture(start, &format!("{field}.rows"), rows),
            Shape::Size(size) => self.put(&format!("{start} {}", joined(size, " x "))),
            Shape::Hexagon(side) => {
                self.put(&format!("{start} {} {}", Keyword::Hexagon, side.as_name()))
            }
            Shape::Triangle(side) => {
                self.put(&format!("{start} {} {}", Keyword::Triangle, side.as_name()))
            }
            Shape::File { name, skip, lines } => {
                self.put(&format!("{start} {} {}", Keyword::From, name.as_path()));
                if let Some(skip) = skip {
                    self.put(&format!(" {} {}", Keyword::Skip, skip.as_name()));
                }
                if let Some((first, last)) = lines {
                    let last = last.as_ref().map(Atom::as_name).unwrap_or_default();
                    self.put(&format!(" {} {}..{last}", Keyword::Lines, first.as_name()));
                }
            }
            Shape::Name(name) => self.put(&format!("{start} {}", name.as_name())),
        }
    }

    fn colors(&mut self, colors: &[Atom]) {
        self.put(&format!("{} ", Form::Colors.words()));
        self.each("colors", colors, " ", |printer, color| printer.put(&color.as_symbol()));
    }

    /// A form that ends in a list of cells, with the arguments before that.
    fn cells(&mut self, form: Form, arguments: &[&str], field: &str, cells: &[Cells]) {
        self.form(form, &[arguments, &[""]].concat());
        self.each(field, cells, ", ", |printer, entry| printer.put(&spelt_cells(entry)));
    }

    pub fn item(&mut self, item: &Item) {
        self.put(&prefix(&item.copies, item.motion));
        self.put(&item.name.as_name());
        if let Some(first) = &item.cells {
            self.put(&format!(" {}", first.as_name()));
        }
        if let Some(last) = &item.up_to {
            self.put(&format!("..{}", last.as_name()));
        }
        if !item.size.is_empty() {
            self.put(&format!(" {}", joined(&item.size, " x ")));
        }
        if !item.except.is_empty() {
            let names: Vec<String> =
                item.except.iter().map(|name| name.spelt(Atom::as_name)).collect();
            self.put(&format!(" {} {}", Keyword::Except, names.join(" ")));
        }
    }

    pub fn query(&mut self, query: &Query) {
        match &query.ask {
            Ask::Find => self.form(Form::Find, &[]),
            Ask::FindOpposite(label) => self.form(Form::FindOpposite, &[&label.as_label()]),
            Ask::FindNet => self.form(Form::FindNet, &[]),
            Ask::FindForced => self.form(Form::FindForced, &[]),
            Ask::FindPath => self.form(Form::FindPath, &[]),
            Ask::MinimizeTotalTime => self.form(Form::MinimizeTotalTime, &[]),
            Ask::MinimizeWalls => self.form(Form::MinimizeWalls, &[]),
            Ask::MinimizePieces => self.form(Form::MinimizePieces, &[]),
            Ask::MinimizeGivens => self.form(Form::MinimizeGivens, &[]),
            Ask::MaximizeCovered => self.form(Form::MaximizeCovered, &[]),
            Ask::MaximizePieces => self.form(Form::MaximizePieces, &[]),
            Ask::FindView(sights) => {
                self.put(&format!("{} ", Form::FindView.words()));
                self.each("ask.find_view", sights, ", ", |printer, Sight { side, label }| {
                    printer.put(&format!("{} {}", Keyword::from(*side), label.as_label()))
                });
            }
            Ask::CountDistinctUpToRotation => self.form(Form::CountUpToRotation, &[]),
            Ask::ListDistinctUpToRotation(None) => self.form(Form::ListUpToRotation, &[]),
            Ask::ListDistinctUpToRotation(Some(limit)) => {
                self.form(Form::ListFirstUpToRotation, &[&limit.as_name()])
            }
            Ask::ListViews(None) => self.form(Form::ListViews, &[]),
            Ask::ListViews(Some(limit)) => self.form(Form::ListFirstViews, &[&limit.as_name()]),
            Ask::ListChallenges { limit: None, givens } => {
                self.form(Form::ListChallenges, &[&givens.as_name()])
            }
            Ask::ListChallenges { limit: Some(limit), givens } => {
                self.form(Form::ListFirstChallenges, &[&limit.as_name(), &givens.as_name()])
            }
            Ask::MaximizeReached(time) => self.form(Form::MaximizeReached, &[&time.as_name()]),
            Ask::Count => self.form(Form::Count, &[]),
            Ask::CountDistinct => self.form(Form::CountDistinct, &[]),
            Ask::CountNets => self.form(Form::CountNets, &[]),
            Ask::List(None) => self.form(Form::List, &[]),
            Ask::List(Some(limit)) => self.form(Form::ListFirst, &[&limit.as_name()]),
            Ask::ListDistinct(None) => self.form(Form::ListDistinct, &[]),
            Ask::ListDistinct(Some(limit)) => {
                self.form(Form::ListFirstDistinct, &[&limit.as_name()])
            }
            Ask::ListNets(None) => self.form(Form::ListNets, &[]),
            Ask::ListNets(Some(limit)) => self.form(Form::ListFirstNets, &[&limit.as_name()]),
            Ask::MinimizeTime => self.form(Form::MinimizeTime, &[]),
            Ask::MinimizeSources(time) => self.form(Form::MinimizeSources, &[&time.as_name()]),
            Ask::MaximizeSafe(walls) => self.form(Form::MaximizeSafe, &[&walls.as_name()]),
        }
        if !query.expect.is_empty() {
            self.put(&format!(" {} ", Keyword::Expect));
        }
        self.each("expect", &query.expect, ", ", |printer, value| printer.put(&value.as_label()));
    }
}

/// The start of a definition.
fn named(form: Form, name: &Atom) -> String {
    format!("{} {}", form.words(), name.as_name())
}

/// The copies and the motion of an item, each with a space after it.
fn prefix(copies: &Option<Copies>, motion: Option<Motion>) -> String {
    let copies = copies.as_ref().map(|copies| match copies {
        Copies::Any => Keyword::Any.to_string(),
        Copies::Exactly(count) => count.as_name(),
        Copies::AtLeast(least) => format!("{}..", least.as_name()),
        Copies::Between(least, most) => range(least, most),
    });
    let motion = motion.map(|motion| match motion {
        Motion::OneSided => Keyword::OneSided.to_string(),
        Motion::Fixed => Keyword::Fixed.to_string(),
    });
    copies.into_iter().chain(motion).map(|word| word + " ").collect()
}

pub(super) fn range(first: &Atom, last: &Atom) -> String {
    format!("{}..{}", first.as_name(), last.as_name())
}

impl PieceName {
    fn spelt(&self, spell: fn(&Atom) -> String) -> String {
        match self {
            Self::Word(word) => spell(word),
            Self::Size(size) => joined(size, " x "),
        }
    }
}

fn spelt_cells(cells: &Cells) -> String {
    match cells {
        Cells::Cell(coordinates) => format!("({})", joined(coordinates, ", ")),
        Cells::Block(ranges) => {
            // A block of one cell keeps a range, since a single cell is held to stricter rules.
            let is_one_cell = ranges.iter().all(|(first, last)| first == last);
            let spelt = |(first, last): &(Atom, Atom)| match first == last && !is_one_cell {
                true => first.as_name(),
                false => range(first, last),
            };
            format!("({})", ranges.iter().map(spelt).collect::<Vec<_>>().join(", "))
        }
        Cells::Label(label) => label.as_label(),
    }
}

fn spelt_entry(entry: &LegendEntry) -> String {
    let symbols = entry
        .symbols
        .iter()
        .map(Atom::as_symbol)
        .chain(entry.ranges.iter().map(|(first, last)| range(first, last)))
        .chain(entry.others.then(|| Keyword::Others.to_string()));
    format!("{}: {}", word(&entry.role), symbols.collect::<Vec<_>>().join(" "))
}
