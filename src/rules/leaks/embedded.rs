//! Finds the leaks in a file that is binary or too large to hold, a window of it at a time.
//!
//! Like `strings`, it reads the runs of printable characters. The result is a short text of the
//! passages that hold a leak, which is then checked like any other.

use std::io::{self, Read};

use aho_corasick::AhoCorasick;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::read::ZlibDecoder;

use super::secret::{Liveness, Secret};
use super::{LeakKind, Leaks};
use crate::encoding::{LEGACY_ENCODINGS, encode};
use crate::files::MAX_FILE_BYTES;
use crate::text::{Span, SpanSet};

const WINDOW: usize = 1 << 20;
/// Neighbouring windows share enough to hold a private key.
const OVERLAP: usize = 16 << 10;
/// The bytes that are kept on each side of a leak, which its rule needs to judge it.
const CONTEXT: usize = 200;
/// For each of secrets, private terms and public terms.
const MAX_LEAKS: usize = 20;
/// Compressed data spells a shorter term by chance, so that one counts only amid text.
const UNLIKELY_LENGTH: usize = 6;
const PROFILE: &[u8] = b"Raw profile type ";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

/// The passages of a file that hold a leak, as paragraphs.
pub fn excerpts(leaks: &Leaks, mut file: impl Read) -> io::Result<String> {
    let mut search = Search { leaks, passages: Vec::new(), counts: [0; 3] };
    let start = read_up_to(&mut file, PNG_SIGNATURE.len())?;
    match start == PNG_SIGNATURE {
        true => search.png(&mut file)?,
        false => search.stream(&mut start.chain(file))?,
    }
    Ok(search.passages.join("\n\n"))
}

/// The banned terms as their bytes in encodings other than UTF-8.
pub(super) struct EncodedTerms {
    searcher: Option<AhoCorasick>,
    /// Of each pattern.
    encodings: Vec<&'static Encoding>,
}

impl EncodedTerms {
    fn of(leaks: &Leaks) -> Self {
        let terms = leaks.entries.iter().flat_map(|it| it.aliases.iter().chain([&it.term]));
        let (mut patterns, mut encodings) = (Vec::new(), Vec::new());
        for term in terms {
            for encoding in LEGACY_ENCODINGS.into_iter().chain([UTF_16LE, UTF_16BE]) {
                if let Some(bytes) = encode(term, encoding).ok().filter(|it| it != term.as_bytes())
                {
                    patterns.push(bytes);
                    encodings.push(encoding);
                }
            }
        }
        let build = || AhoCorasick::builder().ascii_case_insensitive(true).build(&patterns);
        let searcher = (!patterns.is_empty()).then(|| build().expect("they fitted as UTF-8"));
        Self { searcher, encodings }
    }
}

struct Search<'a> {
    leaks: &'a Leaks,
    passages: Vec<String>,
    counts: [usize; 3],
}

