//! Regular statements and queries, which are matched against the spellings in the table.

use super::Lowering;
use super::parts::{is_atom, read, unknown};
use crate::geometry::Side;
use crate::syntax::ast::*;
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::{Form, Holds, Keyword, Part};

impl Lowering<'_> {
    pub(super) fn query(&self, pair: Pair<'_>) -> Query {
        read(pair, |parts| {
            let ask = parts.required();
            let expect = parts.optional(&[Rule::expect]).map_or(Vec::new(), |expect| {
                read(expect, |parts| self.atoms(parts.skip(Rule::EXPECT)))
            });
            Query { span: self.span(&ask), ask: self.phrase(ask), expect }
        })
    }

    /// If several forms fit, this takes one of the puzzle's own kind.
    pub(super) fn phrase(&self, pair: Pair<'_>) -> Box<Phrase> {
        let written: Vec<Pair<'_>> = read(pair.clone(), |parts| parts.list().collect());
        let mut forms = Form::in_puzzle(self.draft.surroundings.kind).chain(Form::in_puzzle(None));
        let (form, arguments) = forms
            .find_map(|form| Some((form, arguments(form, &written)?)))
            .unwrap_or_else(|| unknown(&pair));
        let mut phrase = Box::new(Phrase::new(form));
        for (holds, pair) in arguments {
            match holds {
                Holds::Size => phrase.size = Some(self.size(pair)),
                Holds::Shape if pair.as_rule() != Rule::name => {
                    phrase.shape = Some(self.shape(pair))
                }
                Holds::Piece => phrase.pieces.push(self.piece_name(pair)),
                Holds::Cells => phrase.cells.push(self.cells(pair)),
                Holds::ColorPair => phrase.color_pairs.push(self.color_pair(pair)),
                Holds::Sight => phrase.sights.push(self.sight(pair)),
                _ => phrase.atoms.push(self.atom(pair)),
            }
        }
        phrase
    }

    fn color_pair(&self, pair: Pair<'_>) -> ColorPair {
        read(pair, |parts| ColorPair {
            piece: self.next_atom(parts),
            board: self.next_atom(parts.skip(Rule::ON)),
        })
    }

    fn cells(&self, pair: Pair<'_>) -> Cells {
        match pair.as_rule() {
            Rule::cell => Cells::At {
                span: self.span(&pair),
                coordinates: read(pair, |parts| parts.list().map(|it| self.interval(it)).collect()),
            },
            Rule::colored => read(pair, |parts| {
                Cells::Colored(Box::new(self.cells(parts.required())), self.next_atom(parts))
            }),
            _ => Cells::Label(self.atom(pair)),
        }
    }

    fn sight(&self, pair: Pair<'_>) -> Sight {
        read(pair, |parts| {
            let keyword = Keyword::of_rule(parts.required().as_rule());
            let side = Side::ALL.into_iter().find(|&side| keyword == Some(side.into()));
            let side = side.unwrap_or_else(|| unknown(&parts.whole));
            Sight { span: self.span(&parts.whole), side, label: self.next_atom(parts) }
        })
    }
}

/// What fills the slots of a form, if the written parts spell that form.
fn arguments<'a>(form: Form, written: &[Pair<'a>]) -> Option<Vec<(Holds, Pair<'a>)>> {
    let (mut written, mut arguments) = (written.iter().peekable(), Vec::new());
    for &part in form.parts() {
        match part {
            Part::Keyword(keyword) => {
                let word = Keyword::of_rule(written.next()?.as_rule())?;
                let is_singular = !arguments.is_empty() && word.spelling() == keyword.singular();
                (word == keyword || is_singular).then_some(())?;
            }
            Part::Slot(slot) => {
                let mut next = || {
                    let pair = written.next_if(|pair| takes(slot.holds, pair.as_rule()))?;
                    Some((slot.holds, pair.clone()))
                };
                arguments.push(next()?);
                if slot.separator.is_some() {
                    arguments.extend(std::iter::from_fn(next));
                }
            }
            Part::Mark(_) => return None,
        }
    }
    written.next().is_none().then_some(arguments)
}

/// Whether what a rule matched can fill a slot.
fn takes(holds: Holds, rule: Rule) -> bool {
    use Rule::{name, parameter, picture, picture_file, polygon, size};
    match holds {
        Holds::Number | Holds::Name | Holds::Label | Holds::Symbol => is_atom(rule),
        Holds::Size => matches!(rule, size | parameter),
        Holds::Shape => matches!(rule, picture | picture_file | polygon | size | parameter | name),
        Holds::Piece => rule == size || is_atom(rule),
        Holds::Cells => matches!(rule, Rule::cell | Rule::colored) || is_atom(rule),
        Holds::ColorPair => rule == Rule::color_pair,
        Holds::Sight => rule == Rule::sight,
        // Their statements have nodes of their own.
        Holds::Item | Holds::LegendEntry => false,
    }
}
