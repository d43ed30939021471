//! The pictures of a query's answer.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hinges::{Bend, Hinges};
use super::labels::{self, Labels};
use super::solids::{self, tint};
use super::{seams, view};
use crate::geometry::{Cell, Direction, Shape};
use crate::model::fold::{Face, Folding, Model, Net, Query, Target};
use crate::model::{Puzzle, Solution};
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{BLUE, INK, PAPER, Stroke, VERMILION};
use crate::report::drawing::key;
use crate::report::drawing::markup::point;
use crate::report::drawing::witness::{self, Witness};
use crate::report::drawing::{Figure, FollowUp, Illustration, PRINTED_WIDTH, Scale, Subject};
use crate::report::fold::names;
use crate::report::fold::reason::IMPOSSIBLE_VIEW;
use crate::report::fold::seam_runs::{SeamRun, runs};

/// One net fits a sheet of A4 or Letter, under its headings.
const PAGE: Room = Room::new(80.0, PRINTED_WIDTH - 4.0, 800.0);
const MOST_SQUARES_FOLDED_AGAIN: usize = 40_000;
/// More squares than this get no rings.
const MOST_RINGS: usize = 2_000;

pub(crate) fn weight(model: &Model, solution: Option<&Solution>) -> usize {
    match solution {
        Some(Solution::Net(shape)) => shape.size().volume(),
        _ => model.net().map_or(1, |net| net.size().volume()),
    }
}

/// A net query gives only the outline, so the net is folded again to find its creases. A view
/// that is not possible takes the turns of its labels from those that are.
pub(crate) fn follow_up(
    model: &Model,
    query: &Query,
    solution: Option<&Solution>,
) -> Option<FollowUp> {
    let (model, query, most_solutions) = match (query, solution) {
        (_, Some(Solution::Net(shape))) if shape.area() <= MOST_SQUARES_FOLDED_AGAIN => {
            (model.with_net(blank_net(shape)), Query::Find, usize::MAX)
        }
        (Query::FindView(_), None) => (model.clone(), Query::ListViews { limit: None }, usize::MAX),
        _ => return None,
    };
    Some(FollowUp { puzzle: Puzzle::Fold(model, vec![query]), most_solutions })
}

fn blank_net(shape: &Shape) -> Net {
    Net::new(Arc::new(shape.solid().map(Into::into)), vec![None, Some("#".into())])
}

pub(crate) fn draw(model: &Model, query: &Query, subject: &Subject<'_>) -> Illustration {
    let mut renderer = NetRenderer::new(model, query, subject);
    let sights = if let Query::FindView(sights) = query { &sights[..] } else { &[] };
    for ((solution, details), number) in subject.solutions.iter().zip(subject.details).zip(1..) {
        match (solution, model.net()) {
            (Solution::Folding(folding), Some(net)) => renderer.folded(net, folding, None),
            (Solution::View(view), Some(net)) => {
                renderer.illustration.figures.push(view::found(net, view, sights))
            }
            (Solution::Net(shape), _) => {
                let name = (subject.solutions.len() > 1).then(|| format!("net {number}"));
                renderer.found(shape, name, details);
            }
            _ => {}
        }
    }
    match (subject.solutions, model.net()) {
        ([], Some(net)) if shows_cubes(query, subject) => {
            renderer.illustration.figures.push(view::asked(net, sights, subject));
        }
        ([], Some(net)) if brief_reason(subject).is_some() => {
            renderer.bare(net, &Witness::without_badges(subject.explanation), None);
        }
        ([], Some(net)) => renderer.bare(net, &Witness::new(subject.explanation), None),
        ([], None) => renderer.illustration.figures = solids::blank(model, &|_| true),
        _ => {}
    }
    renderer.illustration
}

/// Whether the answer is about how the cube is turned, and not about whether the net makes one.
pub(super) fn shows_cubes(query: &Query, subject: &Subject<'_>) -> bool {
    let is_turned_wrong = subject.explanation.is_some_and(|reason| reason.code == IMPOSSIBLE_VIEW);
    matches!(query, Query::FindView(_) | Query::ListViews { .. })
        && (is_turned_wrong || !subject.solutions.is_empty())
}

