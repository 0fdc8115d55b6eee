//! Runs many patterns over a document. Each is run only on the lines that hold its literal.

use std::cmp::Reverse;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use super::MAX_CHAIN;
use super::edges::is_katakana_compound;
use super::pattern::{Match, Pattern};
use crate::config::wording::Scope;
use crate::document::{BlockKind, Document};
use crate::message::Result;
use crate::rules::Context;
use crate::text::script::is_katakana;
use crate::text::{OPAQUE, Shape, Span, SpanSet};
use crate::violation::Violation;

/// More of a literal would slow the start more than it would speed the search.
const LITERAL_BYTES: usize = 12;

#[derive(Debug, Default)]
pub struct Patterns {
    pub all: Vec<Pattern>,
    literals: Option<AhoCorasick>,
    /// The patterns that each literal calls for.
    called_for: Vec<Vec<usize>>,
    /// The patterns that have no literal.
    always: Vec<usize>,
}

impl Patterns {
    pub fn new(all: Vec<Pattern>) -> Self {
        let mut by_literal: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, pattern) in all.iter().enumerate() {
            for literal in &pattern.expression.literals {
                let opening = &literal[..literal.floor_char_boundary(LITERAL_BYTES)];
                by_literal.entry(opening).or_default().push(index);
            }
        }
        let (literals, called_for): (Vec<_>, Vec<_>) = by_literal.into_iter().unzip();
        let literals = (!literals.is_empty()).then(|| {
            let built = AhoCorasick::new(literals);
            built.expect("rule files are too small to overflow the automaton")
        });
        let always =
            (0..all.len()).filter(|&index| all[index].expression.literals.is_empty()).collect();
        Self { all, literals, called_for, always }
    }

    /// Fails if a pattern runs away. Of violations in one place, the longest comes first.
    pub fn find(&self, context: &Context) -> Result<Vec<Violation>> {
        if self.all.is_empty() {
            return Ok(Vec::new());
        }
        let mut violations = self.in_prose(context)?;
        violations.extend(self.in_source(context)?);
        violations.sort_by_key(|violation| {
            (Reverse(violation.level), violation.span.start, Reverse(violation.span.end))
        });
        Ok(violations)
    }

    /// The patterns that may match in `text`, in their own order.
    fn candidates(&self, text: &str) -> impl Iterator<Item = &Pattern> + use<'_> {
        // An automaton that ignores case by itself is much slower to build.
        let text = text.to_ascii_lowercase();
        let seen = self.literals.iter().flat_map(|literals| literals.find_overlapping_iter(&text));
        let called = seen.flat_map(|literal| &self.called_for[literal.pattern()]);
        let mut indexes: Vec<usize> = called.chain(&self.always).copied().collect();
        indexes.sort_unstable();
        indexes.dedup();
        indexes.into_iter().map(|index| &self.all[index])
    }

    fn in_prose(&self, context: &Context) -> Result<Vec<Violation>> {
        let document = context.document;
        let links: SpanSet = document.links.iter().map(|link| link.source).collect();
        let (mut violations, mut start) = (Vec::new(), 0);
        for line in document.prose.split_terminator('\n') {
            for pattern in self.candidates(line).filter(|pattern| is_on(context, pattern)) {
                let scopes =
                    pattern.scopes.iter().filter(|scope| takes_block(**scope, document, start));
                let Some(is_anywhere) = scopes.map(|scope| *scope != Scope::Link).max() else {
                    continue;
                };
                for mut found in pattern.matches(line)? {
                    let is_certain = pattern.is_fix
                        && !is_in_derived_word(line, &found)
                        && matches!(&found.choices[..], [only] if self.settles(context, line, found.span, only));
                    found.span = found.span.shifted(start);
                    if is_anywhere || links.contains(document.source_span(found.span)) {
                        violations.extend(
                            prose_violation(context, pattern, found)
                                .map(|violation| violation.certain_if(is_certain)),
                        );
                    }
                }
            }
            start += line.len() + 1;
        }
        Ok(violations)
    }

    /// Whether the team's rules soon leave a replacement alone. Long lists have entries that undo
    /// each other, and a regex may match its own replacement for ever.
    fn settles(&self, context: &Context, line: &str, span: Span, replacement: &str) -> bool {
        const REACH: usize = 24;
        let start = line.floor_char_boundary(span.start.saturating_sub(REACH));
        let mut text = line[start..line.floor_char_boundary(span.end + REACH)].to_owned();
        let mut fix = (Span::at(span.start - start, span.len()), replacement.to_owned());
        for _ in 0..MAX_CHAIN {
            let (old, new) = fix;
            if context.settings.wording.terms.replacement(&new) == Some(&text[old]) {
                return false;
            }
            text.replace_range(old.range(), &new);
            let patterns = self.candidates(&text).filter(|pattern| is_on(context, pattern));
            let mut matches = patterns.flat_map(|pattern| pattern.matches(&text)).flatten();
            let is_next = |next: &Match| {
                next.choices.len() == 1 && next.span.overlaps(Span::at(old.start, new.len()))
            };
            let Some(mut next) = matches.find(is_next) else { return true };
            fix = (next.span, next.choices.remove(0));
        }
        false
    }

    fn in_source(&self, context: &Context) -> Result<Vec<Violation>> {
        let Document { source, code, .. } = context.document;
        let whole = [(Scope::Raw, Span::new(0, source.len()))];
        let mut regions: Vec<_> =
            code.iter().map(|code| (Scope::Code, code.source)).chain(whole).collect();
        let is_wanted = |scope| self.all.iter().any(|pattern| pattern.scopes.contains(&scope));
        let wanted: Vec<_> =
            [Scope::Raw, Scope::Code].into_iter().filter(|&scope| is_wanted(scope)).collect();
        regions.retain(|(scope, _)| wanted.contains(scope));
        let mut violations = Vec::new();
        for (scope, region) in regions {
            let candidates = self.candidates(&source[region]);
            for pattern in candidates
                .filter(|pattern| pattern.scopes.contains(&scope) && is_on(context, pattern))
            {
                for Match { span, choices, message } in pattern.matches(&source[region])? {
                    let violation =
                        Violation::new(pattern.rule.clone(), span.shifted(region.start), message);
                    // Markup and code are changed only by a person.
                    violations.push(
                        at_level(violation, pattern).with_suggestion(choices.into_iter().next()),
                    );
                }
            }
        }
        Ok(violations)
    }
}

