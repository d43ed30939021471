//! What each code means, from the manual's own page, and what each word does, from the tables.

use super::Refusal;
use crate::diagnostic::nearest;
use crate::ide::guide;
use crate::model::tile::catalog;
use crate::syntax::Keyword;
use crate::words::quoted;

const PAGE: &str = include_str!("../../docs/diagnostics.md");

/// The code of every diagnostic and reason, such as `ragged-row`.
pub fn codes() -> impl Iterator<Item = &'static str> {
    sections().map(|(code, _)| code)
}

/// What a code means, with examples, as Markdown. The code may be in any case.
pub fn explain(code: &str) -> Result<&'static str, Refusal> {
    let code = code.to_lowercase();
    let section = sections().find(|&(known, _)| known == code);
    section.map(|(_, text)| text.trim_end()).ok_or_else(|| {
        let help = match nearest(&code, codes()) {
            Some(near) => format!("did you mean `{}`?", near.word),
            None => "`puzzlespec explain codes` lists them".into(),
        };
        Refusal(format!("there is no code {}; {help}", quoted(&code)))
    })
}

/// Plain text on a kind of puzzle, a keyword, a role or a built-in set, or on the statements that
/// come nearest to some everyday words. For no words, it is a page on the whole language.
///
/// ```
/// assert!(puzzlespec::describe("no flipping")?.contains("one-sided"));
/// # Ok::<(), puzzlespec::Refusal>(())
/// ```
pub fn describe(words: &str) -> Result<String, Refusal> {
    let words = words.trim().to_lowercase();
    if words.is_empty() {
        return Ok(guide::overview());
    }
    let keywords = Keyword::ALL.iter().map(|keyword| keyword.spelling());
    let near =
        nearest(&words, codes().chain(keywords).chain(catalog::SETS.iter().map(|set| set.0)));
    let begun = codes().find(|code| code.split('-').next() == Some(&*words));
    let is_code = near
        .as_ref()
        .is_some_and(|near| near.word.contains('-') && codes().any(|it| it == near.word));
    guide::page(&words).filter(|_| !is_code).ok_or_else(|| {
        let help = match near.map(|near| near.word).or(begun) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`puzzlespec explain` shows what there is".into(),
        };
        Refusal(format!("there is nothing on {}; {help}", quoted(&words)))
    })
}

/// Each code, with the text under its heading.
fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGE.split("\n### ").skip(1).filter_map(|section| {
        let (code, text) = section.split_once('\n')?;
        Some((code.trim(), text.split("\n## ").next()?))
    })
}
