//! Writes text back in the encoding, and with the line ends, that a file came in.

/// `text`, encoded as `original` is. The cases are those of the engine's `decode`.
pub(super) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let utf16 = |mark: &[u8], unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        mark.iter()
            .copied()
            .chain(text.encode_utf16().flat_map(unit))
            .collect()
    };
    match original {
        [0xff, 0xfe, ..] => utf16(&original[..2], u16::to_le_bytes),
        [0xfe, 0xff, ..] => utf16(&original[..2], u16::to_be_bytes),
        [1..=255, 0, ..] => utf16(&[], u16::to_le_bytes),
        [0, 1..=255, ..] => utf16(&[], u16::to_be_bytes),
        _ => {
            let marks = original
                .chunks(3)
                .take_while(|&chunk| chunk == "\u{feff}".as_bytes())
                .count();
            [&original[..marks * 3], text.as_bytes()].concat()
        }
    }
}

/// The first line end in `text`.
pub(super) fn line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"]
        .into_iter()
        .find(|&end| rest.starts_with(end))
}

/// `text` with `\n` for every line end, as the editor shows it.
pub(super) fn with_plain_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
