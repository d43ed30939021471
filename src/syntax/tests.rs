//! Holds the grammar, the table, lowering and the parser to each other.

use fastrand::Rng;

use super::ast::{File, Kind};
use super::grammar::{Rule, apply, matched};
use super::keyword::{first_word, is_reserved, is_word_character, last_word, starts_statement};
use super::table::OTHER_SPELLINGS;
use super::tokens::{Class, tokens};
use super::{CLAUSES, Form, Keyword, parse};
use crate::diagnostic::Findings;
use crate::source::FileId;

/// The tree of a text, and whether it has no syntax error.
fn read(text: &str) -> (File, bool) {
    let mut findings = Findings::default();
    (parse(text, FileId::MAIN, &mut findings), !findings.has_errors())
}

/// Panics unless the parser and the `file` rule agree on a text, and its tokens cover it.
pub(crate) fn hold_to_grammar(text: &str) {
    let (tree, is_sound) = read(text);
    assert_eq!(is_sound, apply(Rule::file, text).is_ok(), "parser, then grammar: {text:?}");
    let tokens = tokens(text, FileId::MAIN, &tree);
    let joined: String = tokens.iter().map(|token| &text[token.span.range()]).collect();
    let visible = |text: &str| text.replace(char::is_whitespace, "");
    assert_eq!(visible(&joined), visible(text));
    assert!(!is_sound || tokens.iter().all(|token| token.class != Class::Stray), "{text:?}");
}

