//! `broken-emphasis`: `**` that is shown as it is, instead of making text bold.

use std::cell::LazyCell;

use memchr::memmem;

use super::links::site::Site;
use crate::document::{Block, BlockKind, Document, Format};
use crate::message;
use crate::rules::Context;
use crate::text::Span;
use crate::text::script::is_cjk;
use crate::violation::Violation;

const BRACKETS: [(char, char); 7] =
    [('「', '」'), ('『', '』'), ('（', '）'), ('【', '】'), ('(', ')'), ('“', '”'), ('"', '"')];
const PUNCTUATION: [char; 11] = ['。', '、', '：', '！', '？', '．', ':', '.', ',', '!', '?'];

#[derive(Clone, Copy)]
struct Delimiter {
    span: Span,
    /// Whether the reader sees it.
    is_shown: bool,
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    if document.format == Format::Plain {
        return;
    }
    let is_lax = LazyCell::new(|| Site::of(context).has_lax_emphasis);
    for marker in ["**", "__"] {
        let mut read_until = 0;
        for at in memmem::find_iter(document.prose.as_bytes(), marker) {
            let block = document.block_at(at);
            if at >= read_until && block.kind != BlockKind::FrontMatter {
                read_until = block.prose.end;
                violations.extend(in_block(document, block, marker, &|| *is_lax));
            }
        }
    }
}

/// Pairs the delimiters from left to right, as their author did. CommonMark may pair them otherwise.
fn in_block(
    document: &Document,
    block: &Block,
    marker: &str,
    is_lax: &dyn Fn() -> bool,
) -> Vec<Violation> {
    let delimiters = delimiters(document, block, marker);
    if delimiters.len() % 2 == 1 {
        let shown = delimiters.iter().filter(|delimiter| delimiter.is_shown);
        let lone = shown
            .map(|delimiter| delimiter.span)
            .find(|&span| marker == "**" && opens_bold(document.source, span));
        return lone
            .map(|span| Violation::new("broken-emphasis", span, message::emphasis_unclosed()))
            .into_iter()
            .collect();
    }
    let (pairs, _) = delimiters.as_chunks();
    let broken = pairs.iter().filter(|[opener, closer]| opener.is_shown || closer.is_shown);
    broken
        .filter_map(|[opener, closer]| {
            pair(document.source, opener.span.cover(closer.span), marker, is_lax)
        })
        .collect()
}

/// Each `marker` of a block that is neither escaped, nor in code, nor part of a longer run.
fn delimiters(document: &Document, block: &Block, marker: &str) -> Vec<Delimiter> {
    let source = document.source;
    let delimiter = |(at, _)| {
        let span = Span::at(block.source.start + at, marker.len());
        let (before, after, mark) = (&source[..span.start], &source[span.end..], &marker[..1]);
        if before.ends_with('\\') || before.ends_with(mark) || after.starts_with(mark) {
            return None;
        }
        let shown = document.prose_span(span).map(|prose| &document.prose[prose]);
        shown
            .is_none_or(|text| text == marker)
            .then_some(Delimiter { span, is_shown: shown.is_some() })
    };
    source[block.source].match_indices(marker).filter_map(delimiter).collect()
}

fn pair(source: &str, span: Span, marker: &str, is_lax: &dyn Fn() -> bool) -> Option<Violation> {
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let inside = &source[span.start + marker.len()..span.end - marker.len()];
    let text = inside.trim();
    if !text.contains(char::is_alphabetic) || is_code(before, inside, after) {
        return None;
    }
    let (right, message) = match marker {
        "__" if !text.contains(is_cjk) || text.contains('_') => return None,
        "__" => (format!("**{text}**"), message::emphasis_underscores()),
        _ if text.len() < inside.len() => {
            (without_spaces(before, inside, after), message::emphasis_space())
        }
        _ => (without_punctuation(before, text, after), message::emphasis_punctuation()),
    };
    // Where nothing would change, the fault is in another pair of the same block.
    let violation = Violation::new("broken-emphasis", span, message);
    let may_render = text.len() == inside.len() && marker == "**" && is_lax();
    (right != source[span]).then(|| violation.with_suggestion(right).doubtful_if(may_render))
}

/// Powers, pointers, globs and `**kwargs`.
fn is_code(before: &str, inside: &str, after: &str) -> bool {
    let is_operand = |c: char| c.is_ascii_alphanumeric() || c == ')';
    let is_power = before.trim_end().ends_with(is_operand)
        && inside.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let is_spaced_operator = before.ends_with(' ')
        && inside.starts_with(' ')
        && inside.ends_with(' ')
        && after.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let opens_again = inside.ends_with([' ', '(']) && is_parameter(after);
    let is_pointer = before.ends_with(is_operand) && inside.starts_with([' ', ',', ')']);
    is_power
        || is_spaced_operator
        || opens_again
        || is_pointer
        || is_parameter(inside)
        || before.ends_with('/')
        || inside.starts_with('/')
}

fn is_parameter(text: &str) -> bool {
    ["kw", "arg", "opt", "param"].iter().any(|name| text.starts_with(name))
}

fn opens_bold(source: &str, span: Span) -> bool {
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let starts_word =
        before.is_empty() || before.ends_with(|c: char| c.is_whitespace() || is_cjk(c));
    let ends_japanese = before.ends_with(is_cjk) && !before.ends_with(['（', '「']);
    ends_japanese
        || (starts_word
            && after.starts_with(|c: char| c.is_alphabetic() || c == '「')
            && !is_parameter(after)
            && !after.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with('_'))
}

/// A space that was inside goes outside, if words would otherwise touch.
fn without_spaces(before: &str, inside: &str, after: &str) -> String {
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    let space = |is_needed: bool| if is_needed { " " } else { "" };
    let left = space(inside.starts_with(' ') && before.ends_with(is_latin));
    let right = space(inside.ends_with(' ') && after.starts_with(is_latin));
    format!("{left}**{}**{right}", inside.trim())
}

/// Moves brackets or final punctuation outside. Where that is not enough, spaces do it.
fn without_punctuation(before: &str, text: &str, after: &str) -> String {
    let is_word = |text: &str| {
        text.starts_with(char::is_alphanumeric) && text.ends_with(char::is_alphanumeric)
    };
    let bracketed = BRACKETS.iter().find_map(|&(open, close)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        (is_word(inner) && !inner.contains(close)).then(|| format!("{open}**{inner}**{close}"))
    });
    let stem = text.trim_end_matches(PUNCTUATION);
    let space = |outside: Option<char>, inside: Option<char>| {
        let is_needed = outside.is_some_and(char::is_alphanumeric)
            && !inside.is_some_and(char::is_alphanumeric);
        if is_needed { " " } else { "" }
    };
    bracketed.unwrap_or_else(|| match is_word(stem) && !after.starts_with(|c: char| c.is_ascii()) {
        true => format!("**{stem}**{}", &text[stem.len()..]),
        false => {
            let left = space(before.chars().next_back(), text.chars().next());
            format!("{left}**{text}**{}", space(after.chars().next(), text.chars().next_back()))
        }
    })
}
