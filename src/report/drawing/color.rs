//! The colours of every picture.

use std::fmt;

use super::markup::Px;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color(pub [u8; 3]);

pub(crate) const WHITE: Color = Color::hex(0xffffff);
pub(crate) const INK: Color = Color::hex(0x1d2129);
pub(crate) const FAINT_INK: Color = Color::hex(0x5f6672);
/// An empty cell or a blank square.
pub(crate) const PAPER: Color = Color::hex(0xf7f2e6);
pub(crate) const BLUE: Color = Color::hex(0x0072b2);
/// Words that say that something went wrong.
pub(crate) const ALARM: Color = Color::hex(0xb3261e);
pub(crate) const VERMILION: Color = Color::hex(0xd55e00);

/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
pub(crate) const DISTINCT: [Color; 7] = [
    Color::hex(0xe69f00),
    Color::hex(0x56b4e9),
    Color::hex(0x009e73),
    Color::hex(0xf0e442),
    BLUE,
    VERMILION,
    Color::hex(0xcc79a7),
];

/// A face, a piece or a colour with one of these names looks like it. Black is pale enough to write on.
pub(crate) const NAMED: [(&str, Color); 12] = [
    ("red", Color::hex(0xe0604c)),
    ("green", Color::hex(0x3fae7f)),
    ("blue", Color::hex(0x4a90d9)),
    ("yellow", Color::hex(0xf0e442)),
    ("orange", Color::hex(0xe69f00)),
    ("purple", Color::hex(0xa57fc9)),
    ("white", WHITE),
    ("black", Color::hex(0x7a8394)),
    ("pink", Color::hex(0xf4a6c6)),
    ("brown", Color::hex(0xa9744a)),
    ("grey", Color::hex(0xbfc4cc)),
    ("gray", Color::hex(0xbfc4cc)),
];

/// The place in [`NAMED`] of a name, in any case.
pub(crate) fn named(name: &str) -> Option<usize> {
    NAMED.iter().position(|(word, _)| word.eq_ignore_ascii_case(name))
}

/// Each is darker than the one before, so the order shows without any hue.
const HEAT: [Color; 5] = [
    Color::hex(0xfff3b8),
    Color::hex(0xfdcb72),
    Color::hex(0xf79859),
    Color::hex(0xe56461),
    Color::hex(0xb23a84),
];

impl Color {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that lies this share of the way up the heat scale.
    pub fn heat(share: f64) -> Self {
        let place = share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64;
        let below = (place as usize).min(HEAT.len() - 2);
        HEAT[below].mixed(HEAT[below + 1], place - below as f64)
    }

    /// The colour this share of the way to another.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let channel = |at: usize| {
            (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share).round() as u8
        };
        Self(std::array::from_fn(channel))
    }

    /// The colour of text that stands on this one.
    pub fn lettering(self) -> Self {
        if self.luminance() > 0.26 { INK } else { WHITE }
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f64,
    pub opacity: f64,
    /// The lengths of dashes and gaps in turn, in widths of the line.
    pub dashes: &'static [f64],
}

impl Stroke {
    /// Separates cells without drawing the eye.
    pub const HAIRLINE: Self = Self { opacity: 0.16, ..Self::solid(1.0) };

    pub const fn solid(width: f64) -> Self {
        Self { color: INK, width, opacity: 1.0, dashes: &[] }
    }
}

/// As the attributes of an element.
impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"stroke="{}" stroke-width="{}""#, self.color, Px(self.width))?;
        if self.opacity < 1.0 {
            write!(f, r#" stroke-opacity="{}""#, self.opacity)?;
        }
        let lengths = self.dashes.iter().map(|length| Px(length * self.width).to_string());
        match self.dashes {
            [] => f.write_str(r#" stroke-linecap="round" stroke-linejoin="round""#),
            _ => write!(f, r#" stroke-dasharray="{}""#, Vec::from_iter(lengths).join(" ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heat_scale_darkens_all_the_way() {
        let shades = (0..=20).map(|step| Color::heat(f64::from(step) / 20.0).luminance());
        assert!(shades.is_sorted_by(|earlier, later| earlier > later));
    }
}
