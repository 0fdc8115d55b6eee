//! Decides, in code, which of the model's remarks may become findings.

use std::slice;

use super::Remark;
use super::anchor::{Miss, Place, places};
use super::brief::Brief;
use super::candidate::Candidate;
use super::narrow::narrow;
use super::policy::Kind;
use super::public::Rest;
use super::redact::OPENER;
use crate::finding::{Finding, Severity};
use crate::fix::Edit;
use crate::message::{self, Message};
use crate::text::Span;

const LONGEST_COMMENT: usize = 800;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The model may be able to quote it better.
    Lost(Miss),
    Dropped,
}

fn require(holds: bool) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Dropped) }
}

impl<'a> Brief<'a> {
    pub fn judge(&self, remark: &Remark) -> Result<Candidate<'a>, Refusal> {
        let (page, pass) = (self.job.page, self.job.pass);
        require(self.is_wanted(remark))?;
        let comment = one_line(&remark.comment);
        let finding =
            Finding::new(pass.rule(), Severity::Info, Span::default(), Message::verbatim(&comment));
        let mut candidate = Candidate {
            remark: remark.clone(),
            pass,
            quote: Span::default(),
            edits: Vec::new(),
            finding,
        };
        if remark.original.trim().is_empty() {
            require(pass.kind == Kind::Structure && !comment.is_empty())?;
            return Ok(candidate);
        }
        let place = self.place(&remark.original)?;
        require(page.is_changed(place.span))?;
        (candidate.quote, candidate.finding.span) = (place.span, place.span);
        self.add_fix(&mut candidate, &place)?;
        if pass.has_categories() {
            require(
                !self.is_about_public_name(&candidate, &place)
                    && !self.is_reported_leak(&candidate),
            )?;
        }
        candidate.finding.message = self.message(&candidate, &comment)?;
        Ok(candidate)
    }

    /// Whether a remark's quote is in what was shown, wherever that is. For scoring a model.
    pub fn anchors(&self, remark: &Remark) -> Option<bool> {
        let has_quote = !remark.original.trim().is_empty();
        has_quote.then(|| !matches!(self.place(&remark.original), Err(Refusal::Lost(_))))
    }

    pub(super) fn locate(&self, remark: &Remark) -> Option<Span> {
        let has_quote = !remark.original.trim().is_empty();
        has_quote.then(|| self.place(&remark.original).ok()).flatten().map(|place| place.span)
    }

    fn is_wanted(&self, remark: &Remark) -> bool {
        let pass = self.job.pass;
        remark.confidence.is_none_or(|confidence| confidence >= self.job.page.policy.min_confidence)
            && (!pass.has_categories() || pass.categories.contains_key(&remark.category))
    }

    fn place(&self, quote: &str) -> Result<Place<'_>, Refusal> {
        let (page, mut found) = (self.job.page, places(quote, &self.under_review));
        if self.job.pass.kind != Kind::Security
            && found.iter().any(|place| page.is_prose(place.span))
        {
            found.retain(|place| page.is_prose(place.span));
        }
        let is_in = |texts| !places(quote, texts).is_empty();
        match found[..] {
            [place] => Ok(place),
            // A neighbour's request reviews that text, if it is under review at all.
            [] if is_in(&self.context) || is_in(&self.rest) => Err(Refusal::Dropped),
            [] => Err(Refusal::Lost(Miss::Absent)),
            _ => Err(Refusal::Lost(Miss::Ambiguous)),
        }
    }

    /// A typo is nothing without its fix. Other findings stand as comments when theirs is refused.
    fn add_fix(&self, candidate: &mut Candidate, place: &Place) -> Result<(), Refusal> {
        let (page, kind, remark) = (self.job.page, self.job.pass.kind, &candidate.remark);
        let is_typo = kind == Kind::Typo;
        let Some(suggestion) =
            remark.suggestion.as_deref().filter(|text| is_typo || !text.trim().is_empty())
        else {
            return require(!is_typo);
        };
        let Some(mut edits) = narrow(page.source(), place, &remark.original, suggestion) else {
            let moves_placeholder = suggestion.contains(OPENER) && page.is_withheld(place.span);
            return require(!is_typo || moves_placeholder);
        };
        // Taking a link away leaves the words as they are, but the leak is no less real.
        if edits.is_empty() && self.job.pass.has_categories() {
            return require(suggestion.trim() != remark.original.trim());
        }
        if matches!(kind, Kind::Typo | Kind::Facts) {
            edits.retain(|edit| self.is_news(edit));
        }
        require(edits.iter().any(|edit| page.is_changed(touching(edit.span))))?;
        let is_restorable = |fix: &Edit| {
            !page.checked.hidden.overlaps(fix.span)
                && !edits.iter().any(|edit| page.is_withheld(edit.span))
        };
        if let Some(fix) = page.joined(&edits).filter(is_restorable) {
            let is_harmless = page.is_harmless(&edits, kind == Kind::Facts);
            require(is_harmless || !is_typo)?;
            if is_harmless && (kind != Kind::Facts || !remark.evidence.trim().is_empty()) {
                (candidate.finding.span, candidate.finding.suggestion) = (fix.span, Some(fix.text));
            }
        }
        candidate.edits = edits;
        Ok(())
    }

    /// Whether an edit is on a changed line, and mends what no rule reported and the team does not accept.
    fn is_news(&self, edit: &Edit) -> bool {
        let page = self.job.page;
        let span = page.joined(slice::from_ref(edit)).map_or(edit.span, |wider| wider.span);
        let is_reported = self.certain_findings().any(|finding| finding.span.overlaps(span));
        let words = &page.checked.input.settings.config().words;
        let is_accepted = words.iter().any(|word| word.eq_ignore_ascii_case(&page.source()[span]));
        page.is_changed(span) && !is_reported && !(is_accepted && self.job.pass.kind == Kind::Typo)
    }

    fn certain_findings(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.job.page.checked.findings.iter();
        findings.filter(|finding| finding.rule != "likely-typo" && !finding.is_from_model())
    }

    fn is_reported_leak(&self, candidate: &Candidate) -> bool {
        let explains = |finding: &Finding, span: Span| {
            let is_same_kind = matches!(
                (&*finding.rule, &*candidate.remark.category),
                ("secret", "credentials") | ("internal-address" | "banned", "internal-systems")
            );
            (is_same_kind && finding.span.overlaps(span))
                || ((finding.is_leak() || finding.rule == "internal-address")
                    && finding.span.contains(span))
        };
        let is_reported = |span| self.certain_findings().any(|finding| explains(finding, span));
        is_reported(candidate.quote)
            || (!candidate.edits.is_empty()
                && candidate.edits.iter().all(|edit| is_reported(edit.span)))
    }

    /// Naming the author, the company or what the title announces gives nothing away.
    fn is_about_public_name(&self, candidate: &Candidate, place: &Place) -> bool {
        let (page, Remark { category, comment, .. }) = (self.job.page, &candidate.remark);
        let is_about_identity = matches!(category.as_str(), "personal-data" | "internal-systems");
        let removed = candidate.edits.iter().map(|edit| edit.span).reduce(Span::cover);
        let removed = removed.and_then(|span| page.public.rest_of(&page.source()[span]));
        let is_subject = category == "internal-systems"
            && page.title.contains(place.text())
            && !page.is_in_title(place.span);
        is_subject
            || match page.public.rest_of(place.text()).into_iter().chain(removed).min() {
                Some(Rest::Nothing) => true,
                Some(Rest::Little) => is_about_identity,
                Some(Rest::OrdinaryWords) => {
                    category == "personal-data" && page.public.are_in(comment)
                }
                Some(Rest::Specifics) | None => false,
            }
    }

    fn message(&self, candidate: &Candidate, comment: &str) -> Result<Message, Refusal> {
        let (pass, remark) = (self.job.pass, &candidate.remark);
        let message = match pass.kind {
            Kind::Facts if remark.evidence.trim().is_empty() => {
                message::review_from_memory(comment)
            }
            Kind::Facts => {
                self.with_evidence(candidate, comment).ok_or(Refusal::Lost(Miss::Evidence))?
            }
            _ if pass.has_categories() => {
                Message::verbatim(format!("{comment} ({})", remark.category))
            }
            _ if comment.is_empty() => message::review_no_comment(),
            _ => Message::verbatim(comment),
        };
        // The comment is in the document's language, so what frames it is too.
        Ok(Message::verbatim(message.text(self.job.page.language).trim()))
    }

    fn with_evidence(&self, candidate: &Candidate, comment: &str) -> Option<Message> {
        let evidence = &candidate.remark.evidence;
        let mut in_document =
            [&self.under_review, &self.rest].into_iter().flat_map(|texts| places(evidence, texts));
        // A claim is no evidence against itself.
        let claim = candidate.edits.first().map_or(candidate.quote, |edit| touching(edit.span));
        if let Some(place) =
            in_document.find(|place| !place.span.contains(claim) && place.span != candidate.quote)
        {
            let line = self.job.page.source()[..place.span.start].split('\n').count();
            return Some(message::review_evidence_on_line(comment, line, one_line(evidence)));
        }
        let mut files = self.facts.iter();
        let (path, _) =
            files.find(|(_, shown)| !places(evidence, slice::from_ref(shown)).is_empty())?;
        Some(message::review_evidence_in_file(comment, path, one_line(evidence)))
    }
}

/// An insertion belongs to the character before it.
fn touching(span: Span) -> Span {
    if span.is_empty() { Span::at(span.start.saturating_sub(1), 1) } else { span }
}

fn one_line(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_control() || c == ' ').filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(LONGEST_COMMENT).collect()
}
