//! Finds credentials by their shape. The shapes are in `rules/secrets.txt`.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use crate::message::{self, Message};
use crate::text::Span;

const SHAPES: &str = include_str!("../../../rules/secrets.txt");
const PLACEHOLDERS: &str = include_str!("../../../rules/secret-placeholders.txt");
const EXAMPLES: &str = include_str!("../../../rules/secret-examples.txt");

/// Longer random text could spell a placeholder word by chance.
const LONGEST_WORDY_TOKEN: usize = 200;

/// The secrets in `text`, in order and apart. Each span covers a whole secret.
pub fn find(text: &str) -> Vec<(Span, Message)> {
    // Formatters escape the underscores of a token that stands in prose.
    let escapes = memmem::find_iter(text.as_bytes(), r"\_").enumerate();
    let removed: Vec<usize> = escapes.map(|(earlier, at)| at - earlier).collect();
    if removed.is_empty() {
        return find_as_written(text);
    }
    let restore = |at: usize| at + removed.partition_point(|&escape| escape < at);
    let found = find_as_written(&text.replace(r"\_", "_")).into_iter();
    found
        .map(|(span, message)| (Span::new(restore(span.start), restore(span.end)), message))
        .collect()
}

fn find_as_written(text: &str) -> Vec<(Span, Message)> {
    let mut found = Vec::new();
    for index in shapes_mentioned(text.as_bytes()) {
        let shape = &CATALOGUE.shapes[index];
        found.extend(shape.secrets(text).map(|span| (span, shape.message())));
    }
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by(|(next, _), (kept, _)| {
        let overlaps = next.overlaps(*kept);
        if overlaps {
            *kept = kept.cover(*next);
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

    fn secrets(&self, text: &str) -> impl Iterator<Item = Span> {
        self.regex().captures_iter(text.as_bytes()).filter_map(move |groups| {
            let span = Span::from(groups.get(1).or(groups.get(0))?.range());
            let is_placeholder = match self.kind {
                "password" => is_placeholder_password(&text[..span.start], &text[span]),
                _ => is_placeholder_token(&text[span]),
            };
            (!is_placeholder).then_some(span)
        })
    }

    fn message(&self) -> Message {
        match self.kind {
            "private key" => message::secret_private_key(),
            "JWT" => message::secret_jwt(),
            "password" => message::secret_password(),
            vendor => message::secret_token(vendor),
        }
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn is_placeholder_token(token: &str) -> bool {
    let holds = |word: &str| token.contains(word) || token.contains(&word.to_ascii_uppercase());
    let mut telltales = entries(PLACEHOLDERS).filter_map(|word| word.strip_prefix('!'));
    is_counted_off(token)
        || !token.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        || token.len() <= LONGEST_WORDY_TOKEN && telltales.any(holds)
        || entries(EXAMPLES).any(|example| token.contains(example))
}

/// Whether most characters repeat the one before or follow it, as in `0000` and `abcd1234`.
fn is_counted_off(token: &str) -> bool {
    let steps = token.as_bytes().array_windows().filter(|[a, b]| b.wrapping_sub(*a) <= 1);
    steps.count() * 3 > token.len() * 2
}

/// `before` ends with the user's name and a colon.
fn is_placeholder_password(before: &str, password: &str) -> bool {
    let is_variable = password.starts_with(['{', '(', '#']) && password.contains(['}', ')'])
        || password.starts_with("${")
        || password.starts_with("$(")
        || password.starts_with("%(")
        || password.starts_with(['$', '%']) && password.chars().all(is_variable_char);
    let user = before.trim_end_matches(':').rsplit('/').next();
    let words = password.replace(|c: char| "_-.*$%".contains(c), "").to_ascii_lowercase();
    is_variable
        || user == Some(password)
        || words.len() <= LONGEST_WORDY_TOKEN && is_made_of_placeholders(&words)
}

fn is_variable_char(c: char) -> bool {
    c.is_ascii_uppercase() || "$%_".contains(c)
}

fn is_made_of_placeholders(text: &str) -> bool {
    let mut reached = vec![false; text.len() + 1];
    reached[0] = true;
    for at in 0..text.len() {
        if reached[at] {
            let words = entries(PLACEHOLDERS).map(|word| word.trim_start_matches('!'));
            for word in words.filter(|word| text[at..].starts_with(word)) {
                reached[at + word.len()] = true;
            }
        }
    }
    reached[text.len()]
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
