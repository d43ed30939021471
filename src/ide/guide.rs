//! Pages on the language for a terminal, written from its tables.

use super::glossary;
use crate::check::lookup::roles;
use crate::model::tile::catalog;
use crate::syntax::ast::Kind;
use crate::syntax::{CLAUSES, Form, Keyword, TERMS, advice};
use crate::words::listed;

/// The language as a whole.
pub(crate) fn overview() -> String {
    let definitions = Form::in_file().filter(|form| Kind::of(form.keyword().spelling()).is_none());
    let shared = ["for", "expect", "from"].into_iter().filter_map(glossary::word);
    [
        "A spec holds puzzles. Between a puzzle's braces stand its statements, one a line or with `;`\n\
         between them: a grid, some settings, and the queries to answer. `//` starts a comment.\n\n    \
         tile tray { grid 6 x 10; pieces pentominoes; count distinct }\n"
            .into(),
        section("Kinds of puzzle", Kind::ALL.iter().map(|&kind| entry(head(kind), None))),
        section("In any of them", shared.map(|term| described(term.form, term.meaning))),
        section("Outside a puzzle", definitions.map(|form| entry(form, None))),
        section("Built-in sets of pieces", [format!("  {}\n", listed(catalog::SETS.iter().map(|set| set.0), "and"))]),
    ]
    .join("\n")
}

/// A kind of puzzle, a built-in set, a keyword, a role, a term, or what comes nearest to everyday words.
pub(crate) fn page(words: &str) -> Option<String> {
    if let Some(kind) = Kind::of(words) {
        return Some(of_kind(kind));
    }
    if let Some((name, _, meaning)) = catalog::SETS.iter().find(|set| set.0 == words) {
        return Some(described(name, meaning));
    }
    let singular = Keyword::of(words).map_or(words, |keyword| keyword.singular());
    let has_words = |spelling: &str| {
        [words, singular]
            .iter()
            .any(|words| format!(" {spelling} ").contains(&format!(" {words} ")))
    };
    let words = Keyword::of(words).map_or(words, |keyword| keyword.spelling());
    let forms =
        Form::all().iter().filter(|form| has_words(form.spelling()) || form.words() == words);
    let forms = forms.flat_map(|&form| {
        let kinds = Vec::from_iter(form.kinds().iter().map(|&kind| Some(kind)));
        let differs = kinds.iter().any(|&kind| form.meaning(kind) != form.meaning(None));
        let kinds = if differs { kinds } else { vec![None] };
        kinds.into_iter().map(move |kind| placed(form, kind))
    });
    let clauses = CLAUSES.iter().filter(|clause| has_words(clause.0));
    let roles = Kind::ALL.iter().filter_map(|&kind| {
        let role = format!("legend {{ {singular}: SYMBOL ... }}  ({})", kind.name());
        Some(described(&role, &glossary::role(kind, singular)?))
    });
    let exact: String = forms.chain(clauses.map(|it| described(it.0, it.1))).chain(roles).collect();
    let near = || {
        let of_kind = |(kinds, lines): (Vec<Kind>, Vec<String>)| {
            let title =
                format!("In a {} puzzle", listed(kinds.iter().map(|kind| kind.name()), "or"));
            section(&title, lines.iter().map(|line| format!("  {line}\n")))
        };
        Vec::from_iter(advice::search(words).into_iter().map(of_kind)).join("\n")
    };
    let term = TERMS.iter().find(|term| term.0 == words || Some(term.0) == words.strip_suffix('s'));
    let term = term.map(|&(term, meaning)| described(term, meaning)).unwrap_or_default();
    Some(term + &if exact.is_empty() { near() } else { exact }).filter(|page| !page.is_empty())
}

fn of_kind(kind: Kind) -> String {
    let forms = |is_query| {
        let forms = Form::in_puzzle(Some(kind)).filter(move |form| form.is_query() == is_query);
        forms.map(move |form| entry(form, Some(kind)))
    };
    let roles = roles(kind).into_iter();
    let roles = roles.filter_map(|(name, _)| Some(described(name, &glossary::role(kind, name)?)));
    let is_for_items = |clause: &&(&str, &str)| {
        clause.0.contains(" NAME") && !clause.0.starts_with("for ") || clause.0.starts_with("box ")
    };
    let items = CLAUSES.iter().filter(is_for_items).map(|it| described(it.0, it.1));
    let sections = [
        Some(entry(head(kind), None)),
        Some(section("Statements", forms(false))),
        (kind == Kind::Tile).then(|| section("In an item of `pieces`", items)),
        Some(section("Queries", forms(true))),
        Some(section("Roles of a picture's symbols", roles)),
    ];
    Vec::from_iter(sections.into_iter().flatten()).join("\n")
}

fn head(kind: Kind) -> Form {
    match kind {
        Kind::Fold => Form::Fold,
        Kind::Tile => Form::Tile,
        Kind::Spread => Form::Spread,
    }
}

fn section(title: &str, entries: impl IntoIterator<Item = String>) -> String {
    format!("{title}\n{}", String::from_iter(entries))
}

fn entry(form: Form, kind: Option<Kind>) -> String {
    described(form.spelling(), form.meaning(kind))
}

/// A form with the puzzles that take it, and its examples.
fn placed(form: Form, kind: Option<Kind>) -> String {
    let kinds = form.kinds().iter().filter(|&&own| kind.is_none_or(|kind| kind == own));
    let mut places = Vec::from_iter(kinds.map(|kind| kind.name()));
    places.extend(form.is_top_level().then_some("outside a puzzle"));
    let examples = form.examples().iter().filter(|&&example| example != form.spelling());
    let examples = String::from_iter(examples.map(|example| format!("          {example}\n")));
    described(&format!("{}  ({})", form.spelling(), places.join(", ")), form.meaning(kind))
        + &examples
}

fn described(name: &str, meaning: &str) -> String {
    format!("  {name}\n      {meaning}\n")
}