impl Search<'_> {
    /// Passes over the pixels, and inflates the text chunks that are compressed.
    fn png(&mut self, file: &mut dyn Read) -> io::Result<()> {
        const CHECKSUM: u64 = 4;
        loop {
            let header = read_up_to(file, 8)?;
            let Some((length, kind)) = header.split_first_chunk() else { return Ok(()) };
            let mut chunk = (&mut *file).take(u64::from(u32::from_be_bytes(*length)) + CHECKSUM);
            if kind == b"IDAT" {
                io::copy(&mut chunk, &mut io::sink())?;
                continue;
            }
            let start = read_up_to(&mut chunk, WINDOW)?;
            match start_of_compressed_text(kind, &start) {
                None if !start.starts_with(PROFILE) => {
                    self.stream(&mut header.chain(&*start).chain(&mut chunk))?
                }
                None => self.profile(&mut start.chain(&mut chunk))?,
                Some(at) => {
                    self.stream(&mut &start[..at])?;
                    let mut text =
                        ZlibDecoder::new(start[at..].chain(&mut chunk)).take(MAX_FILE_BYTES as u64);
                    // Viewers pass over a damaged chunk too. A failure of the file itself comes again.
                    _ = if start.starts_with(PROFILE) {
                        self.profile(&mut text)
                    } else {
                        self.stream(&mut text)
                    };
                }
            }
            io::copy(&mut chunk, &mut io::sink())?;
        }
    }

    /// ImageMagick and GIMP keep EXIF, XMP and IPTC as hexadecimal, below a name and a length.
    fn profile(&mut self, chunk: &mut dyn Read) -> io::Result<()> {
        let text = read_up_to(chunk, MAX_FILE_BYTES)?;
        let lines = text.split(|&byte| byte == b'\n').skip(3);
        let digits: Vec<u8> = lines
            .flatten()
            .filter_map(|&byte| Some(char::from(byte).to_digit(16)? as u8))
            .collect();
        let bytes: Vec<u8> =
            digits.as_chunks().0.iter().map(|[high, low]| high * 16 + low).collect();
        self.stream(&mut text.chain(&*bytes))
    }

    fn stream(&mut self, file: &mut dyn Read) -> io::Result<()> {
        let mut window = Vec::new();
        loop {
            let is_first = window.is_empty();
            let outcome = (&mut *file).take(WINDOW as u64).read_to_end(&mut window);
            let is_last = !matches!(outcome, Ok(WINDOW));
            self.window(&window[without_cut_words(&window, !is_first, !is_last).range()]);
            if is_last {
                return outcome.map(drop);
            }
            window.drain(..window.len() - OVERLAP);
        }
    }

    fn window(&mut self, bytes: &[u8]) {
        let (mut amid_text, mut amid_noise) = (String::new(), String::new());
        printable_runs(bytes, |at, run| {
            let runs = match is_amid_text(bytes, Span::at(at, run.len())) {
                true => &mut amid_text,
                false if run.len() >= UNLIKELY_LENGTH => &mut amid_noise,
                false => return,
            };
            runs.extend([run, "\n\n"]);
        });
        self.text(&amid_text, 0);
        self.text(&amid_noise, UNLIKELY_LENGTH);
        self.text(&wide_ascii(bytes), 0);
        self.other_encodings(bytes);
    }

    fn other_encodings(&mut self, bytes: &[u8]) {
        let leaks = self.leaks;
        let terms = leaks.encoded.get_or_init(|| EncodedTerms::of(leaks));
        for found in terms.searcher.iter().flat_map(|it| it.find_overlapping_iter(bytes)) {
            let span = Span::from(found.range());
            if span.len() < UNLIKELY_LENGTH && !is_amid_text(bytes, span) {
                continue;
            }
            // Decoding the parts alone keeps a stray byte before the term out of its first letter.
            let reach = span.start.min(CONTEXT) / 2 * 2;
            let parts =
                [span.start - reach..span.start, span.start..bytes.len().min(span.end + CONTEXT)];
            let encoding = terms.encodings[found.pattern()];
            let [before, rest] =
                parts.map(|part| encoding.decode_without_bom_handling(&bytes[part]).0);
            let is_noise = |c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER;
            let run = [before.rsplit(is_noise).next(), rest.split(is_noise).next()];
            self.text(&run.into_iter().flatten().collect::<String>(), 0);
        }
    }

    /// Keeps the passages around the leaks that are at least `shortest` bytes long.
    fn text(&mut self, text: &str, shortest: usize) {
        let found = self.leaks.find(text);
        let padded = |span: Span| {
            let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
            let end = text.floor_char_boundary(span.end + CONTEXT);
            let start = text[start..span.start].rfind("\n\n").map_or(start, |at| start + at + 2);
            Span::new(start, text[span.end..end].find("\n\n").map_or(end, |at| span.end + at))
        };
        // A passage holds its neighbours whole, since a part of one would not be masked.
        let all: SpanSet = found.iter().map(|leak| padded(leak.span)).collect();
        for leak in found.iter().filter(|leak| leak.span.len() >= shortest) {
            let count = &mut self.counts[match leak.kind {
                LeakKind::Secret(Secret { liveness: Liveness::Live, .. }) => 0,
                LeakKind::Secret(..) => continue,
                LeakKind::Private(_) => 1,
                LeakKind::Public(_) => 2,
            }];
            let passage = &text[all.overlapping(leak.span)[0]];
            if *count < MAX_LEAKS && !self.passages.iter().any(|known| known == passage) {
                *count += 1;
                self.passages.push(passage.to_owned());
            }
        }
    }
}

