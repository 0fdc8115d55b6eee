//! What must not be published: banned terms and secrets. Works on any text, so that the same
//! search serves findings, masked output and what is replaced before a model request.

mod banned;
mod decode;
pub mod embedded;
mod fold;
pub(super) mod internal_address;
mod password;
mod samples;
mod secret;
mod word_edges;

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::config::Banned;
use crate::document::Document;
use crate::message::{self, Result};
use crate::rule::Subject;
use crate::text::{Shape, Span, SpanSet};
use crate::violation::Violation;
use banned::BannedTerms;
use secret::{Liveness, Secret};

/// Stands for each character that may not be shown.
pub const MASK: char = '*';

pub struct Leaks {
    terms: BannedTerms,
    /// The private terms come first.
    entries: Vec<Banned>,
    private_terms: usize,
    encoded: OnceLock<embedded::EncodedTerms>,
}

pub struct Leak<'a> {
    pub span: Span,
    pub kind: LeakKind<'a>,
}

pub enum LeakKind<'a> {
    Secret(Secret),
    Private(&'a Banned),
    Public(&'a Banned),
}

impl Leaks {
    pub fn private(terms: &[Banned]) -> Result<Self> {
        Self::new(terms.to_vec(), terms.len())
    }

    /// These and the public terms of a settings file.
    pub fn with(&self, public: &[Banned]) -> Result<Self> {
        Self::new([&self.entries, public].concat(), self.private_terms)
    }

    fn new(entries: Vec<Banned>, private_terms: usize) -> Result<Self> {
        let terms = BannedTerms::new(&entries)?;
        Ok(Self { terms, entries, private_terms, encoded: OnceLock::new() })
    }

    pub fn has_same_terms(&self, other: &Self) -> bool {
        self.entries == other.entries
    }

    pub fn private_terms(&self) -> usize {
        self.private_terms
    }

    /// Whether no term is banned.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every secret and banned term in `text`, in order. They may overlap.
    pub fn find(&self, text: &str) -> Vec<Leak<'_>> {
        let secrets = secret::find(text).into_iter();
        let secrets =
            secrets.map(|secret| Leak { span: secret.span, kind: LeakKind::Secret(secret) });
        let terms = self.terms.find(text).into_iter().map(|(span, index)| {
            let kind =
                if index < self.private_terms { LeakKind::Private } else { LeakKind::Public };
            Leak { span, kind: kind(&self.entries[index]) }
        });
        let mut leaks: Vec<Leak> = secrets.chain(terms).collect();
        leaks.sort_by_key(|leak| (leak.span.start, Reverse(leak.span.end)));
        leaks
    }

    /// `text` with its secrets and private terms masked.
    pub fn mask(&self, text: &str) -> String {
        masked(text, Span::new(0, text.len()), &hidden(&self.find(text)))
    }
}

/// The spans that no output may show: secrets and private terms.
pub fn hidden(leaks: &[Leak]) -> SpanSet {
    leaks.iter().filter(|leak| !leak.is_public()).map(|leak| leak.span).collect()
}

/// A span of `text` with what is hidden masked. Lines and columns stay as they are.
pub fn masked(text: &str, span: Span, hidden: &SpanSet) -> String {
    let (mut shown, mut at) = (String::with_capacity(span.len()), span.start);
    for secret in hidden.overlapping(span) {
        let secret = Span::new(secret.start.max(span.start), secret.end.min(span.end));
        shown.push_str(&text[at..secret.start]);
        shown.extend(text[secret].chars().map(|c| if c == '\n' || c == '\r' { c } else { MASK }));
        at = secret.end;
    }
    shown + &text[at..span.end]
}

/// One finding a leak: a term inside a longer one, or listed twice, is not reported again.
pub fn violations(leaks: &[Leak], document: &Document) -> Vec<Violation> {
    let (mut any_until, mut private_until) = (0, 0);
    let distinct = leaks.iter().filter(|leak| {
        let is_new = match leak.kind {
            LeakKind::Secret(..) => return true,
            LeakKind::Public(_) => leak.span.end > any_until,
            // The public term around it may have a lower level.
            LeakKind::Private(_) => leak.span.end > private_until,
        };
        any_until = any_until.max(leak.span.end);
        if matches!(leak.kind, LeakKind::Private(_)) {
            private_until = private_until.max(leak.span.end);
        }
        is_new
    });
    let violation = |leak: &Leak| {
        let suggestion = match leak.kind {
            LeakKind::Private(entry) | LeakKind::Public(entry) => entry.replacement.as_deref(),
            LeakKind::Secret(..) => None,
        };
        let suggestion =
            suggestion.and_then(|text| replacement_in_prose(document, leak.span, text));
        Some(leak.violation()?.with_suggestion(suggestion))
    };
    distinct.filter_map(violation).collect()
}

/// The findings about a file's path, at most one a rule.
pub fn name_violations(leaks: &[Leak]) -> Vec<Violation> {
    let mut violations: Vec<Violation> = leaks.iter().filter_map(Leak::violation).collect();
    violations.sort_by_key(|found| {
        (found.rule.clone(), found.subject != Subject::PrivateTerm, Reverse(found.confidence))
    });
    violations.dedup_by(|a, b| a.rule == b.rule);
    let about_name = |found: Violation| Violation {
        span: Span::default(),
        message: message::leak_in_path(found.message),
        ..found
    };
    violations.into_iter().map(about_name).collect()
}

impl Leak<'_> {
    pub fn is_public(&self) -> bool {
        matches!(self.kind, LeakKind::Public(_))
    }

    fn violation(&self) -> Option<Violation> {
        Some(match &self.kind {
            LeakKind::Secret(Secret { liveness, suits_a_test, message, .. }) => match liveness {
                Liveness::Dead => return None,
                Liveness::Doubtful => {
                    Violation::new("secret", self.span, message::secret_doubtful())
                        .doubtful_if(true)
                }
                Liveness::Live => Violation {
                    subject: if *suits_a_test { Subject::SelfMadeSecret } else { Subject::Leak },
                    ..Violation::new("secret", self.span, message.clone())
                },
            },
            LeakKind::Private(_) => Violation {
                subject: Subject::PrivateTerm,
                ..Violation::new("banned", self.span, message::banned_private())
            },
            LeakKind::Public(entry) => {
                Violation::new("banned", self.span, message::banned_public(&entry.term))
            }
        })
    }
}

fn replacement_in_prose(document: &Document, span: Span, replacement: &str) -> Option<String> {
    let prose = document.prose_span(span).filter(|&prose| document.source_span(prose) == span)?;
    let first = document.words.partition_point(|word| word.span().end <= prose.start);
    let mut touched =
        document.words[first..].iter().take_while(|word| word.span().start < prose.end);
    let is_prose =
        touched.all(|word| word.shape != Shape::Technical && prose.start <= word.span().start);
    document.rewrite(prose, replacement).filter(|_| is_prose)
}