pub(super) struct NetRenderer<'a> {
    model: &'a Model,
    query: &'a Query,
    scale: Scale,
    /// The side of a square, where there is room for that.
    unit: f64,
    pub illustration: Illustration,
    /// The meanings that are in the key already.
    explained: Vec<&'static str>,
}

impl<'a> NetRenderer<'a> {
    pub fn new(model: &'a Model, query: &'a Query, subject: &Subject<'_>) -> Self {
        let solids = if model.net().is_some() { 1 } else { model.targets().len() };
        let unit = match subject.solutions.len() * solids {
            0..=1 if subject.scale.is_for_class => 40.0,
            _ if subject.scale.is_for_class => 24.0,
            0 => 56.0,
            1 => PAGE.unit,
            2..=4 => 44.0,
            _ => 32.0,
        };
        let (illustration, explained) = Default::default();
        Self { model, query, scale: subject.scale, unit, illustration, explained }
    }

    fn explain(&mut self, meaning: &'static str, entry: impl FnOnce(&str) -> Block) {
        if !self.explained.contains(&meaning) {
            self.explained.push(meaning);
            self.illustration.key.push(entry(meaning));
        }
    }

    fn board(&self, net: &Net, labels: &Labels<'_>, has_rulers: bool) -> Option<Board> {
        let window = Window::around(net.squares())?;
        let mut room = self.scale.fit(Room { unit: self.unit, ..PAGE }, window.size);
        if labels.are_words && self.scale.cell.is_none() {
            room.unit = room.unit.max(64.0);
        }
        Some(Board::new(window, room, has_rulers))
    }

    pub fn bare(&mut self, net: &Net, witness: &Witness<'_>, name: Option<String>) {
        let labels = Labels::new(net);
        let Some(mut board) = self.board(net, &labels, witness.needs_rulers()) else { return };
        let has = |cell| net.label(cell).is_some();
        board.paint(&Labels::palette(&[PAPER, witness::COLOR]), &|cell| {
            let own = labels.shade(net.label(cell)?).map_or(0, |shade| shade + 2);
            Some(if witness.includes(cell) { 1 } else { own })
        });
        if board.is_ruled() {
            board.lines(Stroke { opacity: 0.55, ..Stroke::HAIRLINE }, &|a, b| has(a) && has(b));
        }
        board.lines(board.outline(), &|a, b| has(a) != has(b));
        labels.write(&mut board);
        self.illustration.key.extend(witness.point_out(&mut board));
        self.illustration.figures.push(board.into_figure(&[name]));
    }

    fn found(&mut self, shape: &Shape, name: Option<String>, details: &[Solution]) {
        let net = blank_net(shape);
        let foldings = Vec::from_iter(details.iter().filter_map(|detail| match detail {
            Solution::Folding(folding) => Some(folding),
            _ => None,
        }));
        if foldings.is_empty() {
            self.bare(&net, &Witness::new(None), name.clone());
        }
        foldings.iter().for_each(|folding| self.folded(&net, folding, name.clone()));
    }

