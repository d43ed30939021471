//! Cuts a large rectangle or box into blocks that are tiled by themselves.
//!
//! A [`plan`] says which blocks would be enough, and what each is likely to cost. The cheapest one
//! that is still open gets a search of its own, on a budget; then the plan is made again. So no time
//! goes into a block that would be of no use. One tiling is all that this finds, and it proves
//! nothing.

mod plan;

use rustc_hash::FxHashMap;

use self::plan::{Block, Knowledge, Plan};
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::obstacle;
use super::shared::{Portfolio, Search, is_plain_box};
use crate::geometry::{Cell, Grid, Size};
use crate::model::Stop;
use crate::model::tile::{Copies, Model, Piece, Role};
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

/// For each cell of a placement, what it costs to set up the search of a block.
const STEPS_FOR_AN_ENTRY: usize = 64;

/// The pieces and cells of a block's tiling, from its corner.
type BlockTiling = Vec<(u32, Vec<Cell>)>;

/// Finds any tiling of a block, or shows that there is none.
type Solver = fn(&ExactCover<'_>, &Context) -> Result<Option<Vec<u32>>, Stop>;

pub(super) struct Blocks<'a> {
    problem: &'a ExactCover<'a>,
    /// The pieces as an ordinary block has them, and as the one that takes the counted copies.
    pieces: [Vec<Piece>; 2],
    solver: Solver,
    plan: Plan,
    tilings: FxHashMap<Block, BlockTiling>,
    _memory: Reservation<'a>,
}

impl<'a> Blocks<'a> {
    pub fn suits(problem: &ExactCover<'_>) -> bool {
        is_plain_box(problem)
            && problem.board.is_all_required()
            && problem.supplies.iter().all(|supply| supply.least <= supply.most)
            && problem.supplies.iter().any(|supply| !supply.is_limited && supply.most > 1)
    }

    pub fn new(
        problem: &'a ExactCover<'a>,
        solver: Solver,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        // The area says how many copies of a lone piece there are.
        let has_counted =
            problem.in_play().count() > 1 && problem.in_play().any(|s| s.is_limited || s.least > 0);
        let all = problem.model.pieces();
        let ordinary = all.iter().zip(&problem.supplies).map(|(piece, supply)| {
            let copies =
                Copies { least: 0, most: (supply.is_limited || supply.most == 0).then_some(0) };
            Piece { copies, ..piece.clone() }
        });
        let pieces = [ordinary.collect(), all.to_vec()];
        let ordinary_areas =
            problem.in_play().filter(|supply| !supply.is_limited).map(|supply| supply.area);
        let whole = Block { sides: problem.board.size.to_array(), has_counted };
        let plan = Plan::new(whole, ordinary_areas, problem.area_owed());
        let _memory = context.reserve(plan.bytes())?;
        Ok(Self { problem, pieces, solver, plan, tilings: FxHashMap::default(), _memory })
    }

    /// What a search of the block comes to. It cannot be resumed, so it may outlast the turn.
    fn try_block(
        &mut self,
        block: Block,
        budget: u64,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Knowledge>, Stop> {
        let [rows, columns, layers] = block.sides;
        let board = Grid::filled(Size::new(rows, columns, layers), Role::Open);
        let model =
            Model::new(board, self.pieces[usize::from(block.has_counted)].clone(), Vec::new());
        let tiling =
            pace.within_steps(budget, |context| first_tiling(&model, self.solver, context))?;
        Ok(tiling.map(|tiling| match tiling {
            Some(tiling) => {
                self.tilings.insert(block, tiling);
                Knowledge::Tiled
            }
            None => Knowledge::Impossible,
        }))
    }

    /// The placements of the whole board, once every block of the plan is tiled.
    fn assemble(&self, pace: &mut Pace<'_>) -> Result<Vec<u32>, Stop> {
        let (board, mut placements, mut numbers) = (&self.problem.board, Vec::new(), Vec::new());
        for (corner, block) in self.plan.layout() {
            let shift = board.corner + Cell::from_array(corner.map(|place| place as i32));
            for (piece, cells) in &self.tilings[&block] {
                pace.step(4 * cells.len())?;
                numbers.clear();
                numbers.extend(cells.iter().filter_map(|&cell| board.number(cell + shift)));
                numbers.sort_unstable();
                let is_it =
                    |&p: &u32| self.problem.piece(p) == *piece && self.problem.cells(p) == numbers;
                placements.push(
                    self.problem.starting_at(numbers[0]).find(is_it).ok_or(Stop::Unverified)?,
                );
            }
        }
        Ok(placements)
    }
}

impl Search for Blocks<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        while !pace.is_spent() {
            if !self.plan.update(pace)? {
                return Ok(Turn::Retired);
            }
            let Some((block, budget)) = self.plan.cheapest_open_block() else {
                portfolio.offer(&self.assemble(pace)?)?;
                return Ok(Turn::Retired);
            };
            let knowledge = self.try_block(block, budget, pace)?;
            self.plan.learn(block, knowledge);
        }
        Ok(Turn::Paused)
    }
}

fn first_tiling(
    model: &Model,
    solver: Solver,
    context: &Context,
) -> Result<Option<BlockTiling>, Stop> {
    if obstacle::in_model(model, context)?.is_some() {
        return Ok(None);
    }
    let problem = ExactCover::new(model, context)?;
    Pace::new(context).spend(STEPS_FOR_AN_ENTRY * problem.entry_count())?;
    let in_block = |placement: &u32| {
        let cells = problem.cells(*placement).iter().map(|&cell| problem.board.cell(cell));
        (problem.piece(*placement), cells.collect())
    };
    Ok(solver(&problem, context)?.map(|tiling| tiling.iter().map(in_block).collect()))
}
