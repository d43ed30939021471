//! `puzzlespec fmt` as a user runs it. The layout itself is tested in `src/format`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

const UNTIDY: &str = "// é\nTILE{grid 2x2;pieces any domino}";
const TIDY: &str = "// é\ntile {\n    grid 2 x 2\n    pieces any domino\n}\n";

fn fmt(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
    command.current_dir(folder).arg("fmt").args(arguments);
    command
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_spec_that_is_no_file_is_printed() {
    fmt(".", &["-e", UNTIDY]).assert().success().stdout(TIDY).stderr("");
    fmt(".", &["-"]).write_stdin(TIDY).assert().success().stdout(TIDY);
    fmt(".", &["--check", "-"]).write_stdin(TIDY).assert().success().stdout("");
}

#[test]
fn check_names_the_first_difference_and_changes_nothing() {
    let folder = folder_with(&[("a.puzzle", UNTIDY.as_bytes()), ("b.puzzle", TIDY.as_bytes())]);
    let mut command = fmt(&folder, &["--check", "a.puzzle", "b.puzzle"]);
    command.assert().code(1).stdout("a.puzzle:2: not in the standard layout\n");
    assert_eq!(read(&folder, "a.puzzle"), UNTIDY);
}

#[test]
fn a_file_that_cannot_be_parsed_stays_and_the_others_are_rewritten() {
    let broken = "tile{grid 2x2";
    let folder = folder_with(&[("a.puzzle", broken.as_bytes()), ("b.puzzle", UNTIDY.as_bytes())]);
    let output = fmt(&folder, &["."]).assert().code(2).stdout("");
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("unclosed-brace"));
    assert_eq!(
        (read(&folder, "a.puzzle"), read(&folder, "b.puzzle")),
        (broken.into(), TIDY.into())
    );
}

#[test]
fn a_mistake_of_meaning_is_no_hindrance() {
    let mut command = fmt(".", &["-e", "use \"missing\";tile{pieces Q}"]);
    command.assert().success().stdout("use \"missing\"\n\ntile {\n    pieces Q\n}\n");
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let marked = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = folder_with(&[("a.puzzle", &encode(marked(UNTIDY)))]);
        fmt(&folder, &["a.puzzle"]).assert().success().stderr("a.puzzle: formatted\n");
        assert_eq!(fs::read(folder.path().join("a.puzzle")).unwrap(), encode(marked(TIDY)));
        fmt(&folder, &["a.puzzle"]).assert().success().stderr("");
    }
}

#[test]
fn a_document_is_refused() {
    let folder = folder_with(&[("a.json", b"{ }")]);
    let output = fmt(&folder, &["a.json"]).assert().code(2);
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("is a document"));
    assert_eq!(read(&folder, "a.json"), "{ }");
}

#[test]
fn the_gallery_is_formatted() {
    fmt(env!("CARGO_MANIFEST_DIR"), &["--check", "specs"]).assert().stdout("").success();
}
