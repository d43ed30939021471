use super::record::Severity;
use super::{Code, nearest};
use crate::source::Span;
use crate::words::quoted;

/// Something to say about some places in a spec.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
    /// The first is the primary one.
    pub labels: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

impl Finding {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, labels: Vec::new(), fixes: Vec::new() }
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    /// Suggests the known word that is nearest to a wrong one, if any is near, in place of the help.
    pub fn suggest(self, span: Span, wrong: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        let Some(near) = nearest(wrong, known) else { return self };
        let fix = Fix::new(format!("write {}", quoted(near.word)), near.is_certain);
        self.help(format!("did you mean {}?", quoted(near.word))).fix(fix.edit(span, near.word))
    }

    pub fn span(&self) -> Span {
        self.labels.first().map(|&(span, _)| span).unwrap_or_default()
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

/// A change to the text that would fix a mistake.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub message: String,
    /// Whether nothing else could have been meant, so that `check --fix` may apply it.
    pub is_certain: bool,
    /// In source order, and not overlapping.
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn new(message: impl Into<String>, is_certain: bool) -> Self {
        Self { message: message.into(), is_certain, edits: Vec::new() }
    }

    /// Replaces a span. A line end in the text is written `\n`, whatever the file uses.
    pub fn edit(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push(Edit { span, text: text.into() });
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}
