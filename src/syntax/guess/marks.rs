//! Marks that are missing, spare or from another language.

use super::Guess;
use crate::diagnostic::{Code, Finding};
use crate::model::tile::catalog;
use crate::syntax::advice::is_wording;
use crate::syntax::grammar::Rule;
use crate::syntax::keyword;
use crate::syntax::place::Place;
use crate::syntax::table::Keyword;
use crate::words::{invisible_name, quoted};

impl Place<'_> {
    pub(super) fn close_string(&self) -> Option<Guess> {
        let text = self.rest_of_line().trim_end_matches(['{', '}']).trim_end();
        let end = self.at + text.rfind(" skip ").or(text.find(" for ")).unwrap_or(text.len());
        let help = "a quoted text ends with `\"` on the same line";
        let guess = Guess::new(end..end, "\"", "close the quote", help);
        let is_plain = end == self.at + text.len() && !self.statement_is(&[Keyword::Legend]);
        self.at_unclosed_string()
            .then(|| guess.certain_if(is_plain).saying(self.unclosed_string(end)))
    }

    /// A legend that runs into the next statement has lost its brace.
    pub(super) fn close_legend(&self) -> Option<Guess> {
        let open = self.draft.text.find('{').filter(|_| self.statement_is(&[Keyword::Legend]))?;
        let entry = self.draft.text[..self.at].rfind(['\n', '\r', ';']).filter(|&at| at > open)?;
        if !keyword::starts_statement(self.draft.text[entry + 1..].trim_start()) {
            return None;
        }
        let entries = self.draft.text[..entry].trim_end();
        let is_after_comment = entries.rsplit(['\n', '\r']).next()?.contains("//");
        let (end, text) = (entries.len(), if is_after_comment { "\n}" } else { " }" });
        let finding = Finding::new(Code::UnclosedBrace, "this legend is never closed")
            .label(self.draft.span(open..open + 1), "opened here")
            .label(self.draft.span(end..end), "it probably ends here");
        Some(
            Guess::new(end..end, text, "close the legend", "add `}` after its last symbol")
                .saying(finding),
        )
    }

    pub(super) fn drop_invisible(&self) -> Option<Guess> {
        let help = "it may have come with text copied from a web page; delete it";
        invisible_name(self.token).map(|_| Guess::new(self.token_range(), "", "delete it", help))
    }

    pub(super) fn change_comment(&self) -> Option<Guess> {
        let is_comment = matches!(self.token, "#" | "%" | "--") && self.expects(Rule::end);
        let help = "a comment starts with `//`; `#` is the wall symbol";
        is_comment
            .then(|| Guess::new(self.token_range(), "//", "start the comment with `//`", help))
    }

    /// `grid = 6 x 10` and `grid: 6 x 10`.
    pub(super) fn drop_assignment(&self) -> Option<Guess> {
        let is_habit = matches!(self.token, "=" | ":")
            && !self.expects(Rule::equals)
            && !self.expects(Rule::colon)
            && self.before().split_whitespace().count() <= 2
            && !self.before().contains('(')
            && (!self.is_in_head() || self.draft.text.ends_with('{'));
        let after = self.draft.text[self.at + self.token.len()..].trim_start_matches([' ', '\t']);
        let range = self.before().len()..self.draft.text.len() - after.len();
        let help = self.examples();
        let finding = Finding::new(
            Code::Syntax,
            format!("a statement takes no {} after its keyword", quoted(self.token)),
        )
        .label(self.draft.span(self.token_range()), "remove this");
        is_habit.then(|| {
            Guess::new(range, " ", &format!("remove the {}", quoted(self.token)), help)
                .saying(finding)
        })
    }

    /// One mark in place of another, as in `6 by 10`.
    pub(super) fn change_mark(&self) -> Option<Guess> {
        let (mark, help) = match self.token {
            "by" | ","
                if self.expects(Rule::times)
                    && self.statement_is(&[Keyword::Grid, Keyword::Piece, Keyword::Into]) =>
            {
                ("x", "a size is written `ROWS x COLUMNS`, such as `6 x 10`")
            }
            "by" if self.expects(Rule::STEP) => {
                ("step", "every second number is written `for n in 2..20 step 2`")
            }
            ":" if self.is_in_head() && self.expects(Rule::open) && self.rest_of_line() == ":" => {
                (" {", "this is not YAML: a puzzle's statements stand between `{` and `}`")
            }
            "," if self.statement_is(&[Keyword::Colors]) => ("", "spaces separate the colours"),
            "to" | "…" | ":"
                if (self.expects(Rule::dots) || self.expects(Rule::comma))
                    && self.before().ends_with(|c: char| c.is_ascii_digit()) =>
            {
                ("..", "a range is written `1..31`, and includes both ends")
            }
            "=" if self.expects(Rule::EXPECT) => {
                ("expect", "the value that a query should give follows `expect`")
            }
            "$" if self.expects(Rule::word) => {
                ("", "a parameter is declared as `n`, and used as `$n`")
            }
            "=" if self.expects(Rule::colon) => (":", "a legend is written `ROLE: SYMBOL SYMBOL`"),
            ":" if self.expects(Rule::equals) => {
                ("=", "a set is written `set NAME = PIECE, PIECE`")
            }
            "=" | ":" if self.expects(Rule::IN) => {
                (" in ", "a sweep is written `for NAME in VALUES`")
            }
            "," if self.statement_is(&[Keyword::Legend]) => {
                let is_role = self.rest_of_line()[1..].split_whitespace().next()?.ends_with(':');
                (
                    if is_role { " /" } else { " " },
                    "spaces separate a legend's symbols, and `/` its roles",
                )
            }
            _ => return None,
        };
        let fix = match mark.trim() {
            "" => format!("remove the {}", quoted(self.token)),
            mark => format!("write `{mark}`"),
        };
        let is_spaced = self.rest_of_line()[self.token.len()..].starts_with(' ');
        let mark = if mark.is_empty() && self.token == "," && !is_spaced { " " } else { mark };
        // A slice such as `1:3` leaves its end out.
        let is_doubtful = self.token == "," && !self.statement_is(&[Keyword::Colors])
            || self.token == ":" && mark == "..";
        Some(Guess::new(self.token_range(), mark, &fix, help).certain_if(!is_doubtful))
    }

    /// Two statements on one line.
    pub(super) fn end_statement(&self) -> Option<Guess> {
        let (end, help) = (self.before().len(), "a statement ends at a line end or a `;`");
        let is_next = self.expects(Rule::end) && keyword::starts_statement(self.token);
        is_next.then(|| Guess::new(end..end, ";", "add `;`", help))
    }

    /// A comma that ends a list, or joins two statements.
    pub(super) fn drop_comma(&self) -> Option<Guess> {
        if self.token == "," && keyword::starts_statement(self.rest_of_line()[1..].trim_start()) {
            let help = "a statement ends at a line end or a `;`";
            return Some(Guess::new(self.token_range(), ";", "write `;`", help));
        }
        let comma = match self.token {
            "," if self.rest_of_line() == "," => self.at,
            "" | "{" => self.before().strip_suffix(',')?.len(),
            _ => return None,
        };
        let finding = Finding::new(Code::Syntax, "nothing follows this comma")
            .label(self.draft.span(comma..comma + 1), "a list does not end in a comma");
        Some(Guess::new(comma..comma + 1, "", "remove the comma", "remove it").saying(finding))
    }

    /// Whether two numbers or two capitalised words meet here, as in `for month in Jan Feb`.
    fn is_between_like_values(&self) -> bool {
        let words = [&self.draft.text[self.word_before()], self.token];
        let both = |is: fn(char) -> bool| words.iter().all(|word| word.starts_with(is));
        both(char::is_numeric) || both(char::is_uppercase)
    }

    /// Whether two cells or two short names of pieces meet here, as in `pieces F I L`.
    fn is_between_entries(&self) -> bool {
        let is_short_name = |word: &str| word.len() <= 2 && word.starts_with(char::is_uppercase);
        let is_pieces = self.statement_is(&[Keyword::Pieces, Keyword::Set])
            && is_short_name(self.token)
            && is_short_name(&self.draft.text[self.word_before()])
            && self.reword_items().is_none();
        is_pieces || self.token == "(" && self.before().ends_with(')')
    }

    /// In `pieces L3 2 domino`, the number starts the next item. This is where the first one ends.
    fn before_copies(&self) -> Option<usize> {
        let (item, copies) = self.before().rsplit_once(' ')?;
        let is_copies = copies.starts_with(char::is_numeric)
            && self.statement_is(&[Keyword::Pieces, Keyword::Set]);
        let name = keyword::last_word(item);
        let is_piece = name.starts_with(char::is_alphabetic)
            && name != "x"
            && Keyword::of(name).is_none()
            && catalog::set(name).is_none();
        (is_copies && is_piece && !copies.contains('x')).then_some(item.len())
    }

    /// The one word or mark that could stand here.
    pub(super) fn add_missing(&self) -> Option<Guess> {
        let end = self.before().len();
        let (text, help, is_certain) = match self.expected {
            _ if self.token.is_empty() && self.expects(Rule::open) => {
                (" {".into(), "its statements stand between `{` and `}`".into(), true)
            }
            _ if self.expects(Rule::right) && self.token.is_empty() => {
                (")".into(), "a cell is written `(ROW, COLUMN)`".into(), true)
            }
            [Rule::colon] => (":".into(), "a legend is written `ROLE: SYMBOL SYMBOL`".into(), true),
            [Rule::equals] => (" =".into(), self.examples(), true),
            _ if self.expects(Rule::legend_break) => {
                (" /".into(), "a new line, `/` or `;` separates a legend's roles".into(), true)
            }
            _ if self.expects(Rule::comma)
                && self.token.starts_with(|c: char| c.is_alphanumeric() || c == '(')
                && (!self.is_in_head() || self.is_between_like_values())
                && !is_wording(self.token)
                && !is_wording(&self.draft.text[self.word_before()]) =>
            {
                (
                    ",".into(),
                    "commas separate the entries of a list".into(),
                    self.is_between_entries(),
                )
            }
            _ if self.expects(Rule::FROM) && self.token.starts_with('"') => {
                (" from".into(), self.examples(), true)
            }
            _ if self.expects(Rule::EXPECT)
                && !self.expects_number()
                && self.token.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                (
                    " expect".into(),
                    "the value that a query should give follows `expect`".into(),
                    false,
                )
            }
            _ if self.expects(Rule::BOX)
                && self.token.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                (" box".into(), self.examples(), true)
            }
            &[only] => {
                (format!(" {}", Keyword::of_rule(only)?), self.examples(), !is_wording(self.token))
            }
            _ => return None,
        };
        let fix = format!("add `{}`", text.trim());
        let end = if text == "," { self.before_copies().unwrap_or(end) } else { end };
        Some(Guess::new(end..end, &text, &fix, help).certain_if(is_certain))
    }
}
