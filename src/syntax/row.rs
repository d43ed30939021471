//! What a row of the table holds, and the notation that the table is written in.

use super::kind::Kind;
use super::table::Form;

/// All that is known of one form of statement, but for what it does to a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Keywords, and in capitals the placeholders of `pattern.rs`, which stand for its arguments.
    pub spelling: &'static str,
    /// What messages call it, unless that is its first keywords. Forms of one name are one statement.
    pub name: Option<&'static str>,
    /// The puzzles that may hold it.
    pub kinds: &'static [Kind],
    /// Whether it may stand outside any puzzle.
    pub is_top_level: bool,
    /// The help for a second one in a puzzle, if it may not repeat.
    pub once: Option<&'static str>,
    /// Only a query gives a value.
    pub gives: Option<Gives>,
    /// Its name in a document, for good. `into.box` is `box` inside `into`. Two forms may share a
    /// name if one lacks the other's only argument, or if their fields differ.
    pub stored: Option<&'static str>,
    /// In a document, the name of each argument, which several need. A further one is a flag.
    pub fields: &'static [&'static str],
    /// The form before which help lists it, unless it keeps its own place.
    pub listed_before: Option<Form>,
    /// For the help of a syntax error, which shows those of all forms with the same first keyword.
    pub examples: &'static [&'static str],
    /// A hint's example with `<placeholders>` for the user's own values: see `advice/template.rs`.
    pub template: Option<&'static str>,
    /// What people call it who do not know its keywords: words and short phrases in lower case, with
    /// commas between them. A phrase counts if a line has all its words, in any order or inflection.
    pub everyday: &'static str,
    /// How a list to pick from puts it, with the placeholders of its spelling: a query as a question,
    /// and a setting as a rule. One for all its kinds, or one for each. Without any, it is not listed.
    pub offers: &'static [&'static str],
    /// One for all its kinds, or one for each.
    pub meanings: &'static [&'static str],
}

/// The values that a query can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gives {
    SomeOrNone,
    LabelOrNone,
    /// A count, or an optimum of a puzzle that may have no solution.
    NumberOrNone,
    /// The same, but it may have a fraction.
    AmountOrNone,
    /// An optimum that always exists, and may have a fraction.
    Amount,
    /// How many solutions were listed, which is at most the query's argument.
    List,
}

pub(super) const fn setting(spelling: &'static str, kinds: &'static [Kind]) -> Row {
    Row {
        spelling,
        name: None,
        kinds,
        is_top_level: false,
        once: None,
        gives: None,
        stored: None,
        fields: &[],
        listed_before: None,
        examples: &[],
        template: None,
        everyday: "",
        offers: &[],
        meanings: &[],
    }
}

pub(super) const fn query(spelling: &'static str, kinds: &'static [Kind], gives: Gives) -> Row {
    Row { gives: Some(gives), ..setting(spelling, kinds) }
}

pub(super) const fn top_level(spelling: &'static str) -> Row {
    setting(spelling, &[]).also_top_level()
}

impl Row {
    pub const fn also_top_level(self) -> Self {
        Self { is_top_level: true, ..self }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub const fn once(self) -> Self {
        self.once_with_help("remove one")
    }

    pub const fn once_with_help(self, help: &'static str) -> Self {
        Self { once: Some(help), ..self }
    }

    pub const fn stored(self, name: &'static str) -> Self {
        Self { stored: Some(name), ..self }
    }

    pub const fn fields(self, fields: &'static [&'static str]) -> Self {
        Self { fields, ..self }
    }

    pub const fn listed_before(self, form: Form) -> Self {
        Self { listed_before: Some(form), ..self }
    }

    pub const fn examples(self, examples: &'static [&'static str]) -> Self {
        Self { examples, ..self }
    }

    pub const fn template(self, template: &'static str) -> Self {
        Self { template: Some(template), ..self }
    }

    pub const fn everyday(self, everyday: &'static str) -> Self {
        Self { everyday, ..self }
    }

    pub const fn offered(self, offers: &'static [&'static str]) -> Self {
        Self { offers, ..self }
    }

    pub const fn means(self, meanings: &'static [&'static str]) -> Self {
        Self { meanings, ..self }
    }
}

/// Makes each row a constant of `Form`, which is named and matched as a variant would be.
macro_rules! forms {
    (in $table:path; $($form:ident = $row:expr,)*) => {
        enum Index {
            $($form,)*
        }

        #[allow(non_upper_case_globals)]
        impl Form {
            $(pub const $form: Self = Self { table: $table, index: Index::$form as u8 };)*
        }

        pub(super) const ROWS: &[(Form, &str, Row)] = &[$((Form::$form, stringify!($form), $row),)*];
    };
}

macro_rules! keywords {
    (reserved { $($reserved:ident $spelling:literal $($rule:ident)?,)* } free { $($free:tt)* }) => {
        keywords! { $($reserved $spelling $($rule)?,)* $($free)* }

        impl Keyword {
            pub(in crate::syntax) const RESERVED: &[Self] = &[$(Self::$reserved,)*];
        }
    };
    ($($keyword:ident $spelling:literal $($rule:ident)?,)*) => {
        /// A word of the language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Keyword {
            $($keyword,)*
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$keyword,)*];

            /// Its standard spelling.
            pub const fn spelling(self) -> &'static str {
                match self {
                    $(Self::$keyword => $spelling,)*
                }
            }

            /// The keyword that a rule of the grammar matches, if it is a keyword's rule.
            pub(in crate::syntax) fn of_rule(rule: Rule) -> Option<Self> {
                match rule {
                    $($(Rule::$rule => Some(Self::$keyword),)?)*
                    _ => None,
                }
            }
        }
    };
}

pub(super) use {forms, keywords};
