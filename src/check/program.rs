use std::sync::{Arc, Mutex, PoisonError};

use super::cache::{Cache, RUNS_IN_BUDGET};
use super::definitions::Definitions;
use super::files::Files;
use super::index::Index;
use super::kinds::KindCaches;
use super::picture_files::{Client, Reader};
use super::pieces;
use super::plan::Bound;
use super::scope::Scope;
use super::sweep::Override;
use super::template::Template;
use crate::diagnostic::{Code, Finding, Findings};
use crate::source::{FileId, Loader, Sources};
use crate::syntax::advice::Advice;
use crate::syntax::ast::{Kind, Shape};

/// A spec with all that it uses, checked as far as that was possible.
#[derive(Debug)]
pub(crate) struct Program {
    pub sources: Arc<Sources>,
    pub files: Files,
    /// One for each puzzle of the spec itself that has a readable head.
    pub templates: Vec<Template>,
    pub index: Index,
    definitions: Definitions,
    caches: Mutex<(Cache, KindCaches)>,
}

/// Loads and checks the main text of `sources`, and gives all that it found in source order.
///
/// Each override is a parameter's name, and other values for it as a `for` would list them.
pub(crate) fn analyse(
    sources: Sources,
    loader: &dyn Loader,
    overrides: &[(String, String)],
    findings: Findings,
) -> (Program, Vec<Finding>) {
    analyse_for(Client::Runner, sources, loader, overrides, findings)
}

/// The same for an editor, which cannot wait for millions of runs. The program is not to be run.
pub(crate) fn skim(sources: Sources, loader: &dyn Loader) -> (Program, Vec<Finding>) {
    analyse_for(Client::Editor, sources, loader, &[], Findings::default())
}

fn analyse_for(
    client: Client,
    mut sources: Sources,
    loader: &dyn Loader,
    overrides: &[(String, String)],
    mut findings: Findings,
) -> (Program, Vec<Finding>) {
    let mut files =
        Files::load(Reader { client, sources: &mut sources, loader, findings: &mut findings });
    let overrides: Vec<Override> = overrides
        .iter()
        .filter_map(|(name, values)| Override::parse(name, values, &mut sources, &mut findings))
        .collect();
    let set = |name: &str| Some(&overrides.iter().rfind(|other| *other.name == *name)?.values[..]);
    files
        .load_swept(Reader { client, sources: &mut sources, loader, findings: &mut findings }, set);
    let most_runs = if client == Client::Editor { RUNS_IN_BUDGET } else { usize::MAX };
    let program = check(sources, files, &overrides, &mut findings, most_runs);
    let findings = findings.into_sorted().into_iter();
    let mut findings = Vec::from_iter(findings.map(|finding| advised(finding, &program)));
    // Several names of one statement may have led to the same advice.
    let edited = |finding: &Finding| Some(finding.fixes.first()?.edits.first()?.span);
    findings.dedup_by(|one, other| {
        one.help == other.help && edited(one).is_some_and(|span| edited(other) == Some(span))
    });
    (program, findings)
}

/// An unknown name such as `torus` or `door` may ask for what the language does not have, and one
/// as in `cost digits` may be an everyday word for a keyword.
fn advised(finding: Finding, program: &Program) -> Finding {
    if finding.code != Code::UnknownName || finding.fixes.iter().any(|fix| fix.is_certain) {
        return finding;
    }
    let span = finding.span();
    let puzzle = program.files.main().puzzles.iter().find(|puzzle| puzzle.span.contains(span));
    // Outside a puzzle, only pieces are named.
    let kind = puzzle.and_then(|puzzle| puzzle.head.as_ref()).map_or(Kind::Tile, |head| head.kind);
    let advice = Advice::new(program.sources.slice(span), span, Some(kind));
    if advice.is_unsupported() {
        return advice.add_to(finding, None, "");
    }
    let Some(puzzle) = puzzle else { return finding };
    let statement = puzzle.statements.iter().find(|it| it.span.contains(span));
    let Some(whole) = statement.map(|it| it.span) else {
        return finding;
    };
    let text = program.sources.text(whole.file);
    let advice = Advice::in_puzzle(text, whole, puzzle);
    match advice.rewords(program.sources.slice(whole)) {
        true => advice.add_to(finding, Some(puzzle), text),
        false => finding,
    }
}

/// Checks every definition, and every run of every puzzle in the first file.
fn check(
    sources: Sources,
    files: Files,
    overrides: &[Override],
    findings: &mut Findings,
    most_runs: usize,
) -> Program {
    let mut cache = Cache::with_budget_for(&sources);
    let definitions = Definitions::collect(&files, findings);
    let mut scope = Scope::new(&sources, &files, &definitions, &mut cache, findings);
    check_definitions(&mut scope);
    let templates = Template::all(&mut scope, overrides);
    let mut kind_caches = KindCaches::default();
    for template in &templates {
        let mut scope = Scope::new(&sources, &files, &definitions, &mut cache, findings);
        template.check(&mut scope, &mut kind_caches, most_runs);
    }
    if files.main().puzzles.is_empty()
        && files.main().definitions.is_empty()
        && !findings.has_errors()
    {
        findings.add(no_puzzle());
    }
    let index = std::mem::take(&mut cache.index);
    cache.lift_budget();
    Program {
        sources: Arc::new(sources),
        files,
        templates,
        index,
        definitions,
        caches: Mutex::new((cache, kind_caches)),
    }
}

/// Checks every definition, used or not. A grid's picture waits for a puzzle's legend.
fn check_definitions(scope: &mut Scope<'_>) {
    pieces::resolve_definitions(scope);
    for shape in scope.definitions.grid_shapes() {
        if let Shape::Size(_) | Shape::Polygon { .. } = shape {
            scope.figure(shape);
        }
    }
}

impl Program {
    /// Builds one run of a template. The program must have been checked without an error.
    pub fn bind(&self, template: &Template, run: usize) -> Bound {
        self.try_bind(template, run).expect("every run was planned when it was checked")
    }

    /// The same for an editor, whose program has no error but may lack the grid of `from "-"`.
    pub fn try_bind(&self, template: &Template, run: usize) -> Option<Bound> {
        Some(self.in_scope(|scope, caches| template.plan(scope, caches, run))?.build())
    }

    /// Looks at the checked spec again, from outside any puzzle, and reports nothing.
    pub(super) fn in_scope<T>(&self, look: impl FnOnce(&mut Scope<'_>, &mut KindCaches) -> T) -> T {
        let (cache, kind_caches) = &mut *self.caches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unheard = Findings::default();
        let mut scope =
            Scope::new(&self.sources, &self.files, &self.definitions, cache, &mut unheard);
        look(&mut scope, kind_caches)
    }
}

/// For a file that was to be run, or that holds nothing at all.
pub(crate) fn no_puzzle() -> Finding {
    Finding::new(Code::MissingStatement, "this file has no puzzle to run")
        .label(FileId::MAIN.span(0..0), "expected `fold`, `tile` or `spread`")
        .help("a puzzle looks like `tile { grid 6 x 10; pieces pentominoes; count }`")
}
