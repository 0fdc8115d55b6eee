//! Tells a real password from a tutorial's, by how it is made and by the host that it is for.
//! Each function returns `None` for a placeholder, which need not even be masked.

use std::net::Ipv4Addr;

use percent_encoding::percent_decode_str;

use super::samples::{LONGEST_WORDY_TOKEN, PLACEHOLDERS, entries, is_counted_off};
use super::secret::Liveness;
use crate::language::english::is_word;
use crate::rules::wording::is_built_in_name;
use crate::text::Span;
use crate::text::cues::{cues, is_cue};
use crate::text::surroundings::around;

enum Make {
    /// A variable, or only words such as "your" and "password".
    Placeholder,
    /// Those words with some digits: `password123`, `s3cr3t`.
    Stock,
    /// Other words, which a person may have chosen for real.
    Words,
    Short,
    Random,
}

/// `scheme://user:password@host`
pub fn in_url(text: &str, span: Span) -> Option<Liveness> {
    let (password, (before, after)) = (&text[span], around(text, span));
    let user =
        before.trim_end_matches([':', '/']).rsplit(['/', ':', ' ']).next().unwrap_or_default();
    // `image:tag@sha256:digest`
    if user == password || ["@sha256:", "@sha512:"].iter().any(|digest| after.starts_with(digest)) {
        return None;
    }
    Some(match (make(password), is_for_sample_host(text, span)) {
        (Make::Placeholder, _) | (Make::Stock, true) => return None,
        (Make::Words, true) => Liveness::Dead,
        (Make::Stock, false) | (Make::Short, true) => Liveness::Doubtful,
        (Make::Words | Make::Short, false) | (Make::Random, _) => Liveness::Live,
    })
}

/// Whether the password in a URL is followed by a host that is not real.
pub fn is_for_sample_host(text: &str, span: Span) -> bool {
    let address = around(text, span).1[1..].trim_start_matches("tcp(");
    let host = address.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next();
    is_sample_host(host.unwrap_or_default())
}

/// `Password=…` in a connection string or a query. Code assigns variables so too, so only a random
/// value is certain.
pub fn in_setting(text: &str, span: Span) -> Option<Liveness> {
    let (before, after) = around(text, span);
    let line = [before, after].concat().to_lowercase();
    let key = before.trim_end_matches(|c: char| {
        c.is_ascii_alphabetic() || "=_\"'{".contains(c) || c == ' ' && before.contains(" = ")
    });
    let host = cues("host-keys").find_map(|key| {
        let (_, rest) = line.split_once(key)?;
        rest.trim_start_matches("tcp:").split([';', ',', ' ', ':', '/', '\\', '?']).next()
    });
    let host = host.or(key.ends_with(['?', '&', ',', ';']).then_some(""))?;
    // An API key in an address may be a public one, and a meeting's passcode is part of its invitation.
    let is_password = before[key.len()..].to_lowercase().starts_with('p')
        && !cues("meeting-addresses").any(|address| line.contains(address))
        || key.ends_with(|c| !"?&".contains(c));
    match make(&text[span]) {
        Make::Random if !is_password => Some(Liveness::Doubtful),
        _ if !is_password => None,
        Make::Random => Some(Liveness::Live),
        Make::Words | Make::Short if !is_sample_host(host) => Some(Liveness::Doubtful),
        _ => None,
    }
}

/// The reader's own machine, a container's name, or a host that is kept for examples.
fn is_sample_host(host: &str) -> bool {
    let host = host.trim_end_matches('.').to_ascii_lowercase();
    if let Ok(address) = host.parse::<Ipv4Addr>() {
        return address.is_loopback()
            || address.is_unspecified()
            || address.is_documentation()
            || address.octets()[..2] == [192, 168];
    }
    let mut labels = host.split(['.', '-', '_']);
    !host.contains('.')
        || host.rsplit('.').next().is_some_and(|last| is_cue(last, "sample-domains"))
        || labels.any(|label| is_cue(label, "sample-labels"))
}

