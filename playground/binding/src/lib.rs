//! The library for the playground's workers.
//!
//! Anything with a structure crosses as JSON, whose types are in `src/engine/types.ts`. Places in
//! a text are offsets in UTF-16 units, as JavaScript counts them.

mod canvas;
mod editor;
mod files;
mod offsets;
mod setup;
mod solve;

use std::panic;

use puzzlespec::{Diagnostic, Errors, Selection, Source, Spec, printable};
use wasm_bindgen::prelude::*;

use crate::files::Files;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    type Exception;

    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> Exception;
}

/// Makes a panic an exception with its message. The instance cannot be used after one.
#[wasm_bindgen(start)]
fn start() {
    panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(Exception::new(&panic.to_string()).into())
    }));
}

/// The text of a spec for a file that holds one, in any encoding or as a document.
#[wasm_bindgen]
pub fn open(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    let source = Source::decode(name, bytes).map_err(first_error)?;
    if !source.is_document() {
        return Ok(source.text().into());
    }
    let spec = source.analyse(&Files::new(), &Selection::new()).into_spec().map_err(first_error)?;
    let document = spec.to_document().map_err(first_error)?;
    let text = document.to_text().map_err(|refusal| refusal.to_string())?;
    // What is said of the file as a whole would be lost with it.
    let notes = spec.warnings().iter().map(Diagnostic::to_record).filter(|it| it.labels.is_empty());
    let lines = notes.flat_map(|note| [note.message].into_iter().chain(note.help));
    Ok(String::from_iter(lines.map(|line| format!("// {}\n", printable(&line)))) + &text)
}

/// The spec in the standard layout.
#[wasm_bindgen]
pub fn format(name: &str, text: &str) -> Result<String, String> {
    puzzlespec::editor::format(name, text).map_err(first_error)
}

/// The spec without its comments and layout. With the same files, two that have one meaning have the
/// same answers.
#[wasm_bindgen]
pub fn meaning(name: &str, text: &str, files: Files) -> Option<String> {
    let source = Source::decode(name, puzzlespec::editor::format(name, text).ok()?).ok()?;
    Spec::select(&source, &files, &Selection::new()).ok()?.to_document().ok()?.to_text().ok()
}

fn first_error(errors: Errors) -> String {
    let first = errors.diagnostics().iter().find(|diagnostic| diagnostic.is_error());
    first.map_or_else(String::new, |diagnostic| {
        let record = diagnostic.to_record();
        Vec::from_iter([record.message].into_iter().chain(record.help)).join("; ")
    })
}
