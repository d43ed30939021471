//! The server, spoken to in the protocol's own JSON. `tests/editor` does the same over a pipe.

use std::path::Path;

use lsp_server::{Notification, Request};
use serde_json::{Value, json};

use super::server::Server;
use super::uri;

struct Editor {
    server: Server,
    uri: String,
}

impl Editor {
    fn new(path: impl AsRef<Path>) -> Self {
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "codeAction": { "codeActionLiteralSupport": {} },
        } });
        let mut server = Server::default();
        server.answer(Request::new(
            0.into(),
            "initialize".into(),
            json!({ "capabilities": capabilities }),
        ));
        Self { server, uri: uri::from_path(&std::path::absolute(path).unwrap()).unwrap() }
    }

    /// Gives the diagnostics that follow, by the last part of their file's URI.
    fn tell(&mut self, method: &str, parameters: Value) -> Value {
        self.server.hear(Notification::new(format!("textDocument/{method}"), parameters));
        let news = self.server.news().into_iter().map(|Notification { params, .. }| {
            let file = params["uri"].as_str().unwrap().rsplit('/').next().unwrap();
            (file.to_owned(), params["diagnostics"].clone())
        });
        Value::Object(news.collect())
    }

    fn open(&mut self, text: &str) -> Value {
        let document = json!({ "uri": self.uri, "languageId": "", "version": 1, "text": text });
        self.tell("didOpen", json!({ "textDocument": document }))
    }

    #[track_caller]
    fn ask(&mut self, method: &str, position: &Value) -> Value {
        let parameters = json!({
            "textDocument": { "uri": self.uri },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        let request = Request::new(1.into(), format!("textDocument/{method}"), parameters);
        self.server.answer(request).response_result.unwrap()
    }
}

/// The position at the end of a text whose lines end in LF or CRLF.
fn end_of(text: &str) -> Value {
    let character = text.rsplit('\n').next().unwrap().encode_utf16().count();
    json!({ "line": text.matches('\n').count(), "character": character })
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

/// Asks about the place that `|` marks.
#[track_caller]
fn ask(method: &str, marked: &str) -> Value {
    let mut editor = Editor::new("/nowhere/a.puzzle");
    editor.open(&marked.replacen('|', "", 1));
    editor.ask(method, &end_of(marked.split('|').next().unwrap()))
}

fn hover(marked: &str) -> String {
    ask("hover", marked)["contents"]["value"].as_str().unwrap_or_default().into()
}

#[test]
fn hover_keeps_the_users_text_as_text() {
    assert_eq!(
        hover("grid g {\n````\n<b>[a](b)\u{1b}\n}\nfold { grid |g }"),
        "`````text\ngrid g {\n````\n<b>[a](b)␛\n}\n`````\n\nA grid."
    );
}

#[test]
fn a_name_leads_to_the_definition_that_the_checker_uses() {
    let place = |marked| ask("definition", marked)["range"].clone();
    assert_eq!(
        place("piece a 1 x 1\r\ntile \"😀\" { piece a 1 x 2; pieces |a }"),
        range(1, 18, 19)
    );
    assert_eq!(place("piece a 1 x 1\ngrid a 1 x 1\ntile { grid |a; pieces a }"), range(1, 5, 6));
    assert_eq!(place("piece a 1 x 1\ntile { piece a 1 x 2 }\nset s = |a"), range(0, 6, 7));
    assert_eq!(place("tile for n in 1 { leave $|n }"), range(0, 9, 10));
    assert_eq!(place("tile { pieces |L }"), Value::Null);
}

#[test]
fn a_quick_fix_counts_utf16_and_keeps_line_ends() {
    let edits = |marked| {
        ask("codeAction", marked)[0]["edit"]["changes"][Editor::new("/nowhere/a.puzzle").uri]
            .clone()
    };
    let misspelt = "\u{feff}tile \"😀é\" { gird 1 x 2; pieces domino }|";
    assert_eq!(edits(misspelt), json!([{ "range": range(0, 14, 18), "newText": "grid" }]));
    let unclosed = "tile {\r\n grid 1 x 2\r\n pieces domino| // 😀\r\n";
    assert_eq!(edits(unclosed), json!([{ "range": range(2, 20, 20), "newText": "\r\n}" }]));
}

#[test]
fn formatting_replaces_all_but_a_byte_order_mark() {
    let range =
        json!({ "start": { "line": 0, "character": 1 }, "end": { "line": 1, "character": 4 } });
    assert_eq!(
        ask("formatting", "\u{feff}tile{}\r\n//😀|"),
        json!([{ "range": range, "newText": "tile {\r\n}\r\n\r\n//😀\r\n" }])
    );
    assert_eq!(ask("formatting", "tile {\n}\n|"), json!([]));
    assert_eq!(ask("formatting", "tile {|"), Value::Null);
}

/// Each coloured text with its colour's name. This fails if one leaves its line or overlaps another.
fn colored(editor: &mut Editor, text: &str) -> Vec<String> {
    let legend =
        json!(super::requests::capabilities(true))["semanticTokensProvider"]["legend"]["tokenTypes"]
            .clone();
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full", &end_of(""))["data"].clone())
            .unwrap();
    let lines: Vec<Vec<u16>> = text.lines().map(|line| line.encode_utf16().collect()).collect();
    let (mut line, mut start, mut end) = (0, 0, 0);
    let decode = |token: &[usize]| {
        assert!(token[0] > 0 || start + token[1] >= end);
        (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
        end = start + token[2];
        format!(
            "{} {}",
            legend[token[3]].as_str().unwrap(),
            String::from_utf16(&lines[line][start..end]).unwrap()
        )
    };
    data.chunks(5).map(decode).collect()
}

#[test]
fn colors_follow_the_tree() {
    let text = "fold 😀 for n in 1..2 {\r\n grid { // a\r\n  😀 find // b\r\n }\r\n legend { face: $n }; find expect none }";
    let mut editor = Editor::new("/nowhere/a.puzzle");
    editor.open(text);
    assert_eq!(
        colored(&mut editor, text).join(", "),
        "keyword fold, function 😀, keyword for, parameter n, keyword in, number 1, operator .., number 2, \
         keyword grid, comment // a, string 😀 find, comment // b, keyword legend, property face, \
         parameter $n, keyword find, keyword expect, keyword none"
    );
}

#[test]
fn a_mistake_in_another_file_is_shown_there_and_where_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("b.puzzle"), "grid g from \"c.txt\"").unwrap();
    std::fs::write(folder.path().join("c.txt"), "..\r\n..\r\n.\r\n").unwrap();
    let mut editor = Editor::new(folder.path().join("a.puzzle"));
    let news = editor.open("use \"b.puzzle\"\ntile { grid g; pieces any domino }");
    assert_eq!(
        (&news["c.txt"][0]["range"], &news["c.txt"][0]["code"]),
        (&range(2, 0, 1), &json!("ragged-row"))
    );
    assert_eq!(news["a.puzzle"][0]["range"], range(0, 4, 14));
    assert!(
        news["a.puzzle"][0]["message"]
            .as_str()
            .unwrap()
            .starts_with("line 3 of `c.txt`: this row has 1 cell")
    );

    editor.uri = uri::from_path(&folder.path().join("c.txt")).unwrap();
    assert_eq!(editor.open("..\n..\n"), json!({ "a.puzzle": [], "c.txt": [] }));
    assert_eq!(editor.tell("didClose", json!({ "textDocument": { "uri": editor.uri } })), news);
}

#[test]
fn a_completion_replaces_the_word_before_the_cursor() {
    let first = &ask("completion", "spread \"😀\" { moves or| }")[0];
    assert_eq!(first["textEdit"], json!({ "range": range(0, 20, 22), "newText": "orthogonal" }));
}

#[test]
fn every_request_is_answered_at_every_keystroke() {
    let text =
        "\u{feff}use \"é\"\r\ntile 😀 for n in 1..2 {\n gird { 語. // a\n }\n pieces $n L; count }";
    for (end, _) in text.char_indices() {
        let (mut editor, text) = (Editor::new("/nowhere/a.puzzle"), &text[..end]);
        assert!(editor.open(text)["a.puzzle"].is_array(), "checking failed on:\n{text}");
        for method in ["completion", "hover", "definition", "codeAction", "formatting"] {
            editor.ask(method, &end_of(text));
        }
        colored(&mut editor, text);
    }
}
