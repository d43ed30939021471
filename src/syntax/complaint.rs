//! What to say where the grammar got stuck, and guesses at what was meant.

use std::ops::Range;

use super::grammar::{Rule, Stuck, keyword_of};
use super::keyword::{self, first_word};
use super::repair::Draft;
use crate::diagnostic::{Code, Finding, nearest};
use crate::words::{invisible_name, listed, quoted};

/// "expected this, found that", with the form of the statement as help.
pub(super) fn describe(draft: &Draft, stuck: &Stuck) -> Finding {
    let place = Place::new(draft, stuck);
    if place.at_unclosed_string() {
        return place.unclosed_string(place.at + place.rest_of_line().len());
    }
    let mut expected: Vec<String> = Vec::new();
    // What only a rare form could take would distract from the likely ones.
    let is_rare = |rule: Rule| match rule {
        Rule::number => place.expects(Rule::EXCEPT),
        Rule::string => [Rule::bare_label, Rule::symbol, Rule::title]
            .into_iter()
            .any(|other| place.expects(other)),
        _ => false,
    };
    for words in
        stuck.expected.iter().filter(|&&rule| !is_rare(rule)).flat_map(|&rule| in_words(rule))
    {
        if !expected.contains(&words) {
            expected.push(words);
        }
    }
    expected.sort_by_key(|words| words.starts_with("the end"));
    if expected.is_empty() {
        expected.push("something else".into());
    }
    let found = match place.token {
        "" => "the statement ends here".into(),
        token => format!("found {}", invisible_name(token).unwrap_or_else(|| quoted(token))),
    };
    let label = if expected.len() <= 2 { listed(&expected, "or") } else { "something else".into() };
    Finding::new(Code::Syntax, format!("expected {}, but {found}", listed(&expected, "or")))
        .label(draft.span(place.token_range()), format!("expected {label}"))
        .help(example(first_word(&draft.text)))
}

fn in_words(rule: Rule) -> Vec<String> {
    let words: &[&str] = match rule {
        Rule::parameter => &[],
        Rule::number => &["a number"],
        Rule::name | Rule::title | Rule::word => &["a name"],
        Rule::string => &["a quoted text"],
        Rule::bare_label => &["a number", "a label"],
        Rule::symbol => &["a symbol"],
        Rule::role | Rule::legend_entry => &["a role"],
        Rule::size | Rule::value_size => &["a size"],
        Rule::item | Rule::copies => &["a piece"],
        Rule::picture => &["a picture"],
        Rule::legend_break => &["a new line"],
        Rule::open => &["`{`"],
        Rule::close => &["`}`"],
        Rule::comma => &["`,`"],
        Rule::times => &["`x`"],
        Rule::dots => &["`..`"],
        Rule::colon => &["`:`"],
        Rule::equals => &["`=`"],
        Rule::left => &["a cell"],
        Rule::right => &["`)`"],
        Rule::end => &["the end of the statement"],
        _ => return keyword_of(rule).map(quoted).into_iter().collect(),
    };
    words.iter().map(|&words| words.into()).collect()
}

/// How statements with this keyword are written.
pub(super) fn example(keyword: &str) -> String {
    let examples: &[&str] = match keyword::find(keyword).unwrap_or_default() {
        "grid" => &["grid 6 x 10", "grid { ..# / ... }", "grid from \"map.txt\"", "grid NAME"],
        "piece" => &["piece bar 1 x 3", "piece corner { X. / XX }"],
        "set" => &["set kit = 2 domino, L3"],
        "use" => &["use \"pieces.puzzle\""],
        "legend" => &["legend { open: . 0 / wall: # }"],
        "pieces" => &["pieces pentominoes except X", "pieces 2 L3, any fixed domino"],
        "leave" => &["leave (1, 1), (8, 8)", "leave Jan, 31"],
        "allow" => &["allow gaps", "allow cuts"],
        "into" => &["into cube", "into box 1 x 2 x 3", "into any box", "into solid { XX / X. }"],
        "choose" => &["choose 3", "choose 3 anywhere", "choose anywhere"],
        "reach" => &["reach candidates"],
        "moves" => &["moves orthogonal", "moves king", "moves knight"],
        "find" => &["find", "find expect some", "find opposite of 1", "find net"],
        "count" => &["count", "count distinct expect 2339", "count nets"],
        "list" => &["list", "list distinct 10", "list nets"],
        "minimize" | "minimise" => &["minimize time", "minimize sources within 5"],
        "maximize" | "maximise" => &["maximize safe with 3 walls"],
        _ => &["tile tray { ... }", "fold \"a die\" { ... }", "spread for k in 1..3 { ... }"],
    };
    format!("for example {}", listed(examples.iter().map(|example| format!("`{example}`")), "or"))
}

