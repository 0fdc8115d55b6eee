//! Tells a token, a private key or a JWT that may work from a sample of its shape.
//! Each function returns `None` for a placeholder, which need not even be masked.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::secret::Liveness;
use crate::text::cues::cues;
use crate::text::surroundings::{around, mentions};
use crate::text::{Span, match_case};

pub const PLACEHOLDERS: &str = include_str!("../../../rules/secret-placeholders.txt");
const EXAMPLES: &str = include_str!("../../../rules/secret-examples.txt");

/// Longer random text could spell a placeholder word by chance.
pub const LONGEST_WORDY_TOKEN: usize = 200;
/// In base64. So little of an RSA key gives nothing away, since it starts with the public modulus.
const HARMLESS_KEY_PART: usize = 320;

pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub fn token(text: &str, span: Span) -> Option<Liveness> {
    let (token, (_, after)) = (&text[span], around(text, span));
    // A page's address may end in the word "key" and an id.
    let is_end_of_slug = token.starts_with("key-") && text[..span.start].ends_with('-');
    if is_placeholder(token) || is_end_of_slug {
        return None;
    }
    let is_marked = ["TEST", "Test"].iter().any(|word| token.ends_with(word));
    // A browser key is published on purpose, and limited to its site.
    let is_public = token.starts_with("AIza") && mentions_below(text, span, "public-key-signs");
    // GitHub's tokens have one length, so dots after all of it hide nothing.
    let is_whole = token.starts_with("gh") && token.len() == 40;
    Some(match () {
        () if has_expired_signature(text, span) => Liveness::Dead,
        () if is_marked || is_public || is_cut(after) && !is_whole => Liveness::Doubtful,
        () => Liveness::Live,
    })
}

pub fn private_key(text: &str, span: Span) -> Option<Liveness> {
    let (key, after) = (&text[span], &text[span.end..text.floor_char_boundary(span.end + 40)]);
    if is_placeholder(key) {
        return None;
    }
    let body = key.splitn(3, "-----").nth(2).unwrap_or(key);
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
    let runs = || body.split(|c| !is_base64(c)).filter(|run| run.len() >= 16);
    let length: usize = runs().map(str::len).sum();
    let has_gap = cues("omissions").any(|mark| body.contains(mark))
        || !key.contains("-----END") && is_cut(after.trim_start());
    // A key of another kind is whole in a line or two.
    let is_rsa = runs().next().is_some_and(|run| run.starts_with("MII"));
    Some(match () {
        () if (has_gap || is_rsa && key.contains("-----END")) && length <= HARMLESS_KEY_PART => {
            Liveness::Dead
        }
        () if has_gap => Liveness::Doubtful,
        () => Liveness::Live,
    })
}

pub fn jwt(text: &str, span: Span) -> Option<Liveness> {
    let liveness = token(text, span)?;
    let payload = text[span].split('.').nth(1).unwrap_or_default().trim_end_matches('=');
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(payload).unwrap_or_default();
    let Ok(claims) = serde_json::from_slice::<Value>(&bytes) else { return Some(liveness) };
    let expiry = claims["exp"].as_f64().or_else(|| claims["exp"].as_str()?.parse().ok());
    // Some libraries write milliseconds.
    let expiry = expiry.map(|at| if at > 1e12 { at / 1e3 } else { at });
    let says = |key: &str, list: &str| {
        let value = claims[key].as_str().unwrap_or_default().to_lowercase();
        cues(list).any(|cue| value == cue || cue.contains('.') && value.contains(cue))
    };
    Some(match () {
        () if expiry.is_some_and(|at| at < Timestamp::now().as_second() as f64) => Liveness::Dead,
        () if ["sub", "name", "iss"].iter().any(|key| says(key, "sample-claims")) => Liveness::Dead,
        () if cues("sample-claim-keys").any(|key| claims.get(key).is_some()) => Liveness::Dead,
        // Supabase's anonymous key is meant for browsers, and a token in a path tracks a link.
        () if claims["role"] == "anon"
            || text[..span.start].ends_with('/')
            || says("email", "sample-claims") =>
        {
            Liveness::Doubtful
        }
        () => liveness,
    })
}

fn is_placeholder(token: &str) -> bool {
    let lower = token.to_ascii_lowercase();
    // In mixed case, a short word may be chance.
    let holds = |word: &str| match word.len() {
        ..6 => [word, &word.to_ascii_uppercase(), &match_case("A", word)]
            .iter()
            .any(|form| token.contains(form)),
        _ => lower.contains(word),
    };
    let mut telltales = entries(PLACEHOLDERS).filter_map(|word| word.strip_prefix('!'));
    is_counted_off(token)
        || !token.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        || token.contains("EXAMPLE")
        || token.len() <= LONGEST_WORDY_TOKEN && (telltales.any(holds) || is_repetitive(token))
        || entries(EXAMPLES).any(|example| token.contains(example))
}

/// Whether most characters repeat or follow one just before them: `0000`, `abcd1234`, `a1b2c3`.
pub fn is_counted_off(token: &str) -> bool {
    let bytes = token.to_ascii_lowercase().into_bytes();
    let is_step = |a: u8, b: u8| b.wrapping_sub(a) <= 1;
    let by_one = bytes.array_windows().filter(|&&[a, b]| is_step(a, b)).count();
    let by_two = bytes.array_windows().filter(|&&[a, _, b]| is_step(a, b)).count();
    by_one.max(by_two) * 5 > token.len() * 3
}

/// `deadbeefdeadbeefdeadbeef`
fn is_repetitive(token: &str) -> bool {
    let distinct: FxHashSet<&[u8; 4]> = token.as_bytes().array_windows().collect();
    distinct.len() * 3 < token.len()
}

fn is_cut(after: &str) -> bool {
    cues("omissions").any(|mark| after.trim_start_matches(['(', '（', '[', '<']).starts_with(mark))
}

/// An Azure signature names its last day in the same address: `se=2021-03-01`, or in seconds.
fn has_expired_signature(text: &str, span: Span) -> bool {
    let (before, after) = around(text, span);
    let address = [before.rsplit(' ').next(), after.split(' ').next()];
    let mut parameters = address.into_iter().flatten().flat_map(|part| part.split(['?', '&', ';']));
    let day = parameters.find_map(|parameter| parameter.strip_prefix("se=")?.get(..10));
    let end = day.and_then(|day| match day.parse() {
        Ok(seconds) => Timestamp::from_second(seconds).ok(),
        Err(_) => format!("{day}T23:59:59Z").parse().ok(),
    });
    before.ends_with("sig=") && end.is_some_and(|end| end < Timestamp::now())
}

/// Whether a cue is on the secret's line or the next.
fn mentions_below(text: &str, span: Span, list: &str) -> bool {
    let below = &text[span.end..text.floor_char_boundary(span.end + 120)];
    mentions(text, span, list) || cues(list).any(|cue| below.to_lowercase().contains(cue))
}
