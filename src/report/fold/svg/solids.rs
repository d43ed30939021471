//! The solids that nets fold into, with the labels where the folding leaves them.

use super::labels::{Labels, SMALLEST_LABELLED};
use crate::geometry::{Cell, Direction, Size};
use crate::model::fold::{Folding, Model, Net, Target};
use crate::report::drawing::Figure;
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, Room, Window};
use crate::report::drawing::color::{Color, DISTINCT, FAINT_INK, WHITE};
use crate::report::drawing::markup::Point;
use crate::report::drawing::solid::{Decal, Projection, may_hide};
use crate::report::fold::names;

const LAYERS: Room = Room::new(16.0, 480.0, 600.0);
const BACK_OF_PAPER: Color = Color::hex(0xeeeae0);

/// Pale enough to print on, and the same on the net as on the solid.
pub(super) fn tint(side: Direction) -> Color {
    let [orange, sky, green, yellow, _, _, purple] = DISTINCT;
    [green, purple, sky, orange, yellow, FAINT_INK][side as usize].mixed(WHITE, 0.72)
}

/// Those of the solids that pass a test, each with its name.
pub(super) fn blank(model: &Model, is_drawn: &dyn Fn(&Target) -> bool) -> Vec<Figure> {
    let figure = |target: &Target| {
        let size = match target {
            Target::Box(size) | Target::OpenBox(size) => *size,
            Target::Solid(shape) => shape.size(),
            Target::Cube | Target::OpenCube | Target::AnyBox => Size::new(1, 1, 1),
        };
        let view = Projection::new(size, 140.0).map(|it| draw(it, target, size, &|_, _| None));
        let caption = names::solid(target, size);
        // The name of a box says all, but a polycube may need its layers.
        let shape = match target {
            Target::Solid(shape) if view.is_none() || may_hide(size) => shape,
            _ => return Some(Figure { drawing: view?, caption, ..Figure::default() }),
        };
        let mut board = Board::new(Window::whole(size), LAYERS, false);
        board.paint(&[BACK_OF_PAPER], &|cube| shape.contains(cube).then_some(0));
        board.enclose(&|cube| shape.contains(cube));
        let figure = board.into_figure(&[Some(caption)]);
        Some(Figure { drawing: figure.drawing.beside(20.0, &view.unwrap_or_default()), ..figure })
    };
    model.targets().iter().filter(|it| is_drawn(it)).filter_map(figure).collect()
}

/// The folded solid. Its labels show unless they are inside.
pub(super) fn folded(target: &Target, net: &Net, folding: &Folding, span: f64) -> Option<Block> {
    let labels = Labels::new(net);
    let is_labelled = labels.are_shown && folding.printed_side_out;
    let projection =
        Projection::new(folding.size, if is_labelled { span.max(170.0) } else { span })?;
    let unit = Some(projection.unit).filter(|&unit| is_labelled && unit >= SMALLEST_LABELLED);
    let print_on = |cube, side| {
        let faces = Some(&folding.faces).filter(|_| unit.is_some() || labels.has_colors)?;
        let face = faces.iter().find(|face| (face.cube, face.side) == (cube, side))?;
        let label = net.label(face.cell).filter(|_| folding.printed_side_out).unwrap_or_default();
        let elements = unit.map(|unit| labels.set(label, Point::default(), unit));
        Some(Decal {
            top: face.top,
            fill: labels.fill(label),
            elements: elements.unwrap_or_default(),
        })
    };
    Some(draw(projection, target, folding.size, &print_on))
}

fn draw(
    projection: Projection,
    target: &Target,
    size: Size,
    print_on: &dyn Fn(Cell, Direction) -> Option<Decal>,
) -> Block {
    let is_solid = |cube| match target {
        Target::Solid(shape) => shape.contains(cube),
        _ => size.contains(cube),
    };
    match target.is_open() {
        true => projection.open_box(BACK_OF_PAPER, &tint, print_on),
        false => {
            projection.cubes(&|cube| is_solid(cube).then_some(0), &|_, side| tint(side), print_on)
        }
    }
}
