//! A grid with too many cells for an element each, as an image inside the file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::color::{Color, WHITE};

/// The pixel that stands for no colour of the palette.
pub(super) const BLANK: u8 = u8::MAX;

/// A PNG as a `data:` address. Each pixel is an index into the palette, or [`BLANK`].
pub(super) fn address(width: usize, pixels: &[u8], palette: &[Color]) -> String {
    let png = encode(width, pixels, palette).expect("the pixels fill a rectangle of modest size");
    format!("data:image/png;base64,{}", STANDARD.encode(png))
}

fn encode(width: usize, pixels: &[u8], palette: &[Color]) -> Result<Vec<u8>, png::EncodingError> {
    let entries = (0..=usize::from(BLANK)).map(|index| palette.get(index).unwrap_or(&WHITE));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(entries.flat_map(|color| color.0)));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