/// An edit of the draft that may be what the user meant.
pub(super) struct Guess {
    pub range: Range<usize>,
    pub text: String,
    pub fix: String,
    pub help: String,
    pub is_certain: bool,
    /// Whether the mended statement is likely enough to be checked for other mistakes.
    pub is_checked: bool,
    /// What to say in place of "expected this, found that".
    pub finding: Option<Finding>,
}

impl Guess {
    fn new(range: Range<usize>, text: &str, fix: &str, help: impl Into<String>) -> Self {
        let (text, fix, help) = (text.into(), fix.into(), help.into());
        Self { range, text, fix, help, is_certain: true, is_checked: true, finding: None }
    }

    fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    fn unchecked(self) -> Self {
        Self { is_checked: false, ..self }
    }

    fn saying(self, finding: Finding) -> Self {
        Self { finding: Some(finding), ..self }
    }
}

pub(super) fn guesses(draft: &Draft, stuck: &Stuck) -> Vec<Guess> {
    let place = Place::new(draft, stuck);
    let habits = [
        Place::close_string,
        Place::close_legend,
        Place::drop_invisible,
        Place::change_comment,
        Place::drop_assignment,
        Place::drop_times,
        Place::respell,
        Place::respell_before,
        Place::change_mark,
        Place::quote,
        Place::respell_number,
        Place::end_statement,
        Place::drop_comma,
        Place::add_missing,
    ];
    habits.into_iter().filter_map(|habit| habit(&place)).collect()
}

/// Where a draft got stuck.
struct Place<'a> {
    draft: &'a Draft,
    expected: &'a [Rule],
    at: usize,
    /// The word or mark there, which is empty at the end of the statement.
    token: &'a str,
}

impl<'a> Place<'a> {
    fn new(draft: &'a Draft, stuck: &'a Stuck) -> Self {
        let rest = &draft.text[stuck.offset..];
        let token = match (first_word(rest), rest.chars().next()) {
            _ if rest.starts_with("//") => "",
            (_, None | Some('\n' | '\r')) => "",
            ("", Some('"'))
                if let Some(length) = rest[1..].find(['"', '\n', '\r'])
                    && rest[1 + length..].starts_with('"') =>
            {
                &rest[..length + 2]
            }
            ("", Some(mark)) => &rest[..mark.len_utf8()],
            (word, _) => word,
        };
        Self { draft, expected: &stuck.expected, at: stuck.offset, token }
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn token_range(&self) -> Range<usize> {
        self.at..self.at + self.token.len()
    }

    /// The text before the token, without the blanks between them.
    fn before(&self) -> &'a str {
        self.draft.text[..self.at].trim_end()
    }

    /// The range of the word before the token.
    fn word_before(&self) -> Range<usize> {
        let before = self.before();
        before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_').len()
            ..before.len()
    }

