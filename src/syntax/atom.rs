use crate::source::Span;

/// A number, name, label, string or parameter.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub span: Span,
    /// Without its quotes or its `$`.
    pub text: Box<str>,
    pub quoting: Quoting,
}

impl Atom {
    /// A number, name or label without quotes.
    pub fn bare(span: Span, text: &str) -> Self {
        Self { span, text: text.into(), quoting: Quoting::Bare }
    }

    pub fn is_bare(&self) -> bool {
        self.quoting == Quoting::Bare
    }

    pub fn is_quoted(&self) -> bool {
        self.quoting == Quoting::Quoted
    }

    pub fn is_parameter(&self) -> bool {
        self.quoting == Quoting::Parameter
    }

    /// Its text, with the `$` if it is a parameter.
    pub fn written(&self) -> String {
        format!("{}{}", if self.is_parameter() { "$" } else { "" }, self.text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    Bare,
    Quoted,
    Parameter,
}
