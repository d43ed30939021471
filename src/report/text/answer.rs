//! The words for a puzzle's title and for an answer.

use anstyle::{AnsiColor, Style};

use crate::record::Answer;
use crate::report::terminal::Paint;
use crate::words::printable;

/// Quicker queries do not show their time.
const NOTABLE_SECONDS: f64 = 1.0;

/// `tile calendar, month = Oct`
pub(crate) fn title<'a>(
    kind: &str,
    puzzle: &str,
    parameters: impl Iterator<Item = (&'a str, impl std::fmt::Display)>,
) -> String {
    let is_unnamed = puzzle
        .strip_prefix(kind)
        .is_some_and(|place| place.trim_start().parse::<usize>().is_ok() && place.starts_with(' '));
    let mut title = match puzzle {
        _ if is_unnamed => puzzle.into(),
        _ if puzzle.contains(char::is_whitespace) => format!("{kind} \"{puzzle}\""),
        _ => format!("{kind} {puzzle}"),
    };
    parameters.for_each(|(name, value)| title += &format!(", {name} = {value}"));
    printable(&title).into()
}

/// The value, or what is known in its place, and how it compares with the expectation.
pub(crate) fn verdict(answer: &Answer, paint: Paint) -> String {
    let mut text = match (&answer.value, &answer.shard) {
        (None, _) => paint.apply(AnsiColor::Yellow.on_default(), &stopped(answer)),
        (_, Some(shard)) if !shard.has_value() => return format!("left to part {}", shard.owner()),
        (Some(value), _) => paint.apply(Style::new().bold(), &printable(value)),
    };
    if let Some(shard) = &answer.shard {
        text += &format!(" in part {} of {}", shard.part, shard.parts);
    }
    if let Some(reason) = &answer.reason {
        text += &format!(" ({})", printable(&reason.code));
    }
    match (answer.met, &answer.expected) {
        (Some(true), _) => text += &paint.apply(AnsiColor::Green.on_default(), " ✓"),
        (Some(false), Some(expected)) => {
            text += &paint
                .apply(AnsiColor::Red.on_default(), &format!(" ✗ expected {}", printable(expected)))
        }
        _ => {}
    }
    if let Some(rounding) = answer.rounding() {
        text += &format!(" ({})", printable(&rounding));
    }
    if answer.seconds >= NOTABLE_SECONDS {
        text += &paint.apply(Style::new().dimmed(), &format!(" [{:.1} s]", answer.seconds));
    }
    text
}

fn stopped(answer: &Answer) -> String {
    let cause = match answer.stopped_by.as_deref() {
        Some("timeout") => "stopped by the timeout",
        Some("memory") => "stopped, since its tables would pass the memory ceiling",
        Some("bug") => "stopped, since a result failed verification, which is a bug in puzzlespec",
        _ => "stopped by an interrupt",
    };
    let cause = match answer.progress.filter(|&fraction| fraction >= 0.01) {
        Some(fraction) => format!("{cause} at about {:.0}%", (fraction * 100.0).floor()),
        None => cause.into(),
    };
    match (answer.at_least.as_ref().filter(|&least| least != "0"), &answer.at_most) {
        (Some(least), Some(most)) => format!("{cause}; at least {least} and at most {most}"),
        (Some(least), None) => format!("{cause}; at least {least}"),
        (None, Some(most)) => format!("{cause}; at most {most}"),
        (None, None) => cause,
    }
}
