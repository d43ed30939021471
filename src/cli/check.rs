//! `puzzlespec check`

use super::Status;
use super::arguments::{self, Format};
use super::console::Console;
use super::inputs::Input;
use super::rewrite::replace_file;
use crate::api::Analysis;
use crate::diagnostic::Diagnostic;
use crate::record::Edit;
use crate::source::FileSystem;
use crate::words::{counted, printable};

/// A fix can uncover a mistake that has a fix of its own, but not for ever.
const MOST_ROUNDS: usize = 20;

pub(super) fn check(arguments: &arguments::Check, console: &Console) -> Status {
    let check = |input: Input| match arguments.fix {
        true => fix(&input, console),
        false => console.diagnose(&input.analyse(&[]).diagnostics),
    };
    Input::all(&arguments.specs).into_iter().map(check).max().unwrap_or(Status::Success)
}

/// Applies the certain fixes to one spec, and reports what is left. The files that it reads stay.
fn fix(input: &Input, console: &Console) -> Status {
    if input.path().is_none() && console.format != Format::Text {
        return console
            .refuse("`--fix` prints a spec that is no file, so it cannot print records too");
    }
    let (mut text, encoding) = match input.read() {
        Ok(read) => read,
        Err(failed) => return console.diagnose(&failed.diagnostics),
    };
    let (name, mut applied) = (input.name(), 0);
    let mut diagnostics = Analysis::of_text(&name, text.clone(), &FileSystem, &[]).diagnostics;
    for _ in 0..MOST_ROUNDS {
        let (edits, fixes) = certain_edits(&diagnostics, &name);
        if fixes == 0 {
            break;
        }
        (text, applied) = (edited(&text, &edits), applied + fixes);
        diagnostics = Analysis::of_text(&name, text.clone(), &FileSystem, &[]).diagnostics;
    }
    match input.path() {
        None => console.print_bytes(&encoding.encode(&text)),
        Some(_) if applied == 0 => {}
        Some(path) => match replace_file(path, &encoding.encode(&text)) {
            Ok(()) => console.remark(&format!(
                "{}: applied {}\n",
                printable(&name),
                counted(applied, "fix")
            )),
            Err(error) => return console.refuse(&format!("cannot rewrite `{name}`: {error}")),
        },
    }
    console.diagnose(&diagnostics)
}

/// The edits of the certain fixes in one file, in order, and how many fixes they are.
///
/// A fix that touches the one before it waits for the next round.
fn certain_edits(diagnostics: &[Diagnostic], file: &str) -> (Vec<Edit>, usize) {
    let fixes = diagnostics
        .iter()
        .filter_map(|diagnostic| diagnostic.to_record().fixes.into_iter().find(|fix| fix.certain));
    let (mut edits, mut count): (Vec<Edit>, usize) = (Vec::new(), 0);
    for fix in
        fixes.filter(|fix| !fix.edits.is_empty() && fix.edits.iter().all(|edit| edit.file == file))
    {
        let is_in_order =
            fix.edits.windows(2).all(|pair| pair[0].offset + pair[0].length <= pair[1].offset);
        if is_in_order
            && edits.last().is_none_or(|last| last.offset + last.length < fix.edits[0].offset)
        {
            edits.extend(fix.edits);
            count += 1;
        }
    }
    (edits, count)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let (mut new, mut copied) = (String::new(), 0);
    for edit in edits {
        new += &text[copied..edit.offset];
        new += &edit.text;
        copied = edit.offset + edit.length;
    }
    new + &text[copied..]
}
