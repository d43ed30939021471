//! `puzzlespec explain`, which prints a page on the language or a section of the manual.

use anstyle::Style;
use puzzlespec::Pieces;

use super::Status;
use super::console::{Console, styled};

const MORE: &str = "
More
  puzzlespec explain tile         a kind of puzzle, with all its statements
  puzzlespec explain pentominoes  a keyword or a built-in set; everyday words will do too
  puzzlespec explain codes        the codes of errors, each of which can be explained
  puzzlespec new                  specs to start from
";

pub(super) fn explain(words: &[String], console: &Console) -> Status {
    let written = words.join(" ");
    let words = written.trim().to_lowercase();
    if words == "codes" {
        puzzlespec::codes().for_each(|code| console.print(&format!("{code}\n")));
    } else if let Ok(section) = puzzlespec::explain(&words) {
        print_section(&words, section, console);
    } else {
        match puzzlespec::describe(&words) {
            Ok(page) => print_page(&page, console),
            Err(refusal) => return console.refuse(&refusal.to_string()),
        }
        if words.is_empty() {
            console.print(MORE);
        } else if let Ok(pieces) = Pieces::parse(&written) {
            console.print(&format!("\n{}", pieces.to_text()));
        }
    }
    Status::Success
}

/// Each line is wrapped under its own margin.
fn print_page(page: &str, console: &Console) {
    let width = console.columns().unwrap_or(usize::MAX).clamp(40, 100);
    for line in page.lines() {
        let margin = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(width).subsequent_indent(margin).break_words(false);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        console.print(&(textwrap::fill(line, options) + "\n"));
    }
}

fn print_section(code: &str, section: &str, console: &Console) {
    console.print(&format!("{}\n", styled(console.paint, Style::new().bold(), code)));
    let mut is_example = false;
    for line in section.lines() {
        match line.starts_with("```") {
            true => is_example = !is_example,
            false if is_example && !line.is_empty() => console.print(&format!("    {line}\n")),
            false => console.print(&format!("{line}\n")),
        }
    }
}