/// A form's spelling with a value for each placeholder.
fn filled(form: Form) -> String {
    let words = form.spelling().split(' ').filter_map(|word| {
        Some(match word {
            "..." => return None,
            "NAME" | "ITEM," | "LABEL" | "LABEL," | "SYMBOL" | "PIECE" | "PIECE," | "COLOR"
            | "COLOR," => "a",
            "CELLS" => "(1, 2..3)",
            "SIDE" => "top",
            "SHAPE" if matches!(form, Form::CostGrid | Form::WeightGrid) => "a",
            "SHAPE" | "SIZE" => "1 x 2 x 3",
            "K" | "N" | "T" => "2",
            "ROLE:" => "open:",
            word => word,
        })
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A file with one statement or head of a form.
pub(crate) fn sample(form: Form) -> String {
    in_its_place(form, &filled(form))
}

fn in_its_place(form: Form, statement: &str) -> String {
    match form.kinds().first() {
        Some(kind) => format!("{} {{ {statement} }}", kind.name()),
        None => statement.into(),
    }
}

fn keyword_rules() -> impl Iterator<Item = Rule> {
    let is_keyword = |rule: &Rule| format!("{rule:?}").starts_with(char::is_uppercase);
    Rule::all_rules().iter().copied().filter(is_keyword).filter(|&rule| rule != Rule::WHITESPACE)
}

fn spellings() -> impl Iterator<Item = &'static str> {
    let standard = Keyword::ALL.iter().map(|keyword| keyword.spelling());
    standard.chain(OTHER_SPELLINGS.iter().map(|other| other.0))
}

#[test]
fn the_grammar_and_the_enum_have_the_same_keywords() {
    for rule in keyword_rules() {
        let keyword = Keyword::of_rule(rule).unwrap_or_else(|| panic!("{rule:?} has no keyword"));
        for word in spellings() {
            let is_its = word == keyword.spelling()
                || OTHER_SPELLINGS.iter().any(|other| (other.0, other.1) == (word, keyword));
            assert_eq!(matched(rule, &word.to_uppercase()) > 0, is_its, "{rule:?} and {word}");
            assert_eq!(matched(rule, &format!("{word}_")), 0);
        }
    }
    for line in include_str!("../../grammar/puzzle.pest").lines() {
        for word in line.split("^\"").skip(1).map(first_word).filter(|&word| word != "x") {
            assert!(line.starts_with(char::is_uppercase), "`{word}` needs a rule of its own");
            assert!(Keyword::of(word).is_some(), "`{word}` is no keyword");
        }
    }
}

#[test]
fn every_keyword_is_explained() {
    let spellings = Form::all().iter().map(|form| form.spelling());
    let spellings = spellings.chain(CLAUSES.iter().map(|clause| clause.0));
    let words: Vec<&str> = spellings.flat_map(|spelling| spelling.split(' ')).collect();
    for keyword in Keyword::ALL {
        assert!(words.contains(&keyword.spelling()), "no form or clause has `{keyword}`");
    }
}

#[test]
fn no_more_words_are_reserved_than_in_the_first_release() {
    assert_eq!(spellings().filter(|word| is_reserved(word)).count(), 55);
}

#[test]
fn only_a_reserved_keyword_ends_a_list_that_goes_on_after_a_comma() {
    for word in spellings() {
        let ends_list = matched(Rule::comma, &format!(",\n{word}")) == 1;
        assert_eq!(ends_list, is_reserved(word) && starts_statement(word), "{word}");
    }
}

#[test]
fn a_free_keyword_is_a_name_and_a_label() {
    for word in spellings().filter(|word| !is_reserved(word)) {
        let text = format!(
            "piece {word} {{ XX }}\ngrid {word} 2 x 2\n\
             tile {word} for {word} in {word} {{ grid {word}; pieces a,\n{word}\nleave b,\n{word} }}"
        );
        let (tree, is_sound) = read(&text);
        assert!(is_sound && tree.puzzles[0].statements.len() == 3, "{text}");
        assert!(crate::Spec::parse("free", &format!("piece {word} 1 x 2")).is_ok(), "{word}");
    }
}

#[test]
fn each_form_is_read_as_itself() {
    for &form in Form::all() {
        let (tree, is_sound) = read(&sample(form));
        assert!(is_sound, "{}", sample(form));
        let mut statements = tree.puzzles.iter().flat_map(|puzzle| &puzzle.statements);
        match statements.next().or(tree.definitions.first()) {
            Some(statement) => assert_eq!(statement.body.form(), Some(form)),
            None => assert_eq!(
                Some(tree.puzzles[0].head.as_ref().unwrap().kind),
                Kind::of(form.words())
            ),
        }
        let in_file = filled(form);
        assert_eq!(read(&in_file).1, form.is_top_level(), "{in_file}");
        hold_to_grammar(&in_file);
        hold_to_grammar(&format!("tile {{ {in_file} }}"));
    }
}

#[test]
fn each_form_has_meanings_and_sound_examples() {
    for &form in Form::all() {
        let row = form.row();
        assert!(
            row.meanings.len() == 1 || row.meanings.len() == row.kinds.len().max(1),
            "{form:?}"
        );
        let has_example = |other: &Form| !other.row().examples.is_empty();
        assert!(
            Form::all().iter().any(|other| other.keyword() == form.keyword() && has_example(other))
        );
        for example in row.examples {
            assert!(example.starts_with(form.words()), "{example}");
            assert!(read(&in_its_place(form, &example.replace("{ ... }", "{ }"))).1, "{example}");
        }
    }
}

/// Lowering panics on a form that it lacks, so this tries all that the grammar lets follow each
/// start of a statement.
#[test]
fn all_that_the_grammar_takes_is_lowered() {
    let mut starts: Vec<String> =
        spellings().filter(|word| starts_statement(word)).map(Into::into).collect();
    let mut forms = Vec::new();
    for _ in 0..7 {
        let mut longer = Vec::new();
        for start in starts {
            let statement = apply(Rule::statement, &start)
                .is_ok()
                .then(|| read(&format!("tile {{ {start} }}")).0);
            forms.extend(
                statement
                    .iter()
                    .flat_map(|tree| &tree.puzzles[0].statements)
                    .filter_map(|statement| statement.body.form()),
            );
            let Err(stuck) = apply(Rule::statement, &format!("{start} \"")).map(drop) else {
                continue;
            };
            let goes_on = |_: &&Rule| stuck.offset > start.len();
            let next = stuck.expected.iter().filter(goes_on).filter_map(|&rule| match rule {
                Rule::number | Rule::interval => Some("2"),
                Rule::name | Rule::item | Rule::bare_label => Some("a"),
                Rule::size => Some("2 x 2"),
                Rule::sight => Some("top a"),
                _ => Keyword::of_rule(rule).map(Keyword::spelling),
            });
            longer.extend(next.map(|word| format!("{start} {word}")));
        }
        longer.sort();
        longer.dedup();
        assert!(longer.len() < 10_000, "too many to try");
        starts = longer;
    }
    assert!(Form::all().iter().all(|form| !form.is_query() || forms.contains(form)), "{forms:?}");
}

#[test]
fn the_parser_takes_what_the_grammar_takes_and_no_more() {
    let marks =
        ["\n", "\r", ";", ",", "{", "}", "{ X }", "{\nX\n}", "// c\n", "\"", "$n", "x", "2", "a"];
    let (mut rng, mut sound) = (Rng::with_seed(1), 0);
    for _ in 0..6000 {
        let samples = [(); 2].map(|()| sample(*rng.choice(Form::all()).unwrap())).join("\n");
        let mut words: Vec<&str> = samples.split(' ').collect();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..words.len());
            match rng.u8(..5) {
                0 => words[at] = "",
                1 => words[at] = rng.choice(Keyword::ALL).unwrap().spelling(),
                2 => words[at] = rng.choice(marks).unwrap(),
                _ => words.insert(at, rng.choice(marks).unwrap()),
            }
        }
        let text = words.join(" ");
        hold_to_grammar(&text);
        sound += usize::from(read(&text).1);
    }
    assert!((300..5700).contains(&sound), "{sound}");
}

#[test]
fn tokens_say_what_each_word_is_there_for() {
    use Class::*;
    let text =
        "tile t for n in 1..2 // c\n{ pieces $n L except $n, // d\nI; count // e\nexpect $n }";
    let classes: Vec<Class> =
        tokens(text, FileId::MAIN, &read(text).0).iter().map(|token| token.class).collect();
    #[rustfmt::skip]
    assert_eq!(classes, [
        Kind, Title, Word, NewParameter, Word, Amount, Dots, Amount, Comment, Open,
        Verb, Amount, Pieces, Word, Excepted, Comma, Comment, Pieces, Separator,
        Verb, Comment, Word, Label, Close,
    ]);
}

#[test]
fn a_word_is_what_the_grammar_takes_as_one() {
    for word in ["one-sided", "L_3", "e\u{301}t\u{e9}", "🧩a"] {
        assert_eq!(first_word(&format!("{word}×2")), word);
        assert_eq!(last_word(&format!("2\u{a0}{word}")), word);
        assert!(word.chars().all(is_word_character));
    }
}
