//! The solids that nets fold into, with the labels where the folding leaves them.

use super::labels::{Labels, SMALLEST_LABELLED};
use crate::geometry::{Cell, Direction, Size};
use crate::model::fold::{Folding, Model, Net, Target};
use crate::report::drawing::Figure;
use crate::report::drawing::block::Block;
use crate::report::drawing::color::{Color, DISTINCT, FAINT_INK, WHITE};
use crate::report::drawing::markup::Point;
use crate::report::drawing::solid::{Decal, Projection};
use crate::report::fold::names;

/// How many of a puzzle's solids are drawn.
pub(super) const MOST_SOLIDS: usize = 4;
const BACK_OF_PAPER: Color = Color::hex(0xeeeae0);

/// Pale enough to print on, and the same on the net as on the solid.
pub(super) fn tint(side: Direction) -> Color {
    let [orange, sky, green, yellow, _, _, purple] = DISTINCT;
    [green, purple, sky, orange, yellow, FAINT_INK][side as usize].mixed(WHITE, 0.72)
}

/// Those of the solids that pass a test, each with its name.
pub(super) fn blank(model: &Model, is_drawn: impl Fn(&Target) -> bool) -> Vec<Figure> {
    let figure = |target: &Target| {
        let size = match target {
            Target::Box(size) | Target::OpenBox(size) => *size,
            Target::Solid(shape) => shape.size(),
            Target::Cube | Target::OpenCube | Target::AnyBox => Size::new(1, 1, 1),
        };
        let drawing = draw(Projection::new(size, 140.0)?, target, size, |_, _| None);
        Some(Figure { drawing, caption: names::solid(target, size), ..Figure::default() })
    };
    model.targets().iter().filter(|it| is_drawn(it)).take(MOST_SOLIDS).filter_map(figure).collect()
}

/// The folded solid. Its labels show unless they are inside.
pub(super) fn folded(target: &Target, net: &Net, folding: &Folding, span: f64) -> Option<Block> {
    let labels = Labels::new(net);
    let is_labelled = labels.are_shown && folding.printed_side_out;
    let projection =
        Projection::new(folding.size, if is_labelled { span.max(170.0) } else { span })?;
    let unit = Some(projection.unit).filter(|&unit| is_labelled && unit >= SMALLEST_LABELLED);
    let print_on = |cube, side| {
        let unit = unit?;
        let face = folding.faces.iter().find(|face| (face.cube, face.side) == (cube, side))?;
        let elements = labels.set(net.label(face.cell)?, Point::default(), unit);
        Some(Decal { top: face.top, elements })
    };
    Some(draw(projection, target, folding.size, print_on))
}

fn draw(
    projection: Projection,
    target: &Target,
    size: Size,
    print_on: impl Fn(Cell, Direction) -> Option<Decal>,
) -> Block {
    let is_solid = |cube| match target {
        Target::Solid(shape) => shape.contains(cube),
        _ => size.contains(cube),
    };
    match target.is_open() {
        true => projection.open_box(BACK_OF_PAPER, tint, print_on),
        false => {
            projection.cubes(|cube| is_solid(cube).then_some(0), |_, side| tint(side), print_on)
        }
    }
}
