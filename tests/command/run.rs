use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::{Desk, run};

const STRIPS: &str = "tile strip for n in 1..3 { grid 2 x $n; pieces any domino; count expect 1, 2, 3 }\nfold { count nets }";
/// Far more tilings than any machine could list.
const ENDLESS: &str = "tile { grid 20 x 20; pieces any domino; list }";

#[test]
fn the_exit_status_says_what_happened() {
    assert_eq!(run("tile { grid 3 x 3; pieces any domino }").status, 0);
    assert_eq!(run("tile { grid 3 x 3; pieces any domino; find expect some }").status, 1);
    let ran = run("fold { count nets }\ntile { grid 3 x 3 }");
    assert_eq!((ran.status, ran.values().len()), (2, 0));
    assert_eq!(Desk::new().run(&["run", "nowhere.puzzle"]).status, 2);
    assert_eq!(Desk::new().run(&["run"]).status, 2);
}

#[test]
fn some_and_none_say_whether_there_is_a_solution() {
    let ran = run("tile { grid 3 x 3; pieces any domino; count expect none; count expect 000 }
                   spread { grid { *. }; minimize time expect some }
                   fold { grid { . none . . / a b c d / . e . . }; find opposite of e expect \"none\" }");
    assert_eq!((ran.status, ran.values()), (0, ["0", "0", "1", "none"].map(String::from).into()));
    assert_eq!(
        run("fold { grid { . none . . / a b c d / . e . . }; find opposite of e expect none }")
            .status,
        1
    );
}

#[test]
fn questions_about_one_folding_share_its_drawing() {
    let die = "fold { grid { .1.. / 2354 / .6.. }; find opposite of 1; find opposite of 2 }\n";
    let ran = Desk::new().run(&["run", "-e", &die.repeat(2)]);
    assert_eq!(ran.out.matches("folds into").count(), 2);
    assert_eq!(ran.out.matches("find opposite of 2: 5").count(), 2);
}

#[test]
fn other_values_keep_only_their_own_expectations() {
    let ran = Desk::new()
        .run(&["run", "--format", "json", "-e", STRIPS, "--set", "n=3, 10", "--puzzle", "strip"]);
    let answers: Vec<_> = ran
        .answers()
        .into_iter()
        .map(|answer| (answer.parameters["n"].clone(), answer.value.unwrap(), answer.met))
        .collect();
    assert_eq!(answers, [("3".into(), "3".into(), Some(true)), ("10".into(), "89".into(), None)]);
}

#[test]
fn a_selection_that_names_nothing_is_refused() {
    for (option, value) in [
        ("--puzzle", "stirp"),
        ("--set", "m=1"),
        ("--set", "n=0"),
        ("--set", "n=1 2"),
        ("--threads", "0"),
        ("--shard", "3/2"),
    ] {
        let ran = Desk::new().run(&["run", "-e", STRIPS, option, value]);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{option} {value}");
    }
}

#[test]
fn json_and_ron_hold_the_same_records() {
    let spec = "tile { grid 2 x 2; piece x 1 x 1; pieces any domino; list }\nfold { grid { 1... / 2345 / 6... } }\nfold { find net }\nspread { grid { o.#. }; choose 1; minimize time }";
    let [json, ron] = ["json", "ron"].map(|format| {
        let mut records =
            Desk::new().run(&["run", "--threads", "1", "--format", format, "-e", spec]).records();
        for record in &mut records {
            if let puzzlespec::record::Record::Answer(answer) = record {
                answer.seconds = 0.0;
            }
        }
        records
    });
    assert_eq!((json.len(), &json), (9, &ron));
}

#[test]
fn colours_come_only_when_asked_for() {
    let colored = |choice| {
        Desk::new()
            .run(&["run", "-e", "tile { grid 2 x 3; pieces 2 L3 }", "--color", choice])
            .out
            .contains('\u{1b}')
    };
    assert_eq!(["always", "auto", "never"].map(colored), [true, false, false]);
}

#[test]
fn a_timeout_gives_a_bound_and_no_value() {
    let spec = "tile { grid 14 x 15; pieces any pentominoes; count expect 1 }";
    let ran = Desk::new().run(&["run", "--format", "json", "--timeout", "0.05", "-e", spec]);
    let answer = &ran.answers()[0];
    assert_eq!(
        (ran.status, &*answer.status, &answer.value, answer.met),
        (3, "stopped", &None, None)
    );
    assert_eq!(answer.stopped_by.as_deref(), Some("timeout"));
}

/// The endless list, once its first line has come.
fn listing() -> (Child, impl BufRead) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
    let command = command.args(["run", "--format", "json", "-e", ENDLESS]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    (child, output)
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (child, output) = listing();
    drop(output);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_is_known() {
    let (mut child, mut output) = listing();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let mut rest = String::new();
    std::io::Read::read_to_string(&mut output, &mut rest).unwrap();
    let last: serde_json::Value = serde_json::from_str(rest.lines().last().unwrap()).unwrap();
    assert_eq!(last["answer"]["at_least"], rest.lines().count().to_string());
    assert_eq!(
        (child.wait().unwrap().code(), &last["answer"]["stopped_by"]),
        (Some(3), &"interrupt".into())
    );
}
