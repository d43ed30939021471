//! Taking tilings apart.

use puzzlespec::record::{Direction, Record, Solution, Tiling};

use crate::{Desk, Ran, check, run};

const RING: &str = "piece ring { XXX / X.X / XXX }\n";
/// The key slides east to the hole in the lid, which is the only way out.
const VAULT: &str = "tile {
    piece vault { XXXX / XXXX / XXXX / --- / XXXX / X..X / XXXX / --- / XXXX / XX.X / XXXX }
    piece key 1 x 1
    grid 3 x 4 x 3
    pieces fixed vault, key
    allow gaps";

fn tilings(ran: &Ran) -> Vec<Tiling> {
    let tiling = |record| match record {
        Record::Solution(Solution::Tiling(tiling)) => Some(tiling),
        _ => None,
    };
    ran.records().into_iter().filter_map(tiling).collect()
}

#[test]
fn a_record_has_the_level_and_the_moves() {
    let ran = run(&format!("{VAULT}; count separable; maximize level }}"));
    assert_eq!(ran.values(), ["3", "2"]);
    let [best] = &tilings(&ran)[..] else { panic!("{}", ran.out) };
    let moves = best.moves.iter().flatten().map(|it| (&it.pieces[..], it.direction, it.distance));
    assert_eq!(best.level, Some(2));
    assert_eq!(
        Vec::from_iter(moves),
        [(&[2][..], Direction::East, Some(1)), (&[2], Direction::Up, None)]
    );
}

#[test]
fn the_text_gives_the_moves_both_ways() {
    let text = Desk::new().feed(&["run", "-"], format!("{VAULT}; maximize level }}")).out;
    let lines = Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let moves = "to take it apart:\n1. slide key east by 1\n2. slide key up, off vault\nto build it:\n\
        1. slide key down, onto vault, until key lies 1 east of its final place by vault\n\
        2. slide key west by 1";
    assert!(lines.contains("\nlevel 2\n") && lines.contains(moves), "{text}");
}

#[test]
fn none_says_that_nothing_is_rotated_and_a_group_may_stay_together() {
    let links = |more: &str| {
        let placed = "place ring at (1, 1..3, 2), (2, 1, 2), (2, 3, 2), (3, 1..3, 2)
            place ring at (2, 2..4, 1), (2, 2, 2), (2, 4, 2), (2, 2..4, 3)";
        run(&format!(
            "{RING}tile {{ grid 3 x 4 x 3; pieces 2 ring; allow gaps; {placed}; {more} }}"
        ))
    };
    let locked = links("find separable; maximize level; count");
    assert_eq!(locked.values(), ["none", "none", "1"]);
    let reason = locked.answers().remove(0).reason.unwrap();
    assert!(reason.message.contains("rotations are not tried"), "{reason:?}");
    assert_eq!(links("group ring; count separable; maximize level").values(), ["1", "0"]);
}

#[test]
fn shards_add_up() {
    let spec = "tile { grid 3 x 4 x 3; pieces 2 ring; allow gaps
        count separable; list separable distinct; maximize level }";
    let desk = Desk::new().with("a.puzzle", format!("{RING}{spec}"));
    let part = |shard| desk.run(&["run", "--format", "json", "--shard", shard, "a.puzzle"]).out;
    let parts = ["1/3", "2/3", "3/3"].map(part).concat();
    assert_eq!(desk.feed(&["merge", "--format", "json", "-"], parts).values(), ["42", "10", "1"]);
}

#[test]
fn the_new_words_stay_free_as_names() {
    let spec = "tile for p in level { piece level 1 x 2; piece group 1 x 1; piece separable 2 x 2
        grid 1 x 7; pieces level, group, 0..1 separable; allow gaps; group $p, group; list separable 2 }";
    assert_eq!(run(spec).values(), ["2"]);
}

#[test]
fn slips_are_named() {
    for (spec, code) in [
        ("lattice hex; grid hexagon 2; pieces any polyhexes 1; find separable", "wrong-lattice"),
        ("grid 1 x 2; pieces domino; group dominos; find separable", "unknown-name"),
        ("grid 1 x 2; pieces domino; group domino; find", "unused-definition"),
    ] {
        assert_eq!(check(&format!("tile {{ {spec} }}")).codes(), [code]);
    }
}

#[test]
fn a_picture_has_every_piece_however_large_and_the_steps() {
    let spec =
        "tile { piece slab 30 x 30 x 30; piece lid 30 x 30; grid 30 x 30 x 31; find separable }";
    let desk = Desk::new();
    desk.feed(&["run", "-", "--svg", "a.svg", "--questions", "q.svg"], spec);
    let [answer, question] = ["a.svg", "q.svg"].map(|it| String::from_utf8(desk.read(it)).unwrap());
    assert!(question.contains(">slab<") && question.contains(">lid<"));
    assert!(answer.contains("1. slide lid") && !question.contains("slide lid"));
}
