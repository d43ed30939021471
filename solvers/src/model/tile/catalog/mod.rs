//! The built-in pieces and sets.

mod family;
mod polyform;
mod redelmeier;
mod set;

pub use self::family::Family;
pub use self::set::{Member, Set};
use super::Motion;
use crate::geometry::Shape;

/// Each built-in piece as it lies, in the order that a set lists them.
pub const PIECES: &[(&str, &str)] = &[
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

/// What the name of a built-in set stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Set(Set),
    /// A set for each number of cells, which follows the name.
    Family(Family),
    /// A square for each length, which follows the name.
    Squares,
}

const fn sized(family: Family, area: usize) -> Named {
    Named::Set(Set::Sized(family, area))
}

/// Each built-in set's name, and what it holds in a sentence.
#[rustfmt::skip]
pub const SETS: &[(&str, Named, &str)] = &[
    ("trominoes", sized(Family::Polyominoes, 3), "The flat shapes of 3 cells."),
    ("tetrominoes", sized(Family::Polyominoes, 4), "The flat shapes of 4 cells."),
    ("pentominoes", sized(Family::Polyominoes, 5), "The flat shapes of 5 cells."),
    ("hexominoes", sized(Family::Polyominoes, 6), "The flat shapes of 6 cells."),
    ("heptominoes", sized(Family::Polyominoes, 7), "The flat shapes of 7 cells."),
    ("octominoes", sized(Family::Polyominoes, 8), "The flat shapes of 8 cells."),
    ("polyominoes", Named::Family(Family::Polyominoes), "The flat shapes of N cells, or of each number in a range."),
    ("squares", Named::Squares, "The square with sides of length N, or one for each length in a range."),
    ("tetracubes", sized(Family::Polycubes, 4), "The shapes of 4 cubes. Mirror images are different pieces."),
    ("pentacubes", sized(Family::Polycubes, 5), "The shapes of 5 cubes. Mirror images are different pieces."),
    ("polycubes", Named::Family(Family::Polycubes), "The shapes of N cubes, or of each number in a range. Mirror images are different pieces."),
    ("soma", Named::Set(Set::Soma), "The seven pieces of the Soma cube."),
    ("trihexes", sized(Family::Polyhexes, 3), "The shapes of 3 hexagons."),
    ("tetrahexes", sized(Family::Polyhexes, 4), "The shapes of 4 hexagons."),
    ("pentahexes", sized(Family::Polyhexes, 5), "The shapes of 5 hexagons."),
    ("polyhexes", Named::Family(Family::Polyhexes), "The shapes of N hexagons, or of each number in a range."),
    ("hexiamonds", sized(Family::Polyiamonds, 6), "The shapes of 6 triangles."),
    ("heptiamonds", sized(Family::Polyiamonds, 7), "The shapes of 7 triangles."),
    ("polyiamonds", Named::Family(Family::Polyiamonds), "The shapes of N triangles, or of each number in a range."),
];

pub fn piece(name: &str) -> Option<Shape> {
    PIECES.iter().find(|&&(known, _)| known == name).map(|&(_, picture)| Shape::drawn(picture))
}

pub fn pentominoes() -> Vec<Member> {
    Set::Sized(Family::Polyominoes, 5).members(Motion::Free, 12).expect("there are twelve")
}

/// The built-in set with a name in any letter case, and that name in lower case.
pub fn set(name: &str) -> Option<(&'static str, Named)> {
    let row = SETS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))?;
    Some((row.0, row.1))
}

/// The set that would hold a numbered piece such as `P6_1`.
pub fn set_of_numbered(name: &str) -> Option<Set> {
    let family = Family::ALL.into_iter().find(|family| name.starts_with(family.letter()))?;
    let (area, number) = name[1..].split_once('_')?;
    let area = area.parse().ok().filter(|area| (1..=family.largest()).contains(area))?;
    number.parse::<usize>().ok().map(|_| Set::Sized(family, area))
}

#[cfg(test)]
mod tests {
    use super::Family::*;
    use super::*;

    fn members(set: Set, motion: Motion) -> Vec<Member> {
        set.members(motion, usize::MAX).unwrap()
    }

    fn names(set: Set, motion: Motion) -> String {
        members(set, motion).iter().map(|member| &*member.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn sets_have_their_known_sizes() {
        let sizes = |family, motion, most| -> Vec<usize> {
            (1..=most).map(|area| members(Set::Sized(family, area), motion).len()).collect()
        };
        assert_eq!(sizes(Polyominoes, Motion::Free, 9), [1, 1, 2, 5, 12, 35, 108, 369, 1285]);
        assert_eq!(sizes(Polyominoes, Motion::OneSided, 7), [1, 1, 2, 7, 18, 60, 196]);
        assert_eq!(sizes(Polyominoes, Motion::Fixed, 7), [1, 2, 6, 19, 63, 216, 760]);
        assert_eq!(sizes(Polycubes, Motion::Free, 7), [1, 1, 2, 8, 29, 166, 1023]);
        assert_eq!(sizes(Polycubes, Motion::Fixed, 5), [1, 3, 15, 86, 534]);
        assert_eq!(sizes(Polyhexes, Motion::Free, 7), [1, 1, 3, 7, 22, 82, 333]);
        assert_eq!(sizes(Polyhexes, Motion::OneSided, 5), [1, 1, 3, 10, 33]);
        assert_eq!(sizes(Polyhexes, Motion::Fixed, 5), [1, 3, 11, 44, 186]);
        assert_eq!(sizes(Polyiamonds, Motion::Free, 9), [1, 1, 1, 3, 4, 12, 24, 66, 160]);
        assert_eq!(sizes(Polyiamonds, Motion::OneSided, 7), [1, 1, 1, 4, 6, 19, 43]);
        assert_eq!(sizes(Polyiamonds, Motion::Fixed, 6), [2, 3, 6, 14, 36, 94]);
    }

    #[test]
    fn a_set_that_is_too_large_is_not_built() {
        let pentominoes = Set::Sized(Polyominoes, 5);
        assert!(pentominoes.members(Motion::Fixed, 62).is_none());
        assert!(pentominoes.members(Motion::Fixed, 63).is_some());
    }

    #[test]
    fn names_and_their_order_are_pinned() {
        assert_eq!(names(Set::Sized(Polyominoes, 5), Motion::Free), "F I L N P T U V W X Y Z");
        assert_eq!(names(Set::Sized(Polyominoes, 4), Motion::OneSided), "I4 O4 T4 L4 J4 S4 Z4");
        assert_eq!(names(Set::Sized(Polyominoes, 3), Motion::Fixed), "I3 I3-2 L3 L3-2 L3-3 L3-4");
        assert_eq!(names(Set::Sized(Polycubes, 4), Motion::Free), "I4 O4 T4 L4 S4 C4_1 C4_2 C4_3");
        let hexominoes = members(Set::Sized(Polyominoes, 6), Motion::Free);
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
        let soma = members(Set::Soma, Motion::Free);
        let mirror = crate::geometry::Symmetry::all().find(|s| !s.is_rotation()).unwrap();
        let canonical = |shape: &Shape| Motion::Free.canonical(shape);
        assert_ne!(canonical(&soma[4].shape), canonical(&soma[5].shape));
        assert_eq!(canonical(&soma[4].shape.transformed(mirror)), canonical(&soma[5].shape));
    }
}
