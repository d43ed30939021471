//! Nets of five and six squares, drawn or pasted, against a die that rolls under the paper.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Case;
use super::page::{Lattice, Picture, Place};

/// A direction in space, with x to the right, y up and z towards the reader.
type Vector = [i32; 3];

fn opposite(vector: Vector) -> Vector {
    vector.map(|part| -part)
}

fn cross(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The side of the cube on which each square comes to lie, printed side out, unless two share one.
fn fold_up(net: &Picture) -> Option<BTreeMap<char, Vector>> {
    let first = *net.keys().next().unwrap();
    let mut sides = BTreeMap::<Place, Vector>::new();
    let mut waiting = vec![(first, [0, 0, 1], [1, 0, 0])];
    while let Some(((row, column), out, right)) = waiting.pop() {
        if !net.contains_key(&(row, column)) {
            continue;
        }
        match sides.insert((row, column), out) {
            Some(before) if before != out => return None,
            Some(_) => continue,
            None => {}
        }
        let up = cross(out, right);
        waiting.extend([
            ((row, column + 1), right, opposite(out)),
            ((row, column - 1), opposite(right), out),
            ((row - 1, column), up, right),
            ((row + 1, column), opposite(up), right),
        ]);
    }
    let is_alone = |side| sides.values().filter(|&other| other == side).count() == 1;
    sides
        .values()
        .all(is_alone)
        .then(|| sides.iter().map(|(place, &side)| (net[place], side)).collect())
}

pub fn draw(random: &mut Rng) -> Case {
    let (mut case, is_open) = (Case::new("fold"), random.u8(..3) == 0);
    let mut blob = || -> Picture {
        Lattice::Square.blob(6 - usize::from(is_open), random).into_keys().zip('a'..).collect()
    };
    // Most shapes are no net, so one that is not gets a few more tries.
    let nets = [(); 6].map(|()| blob());
    let net = nets.iter().find(|net| fold_up(net).is_some()).unwrap_or(&nets[0]);
    let (drawn, sides) = (Lattice::Square.spell(net, '.'), fold_up(net));
    let rows: Vec<Vec<char>> =
        drawn.trim_matches(['{', '}', '\n']).lines().map(|row| row.chars().collect()).collect();
    case.say(format!("grid {}", if random.bool() { drawn } else { format!("{{ {rows:?} }}") }));
    case.ask("find", sides.as_ref().map(|_| "some"));
    let across = |sides: &BTreeMap<char, Vector>| {
        sides.keys().copied().find(|label| sides[label] == opposite(sides[&'a']))
    };
    case.ask("find opposite of a", sides.as_ref().and_then(across));
    if random.bool() {
        case.say("keep faces");
    }
    if is_open {
        case.say("into open cube");
        return case;
    }
    let mut labels = ['a', 'b', 'c', 'd', 'e', 'f'];
    for _ in 0..4 {
        random.shuffle(&mut labels);
        let [top, front, right, ..] = labels;
        let shows =
            sides.as_ref().filter(|sides| cross(sides[&top], sides[&front]) == sides[&right]);
        case.ask(
            format!("find view top {top}, front {front}, right {right}"),
            shows.map(|_| "some"),
        );
    }
    case.ask("list views", Some(if sides.is_some() { 24 } else { 0 }));
    case
}