    fn folded(&mut self, net: &Net, folding: &Folding, name: Option<String>) {
        let (labels, hinges) = (Labels::new(net), Hinges::new(net.size(), folding));
        let Some(mut board) = self.board(net, &labels, false) else { return };
        let palette = Labels::palette(&Direction::ALL.map(tint));
        let shade = |face: Face| {
            let own = net.label(face.cell).and_then(|label| labels.shade(label));
            own.map_or(face.side as usize, |shade| Direction::ALL.len() + shade)
        };
        board.paint(&palette, &|cell| hinges.face(cell).map(shade));
        self.draw_lines(&mut board, &hinges);
        labels.write(&mut board);
        let mut seam_remark = None;
        // The nets of a key or a long sweep are too small to cut out, unless their size is set.
        if !(self.scale.is_crowded() || self.scale.is_for_class) || self.scale.cell.is_some() {
            let seams = Vec::from_iter(runs(&folding.seams).iter().map(SeamRun::middle));
            seam_remark = seams::write_numbers(&mut board, &hinges, &seams, &labels);
            if board.is_detailed() {
                self.explain("glue like numbers together", seams::meaning);
            }
        }
        if let Query::Opposite { label } = self.query {
            let squares = opposites(net, folding, label);
            if squares.len() <= MOST_RINGS && board.can_mark(squares.len()) {
                squares.into_iter().for_each(|square| labels.ring(&mut board, square));
                let sign = labels::ring(point(9.0, 9.0), point(14.0, 14.0));
                self.explain("opposite faces", |meaning| key::entry(18.0, sign, meaning));
            } else {
                board.leave_out("the opposite faces");
            }
        }
        let animation = hinges.animation(&board, &|face| palette[shade(face)]);
        let target = &self.model.targets()[folding.target];
        // Among many nets of one solid, its name would say nothing.
        let is_one_of_many = name.is_some() || self.scale.is_crowded();
        let is_named =
            !is_one_of_many || self.model.targets().len() > 1 || *target == Target::AnyBox;
        let solid =
            is_named.then(|| format!("folds into the {}", names::solid(target, folding.size)));
        let side = (!folding.printed_side_out).then(|| "printed side in".into());
        let mut figure =
            Figure { animation, ..board.into_figure(&[name, solid, side, seam_remark]) };
        figure.drawing.body = format!("<g data-paper=\"\">\n{}</g>\n", figure.drawing.body);
        let span = (figure.drawing.height / 2.0).clamp(110.0, 200.0);
        if !is_one_of_many && let Some(view) = solids::folded(target, net, folding, span) {
            let is_printed = self.scale.is_for_class || self.scale.cell.is_some();
            figure.drawing =
                match is_printed && figure.drawing.width + 24.0 + view.width > PAGE.width {
                    true => figure.drawing.above(12.0, &view),
                    false => figure.drawing.beside(24.0, &view),
                };
        }
        self.illustration.figures.push(figure);
    }

    fn draw_lines(&mut self, board: &mut Board, hinges: &Hinges<'_>) {
        let width = (board.unit() / 24.0).clamp(1.0, 1.6);
        let mountain = Stroke {
            color: VERMILION.mixed(INK, 0.2),
            dashes: &[6.0, 2.0, 1.0, 2.0],
            ..Stroke::solid(width)
        };
        let valley = Stroke { color: BLUE, dashes: &[3.0, 2.5], ..mountain };
        let cut = Stroke::solid(board.outline().width.max(1.0));
        if board.unit() >= 10.0 {
            board.lines(Stroke::HAIRLINE, &|a, b| hinges.bend(a, b) == Some(Bend::Flat));
        }
        let has_mountains =
            board.lines(mountain, &|a, b| hinges.bend(a, b) == Some(Bend::Mountain));
        let has_valleys = board.lines(valley, &|a, b| hinges.bend(a, b) == Some(Bend::Valley));
        let has_cuts = board.lines(cut, &|a, b| {
            hinges.face(a).or(hinges.face(b)).is_some() && hinges.bend(a, b).is_none()
        });
        let lines = [
            (has_cuts, cut, "cut"),
            (has_mountains, mountain, "mountain fold"),
            (has_valleys, valley, "valley fold"),
        ];
        for (_, stroke, meaning) in lines.into_iter().filter(|&(is_drawn, ..)| is_drawn) {
            self.explain(meaning, |meaning| key::line(stroke, meaning));
        }
    }
}

/// The squares with a label, and those straight across the box from them.
fn opposites(net: &Net, folding: &Folding, label: &str) -> Vec<Cell> {
    let place = |cube: Cell, side: Direction| {
        let (cube, step) = (cube.to_array(), side.step().to_array());
        (side, [0, 1, 2].map(|axis| if step[axis] == 0 { cube[axis] } else { 0 }))
    };
    let is_asked = |cell| net.label(cell) == Some(label);
    let asked = folding.faces.iter().filter(|face| is_asked(face.cell));
    let across: FxHashSet<_> = asked.map(|face| place(face.cube, face.side.opposite())).collect();
    let faces = folding.faces.iter();
    let marked =
        faces.filter(|face| is_asked(face.cell) || across.contains(&place(face.cube, face.side)));
    marked.map(|face| face.cell).collect()
}

/// A reason in a few words, where its picture says the rest.
pub(crate) fn brief_reason(subject: &Subject<'_>) -> Option<&'static str> {
    let is_brief = subject.scale.is_crowded() || subject.scale.is_for_class;
    match subject.explanation.filter(|_| is_brief)?.code {
        "overlap" => Some("the shaded squares overlap"),
        "needs-cut" => Some("the shaded squares come apart"),
        _ => None,
    }
}
