//! `puzzlespec convert`

use std::error::Error;

use puzzlespec::{Errors, Selection, Spec};

use super::Status;
use super::arguments::{self, Target, selection};
use super::console::Console;
use super::inputs::Input;

pub(super) fn convert(arguments: &arguments::Convert, console: &Console) -> Result<Status, Errors> {
    let input = arguments.text.clone().map_or_else(|| Input::at(&arguments.path), Input::InPlace);
    let target = arguments.to.unwrap_or(Target::Puzzle);
    let selection = selection(arguments.puzzle.as_deref(), &arguments.settings);
    if target != Target::Dlx && selection != Selection::new() {
        return Ok(console.refuse(
            "`--puzzle` and `--set` go with `--to dlx` only; the other formats keep the whole spec",
        ));
    }
    let mut source = input.read()?;
    if let Some(problem) = arguments.from {
        let text = problem.read(&source)?.to_text();
        if target == Target::Puzzle {
            console.print(&text);
            return Ok(Status::Success);
        }
        source = Input::InPlace(text).read()?;
    }
    let analysis = source.analyse(&input.loader(), &selection);
    let status = console.diagnose(analysis.diagnostics());
    let text = match target {
        // The tree of a spec with mistakes is the one that most wants looking at.
        Target::Ast => Ok(analysis.syntax_tree().unwrap_or_default()),
        _ if status != Status::Success => return Ok(status),
        Target::Dlx => to_dlx(analysis.into_spec()?, &selection),
        Target::Json => Ok(analysis.into_spec()?.to_document()?.to_json()),
        Target::Ron => Ok(analysis.into_spec()?.to_document()?.to_ron()),
        Target::Puzzle => analysis.into_spec()?.to_document()?.to_text().map_err(Box::from),
    };
    match text {
        Ok(text) => console.print(&text),
        Err(error) => return Ok(console.refuse(&error.to_string())),
    }
    Ok(status)
}

fn to_dlx(spec: Spec, selection: &Selection) -> Result<String, Box<dyn Error>> {
    selection.validate(std::slice::from_ref(&spec))?;
    let mut runs = spec.runs();
    match (runs.next(), runs.next()) {
        (Some(run), None) => Ok(run.to_dlx()?),
        _ => {
            Err("exact-cover text holds one run of one puzzle; pick it with `--puzzle` and `--set`"
                .into())
        }
    }
}
