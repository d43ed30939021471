//! What to say where the grammar got stuck.

use super::draft::Draft;
use super::grammar::{Rule, Stuck};
use super::place::Place;
use super::table::Keyword;
use crate::diagnostic::{Code, Finding};
use crate::solve::sorting::sort_by_key;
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
        Rule::number | Rule::interval => place.expects(Rule::EXCEPT),
        Rule::fraction | Rule::LAST => true,
        Rule::string => [Rule::bare_label, Rule::symbol, Rule::title]
            .into_iter()
            .any(|other| place.expects(other)),
        _ => false,
    };
    for words in place.fitting().filter(|&rule| !is_rare(rule)).flat_map(in_words) {
        if !expected.contains(&words) {
            expected.push(words);
        }
    }
    sort_by_key(&mut expected, |words| words.starts_with("the end"));
    let token = invisible_name(place.token).unwrap_or_else(|| quoted(place.token));
    let message = match (listed(&expected, "or").as_str(), place.token) {
        ("", "") => "this statement is not complete".into(),
        ("", _) => format!("{token} cannot stand here"),
        (expected, "") => format!("expected {expected}, but the statement ends here"),
        (expected, _) => format!("expected {expected}, but found {token}"),
    };
    let label = match (expected.len(), place.before().split_whitespace().next_back()) {
        (1 | 2, _) => format!("expected {}", listed(&expected, "or")),
        (_, Some(last)) if place.token.is_empty() => format!("more must follow {}", quoted(last)),
        (_, Some(last)) => format!("this cannot follow {}", quoted(last)),
        (_, None) => "nothing starts like this".into(),
    };
    let is_variable = place.expects_number()
        && matches!(place.token, "n" | "m" | "k" | "N" | "M" | "K")
        || place.expects(Rule::times) && place.rest_of_line().starts_with("..");
    Finding::new(Code::Syntax, message)
        .label(draft.span(place.token_range()), label)
        .help(match is_variable {
            true => "for a number that varies, write `for n in 1..5` before the puzzle's brace, and `$n` here".into(),
            false => place.examples(),
        })
}

fn in_words(rule: Rule) -> Vec<String> {
    let words: &[&str] = match rule {
        Rule::parameter | Rule::color_follows | Rule::colored => &[],
        Rule::number | Rule::fraction => &["a number"],
        Rule::name | Rule::title | Rule::word => &["a name"],
        Rule::string => &["a quoted text"],
        Rule::bare_label => &["a number", "a label"],
        Rule::symbol => &["a symbol"],
        Rule::role | Rule::legend_entry => &["a role"],
        Rule::size | Rule::value_size | Rule::size_follows => &["a size"],
        Rule::interval | Rule::stretch => &["a number"],
        Rule::pair_follows => &["`COLOR on COLOR`"],
        Rule::sight => &["a side such as `top`"],
        Rule::color_pair => &["a colour"],
        Rule::drawn => &["a picture"],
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
        _ => {
            return Keyword::of_rule(rule)
                .map(|keyword| quoted(keyword.spelling()))
                .into_iter()
                .collect();
        }
    };
    words.iter().map(|&words| words.into()).collect()
}
