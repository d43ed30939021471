//! Words that are misspelt, or want quotes or a `$`.

use super::Guess;
use crate::diagnostic::{Code, Finding, nearest};
use crate::syntax::grammar::Rule;
use crate::syntax::keyword::first_word;
use crate::syntax::place::Place;
use crate::syntax::table::Keyword;
use crate::words::{listed, quoted};

impl Place<'_> {
    pub(super) fn respell(&self) -> Option<Guess> {
        let keywords = self.fitting().filter_map(Keyword::of_rule);
        let keywords = keywords.map(Keyword::spelling);
        let near = nearest(self.token, keywords.clone())?;
        let is_begun = |word: &&str| *word != near.word && word.starts_with(self.token);
        let rivals = Vec::from_iter(keywords.filter(is_begun));
        let (word, is_certain) = (near.word, near.is_certain && rivals.is_empty());
        let choice = listed([word].iter().chain(&rivals).map(|word| quoted(word)), "or");
        let (fix, help) = (format!("write `{word}`"), format!("did you mean {choice}?"));
        let finding = Finding::new(
            Code::Syntax,
            format!("expected `{word}`, but found {}", quoted(self.token)),
        )
        .label(self.draft.span(self.token_range()), "not a keyword here");
        let guess =
            Guess::new(self.token_range(), word, &fix, help).certain_if(is_certain).saying(finding);
        Some(Guess { rivals, ..guess })
    }

    /// A misspelt keyword that was taken for a name, as in `pieces fixd domino`.
    pub(super) fn respell_before(&self) -> Option<Guess> {
        let mut range = self.word_before();
        let keywords: &[Keyword] = match self.first_keyword()? {
            Keyword::Pieces | Keyword::Set => &[Keyword::Any, Keyword::Fixed, Keyword::OneSided],
            Keyword::Grid | Keyword::Piece | Keyword::Cost | Keyword::Weight => &[Keyword::From],
            _ if self.is_in_head() => &[Keyword::For],
            _ => return None,
        };
        if self.draft.text[range.clone()].eq_ignore_ascii_case("one") && self.token == "sided" {
            range.end = self.token_range().end;
        }
        let wrong = &self.draft.text[range.clone()];
        let near = nearest(wrong, keywords.iter().map(|keyword| keyword.spelling()))
            .filter(|_| range.start > 0)?;
        let finding = Finding::new(Code::Syntax, format!("{} is not a keyword", quoted(wrong)))
            .label(self.draft.span(range.clone()), format!("expected `{}`", near.word));
        let (fix, help) =
            (format!("write `{}`", near.word), format!("did you mean `{}`?", near.word));
        Some(Guess::new(range, near.word, &fix, help).certain_if(near.is_certain).saying(finding))
    }

    /// A text that needs double quotes: `'tray'`, `tile my tray`, `use pieces.puzzle`.
    pub(super) fn quote(&self) -> Option<Guess> {
        let line = self.rest_of_line();
        let (start, text) = if let Some(inside) = line.strip_prefix(['\'', '‘', '’']) {
            let (length, mark) = inside.match_indices(['\'', '‘', '’']).next()?;
            (self.at, &line[..line.len() - inside.len() + length + mark.len()])
        } else if self.is_in_head() && self.expects(Rule::comma) && line.starts_with(['.', '/']) {
            let start = self.word_before().start;
            let path = self.draft.text[start..].split([' ', ',', '{', '\n', '\r']).next()?;
            (start, Some(path).filter(|path| path.contains(char::is_alphabetic))?)
        } else if self.is_in_head() && self.expects(Rule::FOR) && !line.is_empty() {
            let name = self.draft.text[first_word(&self.draft.text).len()..].trim_start();
            let end = name.find(" for ").or(name.find(['{', '\n', '\r'])).unwrap_or(name.len());
            let text = Some(name[..end].trim_end())
                .filter(|text| text.starts_with(char::is_alphanumeric))?;
            (self.draft.text.len() - name.len(), (!text.contains(" in ")).then_some(text)?)
        } else if self.expects(Rule::string)
            && self.expected.iter().all(|rule| matches!(rule, Rule::string | Rule::parameter))
            && !self.draft.surroundings.parameters.contains(line)
        {
            (self.at, line.split_whitespace().next()?)
        } else {
            return None;
        };
        let inside = text.trim_matches(['\'', '‘', '’']);
        let help = format!("write it in double quotes: {}", quoted(&format!("\"{inside}\"")));
        let guess = Guess::new(
            start..start + text.len(),
            &format!("\"{inside}\""),
            "use double quotes",
            help,
        );
        Some(guess.certain_if(self.draft.text.ends_with('{') || !self.is_in_head()))
            .filter(|_| !text.contains(['"', '“', '”', '„']))
    }

    /// `n` for `$n`, and `1-2` for `1..2`.
    pub(super) fn respell_number(&self) -> Option<Guess> {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let is_parameter = self.draft.surroundings.parameters.contains(self.token);
        let (text, help) = match self.token.split_once('-') {
            Some((first, last)) if is_number(first) && is_number(last) => {
                (format!("{first}..{last}"), "a range is written")
            }
            None if is_parameter => (format!("${}", self.token), "a parameter is written"),
            _ => return None,
        };
        let (fix, help) = (format!("write {}", quoted(&text)), format!("{help} {}", quoted(&text)));
        Some(Guess::new(self.token_range(), &text, &fix, help).certain_if(is_parameter))
    }

    /// `grid n x 4`, where `n` was taken for a name.
    pub(super) fn respell_name(&self) -> Option<Guess> {
        let range = self.word_before();
        let name = &self.draft.text[range.clone()];
        if range.start == 0 || !self.draft.surroundings.parameters.contains(name) {
            return None;
        }
        let text = format!("${name}");
        let finding = Finding::new(Code::Syntax, format!("{} needs its `$`", quoted(name)))
            .label(self.draft.span(range.clone()), "read as a name");
        let (fix, help) = (
            format!("write {}", quoted(&text)),
            format!("a parameter is written {}", quoted(&text)),
        );
        Some(Guess::new(range, &text, &fix, help).saying(finding))
    }
}
