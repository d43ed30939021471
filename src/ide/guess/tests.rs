use std::io;
use std::path::Path;

use super::{Guess, guesses};
use crate::ide::View;
use crate::source::{Loader, NoFiles};

struct OneFile<'a>(&'a [u8]);

impl Loader for OneFile<'_> {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.into())
    }
}

fn likeliest(name: &str, bytes: &[u8]) -> Guess {
    guesses(name, &OneFile(bytes)).remove(0)
}

fn errors(guess: &Guess) -> Vec<String> {
    View::new("test", &guess.text, &NoFiles).errors().into_iter().map(|it| it.code).collect()
}

#[test]
fn a_grid_is_asked_its_likely_question() {
    let cases = [
        ("a.txt", "#####\nS..##\n##..E\n", "find path"),
        ("a.txt", "XXXXX\r\nX..SX\r\nX.XXX\r\nX..EX", "find path"),
        ("a.txt", "#######\n#S  # #\n# #   #\n# # #E#\n#######\n", "find path"),
        ("a.txt", "3 4\nS011\n1001\n110E\n", "find path"),
        ("a.csv", "S,0,1\n1,0,0\n1,1,E\n", "find path"),
        ("a.txt", "[[\"S\", \".\"],\n [\"#\", \"E\"]]", "find path"),
        (
            "a.txt",
            "#.#####\n#...#.#\n#.#...#\n#####.#\n",
            "source (1, 2)\n    target (4, 6)\n    find path",
        ),
        ("a.txt", "1163\n1381\n2136\n", "source (1, 1)\n    target (3, 4)\n    find path"),
        ("a.txt", "*..#\n.#..\n....\n", "minimize time"),
        (
            "a.txt",
            "######\n#..#.#\n#....#\n######\n",
            "choose anywhere\n    minimize sources within 2",
        ),
        ("a.txt", ".1..\n2345\n.6..\n", "}\n    find"),
        ("a.txt", " X\nXXXX\n X\n", "}\n    find"),
    ];
    for (name, grid, ending) in cases {
        let guess = likeliest(name, grid.as_bytes());
        assert!(guess.text.ends_with(&format!("{ending}\n}}\n")), "{grid}: {guess:?}");
        assert_eq!((errors(&guess), guess.needs_file), (vec![], false), "{}", guess.text);
    }
}

#[test]
fn an_image_is_drawn_in_the_text_unless_it_is_too_large_to_paint() {
    let clinic = likeliest("clinic.png", include_bytes!("../../../specs/spread/clinic.png"));
    assert!(clinic.text.contains("minimize sources within 9") && errors(&clinic).is_empty());
    let large = likeliest("a \"b\".txt", (".".repeat(100) + "\n").repeat(100).as_bytes());
    assert!(large.needs_file && large.text.contains("grid from \"a \"\"b\"\".txt\"\n"));
}

#[test]
fn a_board_gets_no_pieces_that_nobody_asked_for() {
    for grid in ["#...#\n.....\n.....\n", "Jan Feb #\n1 2 3\n4 5 6\n"] {
        let guess = likeliest("a.txt", grid.as_bytes());
        assert!(guess.text.starts_with("tile"), "{guess:?}");
        assert_eq!(errors(&guess), ["missing-statement"]);
    }
}

#[test]
fn doubts_and_mistakes_are_left_to_the_user() {
    assert_eq!(errors(&likeliest("a.txt", b"S..#\n.#.x\n....\n")), ["unknown-symbol"]);
    let lines = likeliest("a.txt", b"+--+--+\nS  |  |\n+  +  +\n|     E\n+--+--+\n");
    assert!(
        lines.text.contains("find path") && errors(&lines) == ["ambiguous-picture"],
        "{lines:?}"
    );
    for uneven in ["####\nS#\n###E", "0 1 0\n1 0", "Jan Feb Mar\nApr May"] {
        assert!(!likeliest("a.txt", uneven.as_bytes()).is_read, "{uneven}");
    }
    assert!(!likeliest("a.png", b"\x89PNG, but no image").is_read);
    assert!(guesses("a.txt", &OneFile(b"tile { grid 2 x 2 }")).is_empty());
}
