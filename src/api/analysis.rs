use std::sync::Arc;

use super::source::only;
use super::{Selection, Spec};
use crate::check::{self, Program};
use crate::diagnostic::{Diagnostic, Errors, Finding, Findings};
use crate::import::burrtools;
use crate::import::document::{self, Document, Notation};
use crate::source::{Loader, NoFiles, Sources};

/// All that could be made of a spec, and all that is wrong with it.
#[derive(Debug)]
pub struct Analysis {
    /// Missing if there was no text to parse.
    pub(crate) program: Option<Program>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(super) selection: Selection,
}

impl Analysis {
    /// The errors and warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The name of each text that went into the spec. A file's name is its path.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.program.iter().flat_map(|program| program.sources.names())
    }

    /// The spec, unless it has an error.
    pub fn into_spec(self) -> Result<Spec, Errors> {
        match self.program {
            Some(program) if !self.diagnostics.iter().any(Diagnostic::is_error) => {
                Ok(Spec::new(program, self.diagnostics, self.selection))
            }
            _ => Err(Errors::new(self.diagnostics)),
        }
    }

    /// The text is a spec, a document in RON or JSON, or the XML of a BurrTools file.
    pub(crate) fn of_text(
        name: &str,
        text: String,
        loader: &dyn Loader,
        settings: &[(String, String)],
    ) -> Self {
        if burrtools::is_burrtools(name, &text) {
            return Self::of_burrtools(name, text, settings);
        }
        let document = Notation::of(name, &text).map(|notation| document::read(&text, notation));
        let sources = only(name, text);
        match document {
            None => Self::of_sources(sources, loader, settings, Findings::default()),
            Some(Ok(document)) => Self::of_document(name, &document, settings),
            Some(Err(finding)) => Self::failed(*finding, sources),
        }
    }

    pub(super) fn of_document(
        name: &str,
        document: &Document,
        settings: &[(String, String)],
    ) -> Self {
        match document::print(document) {
            Ok(printed) => {
                let mut sources = only(name, printed.text);
                sources.document_paths = Some(printed.paths);
                Self::of_sources(
                    sources,
                    &document.files_beside(name),
                    settings,
                    Findings::default(),
                )
            }
            Err(finding) => {
                let message = format!("in `{name}`, {}", finding.message);
                Self::failed(Finding { message, ..*finding }, Sources::default())
            }
        }
    }

    fn of_burrtools(name: &str, xml: String, settings: &[(String, String)]) -> Self {
        let (text, warning) = match burrtools::to_spec(&xml) {
            Ok(spec) => spec,
            Err(finding) => return Self::failed(*finding, only(name, xml)),
        };
        let mut sources = only(name, text);
        sources.document_paths = Some(Vec::new());
        let mut analysis = Self::of_sources(sources, &NoFiles, settings, Findings::default());
        analysis.diagnostics.extend(warning.map(|it| Diagnostic::new(it, &Arc::default())));
        analysis
    }

    pub(super) fn of_sources(
        sources: Sources,
        loader: &dyn Loader,
        settings: &[(String, String)],
        findings: Findings,
    ) -> Self {
        let (program, findings) = check::analyse(sources, loader, settings, findings);
        let located = |finding| Diagnostic::new(finding, &program.sources);
        Self {
            diagnostics: findings.into_iter().map(located).collect(),
            program: Some(program),
            selection: Selection::new(),
        }
    }

    fn failed(finding: Finding, sources: Sources) -> Self {
        let diagnostics = vec![Diagnostic::new(finding, &Arc::new(sources))];
        Self { program: None, diagnostics, selection: Selection::new() }
    }
}