fn read_up_to(file: &mut dyn Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// Where the zlib stream starts in the data of a `zTXt` chunk, or of an `iTXt` that has one.
fn start_of_compressed_text(kind: &[u8], data: &[u8]) -> Option<usize> {
    let after_zero = |from: usize| Some(from + memchr::memchr(0, data.get(from..)?)? + 1);
    let flag = after_zero(0)?;
    match (kind, data.get(flag)?) {
        (b"zTXt", _) => Some(flag + 1),
        // The method, the language and the translated keyword follow the flag.
        (b"iTXt", 1) => after_zero(after_zero(flag + 2)?),
        _ => None,
    }
}

/// The window without the words that its edges cut, which the window beside it has whole.
fn without_cut_words(window: &[u8], is_cut_before: bool, is_cut_after: bool) -> Span {
    let reach = |is_cut: bool| usize::from(is_cut) * CONTEXT;
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric();
    let first = window.iter().take(reach(is_cut_before)).take_while(is_letter).count();
    let last = window.iter().rev().take(reach(is_cut_after)).take_while(is_letter).count();
    Span::new(first, window.len() - last)
}

/// Calls `visit` with the offset and the text of each run of UTF-8 without control characters.
fn printable_runs(bytes: &[u8], mut visit: impl FnMut(usize, &str)) {
    const SHORTEST: usize = 3;
    let mut at = 0;
    for chunk in bytes.utf8_chunks() {
        let (valid, mut start) = (chunk.valid(), at);
        at += valid.len() + chunk.invalid().len();
        if valid.len() < SHORTEST {
            continue;
        }
        for run in valid.split(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace()) {
            if run.len() >= SHORTEST {
                visit(start, run);
            }
            start += run.len() + 1;
        }
    }
}

/// The runs of ASCII that are written in UTF-16, of either byte order.
fn wide_ascii(bytes: &[u8]) -> String {
    const SHORTEST: usize = 8;
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let (mut runs, mut read) = (String::new(), 0);
    for start in memchr::memchr_iter(0, bytes).filter_map(|zero| zero.checked_sub(1)) {
        if start < read {
            continue;
        }
        let pairs = bytes[start..].chunks(2).take_while(|pair| is_text(&pair[0]));
        // Big-endian text is the same one byte on, but no zero follows its last letter.
        let padded = pairs.clone().take_while(|pair| pair.get(1) == Some(&0)).count();
        read = start + padded * 2;
        if padded >= SHORTEST {
            runs.extend(pairs.take(padded + 1).map(|pair| char::from(pair[0])).chain(['\n', '\n']));
        }
    }
    runs
}

/// Whether a span is long, or has text, zeros and small numbers on one side, as metadata has.
/// One place in 300 of random bytes passes.
fn is_amid_text(bytes: &[u8], span: Span) -> bool {
    const SIDE: usize = 16;
    const MOST_NOISE: usize = 3;
    let is_text = |side: &[u8]| {
        side.iter().filter(|byte| !matches!(byte, 0..=10 | b' '..=b'~')).count() <= MOST_NOISE
    };
    span.len() >= SIDE
        || is_text(&bytes[span.start.saturating_sub(SIDE)..span.start])
        || is_text(&bytes[span.end..bytes.len().min(span.end + SIDE)])
}
