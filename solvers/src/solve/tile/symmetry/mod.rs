//! The symmetries of a puzzle, and what they do to cells, pieces and placements.
//!
//! A rotation or reflection of the lattice is a symmetry when it maps open, optional, coloured
//! and clue cells onto their like, the placed copies onto each other, and each piece's set of turns
//! onto that of a piece with equal copies.
//! *Twins*, which have the same turns and copies, are never exchanged with each other: the k-th of
//! one family of twins goes to the k-th of the image family, which keeps the whole a group.
//! Several motions of the lattice can act alike (on a flat board, a reflection and turning the
//! board over); they count as one.

mod families;
mod mirror;

use rustc_hash::FxHashSet;

use self::families::{Families, candidates};
pub(super) use self::mirror::MirrorSplit;
use super::board::Board;
use super::exact_cover::{ExactCover, sort_with_colors};
use crate::model::Stop;
use crate::model::tile::{Distinct, Model, Symmetries};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The puzzle's symmetry group.
pub(super) struct Group<'a> {
    /// Every member but the identity. No two act alike.
    pub others: Vec<Action>,
    _memory: Reservation<'a>,
}

/// One symmetry, as the image of each number.
pub(super) struct Action {
    pub cells: Vec<u32>,
    pub pieces: Vec<u32>,
    pub placements: Vec<u32>,
}

/// A number and its images under a permutation, or under the identity.
pub(super) fn orbit(images: Option<&[u32]>, start: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(start), move |&number| {
        Some(images?[number as usize]).filter(|&next| next != start)
    })
}

/// How many copies of a placement's own piece its orbit has. There is no number unless it is the
/// first of its orbit, and a tiling that the symmetry leaves as it is could have them all.
pub(super) fn copies_in_orbit(
    problem: &ExactCover<'_>,
    symmetry: Option<&Action>,
    placement: u32,
) -> Option<u32> {
    let (own, mut copies) = (problem.cells(placement), 1);
    for other in orbit(symmetry.map(|action| &action.placements[..]), placement).skip(1) {
        let overlaps = problem.cells(other).iter().any(|cell| own.binary_search(cell).is_ok());
        if other < placement || overlaps {
            return None;
        }
        copies += u32::from(problem.piece(other) == problem.piece(placement));
    }
    Some(copies)
}

impl<'a> Group<'a> {
    /// The symmetries that a query divides by: only the identity, unless it is `distinct`.
    pub fn dividing(
        distinct: Distinct,
        problem: &ExactCover<'_>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        if distinct == Distinct::No { Self::trivial(context) } else { Self::of(problem, context) }
    }

    fn trivial(context: &'a Context) -> Result<Self, Stop> {
        Ok(Self { others: Vec::new(), _memory: context.reserve(0)? })
    }

    pub fn of(problem: &ExactCover<'_>, context: &'a Context) -> Result<Self, Stop> {
        let whole = problem.whole();
        if !whole.is_on_cells {
            // It is the rest of a problem, which the model does not describe.
            return Self::trivial(context);
        }
        let families = Families::of(whole.model, context)?;
        let numbers = (whole.board.cell_count() + problem.board.cell_count()) as usize
            + whole.supplies.len()
            + problem.placement_count() as usize;
        let (mut others, mut memory) = (Vec::<Action>::new(), context.reserve(0)?);
        for symmetry in candidates(&whole.board, problem.distinct).skip(1) {
            memory.resize((others.len() + 1) * numbers * size_of::<u32>())?;
            let Some((cells, pieces)) = families.images(&whole.board, symmetry, context)? else {
                continue;
            };
            let placed = || (0..whole.placement_count()).map(|p| whole.piece(p) as usize);
            let acts_alike = |other: &Action| {
                other.cells == cells && placed().all(|piece| other.pieces[piece] == pieces[piece])
            };
            let moves_nothing =
                is_identity(&cells) && placed().all(|piece| pieces[piece] as usize == piece);
            if !moves_nothing && !others.iter().any(acts_alike) {
                let placements = placement_images(problem, &cells, &pieces, context)?;
                others.push(Action { cells, pieces, placements });
            }
        }
        for action in &mut others {
            action.cells = problem.item_images(&action.cells, &action.pieces)?;
        }
        memory.resize(others.len() * numbers * size_of::<u32>())?;
        Ok(Self { others, _memory: memory })
    }

    /// The number of symmetries, the identity included.
    pub fn order(&self) -> usize {
        self.others.len() + 1
    }

    /// Whether a tiling, in any order, is the one member of its orbit that stands for the orbit:
    /// the one whose sorted placements come first.
    pub fn is_canonical(&self, tiling: &[u32]) -> bool {
        if self.others.is_empty() {
            return true;
        }
        let mut sorted = tiling.to_vec();
        sorted.sort_unstable();
        self.images(tiling).all(|image| sorted <= image)
    }

    /// The canonical member of a tiling's orbit, sorted.
    pub fn canonical(&self, tiling: &[u32]) -> Vec<u32> {
        let mut sorted = tiling.to_vec();
        sorted.sort_unstable();
        self.images(tiling).fold(sorted, Vec::min)
    }

    /// A tiling's image under each symmetry but the identity, sorted.
    pub fn images(&self, tiling: &[u32]) -> impl Iterator<Item = Vec<u32>> {
        self.others.iter().map(|action| {
            let mut image: Vec<u32> =
                tiling.iter().map(|&placement| action.placements[placement as usize]).collect();
            image.sort_unstable();
            image
        })
    }
}

/// How many symmetries a `distinct` query divides by. Those that move the cells alike count once.
pub fn symmetries(
    model: &Model,
    distinct: Distinct,
    context: &Context,
) -> Result<Symmetries, Stop> {
    let mirrored = MirrorSplit::of(model, context)?.map(|split| split.mirrored());
    let model = mirrored.as_ref().unwrap_or(model);
    let board = Board::new(model.board(), model.lattice(), context)?;
    let (families, mut memory) = (Families::of(model, context)?, context.reserve(0)?);
    let mut seen = FxHashSet::default();
    let mut count = |up_to: Distinct| {
        for symmetry in candidates(&board, up_to) {
            memory.resize((seen.len() + 1) * board.cell_count() as usize * size_of::<u32>())?;
            seen.extend(families.images(&board, symmetry, context)?.map(|(cells, _)| cells));
        }
        Ok::<_, Stop>(seen.len())
    };
    let rotations = count(Distinct::UpToRotation)?;
    Ok(Symmetries { rotations, reflections: count(distinct)? - rotations })
}

fn is_identity(images: &[u32]) -> bool {
    images.iter().copied().eq(0..images.len() as u32)
}

/// Where each placement goes, given the images of the cells of the whole problem.
fn placement_images(
    problem: &ExactCover<'_>,
    cells: &[u32],
    pieces: &[u32],
    context: &Context,
) -> Result<Vec<u32>, Stop> {
    let (whole, mut pace, mut image) = (problem.whole(), Pace::new(context), Vec::new());
    let find_image = |placement: u32| {
        let placement = problem.in_whole(placement);
        image.clear();
        image.extend(whole.cells(placement).iter().map(|&cell| cells[cell as usize]));
        let colors = sort_with_colors(&mut image, whole.colors(placement));
        pace.step(4 * image.len())?;
        let found = whole.find_placement(pieces[whole.piece(placement) as usize], &image, &colors);
        found.and_then(|found| problem.kept(found)).ok_or(Stop::Unverified)
    };
    (0..problem.placement_count()).map(find_image).collect()
}
