//! What was stored with format version 1 opens whole for good. Add a folder for a new version, and
//! never edit an old one.

use crate::{Desk, Ran, in_project};

fn on_fixtures(command: &str, names: &[&str]) -> Ran {
    let paths: Vec<String> = names
        .iter()
        .map(|name| in_project(&format!("tests/command/fixtures/v1/{name}")).display().to_string())
        .collect();
    let arguments: Vec<&str> =
        [command, "--format", "json"].into_iter().chain(paths.iter().map(String::as_str)).collect();
    Desk::new().run(&arguments)
}

#[test]
fn the_spec_and_its_documents_give_the_same_answers() {
    let spec = on_fixtures("run", &["everything.puzzle"]);
    assert_eq!((spec.status, spec.answers().len()), (0, 46));
    for document in ["everything.json", "everything.ron"] {
        let ran = on_fixtures("run", &[document]);
        assert_eq!((ran.status, ran.values()), (0, spec.values()));
        assert!(ran.answers().iter().all(|answer| answer.met == Some(true)));
    }
}

#[test]
fn the_shard_records_merge() {
    let ran = on_fixtures("merge", &["part-1.jsonl", "part-2.ronl"]);
    assert_eq!(
        (ran.status, ran.values()),
        (0, ["28", "7", "some", "0", "723"].map(String::from).into())
    );
    assert_eq!(ran.records().len(), 5 + 7 + 1);
}