fn is_on(context: &Context, pattern: &Pattern) -> bool {
    context
        .settings
        .level(&pattern.rule, context.path)
        .unwrap_or(pattern.level)
        .severity()
        .is_some()
}

fn at_level(violation: Violation, pattern: &Pattern) -> Violation {
    let level = pattern.level.severity().unwrap_or(violation.level);
    Violation { level, subject: pattern.subject, ..violation }
}

/// Whether a match ends inside a longer word that it is no word of: フィルタ in フィルタリング.
fn is_in_derived_word(line: &str, found: &Match) -> bool {
    let is_cut =
        |&at: &usize| line[..at].ends_with(is_katakana) && line[at..].starts_with(is_katakana);
    [found.span.start, found.span.end].iter().any(is_cut) && !is_katakana_compound(line, found.span)
}

/// Whether a scope takes in any of the block at an offset of the prose.
fn takes_block(scope: Scope, document: &Document, at: usize) -> bool {
    let kind = || document.block_at(at).kind;
    match scope {
        Scope::Prose | Scope::Link => true,
        Scope::Heading => kind() == BlockKind::Heading,
        Scope::Paragraph => kind() == BlockKind::Paragraph,
        Scope::List => kind() == BlockKind::ListItem,
        Scope::Table => kind() == BlockKind::TableCell,
        Scope::Quote => document.block_at(at).quoted,
        Scope::Code | Scope::Raw => false,
    }
}

fn prose_violation(context: &Context, pattern: &Pattern, found: Match) -> Option<Violation> {
    let Match { span, choices, message } = found;
    let document = context.document;
    let text = &document.prose[span];
    let changed =
        choices.first().map_or(span, |choice| changed_part(text, choice).shifted(span.start));
    if is_in_identifier(document, span, changed)
        || pattern.spares_accepted && context.settings.wording.accepts_whole(text)
    {
        return None;
    }
    let mut rewrites = choices.iter().filter_map(|choice| rewrite(document, span, choice));
    let violation =
        context.flag(pattern.rule.clone(), span, message.map(|text| text.replace(OPAQUE, "…")));
    let violation = at_level(violation, pattern).with_suggestion(rewrites.next());
    Some(Violation { alternatives: rewrites.collect(), ..violation })
}

/// The source text for a replacement, in which code and URLs stay what and where they are.
fn rewrite(document: &Document, span: Span, replacement: &str) -> Option<String> {
    let text = &document.prose[span];
    if text.matches(OPAQUE).count() != replacement.matches(OPAQUE).count() {
        return None;
    }
    let whole = document.source_span(span);
    let (mut rewritten, mut copied, mut start) = (String::new(), whole.start, span.start);
    for (old, new) in text.split(OPAQUE).zip(replacement.split(OPAQUE)) {
        let piece = Span::at(start, old.len());
        if old != new {
            let source = document.source_span(piece);
            rewritten.push_str(document.source.get(copied..source.start)?);
            rewritten.push_str(&document.rewrite(piece, new)?);
            copied = source.end;
        }
        start = piece.end + OPAQUE.len_utf8();
    }
    Some(rewritten + document.source.get(copied..whole.end)?)
}

/// What is left of `text` without the start and the end that `replacement` has too.
fn changed_part(text: &str, replacement: &str) -> Span {
    let is_same = |(a, b): &(u8, u8)| a == b;
    let start = text.bytes().zip(replacement.bytes()).take_while(is_same).count();
    let end =
        text.bytes().skip(start).rev().zip(replacement.bytes().rev()).take_while(is_same).count();
    Span::new(start, text.len() - end)
}

/// Whether a change falls in a path, a domain or an identifier, of which the match is only a part.
fn is_in_identifier(document: &Document, span: Span, changed: Span) -> bool {
    let first = document.words.partition_point(|word| word.span().end <= changed.start);
    let mut touched =
        document.words[first..].iter().take_while(|word| word.span().start < changed.end);
    touched.any(|&word| {
        let has_path_mark = document.word(word).contains(['/', '\\', '.', '_', '@', ':', '=']);
        let follows_mark =
            document.prose[..word.span().start].ends_with(['/', '\\', '.', '_', '@']);
        word.shape == Shape::Technical
            && (has_path_mark && !span.contains(word.span())
                || follows_mark && span.start >= word.span().start)
    })
}
