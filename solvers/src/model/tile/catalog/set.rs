//! The pieces of a built-in set, with their names.

use std::sync::Arc;

use super::family::Family;
use super::polyform::Polyform;
use super::{PIECES, SOMA, redelmeier};
use crate::geometry::Shape;
use crate::model::tile::Motion;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    /// Its number of cells is from 1 to the largest of its family.
    Sized(Family, usize),
    Soma,
}

/// A piece of a built-in set.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: Arc<str>,
    pub shape: Shape,
    /// The name of the first piece of the set that this is a turn of, which may be itself.
    pub turn_of: Arc<str>,
}

/// The name that a turn of a shape has, if any is in the tables.
type Name = Option<&'static str>;

impl Set {
    /// Every shape of the set that is different under the motion, unless there are more than `most`.
    pub fn members(self, motion: Motion, most: usize) -> Option<Vec<Member>> {
        let (named, family) = (self.named(), self.family());
        let (all_turns, allowed) = (family.turns(Motion::Free), family.turns(motion));
        let shapes = self.free_shapes(&named);
        // The turns of a shape that the motion tells apart from it and from each other.
        let other_turns = |shape: Polyform| {
            let mut others: Vec<(Name, Polyform)> = Vec::new();
            if motion == Motion::Free {
                return others;
            }
            let mut turns: Vec<Polyform> = shape.images(&all_turns).collect();
            turns.sort_unstable();
            let with_names = named.iter().filter(|(_, named)| turns.contains(named));
            let with_names = with_names.map(|&(name, turn)| (Some(name), turn));
            let mut seen: Vec<Polyform> = shape.images(&allowed).collect();
            for (name, turn) in with_names.chain(turns.iter().map(|&turn| (None, turn))) {
                if !seen.contains(&turn) {
                    seen.extend(turn.images(&allowed));
                    others.push((name, turn));
                }
            }
            others
        };
        let add = |count: usize, &(_, shape): &(Name, Polyform)| {
            Some(count + 1 + other_turns(shape).len()).filter(|&count| count <= most)
        };
        let mut members = Vec::with_capacity(shapes.iter().try_fold(0, add)?);
        let mut numbers = 1..;
        for (name, shape) in shapes {
            let first: Arc<str> = match name {
                Some(name) => name.into(),
                None => format!("{}{}_{}", family.letter(), shape.area(), numbers.next()?).into(),
            };
            let member = |name, turn: Polyform| Member {
                name,
                shape: turn.shape(),
                turn_of: Arc::clone(&first),
            };
            members.push(member(Arc::clone(&first), shape));
            let mut suffixes = 2..;
            for (name, turn) in other_turns(shape) {
                let name = match name {
                    Some(name) => name.into(),
                    None => format!("{first}-{}", suffixes.next()?).into(),
                };
                members.push(member(name, turn));
            }
        }
        Some(members)
    }

    fn family(self) -> Family {
        match self {
            Self::Sized(family, _) => family,
            Self::Soma => Family::Polycubes,
        }
    }

    /// The shapes that differ under every rotation: the named ones, then the rest in order.
    fn free_shapes(self, named: &[(&'static str, Polyform)]) -> Vec<(Name, Polyform)> {
        let turns = self.family().turns(Motion::Free);
        let (mut shapes, mut taken) = (Vec::new(), Vec::new());
        for &(name, shape) in named {
            let least = shape.canonical(&turns);
            if !taken.contains(&least) {
                taken.push(least);
                shapes.push((Some(name), shape));
            }
        }
        if let Self::Sized(family, area) = self {
            let unnamed = redelmeier::free_shapes(family, area).into_iter();
            shapes.extend(unnamed.filter(|shape| !taken.contains(shape)).map(|it| (None, it)));
        }
        shapes
    }

    /// The turns of its shapes that have names of their own.
    fn named(self) -> Vec<(&'static str, Polyform)> {
        let table = match self {
            Self::Soma => SOMA,
            Self::Sized(Family::Polyominoes | Family::Polycubes, _) => PIECES,
            Self::Sized(Family::Polyhexes | Family::Polyiamonds, _) => &[],
        };
        let is_held = |shape: Polyform| match self {
            Self::Sized(_, area) => shape.area() == area,
            Self::Soma => true,
        };
        let all = table.iter().map(|&(name, picture)| (name, Polyform::of(&Shape::drawn(picture))));
        all.filter(|&(_, shape)| is_held(shape)).collect()
    }
}
