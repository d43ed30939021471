//! The built-in pieces and sets.

mod polyforms;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::polyforms::Polyform;
use super::Motion;
use crate::geometry::Shape;

/// Each built-in piece as it lies, in the order that a set lists them.
pub(crate) const PIECES: &[(&str, &str)] = &[
    ("monomino", "#"),
    ("domino", "##"),
    ("I3", "###"),
    ("L3", "#./##"),
    ("I4", "####"),
    ("O4", "##/##"),
    ("T4", "###/.#."),
    ("L4", "#./#./##"),
    ("J4", ".#/.#/##"),
    ("S4", ".##/##."),
    ("Z4", "##./.##"),
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "#./#./#./##"),
    ("N", ".#/.#/##/#."),
    ("P", "##/##/#."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", ".#/##/.#/.#"),
    ("Z", "##./.#./.##"),
];

/// `A` is the left-handed screw, `B` the right-handed one and `P` the branch.
const SOMA: &[(&str, &str)] = &[
    ("V", "#./##"),
    ("L", "#./#./##"),
    ("T", "###/.#."),
    ("Z", "##./.##"),
    ("A", "##/#.|.#/.."),
    ("B", "##/#.|../#."),
    ("P", "##/#.|#./.."),
];

pub(crate) const SET_NAMES: &[&str] =
    &["trominoes", "tetrominoes", "pentominoes", "hexominoes", "polyominoes", "polycubes", "soma"];

pub(crate) const LARGEST_POLYOMINO: usize = 12;
pub(crate) const LARGEST_POLYCUBE: usize = 8;

pub(crate) fn piece(name: &str) -> Option<Shape> {
    PIECES.iter().find(|&&(known, _)| known == name).map(|&(_, picture)| Shape::drawn(picture))
}

/// A built-in set. Its number of cells is from 1 to the largest of its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Set {
    Polyominoes(usize),
    Polycubes(usize),
    Soma,
}

/// A piece of a built-in set.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: Arc<str>,
    pub shape: Shape,
    /// The name of the first piece of the set that this is a turn of, which may be itself.
    pub turn_of: Arc<str>,
}

impl Set {
    /// Every shape of the set that is different under the motion.
    pub fn members(self, motion: Motion) -> Vec<Member> {
        let is_flat = matches!(self, Self::Polyominoes(_));
        let named: Vec<_> = self.named().collect();
        let mut members = Vec::new();
        for (first_name, shape) in self.free_shapes() {
            let mut seen = FxHashSet::default();
            let mut is_new = |turn: Polyform| seen.insert(turn.canonical(motion));
            let mut add = |name: &str, turn: Polyform| {
                members.push(Member {
                    name: name.into(),
                    shape: turn.shape(),
                    turn_of: first_name.clone(),
                });
            };
            is_new(shape);
            add(&first_name, shape);
            if motion == Motion::Free {
                continue;
            }
            let turns = shape.turns(is_flat);
            for &(name, turn) in named.iter().filter(|(_, named)| turns.contains(named)) {
                if is_new(turn) {
                    add(name, turn);
                }
            }
            for (turn, suffix) in turns.into_iter().filter(|&turn| is_new(turn)).zip(2..) {
                add(&format!("{first_name}-{suffix}"), turn);
            }
        }
        members
    }

    /// The shapes that differ under every rotation: the named ones, then the rest by number.
    fn free_shapes(self) -> Vec<(Arc<str>, Polyform)> {
        let (prefix, area, is_flat) = match self {
            Self::Soma => return self.named().map(|(name, shape)| (name.into(), shape)).collect(),
            Self::Polyominoes(area) => ("P", area, true),
            Self::Polycubes(area) => ("C", area, false),
        };
        let mut taken = FxHashSet::default();
        let is_first = |&(_, shape): &(&str, Polyform)| {
            shape.area() == area && taken.insert(shape.canonical(Motion::Free))
        };
        let mut shapes: Vec<_> =
            self.named().filter(is_first).map(|(name, shape)| (name.into(), shape)).collect();
        let unnamed =
            polyforms::all(area, is_flat).into_iter().filter(|shape| !taken.contains(shape));
        shapes.extend(
            unnamed
                .zip(1..)
                .map(|(shape, number)| (format!("{prefix}{area}_{number}").into(), shape)),
        );
        shapes
    }

    fn named(self) -> impl Iterator<Item = (&'static str, Polyform)> {
        let table = if self == Self::Soma { SOMA } else { PIECES };
        table.iter().map(|&(name, picture)| (name, Polyform::of(&Shape::drawn(picture))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(set: Set, motion: Motion) -> String {
        set.members(motion).iter().map(|member| &*member.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn sets_have_their_known_sizes() {
        let sizes = |set: fn(usize) -> Set, motion, most| -> Vec<usize> {
            (1..=most).map(|area| set(area).members(motion).len()).collect()
        };
        assert_eq!(sizes(Set::Polyominoes, Motion::Free, 9), [1, 1, 2, 5, 12, 35, 108, 369, 1285]);
        assert_eq!(sizes(Set::Polyominoes, Motion::OneSided, 7), [1, 1, 2, 7, 18, 60, 196]);
        assert_eq!(sizes(Set::Polyominoes, Motion::Fixed, 7), [1, 2, 6, 19, 63, 216, 760]);
        assert_eq!(sizes(Set::Polycubes, Motion::Free, 7), [1, 1, 2, 8, 29, 166, 1023]);
        assert_eq!(sizes(Set::Polycubes, Motion::Fixed, 5), [1, 3, 15, 86, 534]);
    }

    #[test]
    fn names_and_their_order_are_pinned() {
        assert_eq!(names(Set::Polyominoes(5), Motion::Free), "F I L N P T U V W X Y Z");
        assert_eq!(names(Set::Polyominoes(4), Motion::OneSided), "I4 O4 T4 L4 J4 S4 Z4");
        assert_eq!(names(Set::Polyominoes(3), Motion::Fixed), "I3 I3-2 L3 L3-2 L3-3 L3-4");
        assert_eq!(names(Set::Polycubes(4), Motion::Free), "I4 O4 T4 L4 S4 C4_1 C4_2 C4_3");
        let hexominoes = Set::Polyominoes(6).members(Motion::Free);
        let pinned = [(0, "######"), (1, "###/###"), (2, "####/##.."), (34, ".#../####/..#.")];
        for (index, picture) in pinned {
            assert_eq!(
                hexominoes[index].shape,
                Shape::drawn(picture),
                "{}",
                hexominoes[index].name
            );
        }
    }

    #[test]
    fn the_soma_screws_mirror_each_other() {
        let soma = Set::Soma.members(Motion::Free);
        let mirror = crate::geometry::Symmetry::all().find(|s| !s.is_rotation()).unwrap();
        let canonical = |shape: &Shape| Motion::Free.canonical(shape);
        assert_ne!(canonical(&soma[4].shape), canonical(&soma[5].shape));
        assert_eq!(canonical(&soma[4].shape.transformed(mirror)), canonical(&soma[5].shape));
    }
}