    fn rest_of_line(&self) -> &'a str {
        let rest = &self.draft.text[self.at..];
        let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
        line.split("//").next().unwrap_or(line).trim_end()
    }

    fn statement_is(&self, keywords: &[&'static str]) -> bool {
        keyword::among(keywords, first_word(&self.draft.text)).is_some()
    }

    fn at_unclosed_string(&self) -> bool {
        let line = self.draft.text[self.at..].split(['\n', '\r']).next().unwrap_or_default();
        line.starts_with(['"', '“', '”', '„']) && line.matches(['"', '“', '”', '„']).count() == 1
    }

    fn unclosed_string(&self, end: usize) -> Finding {
        Finding::new(Code::UnclosedString, "this quote is never closed")
            .label(self.draft.span(self.token_range()), "opened here")
            .label(self.draft.span(end..end), "it probably ends here")
            .help("a quoted text ends with `\"` on the same line")
    }

    fn close_string(&self) -> Option<Guess> {
        let text = self.rest_of_line().trim_end_matches(['{', '}']).trim_end();
        let end = self.at + text.rfind(" skip ").or(text.find(" for ")).unwrap_or(text.len());
        let help = "a quoted text ends with `\"` on the same line";
        let guess = Guess::new(end..end, "\"", "close the quote", help);
        let is_plain = end == self.at + text.len() && !self.statement_is(&["legend"]);
        self.at_unclosed_string()
            .then(|| guess.certain_if(is_plain).saying(self.unclosed_string(end)))
    }

    /// A legend that runs into the next statement has lost its brace.
    fn close_legend(&self) -> Option<Guess> {
        let open = self.draft.text.find('{').filter(|_| self.statement_is(&["legend"]))?;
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

    fn drop_invisible(&self) -> Option<Guess> {
        let help = "it may have come with text copied from a web page; delete it";
        invisible_name(self.token).map(|_| Guess::new(self.token_range(), "", "delete it", help))
    }

    fn change_comment(&self) -> Option<Guess> {
        let is_comment = matches!(self.token, "#" | "%" | "--") && self.expects(Rule::end);
        let help = "a comment starts with `//`; `#` is the wall symbol";
        is_comment
            .then(|| Guess::new(self.token_range(), "//", "start the comment with `//`", help))
    }

    /// `grid = 6 x 10` and `grid: 6 x 10`.
    fn drop_assignment(&self) -> Option<Guess> {
        let is_habit = matches!(self.token, "=" | ":")
            && !self.expects(Rule::equals)
            && !self.expects(Rule::colon);
        let after = self.draft.text[self.at + self.token.len()..].trim_start_matches([' ', '\t']);
        let range = self.before().len()..self.draft.text.len() - after.len();
        let help = example(first_word(&self.draft.text));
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

    /// `2 x L` for two copies.
    fn drop_times(&self) -> Option<Guess> {
        let word = self.word_before();
        let (count, name) = match self.token {
            "*" | "×" => (self.before(), self.draft.text[self.token_range().end..].trim_start()),
            _ => (
                self.draft.text[..word.end].strip_suffix(['x', 'X'])?.trim_end(),
                &self.draft.text[self.at..],
            ),
        };
        if !self.statement_is(&["pieces", "set"]) || !count.ends_with(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        let range = count.len()..self.draft.text.len() - name.len();
        let mark = self.draft.text[range.clone()].trim();
        let start = range.start + self.draft.text[range.clone()].find(mark)?;
        let finding =
            Finding::new(Code::Syntax, format!("copies are written without {}", quoted(mark)))
                .label(self.draft.span(start..start + mark.len()), "remove this");
        let help = "put the number straight before the piece: `2 L`";
        // `2 X L` may be two of the piece X, and then a missing comma.
        Some(
            Guess::new(range, " ", "write the number alone", help)
                .certain_if(mark != "X")
                .saying(finding),
        )
    }

    fn respell(&self) -> Option<Guess> {
        let keywords = self.expected.iter().filter_map(|&rule| keyword_of(rule));
        let synonyms = [("unique", "distinct"), ("to", "of"), ("steps", "time"), ("in", "within")];
        let synonym = synonyms.into_iter().find(|&(word, meant)| {
            word.eq_ignore_ascii_case(self.token)
                && keywords.clone().any(|keyword| keyword == meant)
        });
        let (word, is_certain) = match synonym {
            Some((_, meant)) => (meant, false),
            None => nearest(self.token, keywords).map(|near| (near.word, near.is_certain))?,
        };
        let (fix, help) = (format!("write `{word}`"), format!("did you mean `{word}`?"));
        let finding = Finding::new(
            Code::Syntax,
            format!("expected `{word}`, but found {}", quoted(self.token)),
        )
        .label(self.draft.span(self.token_range()), "not a keyword here");
        Some(
            Guess::new(self.token_range(), word, &fix, help).certain_if(is_certain).saying(finding),
        )
    }

    /// A misspelt keyword that was taken for a name, as in `pieces fixd domino`.
    fn respell_before(&self) -> Option<Guess> {
        let mut range = self.word_before();
        let keywords: &[&str] = match first_word(&self.draft.text).to_lowercase().as_str() {
            "pieces" | "set" => &["any", "fixed", "one-sided"],
            "grid" | "piece" => &["from"],
            "fold" | "tile" | "spread" => &["for"],
            _ => return None,
        };
        if self.draft.text[range.clone()].eq_ignore_ascii_case("one") && self.token == "sided" {
            range.end = self.token_range().end;
        }
        let wrong = &self.draft.text[range.clone()];
        let near = nearest(wrong, keywords.iter().copied()).filter(|_| range.start > 0)?;
        let finding = Finding::new(Code::Syntax, format!("{} is not a keyword", quoted(wrong)))
            .label(self.draft.span(range.clone()), format!("expected `{}`", near.word));
        let (fix, help) =
            (format!("write `{}`", near.word), format!("did you mean `{}`?", near.word));
        Some(Guess::new(range, near.word, &fix, help).certain_if(near.is_certain).saying(finding))
    }

    /// One mark in place of another, as in `6 by 10`.
    fn change_mark(&self) -> Option<Guess> {
        let (mark, help) = match self.token {
            "by" | ","
                if self.expects(Rule::times) && self.statement_is(&["grid", "piece", "into"]) =>
            {
                ("x", "a size is written `ROWS x COLUMNS`, such as `6 x 10`")
            }
            "to" | "…" if self.expects(Rule::dots) || self.expects(Rule::comma) => {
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
            "," if self.statement_is(&["legend"]) => {
                let is_role = self.rest_of_line()[1..].split_whitespace().next()?.ends_with(':');
                (
                    if is_role { " /" } else { " " },
                    "blanks part a legend's symbols, and `/` its roles",
                )
            }
            _ => return None,
        };
        let fix = match mark.trim() {
            "" => format!("remove the {}", quoted(self.token)),
            mark => format!("write `{mark}`"),
        };
        Some(Guess::new(self.token_range(), mark, &fix, help).certain_if(self.token != ","))
    }

    /// A text that needs double quotes: `'tray'`, `tile my tray`, `use pieces.puzzle`.
    fn quote(&self) -> Option<Guess> {
        let line = self.rest_of_line();
        let (start, text) = if let Some(inside) = line.strip_prefix(['\'', '‘', '’']) {
            let (length, mark) = inside.match_indices(['\'', '‘', '’']).next()?;
            (self.at, &line[..line.len() - inside.len() + length + mark.len()])
        } else if self.statement_is(keyword::KINDS) && self.expects(Rule::FOR) && !line.is_empty() {
            let name = self.draft.text[first_word(&self.draft.text).len()..].trim_start();
            let end = name.find(" for ").or(name.find(['{', '\n', '\r'])).unwrap_or(name.len());
            let text = Some(name[..end].trim_end())
                .filter(|text| text.starts_with(char::is_alphanumeric))?;
            (self.draft.text.len() - name.len(), (!text.contains(" in ")).then_some(text)?)
        } else if self.expected == [Rule::string] {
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
        Some(guess.certain_if(self.draft.text.ends_with('{') || !self.statement_is(keyword::KINDS)))
            .filter(|_| !text.contains(['"', '“', '”', '„']))
    }

    /// `n` for `$n`, and `1-2` for `1..2`.
    fn respell_number(&self) -> Option<Guess> {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let (text, help) = match self.token.split_once('-') {
            Some((first, last)) if is_number(first) && is_number(last) => {
                (format!("{first}..{last}"), "a range is written")
            }
            None if self.expects(Rule::parameter)
                && !self.expects(Rule::end)
                && self.token.starts_with(char::is_alphabetic)
                && keyword::find(self.token).is_none() =>
            {
                (format!("${}", self.token), "if that is a parameter, it is written")
            }
            _ => return None,
        };
        let (fix, help) = (format!("write {}", quoted(&text)), format!("{help} {}", quoted(&text)));
        Some(Guess::new(self.token_range(), &text, &fix, help).certain_if(false).unchecked())
    }

    /// Two statements on one line.
    fn end_statement(&self) -> Option<Guess> {
        let (end, help) = (self.before().len(), "a statement ends at a line end or a `;`");
        let is_next = self.expects(Rule::end) && keyword::starts_statement(self.token);
        is_next.then(|| Guess::new(end..end, ";", "add `;`", help))
    }

    /// A comma that ends a list, or joins two statements.
    fn drop_comma(&self) -> Option<Guess> {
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

    /// The one word or mark that could stand here.
    fn add_missing(&self) -> Option<Guess> {
        let end = self.before().len();
        let (text, help, is_certain) = match self.expected {
            _ if self.token.is_empty() && self.expects(Rule::open) => {
                (" {".into(), "its statements stand between `{` and `}`".into(), true)
            }
            _ if self.expects(Rule::right) && self.token.is_empty() => {
                (")".into(), "a cell is written `(ROW, COLUMN)`".into(), true)
            }
            [Rule::colon] => (":".into(), "a legend is written `ROLE: SYMBOL SYMBOL`".into(), true),
            [Rule::equals] => (" =".into(), example("set"), true),
            _ if self.expects(Rule::legend_break) => {
                (" /".into(), "a new line, `/` or `;` parts a legend's roles".into(), true)
            }
            _ if self.expects(Rule::comma)
                && self.token.starts_with(|c: char| c.is_alphanumeric() || c == '(') =>
            {
                (",".into(), "commas part the entries of a list".into(), false)
            }
            _ if self.expects(Rule::FROM) && self.token.starts_with('"') => {
                (" from".into(), example("grid"), true)
            }
            _ if self.expects(Rule::EXPECT)
                && !self.expects(Rule::number)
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
                (" box".into(), example("into"), true)
            }
            &[only] => {
                (format!(" {}", keyword_of(only)?), example(first_word(&self.draft.text)), true)
            }
            _ => return None,
        };
        let fix = format!("add `{}`", text.trim());
        Some(Guess::new(end..end, &text, &fix, help).certain_if(is_certain))
    }
}