fn make(password: &str) -> Make {
    let decoded = percent_decode_str(password).decode_utf8().ok().filter(|text| text.is_ascii());
    let password = decoded.as_deref().unwrap_or(password);
    let is_variable = password.starts_with(['{', '(', '#']) && password.contains(['}', ')'])
        || ["${", "$(", "%("].iter().any(|opening| password.starts_with(opening))
        || password.starts_with(['$', '%']) && password.chars().all(is_variable_char);
    if password.len() > LONGEST_WORDY_TOKEN {
        return if is_variable { Make::Placeholder } else { Make::Random };
    }
    let is_stock =
        |word: &str| entries(PLACEHOLDERS).any(|listed| listed.trim_start_matches('!') == word);
    let is_known = |word: &str| {
        is_stock(word) && word.len() > 1
            || word.len() > 2 && (is_word(word) || is_built_in_name(word))
    };
    let lower = password.to_ascii_lowercase();
    // People add digits at the ends, and write them for letters inside.
    let stem = lower.trim_matches(|c: char| !c.is_ascii_alphabetic());
    let readings = [stem.replace(|c: char| !c.is_ascii_alphabetic(), " "), undo_digits(stem)];
    let is_made_of = |is_part: &dyn Fn(&str) -> bool| {
        readings.iter().any(|text| text.split(' ').all(|run| splits_into(run, is_part)))
    };
    match () {
        () if is_variable
            || splits_into(&lower.replace(|c| "_-.*$%".contains(c), ""), &is_stock) =>
        {
            Make::Placeholder
        }
        () if password.len() > 12 && is_counted_off(&password.replace('-', "")) => {
            Make::Placeholder
        }
        () if password.contains("****") || password.len() > 8 && is_counted_off(password) => {
            Make::Stock
        }
        () if changes_kind_often(password)
            && !splits_into(&readings[1], &|word| word.len() > 3 && is_known(word)) =>
        {
            Make::Random
        }
        () if stem.is_empty() && !"01234567890".contains(password) && password.len() > 6 => {
            Make::Short
        }
        () if is_made_of(&is_stock) || lower.contains("password") => Make::Stock,
        () if is_made_of(&is_known) => Make::Words,
        () if password.len() < 12
            || is_identifier(password)
            || can_be_said(stem) && !password.chars().skip(1).any(char::is_uppercase) =>
        {
            Make::Short
        }
        () => Make::Random,
    }
}

/// A word of another language: `contrasena`, `himitsu`.
fn can_be_said(text: &str) -> bool {
    let mut runs = text.split(['a', 'e', 'i', 'o', 'u']);
    text.bytes().all(|byte| byte.is_ascii_alphabetic())
        && runs.clone().count() * 3 > text.len()
        && runs.all(|run| run.len() <= 3)
}

fn is_variable_char(c: char) -> bool {
    c.is_ascii_uppercase() || "$%_".contains(c)
}

/// `settings.db_pwd`
fn is_identifier(text: &str) -> bool {
    text.contains(['_', '.']) && !text.contains(|c: char| c.is_ascii_digit())
}

/// Whether capitals, small letters, digits and signs alternate as they do in generated text.
fn changes_kind_often(password: &str) -> bool {
    let kind =
        |byte: u8| (byte.is_ascii_uppercase(), byte.is_ascii_lowercase(), byte.is_ascii_digit());
    let changes = password.as_bytes().array_windows().filter(|&&[a, b]| kind(a) != kind(b)).count();
    password.len() >= 8 && changes * 2 >= password.len() && !is_identifier(password)
}

fn undo_digits(text: &str) -> String {
    let letter = |c| "0134@5$7".find(c).map_or(c, |at| char::from(b"oieaasst"[at]));
    text.chars().map(letter).filter(char::is_ascii_alphanumeric).collect()
}

/// Whether ASCII `text` is some parts in a row.
fn splits_into(text: &str, is_part: &dyn Fn(&str) -> bool) -> bool {
    const LONGEST_PART: usize = 14;
    let mut reached = vec![true];
    for end in 1..=text.len() {
        let mut starts = end.saturating_sub(LONGEST_PART)..end;
        reached.push(starts.any(|start| reached[start] && is_part(&text[start..end])));
    }
    reached[text.len()]
}
