//! What was hard about a query that was stopped, and what to try.

use crate::record::Answer;

/// Below this share of a count, its pace says little.
const LEAST_TELLING_SHARE: f64 = 0.01;

/// Lines to stand under the verdict. An interrupt or a bug needs none.
pub(crate) fn advice(answer: &Answer) -> Vec<String> {
    let (hard, other) = match (answer.stopped_by.as_deref(), answer.query.split(' ').next()) {
        (Some("memory"), _) => {
            let hard = "the tables for a puzzle of this size take more room than they were given";
            return vec![hard.into(), "try a higher `--memory`, or a smaller grid".into()];
        }
        (Some("timeout"), Some("count" | "list")) => counting(answer),
        (Some("timeout"), Some(verb @ ("minimize" | "maximize"))) => optimising(answer, verb),
        (Some("timeout"), _) => {
            ("the search could neither settle this nor rule it out".into(), smaller(answer).into())
        }
        _ => return Vec::new(),
    };
    vec![hard, format!("try a longer `--timeout`, {other}")]
}

fn counting(answer: &Answer) -> (String, String) {
    let hard = match answer.progress.filter(|&share| share >= LEAST_TELLING_SHARE) {
        Some(share) => format!(
            "all of the search has to be gone through, which by a rough estimate takes {}",
            duration(answer.seconds / share)
        ),
        None => "all of the search has to be gone through".into(),
    };
    let other = match answer.query.starts_with("count") {
        true => {
            "or `find` if one solution will do; `--shard I/N` shares a count among machines, \
             unless the board is large and its pieces repeat"
        }
        false => "or a small number after `list`",
    };
    (hard, other.into())
}

fn optimising(answer: &Answer, verb: &str) -> (String, String) {
    let attained = if verb == "minimize" { &answer.at_most } else { &answer.at_least };
    match attained {
        Some(value) if answer.at_least.is_some() && answer.at_most.is_some() => (
            format!(
                "the best found is {value}; the hard part is to better it, or to prove that nothing does"
            ),
            "or take that solution as it is".into(),
        ),
        _ => {
            ("the search had not yet found a solution to improve on".into(), smaller(answer).into())
        }
    }
}

fn smaller(answer: &Answer) -> &'static str {
    match &*answer.kind {
        "tile" => "or a smaller board",
        "fold" => "or a smaller solid",
        _ => "or a smaller map or fewer candidates",
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{:.0} s", seconds.max(1.0)),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.0} hours", seconds / 3600.0),
    }
}
