//! Between a file's bytes and its text.

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

/// The most bytes that one file may have.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
/// The same for a picture, which is enough for 2048 x 2048 numbers as NumPy writes them.
pub(crate) const MAX_PICTURE_BYTES: usize = 128 << 20;

/// The text of a file, without its byte-order mark. It is UTF-8, unless that mark says UTF-16.
pub(crate) fn decode(bytes: Vec<u8>, most_bytes: usize) -> Result<(String, Encoding), Unreadable> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let room = room.filter(|_| bytes.len() <= most_bytes).ok_or(Unreadable::TooLarge)?;
    let mut text = String::with_capacity(room);
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
    if result != DecoderResult::InputEmpty {
        if let Some(format) = image_format(&bytes) {
            return Err(Unreadable::Image(format));
        }
        if bytes.starts_with(b"\x93NUMPY") {
            return Err(Unreadable::Array);
        }
        let line = super::lines(&text).count();
        return Err(Unreadable::Malformed { line, encoding: decoder.encoding().name() });
    }
    text.shrink_to_fit();
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    Ok((text, Encoding { marked }))
}

/// The format of an image, by the bytes that it starts with.
fn image_format(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [0xff, 0xd8, 0xff, ..] => "JPEG",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'B', b'M', _, _, _, _, 0, 0, ..] => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', b'c', ..] => "HEIC",
        [b'P', b'4'..=b'6', b'\n' | b'\r' | b' ', ..] => "Netpbm",
        _ => return None,
    })
}

/// Why some bytes are not a text that can be read.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it is larger than the limit of 64 MiB, or 128 MiB for a picture")]
    TooLarge,
    #[error("line {line} is not {encoding} text")]
    Malformed { line: usize, encoding: &'static str },
    #[error("it is a {0} image")]
    Image(&'static str),
    #[error("it is a NumPy array in binary")]
    Array,
}

/// How a file spells its text, so that a rewritten file can do the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoding {
    /// What its byte-order mark names, if it has one.
    marked: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        // encoding_rs reads UTF-16, but does not write it.
        let units = std::iter::once(0xfeff).chain(text.encode_utf16());
        match self.marked {
            None => text.into(),
            Some(marked) if marked == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            Some(marked) if marked == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            Some(_) => format!("\u{feff}{text}").into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_written_back_as_it_was_saved() {
        for text in ["", "a", "語é😀\r\n\u{fffd}"] {
            for marked in [None, Some(UTF_8), Some(UTF_16LE), Some(UTF_16BE)] {
                let bytes = Encoding { marked }.encode(text);
                let (read, encoding) = decode(bytes, MAX_FILE_BYTES).unwrap();
                assert_eq!((&*read, encoding.marked), (text, marked));
            }
        }
    }

    #[test]
    fn the_line_that_does_not_decode_is_named() {
        for (bytes, line, encoding) in [
            (&b"\xef\xbf\xbd\r\n\rcaf\xe9\n"[..], 3, "UTF-8"),
            (b"\xef\xbb", 1, "UTF-8"),
            (b"\xff\xfe\n\0a", 2, "UTF-16LE"),
            (b"\xfe\xff\0\n\xd8\0\0a", 2, "UTF-16BE"),
        ] {
            assert_eq!(
                decode(bytes.into(), MAX_FILE_BYTES).unwrap_err(),
                Unreadable::Malformed { line, encoding }
            );
        }
    }
}
