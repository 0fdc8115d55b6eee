//! Finds credentials by their shape. The shapes are in `rules/secrets.txt`.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::password;
use super::samples::{self, entries};
use crate::message::{self, Message};
use crate::text::Span;

const SHAPES: &str = include_str!("../../../rules/secrets.txt");

pub struct Secret {
    pub span: Span,
    pub liveness: Liveness,
    /// Whether it is of a kind that people make for a test, unlike a vendor's token.
    pub suits_a_test: bool,
    pub message: Message,
}

/// Whether a secret may still open something. Each kind is masked; a placeholder is none of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liveness {
    /// Expired or cut short.
    Dead,
    Doubtful,
    Live,
}

/// The secrets in `text`, in order and apart. Each span covers a whole secret.
pub fn find(text: &str) -> Vec<Secret> {
    // Formatters escape the underscores of a token that stands in prose.
    let escapes = memmem::find_iter(text.as_bytes(), r"\_").enumerate();
    let removed: Vec<usize> = escapes.map(|(earlier, at)| at - earlier).collect();
    if removed.is_empty() {
        return find_as_written(text);
    }
    let restore = |at: usize| at + removed.partition_point(|&escape| escape < at);
    let found = find_as_written(&text.replace(r"\_", "_")).into_iter();
    found
        .map(|one| Secret {
            span: Span::new(restore(one.span.start), restore(one.span.end)),
            ..one
        })
        .collect()
}

fn find_as_written(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    for index in shapes_mentioned(text.as_bytes()) {
        found.extend(CATALOGUE.shapes[index].secrets(text));
    }
    found.sort_by_key(|secret| secret.span.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.span.overlaps(kept.span);
        if overlaps {
            kept.span = kept.span.cover(next.span);
            kept.suits_a_test &= next.suits_a_test;
            kept.liveness = kept.liveness.max(next.liveness);
        }
        overlaps
    });
    found
}

/// The shapes that have a keyword in `text`.
fn shapes_mentioned(text: &[u8]) -> BTreeSet<usize> {
    const BLOCK: usize = 16;
    let mut mentioned = BTreeSet::new();
    for start in (0..text.len()).step_by(BLOCK) {
        // Most blocks open no keyword, and are passed without a branch for each byte.
        let may_open = text[start..].first_chunk::<{ BLOCK + 3 }>().is_none_or(|block| {
            block.array_windows().fold(false, |seen, &bytes| seen | OPENINGS[slot(bytes)])
        });
        if may_open {
            (start..text.len().min(start + BLOCK))
                .for_each(|at| mention(&text[at..], &mut mentioned));
        }
    }
    mentioned
}

/// Adds the shapes whose keyword `rest` starts with.
fn mention(rest: &[u8], mentioned: &mut BTreeSet<usize>) {
    if let &[first, second, third, ..] = rest
        && OPENINGS[slot([first, second, third, 0])]
        && let Some(keywords) = CATALOGUE.keywords.get(&[first, second, third])
    {
        let seen = keywords.iter().filter(|(keyword, _)| rest.starts_with(keyword.as_bytes()));
        mentioned.extend(seen.map(|(_, shape)| shape));
    }
}

/// The first three bytes of a keyword.
type Opening = [u8; 3];

/// Marks the slot of every keyword's opening, so that other text costs one read a byte.
static OPENINGS: [bool; 1 << 16] = {
    let (bytes, mut openings) = (SHAPES.as_bytes(), [false; 1 << 16]);
    let (mut at, mut in_keywords) = (1, false);
    while at + 2 < bytes.len() {
        match bytes[at - 1] {
            b'\n' => in_keywords = bytes[at] != b'#',
            b'\t' => in_keywords = false,
            _ => {}
        }
        if in_keywords && matches!(bytes[at - 1], b'\n' | b' ') {
            openings[slot([bytes[at], bytes[at + 1], bytes[at + 2], 0])] = true;
        }
        at += 1;
    }
    openings
};

/// The fourth byte overflows and counts for nothing, but four are read as fast as one.
const fn slot(bytes: [u8; 4]) -> usize {
    (u32::from_le_bytes(bytes).wrapping_mul(0x9E37_7900) >> 16) as usize
}

#[derive(Default)]
struct Catalogue {
    shapes: Vec<Shape>,
    keywords: FxHashMap<Opening, Vec<(&'static str, usize)>>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    for (index, line) in entries(SHAPES).enumerate() {
        let mut fields = line.split('\t');
        let mut field = || fields.next().expect("a shape has three fields");
        for keyword in field().split(' ') {
            let opening = *keyword.as_bytes().first_chunk().expect("a keyword has three bytes");
            catalogue.keywords.entry(opening).or_default().push((keyword, index));
        }
        catalogue.shapes.push(Shape { kind: field(), pattern: field(), regex: OnceLock::new() });
    }
    catalogue
});

struct Shape {
    kind: &'static str,
    pattern: &'static str,
    regex: OnceLock<Regex>,
}

impl Shape {
    fn regex(&self) -> &Regex {
        let compile = || RegexBuilder::new(self.pattern).unicode(false).build();
        self.regex.get_or_init(|| compile().expect("a test compiles every shape"))
    }

    fn secrets(&self, text: &str) -> impl Iterator<Item = Secret> {
        self.regex().captures_iter(text.as_bytes()).filter_map(move |groups| {
            let span = Span::from(groups.get(1).or(groups.get(0))?.range());
            let liveness = match self.kind {
                "password" => password::in_url(text, span),
                "password setting" => password::in_setting(text, span),
                "private key" => samples::private_key(text, span),
                "JWT" => samples::jwt(text, span),
                _ => samples::token(text, span),
            };
            let suits_a_test = matches!(self.kind, "private key" | "JWT")
                || self.kind == "password" && password::is_for_sample_host(text, span);
            Some(Secret { span, suits_a_test, liveness: liveness?, message: self.message() })
        })
    }

    fn message(&self) -> Message {
        match self.kind {
            "private key" => message::secret_private_key(),
            "JWT" => message::secret_jwt(),
            "password" => message::secret_password(),
            "password setting" => message::secret_password_setting(),
            vendor => message::secret_token(vendor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_compiles_and_every_keyword_is_seen() {
        for shape in &CATALOGUE.shapes {
            assert!(shape.regex().captures_len() <= 2, "{}", shape.pattern);
        }
        for (keyword, shape) in CATALOGUE.keywords.values().flatten() {
            assert!(shapes_mentioned(keyword.as_bytes()).contains(shape), "{keyword}");
        }
    }
}
