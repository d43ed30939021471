//! Numbers as a spec writes them.

use crate::diagnostic::{Code, Finding};
use crate::model::Decimal;
use crate::source::Span;
use crate::words::quoted;

/// The largest number that may be written, other than in `expect`.
pub(super) const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn parse_number(text: &str, span: Span) -> Result<u64, Box<Finding>> {
    match text.parse() {
        _ if !is_number(text) => {
            let help = if text.contains('-') {
                "a range is written `1..5`, and no number is negative"
            } else {
                "only a whole number can stand here"
            };
            let number = if text.parse::<Decimal>().is_ok() { "whole number" } else { "number" };
            Err(Finding::new(Code::BadNumber, format!("{} is not a {number}", quoted(text)))
                .label(span, format!("expected a {number}"))
                .help(help)
                .into())
        }
        Ok(number) if number <= LARGEST_NUMBER => Ok(number),
        _ => {
            let message =
                format!("{} is larger than the limit for a number, {LARGEST_NUMBER}", quoted(text));
            Err(Finding::new(Code::LimitExceeded, message)
                .label(span, "too large")
                .help("only `expect` takes numbers of any size")
                .into())
        }
    }
}

/// A number that may have a fraction.
pub(super) fn parse_decimal(text: &str, span: Span) -> Result<Decimal, Box<Finding>> {
    match text.split_once('.').zip(text.parse().ok()) {
        Some((("", _), number)) => Ok(number),
        Some(((whole, _), number)) => parse_number(whole, span).map(|_| number),
        None => parse_number(text, span).map(Decimal::from).map_err(|finding| {
            let is_word = !text.contains('-') && !is_number(text);
            if is_word { finding.help("a number looks like `3` or `2.5`").into() } else { finding }
        }),
    }
}

pub(super) fn backwards_range(span: Span, first: u64, last: u64) -> Finding {
    Finding::new(Code::BadNumber, format!("the range {first}..{last} runs backwards"))
        .label(span, "this holds no number")
        .help(format!("write the smaller number first: `{last}..{first}`"))
}
