//! `puzzlespec explain`, which prints a section of the manual.

use super::Status;
use super::console::Console;
use crate::diagnostic::nearest;
use crate::words::quoted;

const PAGE: &str = include_str!("../../docs/diagnostics.md");

pub(super) fn explain(code: Option<&str>, console: &Console) -> Status {
    let Some(code) = code.map(str::to_lowercase) else {
        sections().for_each(|(code, _)| console.print(&format!("{code}\n")));
        return Status::Success;
    };
    let Some((_, section)) = sections().find(|&(known, _)| known == code) else {
        let help = match nearest(&code, sections().map(|(known, _)| known)) {
            Some(near) => format!("did you mean `{}`?", near.word),
            None => "`puzzlespec explain` lists them".into(),
        };
        return console.refuse(&format!("there is no code {}; {help}", quoted(&code)));
    };
    console.print(&format!("{}\n", console.paint.apply(anstyle::Style::new().bold(), &code)));
    let mut is_example = false;
    for line in section.trim_end().lines() {
        match line.starts_with("```") {
            true => is_example = !is_example,
            false if is_example && !line.is_empty() => console.print(&format!("    {line}\n")),
            false => console.print(&format!("{line}\n")),
        }
    }
    Status::Success
}

/// Each code, with the text under its heading.
fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGE.split("\n### ").skip(1).filter_map(|section| {
        let (code, text) = section.split_once('\n')?;
        Some((code.trim(), text.split("\n## ").next()?))
    })
}
