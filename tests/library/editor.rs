//! The editor's services, as a client of the library sees them.

use puzzlespec::editor::{self, View};

#[test]
fn columns_count_utf16_units_under_any_line_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut text, mut at) = (String::new(), (0, 0));
        let mut expected = vec![(0, at)];
        for _ in 0..rng.usize(..900) {
            let piece = ["a", "é", "語", "😀", "\u{2028}", "\r\n", "\n", "\r"][rng.usize(..8)];
            if piece == "\n" && text.ends_with('\r') {
                continue;
            }
            text += piece;
            at = match piece.contains(['\r', '\n']) {
                true => (at.0 + 1, 0),
                false => (at.0, at.1 + piece.encode_utf16().count()),
            };
            expected.push((text.len(), at));
        }
        let file = View::parse("a", &text).file();
        for (offset, (line, column)) in expected {
            assert_eq!(file.utf16_position(offset), (line, column));
            assert_eq!(file.offset_of_utf16(line, column), offset);
        }
    }
}

#[test]
fn a_position_that_does_not_exist_means_the_nearest() {
    let file = View::parse("a", "a😀\r\nb").file();
    let positions = [(0, 2), (0, 99), (1, usize::MAX), (usize::MAX, 0)];
    assert_eq!(positions.map(|(line, column)| file.offset_of_utf16(line, column)), [1, 5, 8, 8]);
    assert_eq!([3, usize::MAX].map(|offset| file.utf16_position(offset)), [(0, 1), (1, 1)]);
}

#[test]
fn an_offset_that_does_not_exist_means_the_nearest() {
    let view = View::parse("a", "piece 語 1 x 1\nset s = 語");
    for offset in [25, 26, usize::MAX] {
        assert_eq!(view.definition(offset).unwrap().1, 6..9);
        assert_eq!(view.hover(offset).unwrap().range(), 24..27);
        assert_eq!(view.completions(offset)[0].text(), "語");
    }
}

#[test]
fn formatting_keeps_a_byte_order_mark_and_names_the_text() {
    assert_eq!(editor::format("a", "\u{feff}tile{}").unwrap(), "\u{feff}tile {\n}\n");
    let errors = editor::format("draft", "tile {").unwrap_err();
    let error = errors.diagnostics()[0].to_record();
    assert_eq!((&*error.code, &*error.labels[0].file), ("unclosed-brace", "draft"));
}
