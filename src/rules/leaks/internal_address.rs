//! `internal-address`: hosts and addresses of a private network, anywhere in the file.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;

use memchr::memmem;

use crate::embedded_table;
use crate::finding::{Cap, Severity};
use crate::message;
use crate::rules::Context;
use crate::text::cues::cues;
use crate::text::surroundings::around;
use crate::text::{Span, Table};
use crate::violation::Violation;

/// The starts of the addresses that manuals use and tools hand out.
static EXAMPLES: Table = embedded_table!("example-addresses");
const LONGEST_ADDRESS: usize = "255.255.255.255".len();
const LONGEST_HOST: usize = 253;
/// How many bytes before an address "such as" still speaks of it.
const CUE_REACH: usize = 32;

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let (source, domains) = (context.document.source, &context.settings.internal_domains);
    if !domains.is_empty() {
        let lower = source.to_ascii_lowercase();
        violations.extend(domains.iter().flat_map(|domain| hosts(&lower, domain)));
    }
    let addresses = private_addresses(source);
    let all: BTreeSet<u32> = addresses.iter().map(|(_, address)| address.to_bits()).collect();
    let invented = addresses.iter().filter(|(span, _)| is_in_example(source, *span));
    let invented: BTreeSet<u32> = invented.map(|(_, address)| address.to_bits() >> 8).collect();
    for (span, address) in addresses {
        let bits = address.to_bits();
        if !is_usual(&source[span], address)
            && !follows_cue(source, span)
            && !invented.contains(&(bits >> 8))
            && !is_sample_cluster(&source[..span.start], bits, &all)
        {
            let violation = Violation::new("internal-address", span, message::internal_ip(address));
            violations.push(
                Violation { level: Severity::Info, ..violation }.capped(Cap::for_each(bits >> 8)),
            );
        }
    }
}

fn private_addresses(source: &str) -> Vec<(Span, Ipv4Addr)> {
    let starts = ["10.", "172.", "192.168."]
        .into_iter()
        .flat_map(|start| memmem::find_iter(source.as_bytes(), start));
    starts
        .filter_map(|at| address_at(source, at))
        .filter(|(_, address)| address.is_private())
        .collect()
}

/// The domain itself and every host below it, in text that is in lower case.
fn hosts(text: &str, domain: &str) -> Vec<Violation> {
    let domain = domain.trim_matches(['*', '.', ' ']).to_ascii_lowercase();
    let is_label = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let host = |(at, _)| {
        let (before, after) = (&text[..at], &text[at + domain.len()..]);
        let is_encoded_slash = before.ends_with("%2f") || before.ends_with("%40");
        let goes_on = after
            .strip_prefix(['.', '-'])
            .unwrap_or(after)
            .starts_with(|c: char| c.is_ascii_alphanumeric());
        if domain.is_empty() || goes_on || (before.ends_with(is_label) && !is_encoded_slash) {
            return None;
        }
        let labels = before
            .bytes()
            .rev()
            .take(LONGEST_HOST)
            .take_while(|&byte| is_label(byte.into()) || byte == b'.');
        let labels = &before[at - if is_encoded_slash { 0 } else { labels.count() }..];
        let span = Span::new(at - labels.trim_start_matches(['.', '-']).len(), at + domain.len());
        Some(Violation::new("internal-address", span, message::internal_host(&domain)))
    };
    text.match_indices(&domain).filter_map(host).collect()
}

fn address_at(source: &str, at: usize) -> Option<(Span, Ipv4Addr)> {
    let is_joined = |c: char| c.is_ascii_alphanumeric() || c == '.';
    if source[..at].ends_with(is_joined) {
        return None;
    }
    let digits = source[at..]
        .bytes()
        .take(LONGEST_ADDRESS + 2)
        .take_while(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    let text = source[at..at + digits.count()].trim_end_matches('.');
    let span = Span::at(at, text.len());
    (!source[span.end..].starts_with(|c: char| c.is_ascii_alphabetic()))
        .then_some((span, text.parse().ok()?))
}

/// Whether it is a network, a gateway, or an address that manuals and tools hand out.
fn is_usual(text: &str, address: Ipv4Addr) -> bool {
    let mut ends = text.match_indices('.').map(|(at, _)| at).chain([text.len()]);
    matches!(address.octets()[3], 0 | 1 | 255) || ends.any(|end| EXAMPLES.contains(&text[..end]))
}

/// Whether the words just before it call it a version or an example.
fn follows_cue(source: &str, span: Span) -> bool {
    let (line, _) = around(source, span);
    let near =
        line[line.floor_char_boundary(line.len().saturating_sub(CUE_REACH))..].to_lowercase();
    cues("before-example").any(|cue| near.contains(cue))
}

/// Whether its line presents an example or lists a pod. That speaks for its whole network.
fn is_in_example(source: &str, span: Span) -> bool {
    let (line, _) = around(source, span);
    let lower = line.to_lowercase();
    let is_state = |column: &str| cues("pod-states").any(|state| column.trim() == state);
    cues("opens-example").any(|cue| lower.contains(cue)) || line.split("  ").any(is_state)
}

/// Manuals number their machines one, two, three, and quote several of a network in sample settings.
fn is_sample_cluster(before: &str, address: u32, all: &BTreeSet<u32>) -> bool {
    let is_in_series =
        (address - 2..=address).any(|first| all.range(first..first + 3).count() == 3);
    let has_neighbour = all.range(address & !0xFF..=address | 0xFF).nth(1).is_some();
    is_in_series || (has_neighbour && before.ends_with(['"', '\'']))
}
