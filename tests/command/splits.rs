//! Pins to the version how each solver splits its work among shards.
//!
//! `merge` adds up any parts that name the same version. If two builds of one version split a
//! search differently, their parts would overlap and add up to a wrong count.

use puzzlespec::record::Record;

/// The version that the counts below belong to. Change them only together with it.
const VERSION: &str = "0.3.0";

/// Each way to split, with the count of each of three parts.
const SPLITS: &[(&str, [u64; 3])] = &[
    // Small boards deal out the top of the tree, after a plan and the symmetries have shaped it.
    ("tile { grid 4 x 15; pieces pentominoes; count }", [192, 464, 816]),
    ("tile { grid 5 x 12; pieces pentominoes; count distinct }", [400, 365, 245]),
    ("tile { grid 3 x 3 x 3; pieces soma; count }", [3936, 3888, 3696]),
    ("tile { grid 5 x 6; pieces 0..1 pentominoes; list distinct }", [188, 141, 212]),
    ("tile { grid 10 x 10; pieces any Y; count }", [117, 117, 116]),
    // A frontier count does not split, so the choice of strategy is pinned too.
    ("tile { grid 8 x 8; pieces any domino; count }", [12_988_816, 0, 0]),
    // Large boards go to the plain search.
    ("tile { grid 17 x 17; pieces 1 L; allow gaps; list distinct }", [80, 75, 69]),
    // The census deals out partial nets, and a drawn net does not split.
    ("fold { into box 1 x 1 x 2; list nets }", [247, 235, 241]),
    ("fold { into box 1 x 1 x 3; count nets }", [5043, 4920, 5015]),
    ("fold { into box 1 x 2 x 2; count nets }", [29301, 33549, 31541]),
    ("fold { grid { 1... / 2345 / 6... }; count }", [1, 0, 0]),
];

fn count_of_part(spec: &str, part: usize, threads: &str) -> u64 {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_puzzlespec"))
        .args(["run", "-e", spec, "--format", "json", "--threads", threads])
        .args(["--shard", &format!("{part}/3")])
        .output()
        .unwrap();
    let records = String::from_utf8(output.stdout).unwrap();
    let last = records.lines().last().expect(spec);
    let Record::Answer(answer) = serde_json::from_str(last).unwrap() else { panic!("{last}") };
    answer.value.expect(spec).parse().unwrap()
}

#[test]
fn no_split_changes_within_a_version() {
    assert_eq!(env!("CARGO_PKG_VERSION"), VERSION, "pin the splits to the new version");
    for (spec, pinned) in SPLITS {
        for threads in ["1", "3"] {
            assert_eq!(
                [1, 2, 3].map(|part| count_of_part(spec, part, threads)),
                *pinned,
                "`{spec}` splits differently with {threads} threads. Unless {VERSION} is still \
                 unreleased, that takes a new version."
            );
        }
    }
}
