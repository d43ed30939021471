//! Names the colour of each pixel: `#` for black, `.` for white, and else a word.

use rustc_hash::FxHashSet;

/// Red, green and blue.
type Rgb = [i32; 3];

/// A colour whose channels differ by no more than this is black, grey or white.
const MOST_TINT: i32 = 64;
const LIGHTEST_BLACK: i32 = 64;
/// Above the 205 that a robot's map has where nothing is known.
const DARKEST_WHITE: i32 = 230;
/// The least of each channel of white that is drawn on a clear ground.
const PURE_WHITE: u8 = 245;
const WIDEST_BLUR: isize = 3;
/// How far a pixel of blur may be from the exact mixture of its two sides.
const MOST_DEVIATION: f64 = 24.0;

pub(super) struct Pixels<'a> {
    bytes: &'a [u8],
    width: usize,
    /// Grey or three channels, perhaps followed by the opacity.
    samples: usize,
    /// Whether white is drawn, so that a clear ground is something else.
    has_white: bool,
}

impl<'a> Pixels<'a> {
    pub fn new(bytes: &'a [u8], width: usize, samples: usize) -> Self {
        let is_white = |pixel: &[u8]| pixel.iter().all(|&sample| sample >= PURE_WHITE);
        Self { bytes, width, samples, has_white: bytes.chunks(samples).any(is_white) }
    }

    /// The text of a picture with a cell for each pixel.
    pub fn rows(&self) -> String {
        let all = 0..self.bytes.len() / self.samples;
        let is_plain = |index| self.name(index).len() == 1;
        let flat = all.clone().filter(|&index| !is_plain(index) && self.starts_block(index));
        let flat: FxHashSet<Rgb> = flat.map(|index| self.color(index)).collect();
        let symbol = |index| match self.name(index) {
            name if name.len() == 1 || name == "clear" || flat.contains(&self.color(index)) => name,
            name => self.side_of_blur(index, &flat).map_or(name, |side| self.name(side)),
        };
        // A single column of words would read as rows of letters.
        let (between, end) = match all.clone().all(|index| symbol(index).len() == 1) {
            true => ("", "\n"),
            false => (" ", if self.width == 1 { ",\n" } else { "\n" }),
        };
        let after =
            |index: usize| if (index + 1).is_multiple_of(self.width) { end } else { between };
        all.flat_map(|index| [symbol(index), after(index)]).collect()
    }

    fn pixel(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.samples..][..self.samples]
    }

    fn opacity(&self, index: usize) -> i32 {
        if self.samples.is_multiple_of(2) {
            self.pixel(index)[self.samples - 1].into()
        } else {
            255
        }
    }

    /// Laid over white, unless white is drawn.
    fn color(&self, index: usize) -> Rgb {
        let opacity = if self.has_white { 255 } else { self.opacity(index) };
        let sample =
            |channel| i32::from(self.pixel(index)[if self.samples > 2 { channel } else { 0 }]);
        [0, 1, 2].map(|channel| 255 - (255 - sample(channel)) * opacity / 255)
    }

    fn name(&self, index: usize) -> &'static str {
        if self.has_white && self.opacity(index) < 128 { "clear" } else { name(self.color(index)) }
    }

    fn step(&self, index: usize, [down, right]: [isize; 2]) -> Option<usize> {
        let column =
            (index % self.width).checked_add_signed(right).filter(|&it| it < self.width)?;
        let next = (index / self.width).checked_add_signed(down)? * self.width + column;
        (next * self.samples < self.bytes.len()).then_some(next)
    }

    /// Whether it is the first of 2 x 2 equal pixels, which no blur along an edge has.
    fn starts_block(&self, index: usize) -> bool {
        let is_same =
            |step| self.step(index, step).is_some_and(|it| self.pixel(it) == self.pixel(index));
        [[0, 1], [1, 0], [1, 1]].into_iter().all(is_same)
    }

    /// If the pixel is a mixture of the colours on two sides of it, a pixel of the nearer one.
    fn side_of_blur(&self, index: usize, flat: &FxHashSet<Rgb>) -> Option<usize> {
        let is_firm = |&it: &usize| self.name(it).len() == 1 || flat.contains(&self.color(it));
        let side = |[down, right]: [isize; 2]| {
            (1..=WIDEST_BLUR)
                .map_while(|far| self.step(index, [down * far, right * far]))
                .find(is_firm)
        };
        [[0, 1], [1, 0], [1, 1], [1, -1]].into_iter().find_map(|[down, right]| {
            let (one, other) = (side([down, right])?, side([-down, -right])?);
            let share = mixture(self.color(index), self.color(one), self.color(other))?;
            Some(if share < 0.5 { one } else { other })
        })
    }
}

/// How much of `other` makes this colour when it is mixed into `one`, if some share does.
fn mixture(color: Rgb, one: Rgb, other: Rgb) -> Option<f64> {
    let from_one = |to: Rgb| [0, 1, 2].map(|channel| f64::from(to[channel] - one[channel]));
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (part, whole) = (from_one(color), from_one(other));
    let share = dot(part, whole) / dot(whole, whole);
    let deviation = dot(part, part) - share * dot(part, whole);
    ((0.0..=1.0).contains(&share) && deviation <= MOST_DEVIATION.powi(2)).then_some(share)
}

/// By its luma, with the weights of BT.601, or else by its hue.
fn name([red, green, blue]: Rgb) -> &'static str {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let (tint, luma) = (most - least, (299 * red + 587 * green + 114 * blue) / 1000);
    let hue = || match most {
        _ if most == red => (360 + 60 * (green - blue) / tint) % 360,
        _ if most == green => 120 + 60 * (blue - red) / tint,
        _ => 240 + 60 * (red - green) / tint,
    };
    match luma {
        ..=LIGHTEST_BLACK if tint <= MOST_TINT => "#",
        DARKEST_WHITE.. if tint <= MOST_TINT => ".",
        _ if tint <= MOST_TINT / 2 => "grey",
        _ => match hue() {
            15..45 => "orange",
            45..70 => "yellow",
            70..170 => "green",
            170..260 => "blue",
            260..330 => "purple",
            _ => "red",
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(width: usize, samples: usize, bytes: &[u8]) -> String {
        Pixels::new(bytes, width, samples).rows()
    }

    #[test]
    fn a_colour_has_the_nearest_name() {
        let colors =
            [[255, 0, 0], [255, 165, 0], [255, 255, 0], [0, 128, 0], [30, 90, 255], [128, 0, 128]];
        assert_eq!(rows(6, 3, colors.as_flattened()), "red orange yellow green blue purple\n");
        assert_eq!(rows(4, 1, &[0, 254, 205, 254]), "# . grey .\n");
    }

    #[test]
    fn blur_goes_to_a_neighbour_and_a_band_does_not() {
        assert_eq!(rows(4, 1, &[0, 85, 170, 255].repeat(2)), "##..\n##..\n");
        assert_eq!(rows(4, 1, &[0, 205, 205, 255].repeat(2)), "# grey grey .\n".repeat(2));
        assert_eq!(rows(3, 3, &[0, 0, 0, 255, 0, 0, 255, 255, 255]), "# red .\n");
    }

    #[test]
    fn a_clear_ground_is_white_unless_white_is_drawn() {
        assert_eq!(rows(2, 2, &[0, 0, 0, 255]), ".#\n");
        assert_eq!(rows(3, 2, &[0, 0, 0, 255, 255, 255]), "clear # .\n");
    }
}
