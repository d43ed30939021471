//! A reason in a few words, where its picture says the rest.

use crate::report::drawing::Subject;

pub(crate) fn brief_reason(subject: &Subject<'_>) -> Option<&'static str> {
    let is_brief = subject.scale.is_crowded() || subject.scale.is_for_class;
    match subject.explanation.filter(|_| is_brief)?.code {
        "overlap" => Some("the shaded squares overlap"),
        "needs-cut" => Some("the shaded squares come apart"),
        _ => None,
    }
}
