//! Numbers as a spec writes them.

use crate::diagnostic::{Code, Finding, Fix};
use crate::model::Decimal;
use crate::source::{Sources, Span};
use crate::syntax::ast::{self, Atom};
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

/// In `3 x 2*$n`, the `*` is more likely a product, which no size can hold, than a third length.
pub(super) fn mixed_times(size: &ast::Size, sources: &Sources) -> Option<Finding> {
    let [a, b, c] = &size.extents[..] else { return None };
    let between = |one: &Atom, next: &Atom| {
        one.span.file.span(one.span.end()..next.span.start().max(one.span.end()))
    };
    let is_star = |one, next| sources.slice(between(one, next)).contains('*');
    let (one, next) = match (is_star(a, b), is_star(b, c)) {
        (true, false) => (a, b),
        (false, true) => (b, c),
        _ => return None,
    };
    let factor = |atom: &Atom| atom.text.parse::<u64>().ok().filter(|_| !atom.is_parameter());
    let product = match factor(one).zip(factor(next)).and_then(|(a, b)| a.checked_mul(b)) {
        Some(product) => Fix::choice(format!("write `{product}`"))
            .edit(one.span.to(next.span), product.to_string()),
        None => Fix::choice("sweep over the lengths themselves, as in `for n in 2..6 step 2`"),
    };
    let star = between(one, next);
    Some(
        Finding::new(Code::AmbiguousStatement, "one size mixes `*` with `x`")
            .label(star, "a size has no arithmetic")
            .reading("it is a product", product)
            .reading(
                "there are three lengths",
                Fix::choice("write `x` for the `*`").edit(star, " x "),
            ),
    )
}
