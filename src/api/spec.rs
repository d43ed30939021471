use std::path::Path;
use std::sync::Arc;

use super::Run;
use crate::check::{self, Files, Override, Program, Template};
use crate::diagnostic::{Diagnostic, Errors, Finding, Findings};
use crate::source::{self, Loader, NoFiles, Sources};
use crate::syntax;

/// A spec that has been checked and has no error.
#[derive(Debug)]
pub struct Spec {
    pub(crate) program: Program,
    warnings: Vec<Diagnostic>,
}

impl Spec {
    /// Checks the text of a spec, which may not read files. Diagnostics call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Errors> {
        Analysis::of_bytes(name, text.into(), &NoFiles, &[]).into_spec()
    }

    /// Reads and checks a spec, and the files that it names, all through the loader.
    pub fn load(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Self, Errors> {
        Analysis::of_file(path.as_ref(), loader, &[]).into_spec()
    }

    /// What is allowed, but may not be what was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Each puzzle in order, once for each combination of its parameters' values.
    ///
    /// A run's grids are built when the iterator reaches it.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.program.templates.iter().flat_map(|template| self.runs_of(template))
    }

    pub(crate) fn runs_of<'a>(&'a self, template: &'a Template) -> impl Iterator<Item = Run<'a>> {
        (0..template.runs()).map(move |index| Run::new(&self.program, template, index))
    }
}

/// All that could be made of a spec, and all that is wrong with it.
pub(crate) struct Analysis {
    /// Missing if there was no text to parse.
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// `settings` are the `NAME=VALUES` that override sweeps.
    pub fn of_file(path: &Path, loader: &dyn Loader, settings: &[String]) -> Self {
        let name = path.to_string_lossy();
        match loader.read(path) {
            Ok(bytes) => Self::of_bytes(&name, bytes, loader, settings),
            Err(error) => Self::failed(
                Finding { help: None, ..Finding::unreadable(&name, &error) },
                Sources::default(),
            ),
        }
    }

    pub fn of_bytes(name: &str, bytes: Vec<u8>, loader: &dyn Loader, settings: &[String]) -> Self {
        match source::decode(bytes) {
            Ok((text, _)) => Self::of_text(name, text, loader, settings),
            Err(cause) => Self::failed(Finding::undecodable(name, &cause), Sources::default()),
        }
    }

    pub fn of_text(name: &str, text: String, loader: &dyn Loader, settings: &[String]) -> Self {
        let (mut sources, mut findings) = (Sources::default(), Findings::default());
        sources.add(name, text);
        let files = Files::load(&mut sources, loader, &mut findings);
        let overrides: Vec<Override> = settings
            .iter()
            .filter_map(|setting| read_setting(setting, &mut sources, &mut findings))
            .collect();
        let program = check::check(sources, files, &overrides, &mut findings);
        let located = |finding| Diagnostic::new(finding, &program.sources);
        Self {
            diagnostics: findings.into_sorted().into_iter().map(located).collect(),
            program: Some(program),
        }
    }

    pub fn failed(finding: Finding, sources: Sources) -> Self {
        Self { program: None, diagnostics: vec![Diagnostic::new(finding, &Arc::new(sources))] }
    }

    pub fn into_spec(self) -> Result<Spec, Errors> {
        match self.program {
            Some(program) if !self.diagnostics.iter().any(Diagnostic::is_error) => {
                Ok(Spec { program, warnings: self.diagnostics })
            }
            _ => Err(Errors::new(self.diagnostics)),
        }
    }
}

fn read_setting(setting: &str, sources: &mut Sources, findings: &mut Findings) -> Option<Override> {
    let (name, values) = setting.split_once('=')?;
    let file = sources.add(format!("--set {name}"), values.into());
    let values =
        syntax::parse_values(values, file).map_err(|finding| findings.add(*finding)).ok()?;
    Some(Override { name: syntax::normalized(name.trim()), values })
}
