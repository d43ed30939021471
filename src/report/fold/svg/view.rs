//! A cube with labels, seen from the corners that show the sides in question.
//!
//! Another corner is brought to the front by a rotation, never by a reflection.

use super::labels::Labels;
use crate::geometry::{Cell, Direction, Side, Size, Symmetry};
use crate::model::Solution;
use crate::model::fold::{Arrow, Net, Sight, View};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::color::{FAINT_INK, PAPER};
use crate::report::drawing::markup::{Point, Px, point};
use crate::report::drawing::solid::{Decal, Projection};
use crate::report::drawing::{Figure, Subject};

const SPAN: f64 = 150.0;
const NAME: Font = Font::new(11.0, FAINT_INK);

/// A label on a side, and the way that its top points.
type SideLabel<'a> = (&'a str, Direction);

/// A view with all the labels that can be seen.
pub(super) fn found(net: &Net, view: &View, sights: &[Sight]) -> Figure {
    draw(net, sights, &|side| Some((net.label(view.face(side).cell)?, view.face(side).top)))
}

/// Only the labels that are asked about. So that a view which is not possible looks no different,
/// each is turned as in the possible view that agrees with most.
pub(super) fn asked(net: &Net, sights: &[Sight], subject: &Subject<'_>) -> Figure {
    let solutions = subject.solutions.iter().chain(subject.details.iter().flatten());
    let views = solutions.filter_map(|solution| match solution {
        Solution::View(view) => Some(view),
        _ => None,
    });
    let shows = |view: &View, sight: &Sight| view.label(net, sight.side) == sight.label;
    draw(net, sights, &|side| {
        let sight = sights.iter().find(|sight| sight.side == side)?;
        let errors = |view: &&View| sights.iter().filter(|sight| !shows(view, sight)).count();
        let nearest = views.clone().filter(|view| shows(view, sight)).min_by_key(errors);
        let nearest = nearest.filter(|_| Arrow::of(&sight.label).is_none());
        Some((&sight.label, nearest.map_or(side.upright().direction(), |view| view.face(side).top)))
    })
}

fn draw<'a>(net: &Net, sights: &[Sight], shown: &dyn Fn(Side) -> Option<SideLabel<'a>>) -> Figure {
    let is_asked = |side| sights.iter().any(|sight| sight.side == side);
    let far_if_asked =
        |near: Side| Some(near.opposite()).filter(|&far| is_asked(far) && !is_asked(near));
    let first = Side::NEAR.map(|near| far_if_asked(near).unwrap_or(near));
    let second =
        Some(first.map(Side::opposite)).filter(|sides| sides.iter().copied().any(is_asked));
    let (labels, is_usual) = (Labels::new(net), first == Side::NEAR && second.is_none());
    let mut drawing = corner(first, &labels, shown, !is_usual);
    if let Some(second) = second {
        drawing = drawing.beside(16.0, &corner(second, &labels, shown, true));
    }
    Figure { drawing, ..Figure::default() }
}

/// The cube from the corner of three sides, of which the first is its top or its bottom.
fn corner<'a>(
    sides: [Side; 3],
    labels: &Labels<'_>,
    shown: &dyn Fn(Side) -> Option<SideLabel<'a>>,
    names_sides: bool,
) -> Block {
    let turn = rotation_to_front(sides);
    let side_at = |way| sides.into_iter().find(|side| turn(side.direction()) == way);
    let span = if labels.are_words { SPAN * 1.3 } else { SPAN };
    let Some(projection) = Projection::new(Size::new(1, 1, 1), span) else {
        return Block::default();
    };
    let unit = projection.unit;
    let print_on = |_, way| {
        let (label, top) = shown(side_at(way)?)?;
        let room = if labels.are_words { unit } else { unit * 1.4 };
        Some(Decal {
            top: turn(top),
            fill: labels.fill(label),
            elements: labels.set(label, Point::default(), room),
        })
    };
    let mut cube =
        projection.cubes(&|cube| (cube == Cell::ORIGIN).then_some(0), &|_, _| PAPER, &print_on);
    let mut walls = [Direction::South, Direction::East].map(side_at);
    let is_from_below = sides[0] == Side::Bottom;
    if is_from_below {
        let [x, y] = [cube.width / 2.0, cube.height / 2.0].map(Px);
        cube.body = format!("<g transform=\"rotate(180 {x} {y})\">\n{}</g>\n", cube.body);
        walls.reverse();
    }
    if !names_sides {
        return cube;
    }
    let names = |sides: &[Option<Side>]| {
        let place = |index| point(cube.width * (index as f64 + 0.5) / sides.len() as f64, 7.0);
        let names = sides.iter().flatten().enumerate();
        let body =
            names.map(|(index, side)| NAME.centred(&side.to_string(), place(index))).collect();
        Block { width: cube.width, height: 14.0, body }
    };
    let (end, walls) = (names(&[Some(sides[0])]), names(&walls));
    let (above, below) = if is_from_below { (walls, end) } else { (end, walls) };
    above.above(1.0, &cube).above(1.0, &below)
}

/// Turns the first side up, and the other two south and east in some order.
fn rotation_to_front(sides: [Side; 3]) -> impl Fn(Direction) -> Direction + Copy {
    let [end, one, other] = sides.map(|side| side.direction().step());
    let fits = |turn: &Symmetry| {
        turn.is_rotation()
            && turn.apply(end) == Direction::Up.step()
            && turn.apply(one + other) == Direction::South.step() + Direction::East.step()
    };
    let turn = Symmetry::all().find(fits).expect("a rotation brings any corner to the front");
    move |way| {
        let image = Direction::ALL.into_iter().find(|image| image.step() == turn.apply(way.step()));
        image.unwrap_or(way)
    }
}
