//! A PNG image as the text of a picture, with a cell for each pixel.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::pixels::Pixels;
use super::rows::too_many_cells;
use crate::diagnostic::{Code, Finding};
use crate::geometry::MAX_CELLS;
use crate::source::Span;
use crate::words::printable;

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// A row of symbols for each row of pixels. `place` is where the spec names the file.
pub(crate) fn png_rows(bytes: &[u8], name: &str, place: Span) -> Result<String, Box<Finding>> {
    let damaged = |error: png::DecodingError| {
        let (name, error) = (printable(name), error.to_string());
        let message = format!("cannot read `{name}` as a PNG image: {}", printable(&error));
        Finding::new(Code::UnreadableFile, message)
            .label(place, "named here")
            .help("the file may be damaged or incomplete; save the image again as PNG")
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let cells = u64::from(width) * u64::from(height);
    if cells > MAX_CELLS as u64 {
        let help = format!("each pixel is a cell, so scale this {width} x {height} image down");
        return Err(too_many_cells(place, cells).help(help).into());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let bytes = &pixels[..frame.buffer_size()];
    Ok(Pixels::new(bytes, frame.width as usize, frame.color_type.samples()).rows())
}
