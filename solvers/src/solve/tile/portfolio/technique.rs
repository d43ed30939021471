//! The techniques of the portfolio, and each one's share of the steps.
//!
//! A weight is a guess at how likely the technique is to win. A wrong one costs a constant factor.

use super::super::exact_cover::ExactCover;
use super::super::frontier;
use super::shared::Portfolio;

/// With so many pieces to keep count of, it matters most which ones are left to the end.
const MANY_PIECES: usize = 20;
/// From this mean area on, rectangular pieces are better seen as rectangles than as sets of cells.
const LARGE_RECTANGLE: usize = 10;

/// In the order of their first turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Technique {
    Enumeration,
    Matching,
    Columns,
    Skyline,
    SkylineBeam,
    Repair,
    Blocks,
    Restarts,
    Frontier,
    Beam,
    EntropyBeam,
    Relaxation,
    Clauses,
    Parts,
}

impl Technique {
    pub const ALL: [Self; 14] = [
        Self::Enumeration,
        Self::Matching,
        Self::Columns,
        Self::Skyline,
        Self::SkylineBeam,
        Self::Repair,
        Self::Blocks,
        Self::Restarts,
        Self::Frontier,
        Self::Beam,
        Self::EntropyBeam,
        Self::Relaxation,
        Self::Clauses,
        Self::Parts,
    ];

    pub fn all_but(left_out: &[Self]) -> Vec<Self> {
        Self::ALL.into_iter().filter(|technique| !left_out.contains(technique)).collect()
    }
}

pub(super) struct Traits {
    has_large_rectangles: bool,
    has_many_pieces: bool,
}

impl Traits {
    pub fn of(problem: &ExactCover<'_>, are_rectangles: bool) -> Self {
        let are_large =
            problem.entry_count() >= LARGE_RECTANGLE * problem.placement_count() as usize;
        Self {
            has_large_rectangles: are_rectangles && are_large,
            has_many_pieces: counted_pieces(problem) >= MANY_PIECES,
        }
    }

    pub fn weight(&self, technique: Technique, portfolio: &Portfolio<'_, '_>) -> u64 {
        let Self { has_large_rectangles, has_many_pieces } = *self;
        // Of the techniques that see nothing but cells.
        let usual = if has_large_rectangles || has_many_pieces { 1 } else { 4 };
        let is_short = portfolio.tree.is_some_and(|tree| tree.is_within_reach());
        match technique {
            Technique::Enumeration if is_short && frontier::suits(portfolio.problem) => 12,
            Technique::Enumeration if is_short => 64,
            Technique::Columns if has_large_rectangles => 12,
            Technique::Skyline if has_large_rectangles => 24,
            Technique::SkylineBeam if has_large_rectangles => 24,
            Technique::Frontier if frontier::suits(portfolio.problem) => 3 * usual,
            Technique::Beam if has_many_pieces => 32,
            Technique::EntropyBeam if has_many_pieces => 16,
            Technique::Beam if has_large_rectangles => 8,
            Technique::Blocks | Technique::Parts => 8,
            Technique::Repair
            | Technique::Restarts
            | Technique::Relaxation
            | Technique::Clauses
            | Technique::Matching => usual,
            Technique::Skyline | Technique::Beam => 2,
            Technique::Enumeration
            | Technique::Columns
            | Technique::SkylineBeam
            | Technique::EntropyBeam
            | Technique::Frontier => 1,
        }
    }
}

/// The pieces in play of which the board could hold more copies than there are.
pub(super) fn counted_pieces(problem: &ExactCover<'_>) -> usize {
    problem.in_play().filter(|supply| supply.is_limited).count()
}
