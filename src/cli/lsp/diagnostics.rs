//! Tells the editor what is wrong in each file, whichever open spec found it.

use std::collections::{BTreeMap, BTreeSet};

use puzzlespec::record::{self, Label, Severity};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::workspace::{Checked, Workspace};

// The protocol's numbers for two severities and a tag.
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const UNNECESSARY: u8 = 1;

/// What the editor has been told. Each file goes by its URI.
#[derive(Default)]
pub(super) struct Published {
    told: BTreeMap<String, Vec<Value>>,
    /// The files to tell of even if nothing has changed, because their text has.
    renewed: BTreeSet<String>,
    is_expired: bool,
}

impl Published {
    pub fn expire(&mut self) {
        self.is_expired = true;
    }

    pub fn renew(&mut self, uri: &str) {
        self.renewed.insert(uri.to_string());
        self.expire();
    }

    pub fn update(&mut self, workspace: &Workspace) -> Vec<Value> {
        if !std::mem::take(&mut self.is_expired) {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.told, by_file(workspace));
        let mut files = std::mem::take(&mut self.renewed);
        let known = before.keys().chain(self.told.keys());
        files.extend(known.filter(|&file| before.get(file) != self.told.get(file)).cloned());
        let news = files.into_iter().map(|uri| {
            let diagnostics = self.told.get(&uri).map_or(&[][..], Vec::as_slice);
            let mut news = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) = workspace.document(&uri).and_then(|document| document.version) {
                news["version"] = version.into();
            }
            news
        });
        news.collect()
    }
}

fn by_file(workspace: &Workspace) -> BTreeMap<String, Vec<Value>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (spec, finding) in findings(workspace) {
        let file = spec.locate_diagnostic(finding).uri;
        files.entry(file).or_default().push(diagnostic(spec, finding));
    }
    files
}

/// What all the open specs have found. A mistake in a file that several use comes once.
pub(super) fn findings(
    workspace: &Workspace,
) -> impl Iterator<Item = (&Checked, &record::Diagnostic)> {
    let all =
        workspace.specs().flat_map(|spec| spec.diagnostics.iter().map(move |one| (spec, one)));
    let mut seen = FxHashSet::default();
    all.filter(move |&(spec, finding)| {
        seen.insert((spec.locate_diagnostic(finding), &finding.message))
    })
}

pub(super) fn diagnostic(spec: &Checked, finding: &record::Diagnostic) -> Value {
    let mut message = finding.message.clone();
    if let Some(help) = &finding.help {
        message += &format!("\nhelp: {help}");
    }
    let severity = match finding.severity {
        Severity::Error => ERROR,
        _ => WARNING,
    };
    let mut diagnostic = json!({
        "range": spec.locate_diagnostic(finding).range,
        "severity": severity,
        "code": finding.code,
        "source": "puzzlespec",
        "message": message,
    });
    if let [_, others @ ..] = &finding.labels[..]
        && !others.is_empty()
    {
        let related =
            |label: &Label| json!({ "location": spec.locate_label(label), "message": label.text });
        diagnostic["relatedInformation"] = others.iter().map(related).collect();
    }
    if finding.code == "unused-definition" {
        diagnostic["tags"] = json!([UNNECESSARY]);
    }
    diagnostic
}
