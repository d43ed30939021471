//! Queries.

use super::Lowering;
use super::parts::{Parts, read, unknown};
use crate::geometry::Side;
use crate::syntax::Keyword;
use crate::syntax::ast::*;
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::table::Keyword as K;

impl Lowering<'_> {
    pub(super) fn query(&self, pair: Pair<'_>) -> Query {
        read(pair, |parts| {
            let ask = parts.required();
            let expect = self.atoms_after(parts.optional(&[Rule::expect]), Rule::EXPECT);
            Query { span: self.span(&ask), ask: read(ask, |parts| self.ask(parts)), expect }
        })
    }

    fn ask(&self, parts: &mut Parts<'_>) -> Ask {
        match parts.keywords()[..] {
            [K::Find] => Ask::Find,
            [K::Find, K::Net] => Ask::FindNet,
            [K::Find, K::Opposite, K::Of] => Ask::FindOpposite(self.next_atom(parts)),
            [K::Find, K::View] => Ask::FindView(parts.list().map(|it| self.sight(it)).collect()),
            [K::Find, K::Forced] => Ask::FindForced,
            [K::Find, K::Path] => Ask::FindPath,
            [K::Count] => Ask::Count,
            [K::Count, K::Distinct, K::Up, K::To, K::Rotation] => Ask::CountUpToRotation,
            [K::Count, K::Distinct] => Ask::CountDistinct,
            [K::Count, K::Nets] => Ask::CountNets,
            [K::List] => Ask::List(self.amount(parts)),
            [K::List, K::Distinct] => Ask::ListDistinct(self.amount(parts)),
            [K::List, K::Nets] => Ask::ListNets(self.amount(parts)),
            [K::List, K::Distinct, K::Up, K::To, K::Rotation] => {
                Ask::ListUpToRotation(self.amount(parts))
            }
            [K::List, K::Views] => Ask::ListViews(self.amount(parts)),
            [K::List, K::Challenges] | [K::List, K::Challenges, K::With] => {
                let first = self.next_atom(parts);
                let (limit, givens) = match parts.has(Rule::WITH) {
                    true => (Some(first), self.next_atom(parts)),
                    false => (None, first),
                };
                parts.skip(Rule::GIVENS);
                Ask::ListChallenges { limit, givens }
            }
            [K::Minimize, K::Time] => Ask::MinimizeTime,
            [K::Minimize, K::Total, K::Time] => Ask::MinimizeTotalTime,
            [K::Minimize, K::Walls] => Ask::MinimizeWalls,
            [K::Minimize, K::Pieces] => Ask::MinimizePieces,
            [K::Minimize, K::Givens] => Ask::MinimizeGivens,
            [K::Maximize, K::Covered] => Ask::MaximizeCovered,
            [K::Maximize, K::Pieces] => Ask::MaximizePieces,
            [K::Maximize, K::Reached, K::Within] => Ask::MaximizeReached(self.next_atom(parts)),
            [K::Minimize, K::Sources, K::Within] => Ask::MinimizeSources(self.next_atom(parts)),
            [K::Maximize, K::Safe, K::With] => {
                let walls = self.next_atom(parts);
                parts.optional(&[Rule::WALLS, Rule::WALL]);
                Ask::MaximizeSafe(walls)
            }
            _ => unknown(&parts.whole),
        }
    }

    fn sight(&self, pair: Pair<'_>) -> Sight {
        read(pair, |parts| {
            let keywords = parts.keywords();
            let side = Side::ALL.into_iter().find(|side| keywords == [Keyword::from(*side)]);
            let side = side.unwrap_or_else(|| unknown(&parts.whole));
            Sight { span: self.span(&parts.whole), side, label: self.next_atom(parts) }
        })
    }
}
