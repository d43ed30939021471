//! The ways that a cube of six squares can be turned, and why a view is not among them.
//!
//! A net folds into a cube in one way, up to the cube's 48 symmetries. The 24 rotations give its
//! views, and the reflections their mirror images.

use super::Halt;
use super::folding::Laid;
use super::paper::Paper;
use crate::geometry::{Cell, Side};
use crate::model::fold::{Net, Reason, Sight, View, ViewFault, is_same_mark, label_seen};
use crate::model::{Solution, Stop, Value};
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Sink};

pub(super) struct Views<'a> {
    net: &'a Net,
    paper: &'a Paper<'a>,
    rotations: Vec<Laid<'a>>,
    reflections: Vec<Laid<'a>>,
    context: &'a Context,
}

impl<'a> Views<'a> {
    pub fn new(net: &'a Net, paper: &'a Paper<'a>, laid: &Laid<'a>, context: &'a Context) -> Self {
        let images = laid.surface.motions().iter().map(|motion| Laid {
            surface: laid.surface,
            frames: laid.frames.iter().map(|&frame| motion.move_frame(frame)).collect(),
        });
        let (mut rotations, reflections): (Vec<_>, _) =
            images.partition(|image| image.frames[0].is_printed_side_out());
        sort_by_key(&mut rotations, |image| laid.surface.rank(image.frames[0]));
        Self { net, paper, rotations, reflections, context }
    }

    pub fn find(&self, sights: &[Sight], sink: &Sink) -> Result<Value, Halt> {
        let fits = |laid: &&Laid| sights.iter().all(|it| self.seen(laid, it.side) == it.label);
        match self.rotations.iter().find(fits) {
            Some(laid) => Ok(self.emit(laid, sink).map(|()| Value::Some)?),
            None => Err(Reason::View(self.fault(sights).unwrap_or(ViewFault::NoTurn)).into()),
        }
    }

    /// Shows one view for each triple of labels on the near sides.
    pub fn list(&self, limit: Option<u64>, sink: &Sink) -> Result<Value, Stop> {
        let mut triples = Vec::new();
        for laid in &self.rotations {
            let triple = Side::NEAR.map(|side| self.seen(laid, side));
            if Some(triples.len() as u64) != limit && !triples.contains(&triple) {
                self.emit(laid, sink)?;
                triples.push(triple);
            }
        }
        Ok(Value::Number(triples.len().into()))
    }

    fn emit(&self, laid: &Laid, sink: &Sink) -> Result<(), Stop> {
        let folding = laid.folding(self.paper, self.paper.joins(), 0, self.context)?;
        sink.emit(Solution::View(View(folding)))
    }

    fn square_on(&self, laid: &Laid, side: Side) -> Cell {
        let square = laid.frames.iter().position(|frame| frame.side == side.direction());
        self.paper.cell(square.expect("a cube has every side"))
    }

    /// What a side shows, with an arrow as it points there.
    fn seen(&self, laid: &Laid, side: Side) -> &'a str {
        let frame = laid.frames.iter().find(|frame| frame.side == side.direction());
        let label = self.net.label(self.square_on(laid, side)).unwrap_or_default();
        label_seen(label, side, frame.expect("a cube has every side").top)
    }

    fn has_mark(&self, square: Cell, sight: &Sight) -> bool {
        self.net.label(square).is_some_and(|label| is_same_mark(label, &sight.label))
    }

    /// Whether the marks are on their sides, however they point.
    fn shows<'s>(&self, laid: &Laid, sights: impl IntoIterator<Item = &'s Sight>) -> bool {
        sights.into_iter().all(|sight| self.has_mark(self.square_on(laid, sight.side), sight))
    }

    /// Where labels repeat, a view may fail without any two of its sights being to blame.
    fn fault(&self, sights: &[Sight]) -> Option<ViewFault> {
        if self.rotations.iter().any(|laid| self.shows(laid, sights)) {
            return Some(ViewFault::Pointing);
        }
        let mut pairs = (0..sights.len()).flat_map(|later| (0..later).map(move |one| [one, later]));
        let is_possible = |pair: &[usize; 2]| {
            self.rotations.iter().any(|laid| self.shows(laid, pair.map(|index| &sights[index])))
        };
        match pairs.find(|pair| !is_possible(pair)) {
            Some(pair) => self.clash(pair.map(|index| &sights[index])),
            None => self.mirror_image(sights),
        }
    }

    fn clash(&self, [first, second]: [&Sight; 2]) -> Option<ViewFault> {
        let with = |sight: &Sight, other: Option<Cell>| {
            let mut squares = self.net.squares().filter(|&cell| Some(cell) != other);
            squares.find(|&cell| self.has_mark(cell, sight))
        };
        let square = with(first, None)?;
        Some(match with(second, Some(square)) {
            None => ViewFault::Twice(square),
            Some(other) if first.side == second.side.opposite() => {
                ViewFault::Beside([square, other])
            }
            Some(other) => ViewFault::Opposite([square, other]),
        })
    }

    /// Two sights on neighbouring sides fix the cube, and then one on the third axis is wrong.
    fn mirror_image(&self, sights: &[Sight]) -> Option<ViewFault> {
        let image = self.reflections.iter().find(|laid| self.shows(laid, sights))?;
        let mut sides: Vec<Side> = Vec::new();
        for sight in sights {
            if !sides.contains(&sight.side.opposite()) {
                sides.push(sight.side);
            }
        }
        let [first, second, third] = sides[..] else { return None };
        let seen = |side| (side, self.square_on(image, side));
        let instead = (third, self.square_on(image, third.opposite()));
        Some(ViewFault::MirrorImage { given: [seen(first), seen(second)], instead })
    }
}
