//! The solids that `into` names.

use rustc_hash::FxHashMap;

use crate::check::figure::Figure;
use crate::check::plan::unplanned;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::geometry::solid::{Flaw, surface_area};
use crate::geometry::{MAX_CELLS, Size};
use crate::model::fold::Target;
use crate::picture::{Dialect, Origin, too_many_cells};
use crate::source::Span;
use crate::syntax::{Form, ast};

/// The surface area of each drawn solid, which many runs share.
#[derive(Debug, Default)]
pub(in crate::check) struct Cache {
    areas: FxHashMap<Origin, Result<usize, Flaw>>,
}

pub(super) fn target(
    scope: &mut Scope<'_>,
    span: Span,
    into: &ast::Phrase,
    cache: &mut Cache,
) -> Option<Target> {
    let mut sized = |size: &ast::Size, ends| {
        let extents = scope.extents(size)?;
        boxed(scope, size.span, extents, ends)
    };
    match (into.form, &into.size, &into.shape) {
        (Form::IntoCube, ..) => Some(Target::Cube),
        (Form::IntoOpenCube, ..) => Some(Target::OpenCube),
        (Form::IntoAnyBox, ..) => Some(Target::AnyBox),
        (Form::IntoOpenBox, Some(size), _) => sized(size, 1).map(Target::OpenBox),
        (Form::IntoBox, Some(size), _) => sized(size, 2).map(Target::Box),
        (Form::IntoSolid, _, Some(shape)) => match scope.figure(shape)? {
            Figure::Block(size) => {
                boxed(scope, shape.span(), size.to_array().map(|extent| extent as u64), 2)
                    .map(Target::Box)
            }
            Figure::Drawn(solid) => {
                let origin = scope.origin(shape, Dialect::default())?;
                match *cache.areas.entry(origin).or_insert_with(|| surface_area(&solid)) {
                    Ok(area) if area > MAX_CELLS => scope.refuse(too_large(span, area)),
                    Ok(_) => Some(Target::Solid(solid)),
                    Err(flaw) => scope.refuse(bad_solid(span, flaw)),
                }
            }
        },
        (other, ..) => unplanned(other),
    }
}

/// The size of a box with so many horizontal sides.
fn boxed(scope: &mut Scope<'_>, span: Span, extents: [u64; 3], ends: u128) -> Option<Size> {
    let [a, b, c] = extents.map(u128::from);
    let area = ends * a * b + 2 * (b * c + c * a);
    if area > MAX_CELLS as u128 {
        return scope.refuse(too_large(span, area));
    }
    Some(Size::new(a as usize, b as usize, c as usize))
}

fn too_large(span: Span, area: impl std::fmt::Display) -> Finding {
    let message = format!("this surface has {area} squares, and the limit is {MAX_CELLS}");
    Finding { message, ..too_many_cells(span, area) }
}

fn bad_solid(span: Span, flaw: Flaw) -> Finding {
    let (message, label) = match flaw {
        Flaw::Disconnected(a, b) => (
            "this solid is in several parts",
            format!("no chain of faces joins its cubes {a} and {b}"),
        ),
        Flaw::Hollow(cell) => {
            ("this solid is hollow", format!("the gap at {cell} is sealed inside"))
        }
        Flaw::PinchedEdge(a, b) => (
            "this solid is pinched along an edge",
            format!("its cubes {a} and {b} share only an edge"),
        ),
        Flaw::PinchedCorner(cell) => (
            "this solid is pinched at a corner",
            format!("its surface touches itself at a corner of {cell}"),
        ),
    };
    Finding::new(Code::BadSolid, message).label(span, label).help(
        "one sheet can only wrap a solid whose surface is one piece and nowhere touches itself",
    )
}
