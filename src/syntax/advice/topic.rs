//! All that advice can point to: the forms of the table, and its hints.

use std::sync::LazyLock;

use super::terms::terms;
use crate::model::tile::catalog;
use crate::syntax::kind::Kind;
use crate::syntax::pattern::{self, Part};
use crate::syntax::row::Row;
use crate::syntax::table::hints::{Action, HINTS};
use crate::syntax::table::unsupported::UNSUPPORTED;
use crate::syntax::table::{Form, Keyword};

pub(super) struct Topic {
    pub row: &'static Row,
    pub form: Option<Form>,
    pub action: Action,
    pub parts: Vec<Part>,
    /// The forms of the statements that it writes.
    pub writes: Vec<Form>,
    /// The terms of its own keywords.
    pub keywords: Vec<String>,
    /// Those of each of its everyday phrases.
    phrases: Vec<Vec<String>>,
}

impl Topic {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Topic>> = LazyLock::new(|| {
            let forms = Form::all().iter().map(|&it| Topic::new(it.row(), Some(it), Action::Write));
            let hints = HINTS.iter().map(|(action, row)| Topic::new(row, None, *action));
            let refusals = UNSUPPORTED.iter().map(|row| Topic::new(row, None, Action::Refuse));
            forms.chain(hints).chain(refusals).collect()
        });
        &ALL
    }

    /// Those of a kind of puzzle, or of any.
    pub fn of(kind: Option<Kind>) -> impl Iterator<Item = &'static Self> {
        let fits = move |own: &Kind| kind.is_none_or(|kind| kind == *own);
        Self::all().iter().filter(move |topic| topic.row.kinds.iter().any(fits))
    }

    fn new(row: &'static Row, form: Option<Form>, action: Action) -> Self {
        let parts = if action == Action::Write { pattern::parts(row.spelling) } else { Vec::new() };
        // A hint is made of other forms' keywords, which should lead to those forms.
        let keywords = parts.iter().filter(|_| form.is_some()).flat_map(|part| match part {
            Part::Keyword(keyword) => terms(keyword.spelling()),
            _ => Vec::new(),
        });
        let phrases = row.everyday.split(',').map(terms).filter(|phrase| !phrase.is_empty());
        let form_of = |statement: &str| {
            let forms = Form::in_puzzle(row.kinds.first().copied());
            forms.filter(|it| statement.starts_with(it.words())).max_by_key(|it| it.words().len())
        };
        let writes = match (form, action) {
            (None, Action::Write) => row.spelling.split(" ; ").filter_map(form_of).collect(),
            _ => Vec::from_iter(form),
        };
        let (keywords, phrases) = (keywords.collect(), phrases.collect());
        Self { row, form, action, keywords, phrases, parts, writes }
    }

    pub fn is_query(&self) -> bool {
        self.writes.iter().any(|form| form.is_query())
    }

    /// Which of some terms it accounts for, and the length of its longest phrase among them.
    pub fn explains(&self, terms: &[String]) -> (Vec<bool>, usize) {
        let is_there = |phrase: &&Vec<String>| phrase.iter().all(|term| terms.contains(term));
        let phrases = Vec::from_iter(self.phrases.iter().filter(is_there));
        let is_explained =
            |term| self.keywords.contains(term) || phrases.iter().any(|it| it.contains(term));
        let longest = phrases.iter().map(|phrase| phrase.len()).max().unwrap_or(0);
        (terms.iter().map(is_explained).collect(), longest)
    }

    pub fn has_term(&self, term: &String) -> bool {
        self.keywords.contains(term) || self.phrases.iter().any(|phrase| phrase.contains(term))
    }
}

/// The first keyword of the definition that an everyday word stands for.
pub(in crate::syntax) fn definition_called(word: &str) -> Option<Keyword> {
    let terms = terms(word);
    let named = Topic::all().iter().filter(|topic| topic.explains(&terms).1 > 0);
    let mut forms = named.filter_map(|topic| topic.form).filter(|form| form.is_top_level());
    Some(forms.find(|form| Kind::of(form.keyword().spelling()).is_none())?.keyword())
}

/// The one of some roles that an everyday word stands for, as `start` does for `source`.
pub(crate) fn role_called(
    word: &str,
    mut roles: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let terms = terms(word);
    let is_called = |topic: &Topic| topic.explains(&terms).0.contains(&true);
    let is_about = |topic: &Topic, role: &str| topic.form.is_some_and(|form| form.words() == role);
    roles.find(|role| Topic::all().iter().any(|topic| is_about(topic, role) && is_called(topic)))
}

/// Whether a word is one of the language's, or one that people use for them. It is then no typo.
pub(in crate::syntax) fn is_known(word: &str) -> bool {
    let terms = terms(word);
    terms.iter().all(|term| Topic::all().iter().any(|topic| topic.has_term(term)))
}

/// Whether a word is more likely part of a sentence than a name or a label.
pub(in crate::syntax) fn is_wording(word: &str) -> bool {
    let is_name = catalog::piece(word).is_some() || catalog::set(word).is_some();
    word.len() > 1 && word.chars().all(char::is_lowercase) && !is_name && is_known(word)
}
