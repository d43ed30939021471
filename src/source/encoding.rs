/// The most bytes that one file may have.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// How a file spells its text, so that a rewritten file can do the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16LittleEndian,
    Utf16BigEndian,
}

/// Why some bytes are not a text that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it is larger than the limit of 64 MiB")]
    TooLarge,
    #[error("it is UTF-32")]
    Utf32,
    #[error("it holds zero bytes, as a binary file or UTF-16 without a byte-order mark does")]
    ZeroBytes,
    #[error("it is a zip archive, such as a spreadsheet's own file")]
    Archive,
    #[error("it starts as UTF-16, but does not go on as that")]
    BrokenUtf16,
    #[error(
        "byte 0x{byte:02X} on line {line} is not UTF-8; the file may be in Windows-1252 or another older encoding"
    )]
    NotUtf8 { byte: u8, line: usize },
}

/// The text of a file, without its byte-order mark.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<(String, Encoding), Unreadable> {
    match bytes[..] {
        _ if bytes.len() > MAX_FILE_BYTES => Err(Unreadable::TooLarge),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(Unreadable::Utf32),
        [b'P', b'K', 3, 4, ..] => Err(Unreadable::Archive),
        [0xff, 0xfe, ..] => {
            Ok((utf16(&bytes[2..], u16::from_le_bytes)?, Encoding::Utf16LittleEndian))
        }
        [0xfe, 0xff, ..] => Ok((utf16(&bytes[2..], u16::from_be_bytes)?, Encoding::Utf16BigEndian)),
        [0xef, 0xbb, 0xbf, ..] => Ok((utf8(bytes.split_off(3))?, Encoding::Utf8WithMark)),
        _ => Ok((utf8(bytes)?, Encoding::Utf8)),
    }
}

fn utf8(bytes: Vec<u8>) -> Result<String, Unreadable> {
    if bytes.contains(&0) {
        return Err(Unreadable::ZeroBytes);
    }
    String::from_utf8(bytes).map_err(|error| {
        let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let line = super::lines(&String::from_utf8_lossy(good)).count();
        Unreadable::NotUtf8 { byte: bad[0], line }
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Unreadable> {
    let (pairs, []) = bytes.as_chunks() else { return Err(Unreadable::BrokenUtf16) };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    characters.collect::<Result<_, _>>().map_err(|_| Unreadable::BrokenUtf16)
}

#[cfg(feature = "cli")]
impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = std::iter::once(0xfeff).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => format!("\u{feff}{text}").into(),
            Self::Utf16LittleEndian => units.flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}
