use crate::{Desk, Ran};

fn judge(id: &str, input: &str) -> Ran {
    Desk::new().feed(&["judge", id], input)
}

/// A 6 x 6 grid that starts with these rows.
fn square(rows: &[&str]) -> String {
    let row = |row: usize| {
        format!("{:0<6}", rows.get(row).unwrap_or(&""))
            .chars()
            .map(|c| format!("{c} "))
            .collect::<String>()
            + "\n"
    };
    (0..6).map(row).collect()
}

fn cases() -> Vec<(&'static str, String, &'static str)> {
    let nets = [square(&["1", "1111", "0001"]), square(&["111111"]), square(&["111", "00111"])];
    vec![
        ("2642", square(&["02", "1345", "06"]), "4\n"),
        ("2642", square(&["26", "1345"]), "0\n"),
        ("1917", nets.concat(), "yes\nno\nyes\n"),
        ("17142", "3 1\n2 0 0\n1 1 0\n2 2 0\n".into(), "4\n"),
        ("17141", "3 1\n2 0 0\n1 1 0\n2 2 0\n".into(), "5\n"),
        ("17142", "2 1 2 1 1 0".into(), "-1\n"),
        ("14502", "3 3\r\n2 0 0\r\n0 0 0\r\n0 0 0\r\n".into(), "5\n"),
        ("7576", "\u{feff}3 2\n1 -1 0\n0 0 0\n".into(), "4\n"),
        ("7576", "1 3\n1\n-1\n0\n".into(), "-1\n"),
        ("7576", "2 1\n0 0\n".into(), "-1\n"),
        ("7569", "2 1 2\n1 -1\n0 0\n".into(), "2\n"),
    ]
}

#[test]
fn each_judge_prints_exactly_its_output() {
    for (id, input, output) in cases() {
        let ran = judge(id, &input);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, output, ""), "{id}: {input}");
        let desk = Desk::new().with("right", output).with("wrong", "77");
        let verdicts = ["right", "wrong"]
            .map(|file| desk.feed(&["judge", id, "--verify", file], &*input).status);
        assert_eq!(verdicts, [0, 1]);
    }
}

#[test]
fn an_input_as_a_spec_has_the_same_answer() {
    for (id, input, output) in cases() {
        let values = crate::run(&Desk::new().feed(&["convert", "--from", id], input).out).values();
        let printed = |value: &String| match (id, value.as_str()) {
            (_, "some") => "yes\n".into(),
            ("1917", "none") => "no\n".into(),
            ("2642", "none") => "0\n".into(),
            (_, "none") => "-1\n".into(),
            _ => format!("{value}\n"),
        };
        assert_eq!(values.iter().map(printed).collect::<String>(), output, "{id}");
    }
}

#[test]
fn a_die_without_each_face_once_gives_0() {
    for rows in [&["02", "1335", "06"][..], &["02", "1345", "06", "06"], &[]] {
        assert_eq!(judge("2642", &square(rows)).out, "0\n");
    }
}

#[test]
fn any_right_tiling_is_accepted_and_no_other() {
    let board = format!("7 10\n{}{}", "1 ".repeat(10), "0 ".repeat(60));
    let tiling = judge("27158", &board).out;
    let verdict = |output: String| {
        Desk::new().with("out", output).feed(&["judge", "27158", "--verify", "out"], &*board).status
    };
    let mirrored: String =
        tiling.lines().map(|row| row.chars().rev().collect::<String>() + "\n").collect();
    assert_eq!([tiling.clone(), mirrored].map(verdict), [0, 0]);
    let swapped = tiling.replace('X', "x").replace('U', "X").replace('x', "U");
    assert_eq!(
        [swapped, tiling.replacen('1', "F", 1), tiling.replace('I', "0"), String::new()]
            .map(verdict),
        [1; 4]
    );
}

#[test]
fn a_board_without_a_tiling_gives_its_reason() {
    let ran = judge("27158", &format!("2 30 {}", "0 ".repeat(60)));
    assert_eq!((ran.status, &*ran.out), (1, ""));
    assert!(ran.err.contains("unplaceable-piece"));
}

#[test]
fn a_malformed_input_gets_a_diagnostic() {
    let inputs = [
        ("17142", "", "syntax"),
        ("17142", "3 1\n2 0 0\n0 0\n0 0 0\n", "ragged-row"),
        ("17142", "2 1\n2 0\n0 0\n0 0\n", "syntax"),
        ("17142", "2 1\n2 0\n0 3\n", "unknown-symbol"),
        ("17142", "2 1\n2 0\n00 01\n", "unknown-symbol"),
        ("17142", "2 2\n2 0\n0 0\n", "bad-number"),
        ("14502", "1 3\n2 0 0\n", "bad-number"),
        ("7576", "0 4", "bad-number"),
        ("7569", "99999 99999 99999999999999999999999", "limit-exceeded"),
    ];
    for (id, input, code) in inputs {
        let ran = judge(id, input);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.starts_with(&format!("error[{code}]")),
            "{input}: {}",
            ran.err
        );
    }
}
