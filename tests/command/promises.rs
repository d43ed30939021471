//! What was stored with a release opens whole for good. Add a folder for a new version, and
//! never edit an old one.

use crate::{Desk, Ran, in_project};

fn on_fixtures(version: &str, command: &str, names: &[&str]) -> Ran {
    let paths: Vec<String> = names
        .iter()
        .map(|name| {
            in_project(&format!("tests/command/fixtures/{version}/{name}")).display().to_string()
        })
        .collect();
    let arguments: Vec<&str> =
        [command, "--format", "json"].into_iter().chain(paths.iter().map(String::as_str)).collect();
    Desk::new().run(&arguments)
}

#[test]
fn the_spec_and_its_documents_give_the_same_answers() {
    let spec = on_fixtures("v1", "run", &["everything.puzzle"]);
    assert_eq!((spec.status, spec.answers().len()), (0, 46));
    for document in ["everything.json", "everything.ron"] {
        let ran = on_fixtures("v1", "run", &[document]);
        assert_eq!((ran.status, ran.values()), (0, spec.values()));
        assert!(ran.answers().iter().all(|answer| answer.met == Some(true)));
    }
}

#[test]
fn the_shard_records_merge() {
    let ran = on_fixtures("v1", "merge", &["part-1.jsonl", "part-2.ronl"]);
    assert_eq!(
        (ran.status, ran.values()),
        (0, ["28", "7", "some", "0", "723"].map(String::from).into())
    );
    assert_eq!(ran.records().len(), 5 + 7 + 1);
}

#[test]
fn the_specs_of_later_versions_and_their_documents_give_the_same_answers() {
    for (version, least) in [("v2", 90), ("v3", 29)] {
        let spec = on_fixtures(version, "run", &["everything.puzzle"]);
        assert!(spec.status == 0 && spec.answers().len() > least, "{}", spec.out);
        for document in ["everything.json", "everything.ron"] {
            let ran = on_fixtures(version, "run", &[document]);
            assert_eq!((ran.status, ran.values()), (0, spec.values()));
        }
    }
}

#[test]
fn a_document_is_written_as_it_was_stored_but_in_the_newest_version() {
    for (version, notation) in [(1, "json"), (1, "ron"), (2, "json"), (2, "ron"), (3, "ron")] {
        let path = in_project(&format!("tests/command/fixtures/v{version}/everything.{notation}"));
        let written = Desk::new().run(&["convert", "--to", notation, path.to_str().unwrap()]).out;
        let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert_eq!(written, stored.replacen(&format!(": {version},"), ": 3,", 1));
    }
}

#[test]
fn the_shard_records_of_version_2_merge() {
    let ran = on_fixtures("v2", "merge", &["part-1.jsonl", "part-2.ronl"]);
    assert_eq!(
        (ran.status, ran.values()),
        (0, ["7", "3", "4", "some", "8"].map(String::from).into())
    );
}

#[test]
fn the_shard_records_of_version_3_merge() {
    let ran = on_fixtures("v3", "merge", &["part-1.jsonl", "part-2.ronl"]);
    let values = ["42", "3", "2", "2.5", "3.5", "4.5"];
    assert_eq!((ran.status, ran.values()), (0, values.map(String::from).into()));
}
