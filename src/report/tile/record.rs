//! Tilings as records.

use super::reason::scoring::optimality;
use crate::model::{Solution, tile};
use crate::record;
use crate::report::fields::{cells, reason};

pub(crate) fn solution(
    model: &tile::Model,
    query: &tile::Query,
    solution: &Solution,
) -> Option<record::Solution> {
    Some(record::Solution::Tiling(match (solution, *query) {
        (Solution::Tiling(found), _) => tiling(model, found),
        (Solution::Partial(found), _) => {
            return Some(record::Solution::PartialTiling(tiling(model, found)));
        }
        (Solution::Optimum(best), tile::Query::Best(goal)) => record::Tiling {
            proof: best.proof.as_ref().map(|proof| reason(&optimality(model, goal, proof))),
            ..tiling(model, &best.tiling)
        },
        (Solution::Disassembly(found), _) => record::Tiling {
            level: Some(found.level()),
            moves: Some(found.moves.iter().map(slide).collect()),
            ..tiling(model, &found.tiling)
        },
        (Solution::Challenge(challenge), _) => {
            let mut record = tiling(model, &challenge.tiling);
            challenge.givens.iter().for_each(|&place| record.placements[place].given = true);
            record
        }
        _ => return None,
    }))
}

fn tiling(model: &tile::Model, tiling: &tile::Tiling) -> record::Tiling {
    let placement = |placement: &tile::Placement| record::Placement {
        piece: model.pieces()[placement.piece].name.to_string(),
        cells: cells(&placement.cells),
        colors: (placement.colors.iter())
            .map(|&color| model.colors().name(color).map(String::from))
            .collect(),
        given: false,
    };
    record::Tiling {
        placements: tiling.placements.iter().map(placement).collect(),
        proof: None,
        level: None,
        moves: None,
    }
}

fn slide(made: &tile::Move) -> record::Move {
    record::Move {
        pieces: made.pieces.iter().map(|place| place + 1).collect(),
        direction: made.direction,
        distance: made.distance,
    }
}
