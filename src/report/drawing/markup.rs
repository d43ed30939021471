//! Text and numbers as they stand in markup.

use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul};

use crate::words::printable;

/// Any text, as the content of an element or of a quoted attribute, in XML or HTML.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}'),
            _ => f.write_char(character),
        })
    }
}

/// With quotation marks for the backticks round a name.
pub(crate) fn typeset(line: &str) -> String {
    let marks = ["‘", "’"].into_iter().cycle().take(line.matches('`').count());
    match line.matches('`').count() % 2 {
        0 => line.split('`').zip(marks.chain([""])).flat_map(|(text, mark)| [text, mark]).collect(),
        _ => line.into(),
    }
}

/// A length in pixels, written to two decimals at most.
pub(crate) struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

/// A place or a step on the page, in pixels right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        point(self.x + step.x, self.y + step.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Px(self.x), Px(self.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_text_is_markup() {
        let escaped = Escaped("</script><a b=\"'&\u{1b}\u{ffff}日").to_string();
        assert_eq!(escaped, "&lt;/script&gt;&lt;a b=&quot;&#39;&amp;␛\u{fffd}日");
    }

    #[test]
    fn lengths_are_short() {
        assert_eq!(point(-0.001, 1.0 / 3.0).to_string(), "0 0.33");
    }
}
