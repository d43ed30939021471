//! Whole numbers that are spelt with a fraction or an exponent, as NumPy and pandas save them.

/// No number that a spec can name is longer.
const MOST_DIGITS: i64 = 30;

/// The sign, the digits before and after the point, and the exponent.
fn parts(text: &str) -> Option<(bool, &str, &str, i64)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i32>().ok()?),
        None => (unsigned, 0),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut all = whole.bytes().chain(fraction.bytes()).peekable();
    (all.peek().is_some() && all.all(|byte| byte.is_ascii_digit())).then_some((
        text.starts_with('-'),
        whole,
        fraction,
        exponent.into(),
    ))
}

pub(super) fn is_number(text: &str) -> bool {
    parts(text).is_some()
}

/// The plainest spelling of a whole number, worked out exactly.
pub(crate) fn whole_number(text: &str) -> Option<String> {
    let (is_negative, whole, fraction, exponent) = parts(text)?;
    let all = format!("{whole}{fraction}");
    let digits = all.trim_matches('0');
    if digits.is_empty() {
        return Some("0".into());
    }
    let zeros = (all.len() - all.trim_end_matches('0').len()) as i64;
    let zeros = zeros + exponent - fraction.len() as i64;
    let sign = if is_negative { "-" } else { "" };
    (0..MOST_DIGITS)
        .contains(&zeros)
        .then(|| format!("{sign}{digits}{}", "0".repeat(zeros as usize)))
}

/// Whether it is a whole number that has a fraction or an exponent.
pub(crate) fn is_respelt(text: &str) -> bool {
    text.contains(['.', 'e', 'E']) && whole_number(text).is_some()
}

/// The text with a point for its comma, where a comma is the decimal mark.
pub(super) fn with_point(text: &str, has_decimal_commas: bool) -> std::borrow::Cow<'_, str> {
    if has_decimal_commas && text.contains(',') {
        text.replace(',', ".").into()
    } else {
        text.into()
    }
}
