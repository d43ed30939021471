//! No file is lost or changed in any way but its contents.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::Desk;

const UNTIDY: &str = "tile{gird 2x3;pieces any domino;find}";
const STRIP: &str = "tile { grid 2 x 30; pieces any domino; find }";

fn names(desk: &Desk) -> Vec<String> {
    let entries = desk.path("").read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_failed_write_leaves_the_old_contents_and_no_other_file() {
    let long = format!("tile{{{}}}", "find;".repeat(90));
    for is_linked in [false, true] {
        let desk = Desk::new().with("a.puzzle", &long).with("b.puzzle", STRIP).with("old", "<old>");
        if is_linked {
            fs::hard_link(desk.path("old"), desk.path("old-too")).unwrap();
            fs::hard_link(desk.path("a.puzzle"), desk.path("a-too")).unwrap();
        }
        let before = names(&desk);
        for command in [
            "run b.puzzle --svg old",
            "run b.puzzle --html old",
            "run b.puzzle --svg new",
            "fmt a.puzzle",
        ] {
            let ran = desk.shell(&format!("ulimit -f 1; \"$0\" {command}"));
            assert!(ran.status == 2 && ran.err.contains("too large"), "{command}: {}", ran.err);
            assert_eq!(
                (desk.read("old"), desk.read("a.puzzle")),
                ("<old>".into(), long.clone().into())
            );
            assert_eq!(names(&desk), before);
        }
    }
}

#[test]
fn a_picture_never_lands_on_a_spec_or_on_the_answers() {
    let desk = Desk::new().with("a.puzzle", STRIP).with("other.puzzle", UNTIDY);
    symlink("other.puzzle", desk.path("near.svg")).unwrap();
    symlink("near.svg", desk.path("far.svg")).unwrap();
    symlink("unwritten.puzzle", desk.path("dangling.svg")).unwrap();
    symlink("new.svg", desk.path("new.html")).unwrap();
    fs::hard_link(desk.path("other.puzzle"), desk.path("hard.svg")).unwrap();
    for (arguments, cause) in [
        ("--svg near.svg", "a link to a spec"),
        ("--html far.svg", "a link to a spec"),
        ("--svg dangling.svg", "a link to a spec"),
        ("--svg hard.svg", "a hard link"),
        ("--svg out.txt > out.txt", "standard output"),
        ("--svg new.svg --html new.html", "another output"),
    ] {
        let ran = desk.shell(&format!("\"$0\" run a.puzzle {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
    assert_eq!(desk.shell("\"$0\" run a.puzzle --svg log 2> log").status, 2);
    assert_eq!(desk.read("other.puzzle"), UNTIDY.as_bytes());
    assert!(!desk.path("unwritten.puzzle").exists() && !desk.path("new.svg").exists());

    assert_eq!(desk.run(&["run", "a.puzzle", "--html", "new.html"]).status, 0);
    assert!(desk.path("new.html").is_symlink() && desk.read("new.svg").starts_with(b"<"));
}

#[test]
fn a_rewritten_file_keeps_its_owner_its_permissions_and_its_links() {
    for is_linked in [false, true] {
        let desk = Desk::new().with("a.puzzle", UNTIDY);
        let path = desk.path("a.puzzle");
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file away; for anybody else it stays their own.
        _ = chown(&path, Some(4321), Some(8765));
        if is_linked {
            fs::hard_link(&path, desk.path("b")).unwrap();
        }
        let marks = || {
            path.metadata().map(|file| (file.uid(), file.gid(), file.mode(), file.nlink())).unwrap()
        };
        let before = marks();
        for command in [&["check", "--fix", "a.puzzle"][..], &["fmt", "a.puzzle"]] {
            let old = desk.read("a.puzzle");
            assert_eq!(desk.run(command).status, 0);
            assert_ne!(desk.read("a.puzzle"), old);
            assert_eq!(marks(), before);
        }
    }
}

#[test]
fn a_new_picture_has_the_permissions_of_any_new_file() {
    let desk = Desk::new().with("a.puzzle", STRIP);
    assert_eq!(desk.shell("umask 027; \"$0\" run a.puzzle --svg a.svg").status, 0);
    assert_eq!(desk.path("a.svg").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn one_choice_of_colour_reaches_help_argument_errors_diagnostics_and_answers() {
    let desk = Desk::new().with("a.puzzle", STRIP).with("b.puzzle", UNTIDY);
    for command in ["--help", "run --frobnicate", "run b.puzzle", "run a.puzzle"] {
        for (variables, flag, is_colored) in [
            ("", "", false),
            ("NO_COLOR=1", "--color always", true),
            ("CLICOLOR_FORCE=1", "", true),
            ("CLICOLOR_FORCE=1", "--color=never", false),
            ("CLICOLOR_FORCE=1 NO_COLOR=1", "", false),
        ] {
            let script =
                format!("unset NO_COLOR CLICOLOR_FORCE; {variables} \"$0\" {command} {flag} 2>&1");
            assert_eq!(desk.shell(&script).out.contains('\u{1b}'), is_colored, "{script}");
        }
    }
}
