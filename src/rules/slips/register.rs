//! `register`: a である sentence among です/ます sentences, or the reverse.

use memchr::memmem;

use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::finding::Cap;
use crate::message;
use crate::rules::Context;
use crate::text::surroundings::{around, may_be_japanese};
use crate::text::{Span, Table};
use crate::violation::Violation;

/// An ending, its style, and what it is in the other style if that is certain.
static ENDINGS: Table = embedded_table!("sentence-endings");
const LONGEST_ENDING: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Polite,
    /// ですね, ますよ: polite, in a conversational text.
    Chatty,
    /// である, だ
    Plain,
    /// A bare verb or adjective, which polite writers also use now and then for effect.
    Bare,
}

struct Ending {
    span: Span,
    style: Style,
    other: Option<&'static str>,
    paragraph: Span,
    /// Whether it is its paragraph's only sentence, as a caption is.
    is_alone: bool,
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    if !may_be_japanese(&document.prose) {
        return;
    }
    let mut endings = endings(document);
    let is_polite = |ending: &Ending| matches!(ending.style, Style::Polite | Style::Chatty);
    if endings.iter().all(is_polite) || !endings.iter().any(is_polite) {
        return;
    }
    let quotations = context.places.quotations();
    let ends_link =
        |span: Span| document.source[document.source_span(span).end..].starts_with("。]");
    endings.retain(|ending| !quotations.overlaps(ending.span) && !ends_link(ending.span));
    let (polite, plain): (Vec<Ending>, Vec<Ending>) = endings.into_iter().partition(is_polite);
    let (fewer, more) =
        if plain.len() < polite.len() { (&plain, &polite) } else { (&polite, &plain) };
    // Many sentences in both styles are a choice.
    if fewer.len() == more.len() || (fewer.len() > 3 && fewer.len() * 5 > more.len()) {
        return;
    }
    let is_conversational =
        polite.iter().filter(|ending| ending.style == Style::Chatty).count() > 1;
    let stands_out = |ending: &&Ending| match ending.style {
        Style::Bare => fewer.len() <= 2 && !ending.is_alone && !is_conversational,
        Style::Plain => true,
        // A notice or a greeting above the text speaks to the reader.
        Style::Polite | Style::Chatty => ending.paragraph >= more[0].paragraph,
    };
    for ending in fewer.iter().filter(stands_out) {
        let message = match is_polite(ending) {
            true => message::register_polite(more.len(), fewer.len()),
            false => message::register_plain(more.len(), fewer.len()),
        };
        let suggestion = ending.other.and_then(|other| document.rewrite(ending.span, other));
        let violation = context.flag("register", ending.span, message).with_suggestion(suggestion);
        violations.push(violation.capped(Cap::USUAL));
    }
}

/// The endings of the sentences of running text.
fn endings(document: &Document) -> Vec<Ending> {
    let (mut endings, full_stop) = (Vec::new(), memmem::Finder::new("。"));
    for block in
        document.blocks.iter().filter(|block| block.kind == BlockKind::Paragraph && !block.quoted)
    {
        let text = &document.prose[block.prose];
        let mut stops: Vec<usize> = full_stop.find_iter(text.as_bytes()).collect();
        if stops.is_empty() {
            stops.extend(text.match_indices('．').map(|(at, _)| at));
        }
        // An aside in brackets may be in either style.
        let is_aside = |&at: &usize| {
            let (_, after) = around(text, Span::at(at, 0));
            after
                .matches(['(', '（', ')', '）'])
                .next()
                .is_some_and(|bracket| bracket == ")" || bracket == "）")
        };
        let has_brackets = text.contains(')') || text.contains("）");
        // A sentence that trails off, or that the next one reports, is a thought.
        let is_thought =
            |&at: &usize| ["。。", "。という"].iter().any(|mark| text[at..].starts_with(mark));
        let sentences = stops.iter().filter(|at| !(is_thought(at) || has_brackets && is_aside(at)));
        endings.extend(sentences.filter_map(|&at| {
            ending(&document.prose[..block.prose.start + at], block.prose, stops.len() == 1)
        }));
    }
    endings
}

/// The longest listed ending of `text`.
fn ending(text: &str, paragraph: Span, is_alone: bool) -> Option<Ending> {
    let starts = text.char_indices().rev().take(LONGEST_ENDING).map(|(at, _)| at);
    let (start, entry) = starts.filter_map(|at| Some((at, ENDINGS.get(&text[at..])?))).last()?;
    let (style, other) =
        entry.split_once(' ').map_or((entry, None), |(style, other)| (style, Some(other)));
    let style = match style {
        "polite" => Style::Polite,
        "chatty" => Style::Chatty,
        "plain" => Style::Plain,
        "bare" => Style::Bare,
        _ => return None,
    };
    Some(Ending { span: Span::new(start, text.len()), style, other, paragraph, is_alone })
}
