//! Says why a net without cuts does not fold, from the attempt that comes closest.
//!
//! An attempt in which every join holds beats one that tears, and then fewer faults beat more. The
//! promising starts are tried first, and then all others for as long as a budget of steps lasts,
//! which is to the end unless the net is large.

use super::goals::Goal;
use super::paper::Paper;
use super::surface::Surface;
use super::walk::{Damage, Walker};
use crate::model::Stop;
use crate::model::fold::{NearMiss, Reason};

const STEPS_FOR_ANY_NET: u64 = 2_000_000;
const STEPS_PER_SQUARE: u64 = 8;

/// The reason for a goal that has no folding.
pub(super) fn diagnose(paper: &Paper, walker: &mut Walker, goal: &Goal) -> Result<Reason, Stop> {
    let last_step = walker.steps() + STEPS_FOR_ANY_NET + STEPS_PER_SQUARE * paper.area() as u64;
    let worst = Damage { faults: usize::MAX, tear: Some([0, 0]), ..Damage::default() };
    let mut closest = (worst, &goal.surfaces[0]);
    'attempts: for is_second_round in [false, true] {
        // The last of several boxes is the nearest to a cube, and the likeliest to be meant.
        for surface in goal.surfaces.iter().rev() {
            let starts: Box<dyn Iterator<Item = _>> = match is_second_round {
                false => Box::new(walker.promising_starts(surface)),
                true => Box::new(surface.starts().map(|frame| (0, frame))),
            };
            for start in starts {
                let is_no_closer = |damage: &Damage| badness(damage) >= badness(&closest.0);
                let damage = walker.walk(surface, start, is_no_closer)?;
                if damage.faults == 0 {
                    let squares = walker.seam_in_facet(surface).ok_or(Stop::Unverified)?;
                    return Ok(Reason::CutFace(near_miss(paper, goal, surface, sorted(squares))));
                } else if !is_no_closer(&damage) {
                    closest = (damage, surface);
                }
                if walker.steps() > last_step {
                    break 'attempts;
                }
            }
        }
    }
    let (damage, surface) = closest;
    let at = |squares| near_miss(paper, goal, surface, squares);
    match damage {
        Damage { tear: Some(squares), .. } => Ok(Reason::NeedsCut(at(sorted(squares)))),
        Damage { overlap: Some(squares), .. } => Ok(Reason::Overlap(at(sorted(squares)))),
        Damage { on_lid, .. } => on_lid.map(at).map(Reason::OnLid).ok_or(Stop::Unverified),
    }
}

fn near_miss(paper: &Paper, goal: &Goal, surface: &Surface, squares: [usize; 2]) -> NearMiss {
    let squares = squares.map(|square| paper.cell(square));
    NearMiss { target: goal.targets[0], size: surface.size(), squares }
}

fn sorted([first, second]: [usize; 2]) -> [usize; 2] {
    [first.min(second), first.max(second)]
}

fn badness(damage: &Damage) -> (bool, usize) {
    (damage.tear.is_some(), damage.faults)
}
