//! Bytes to text, and edits of that text back to bytes.

use encoding_rs::{
    DecoderResult, EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use crate::fix::Edit;
use crate::message::{self, Result};

/// What English and Japanese text is saved in, other than Unicode.
pub const LEGACY_ENCODINGS: [&Encoding; 3] = [SHIFT_JIS, EUC_JP, WINDOWS_1252];

/// The text of a file, without its BOM. A BOM wins over `configured`.
pub fn decode(bytes: &[u8], configured: &'static Encoding) -> Result<String> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((configured, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]);
    // UTF-16 without a BOM is valid UTF-8, and would pass as clean.
    let text =
        text.filter(|text| memchr::memchr_iter(0, text.as_bytes()).count() * 4 <= text.len());
    text.map(Into::into).ok_or_else(|| message::undecodable(encoding.name()))
}

/// As in git, a zero byte makes a file binary, unless it is UTF-16.
pub fn is_binary(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_none() && memchr::memchr(0, bytes).is_some()
}

/// Settings and word lists are UTF-8, unless they have a BOM.
/// Lines that end in CR alone, as a Mac spreadsheet saves a list, get LF.
pub fn decode_settings(bytes: &[u8]) -> Result<String> {
    let text = decode(bytes, UTF_8).map_err(|_| message::not_utf8())?;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// Applies ascending edits of the decoded text to the bytes. All other bytes stay as they are,
/// which encoding the whole text again would not promise: Shift_JIS has two codes for some signs.
pub fn splice(bytes: &[u8], configured: &'static Encoding, edits: &[Edit]) -> Result<Vec<u8>> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((configured, 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut read, mut decoded) = (bom, 0);
    let mut byte_offset = |offset: usize| {
        while encoding != UTF_8 && decoded < offset && read < bytes.len() {
            let (result, _, written) = decoder.decode_to_utf8_without_replacement(
                &bytes[read..=read],
                &mut [0; 16],
                false,
            );
            debug_assert_eq!(result, DecoderResult::InputEmpty);
            (read, decoded) = (read + 1, decoded + written);
        }
        if encoding == UTF_8 { bom + offset } else { read }
    };
    let (mut spliced, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for edit in edits {
        spliced.extend(&bytes[copied..byte_offset(edit.span.start)]);
        spliced.extend(encode(&edit.text, encoding)?);
        copied = byte_offset(edit.span.end);
    }
    spliced.extend(&bytes[copied..]);
    Ok(spliced)
}

pub fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(to_bytes).collect());
    }
    match encoding.encode(text) {
        (bytes, _, false) => Ok(bytes.into()),
        (_, _, true) => Err(message::unencodable(text, encoding.name())),
    }
}
