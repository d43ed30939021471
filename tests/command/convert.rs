use crate::{Desk, files_in, in_project};

#[test]
fn the_gallery_is_the_same_document_after_a_round_trip() {
    let desk = Desk::new();
    for spec in files_in(&in_project("specs"), "puzzle") {
        let json = desk.run(&["convert", "--to", "json", spec.to_str().unwrap()]).out;
        let ron = desk.feed(&["convert", "--to", "ron"], json.clone()).out;
        let puzzle = desk.feed(&["convert", "--to", "puzzle"], ron).out;
        assert!(json.starts_with("{\n  \"version\": "));
        assert_eq!(desk.feed(&["convert", "--to", "json"], puzzle).out, json, "{spec:?}");
    }
}

#[test]
fn odd_labels_and_picture_files_keep_their_answers() {
    let spec = r#"fold "for" for l in "$a", "1-2", "6x6", "say ""hi""" {
                      legend { outside: " " }
                      grid from "net.csv" skip 1
                      find opposite of $l expect "none", "\b", "x,y;//", "bottom"
                  }"#;
    let net = "A title\n;$a;;\n1-2;6x6;\\b;\"x,y;//\"\n;none;;\n";
    let desk = Desk::new()
        .with("net.csv", net)
        .with("a.puzzle", spec.replace(", \"say \"\"hi\"\"\"", "").replace(", \"bottom\"", ""));
    let values = ["none", "\\b", "x,y;//"];
    assert_eq!(desk.run(&["run", "--format", "json", "a.puzzle"]).values(), values);
    for format in ["json", "ron", "puzzle"] {
        let name = format!("b.{format}");
        let elsewhere =
            Desk::new().with(&name, desk.run(&["convert", "--to", format, "a.puzzle"]).out);
        let ran = elsewhere.run(&["run", "--format", "json", &name]);
        assert_eq!((ran.status, ran.values()), (0, values.map(String::from).into()), "{format}");
    }
}

#[test]
fn rows_that_line_up_by_tabs_line_up_in_a_document() {
    for spec in [
        "tile { grid {\n        ..\n       \t..\n}; pieces any domino; count }",
        "tile { grid 2 x 2; piece a {\n   #\t#\n   #    #\n}; pieces a; count }",
        "tile { grid 2 x 2; piece a {\n\t# #\n        # #\n}; pieces a; count }",
    ] {
        let desk = Desk::new().with("a.puzzle", spec);
        let values = desk.run(&["run", "--format", "json", "a.puzzle"]).values();
        assert_eq!(values.len(), 1, "{spec:?}");
        for format in ["json", "ron", "puzzle"] {
            let name = format!("b.{format}");
            let document = desk.run(&["convert", "--to", format, "a.puzzle"]).out;
            let ran = Desk::new().with(&name, document).run(&["run", "--format", "json", &name]);
            assert_eq!((ran.status, &ran.values()), (0, &values), "{spec:?} as {format}");
        }
    }
}

#[test]
fn a_mistake_in_a_document_names_its_place() {
    let said = |name: &str, text: &str| {
        let said =
            Desk::new().with(name, text).run(&["check", "--format", "json", name]).diagnostics();
        assert_eq!(said.len(), 1, "{said:?}");
        said[0].clone()
    };
    let document = |statements: &str| {
        format!(
            "{{\"version\": 1,\n\"puzzles\": [{{\"kind\": \"spread\", \"statements\": [{statements}]}}]}}"
        )
    };
    let ragged = said("a.json", &document(r#"{"grid": {"rows": ["*..", "..", "..."]}}"#));
    assert!(
        ragged.code == "ragged-row"
            && ragged.message.contains("`puzzles[0].statements[0].grid.rows[1]`")
    );
    assert_eq!(said("a.json", &document(r#"{"gird": 1}"#)).labels[0].line, 2);
    assert_eq!(said("a.ron", "(version: 1,\n\n puzzles: [(kind: tiel)])").labels[0].line, 3);
    assert!(said("a.json", r#"{"version": 4, "new": 1}"#).message.contains("version 4"));
    for row in ["*.\\n..", "} count {"] {
        assert!(
            said("a.json", &document(&format!(r#"{{"grid": {{"rows": ["{row}"]}}}}"#)))
                .message
                .contains("grid.rows[0]")
        );
    }
}

#[test]
fn exact_cover_text_takes_one_run_of_a_tile_puzzle() {
    let dlx = |spec: &str, more: &[&str]| {
        Desk::new().feed(&[&["convert", "--to", "dlx"], more].concat(), spec)
    };
    let sweep = "tile for n in 2, 3 { grid 2 x $n; pieces any domino }";
    assert_eq!([dlx(sweep, &[]).status, dlx("fold { count nets }", &[]).status], [2, 2]);
    let text = dlx(sweep, &["--set", "n=3"]).out;
    assert_eq!(text.lines().filter(|line| !line.starts_with('|')).count(), 1 + 7);
}

#[test]
fn the_syntax_tree_is_printed() {
    assert!(
        Desk::new()
            .feed(&["convert", "--to", "ast"], "fold { count nets }")
            .out
            .contains("CountNets")
    );
}
