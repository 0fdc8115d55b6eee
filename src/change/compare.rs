//! Separates the findings that a change adds from those that were there before it.
//!
//! A finding is old if the earlier text had one of the same rule, on the same words, in the same
//! place or among the same neighbours. Each earlier finding accounts for one later finding.

use std::cell::LazyCell;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::{Checked, is_under_review};
use crate::diff::{LineDiff, LinePlace};
use crate::document::Document;
use crate::finding::{Finding, Severity};
use crate::message;
use crate::rule::Level;
use crate::text::surroundings::around;
use crate::text::{ColumnUnit, LineIndex, Span};

/// How many letters on each side of a finding are its neighbours.
const NEIGHBOURS: usize = 16;
/// How many bytes are searched for them.
const REACH: usize = 200;

/// A file before and after a change, each with all its findings.
#[derive(Default)]
pub struct Versions {
    /// None if the file is new, or was not read like this.
    pub old: Option<Checked>,
    pub new: Option<Checked>,
    /// Of the two, if there are both.
    lines: Option<LineDiff>,
}

impl Versions {
    pub fn only(old: Option<Checked>, new: Option<Checked>) -> Self {
        Self { old, new, lines: None }
    }

    /// Two versions of a text. The lines that differ come under review.
    pub fn of(old: Checked, mut new: Checked) -> Self {
        let lines = LineDiff::new(&old.input.source, &new.input.source);
        new.input.changed = Some(lines.changed_lines(&new.input.source));
        Self { old: Some(old), new: Some(new), lines: Some(lines) }
    }
}

/// What a finding is recognised by.
struct Signature<'a> {
    file: usize,
    index: usize,
    finding: &'a Finding,
    /// Without white space, angle brackets and backslashes, which formatters add and remove.
    text: String,
    place: Option<LinePlace>,
    column: usize,
    /// The letters before and after it in its line, in its paragraph, and in the whole file.
    in_line: [String; 2],
    in_paragraph: [String; 2],
    in_file: [String; 2],
}

/// Leaves in each new version the findings that are new, and the old ones on its changed lines.
pub fn keep_what_is_new(files: &mut [Versions]) {
    let old = old_findings(files);
    for (index, Versions { old: earlier, new, .. }) in files.iter_mut().enumerate() {
        let Some(new) = new else { continue };
        if let Some(earlier) = earlier {
            raise_broken_links(earlier, new);
        }
        let mut positions = 0..;
        new.findings.retain_mut(|finding| {
            let was_there = positions.next().is_some_and(|at| old.contains(&(index, at)));
            let is_edited = is_under_review(new.input.changed.as_ref(), finding);
            // An edited line is published anew, with its leak.
            if was_there && is_edited && !finding.is_leak() {
                finding.message = message::already_there(&finding.message);
                (finding.is_old, finding.severity) = (true, Severity::Info);
            }
            !was_there || is_edited
        });
    }
}

/// The file and the index of each later finding that an earlier one accounts for.
fn old_findings(files: &[Versions]) -> FxHashSet<(usize, usize)> {
    let mut matcher = Matcher::default();
    for (index, Versions { old, new, lines }) in files.iter().enumerate() {
        let lines = lines.as_ref();
        matcher.old.extend(signatures(index, old, |line| Some(lines?.place_of_old(line))));
        matcher.new.extend(signatures(index, new, |line| Some(lines?.place_of_new(line))));
    }
    let is_kept = |it: &Signature| matches!(it.place, Some(LinePlace::Kept(_)));
    matcher.pair(|it| is_kept(it).then_some((it.file, it.place, it.column)));
    matcher.pair(|it| Some((it.file, it.in_paragraph.clone())));
    matcher.pair(|it| Some((it.file, it.in_line.clone())));
    matcher.pair(|it| Some((it.file, it.place?)));
    let nearest = |side: &String| side.chars().take(NEIGHBOURS / 3).collect::<String>();
    matcher.pair(|it| Some((it.file, it.in_paragraph.each_ref().map(nearest))));
    // What remains may have moved to another file, or have moved and been edited on one side.
    let has_letters = |sides: &[String; 2]| sides.iter().any(|side| !side.is_empty());
    matcher.pair(|it| Some(it.in_paragraph.clone()).filter(has_letters));
    matcher.pair(|it| Some(it.in_line.clone()).filter(has_letters));
    for side in 0..2 {
        matcher.pair(|it| {
            Some(it.in_file[side].clone()).filter(|it| it.chars().count() == NEIGHBOURS)
        });
    }
    matcher.paired
}

#[derive(Default)]
struct Matcher<'a> {
    old: Vec<Signature<'a>>,
    new: Vec<Signature<'a>>,
    paired: FxHashSet<(usize, usize)>,
}

impl Matcher<'_> {
    /// Pairs off the findings that have the same rule, text and key. One that is graver now is new.
    fn pair<K: Hash + Eq>(&mut self, key: impl Fn(&Signature) -> Option<K>) {
        if self.new.is_empty() {
            return;
        }
        let full_key = |it: &Signature| Some((key(it)?, it.finding.rule.clone(), it.text.clone()));
        let mut candidates = FxHashMap::<_, Vec<Signature>>::default();
        for old in std::mem::take(&mut self.old).into_iter().rev() {
            match full_key(&old) {
                Some(key) => candidates.entry(key).or_default().push(old),
                None => self.old.push(old),
            }
        }
        self.new.retain(|new| {
            let alike = full_key(new).and_then(|key| candidates.get_mut(&key));
            let is_as_grave = |old: &mut Signature| old.finding.severity >= new.finding.severity;
            let old = alike.and_then(|alike| alike.pop_if(is_as_grave));
            self.paired.extend(old.as_ref().map(|_| (new.file, new.index)));
            old.is_none()
        });
        self.old.extend(candidates.into_values().flatten());
        self.old.sort_unstable_by_key(|old| (old.file, old.index));
    }
}

fn signatures(
    file: usize,
    checked: &Option<Checked>,
    place: impl Fn(usize) -> Option<LinePlace>,
) -> Vec<Signature<'_>> {
    let Some(checked) = checked.as_ref().filter(|checked| !checked.findings.is_empty()) else {
        return Vec::new();
    };
    let source = &checked.input.source;
    let lines = LineIndex::for_git(source, ColumnUnit::Bytes);
    let in_text = checked.findings.iter().enumerate().filter(|(_, it)| it.span != Span::default());
    let signature = |(index, finding)| {
        let &Finding { span, .. } = finding;
        let start = lines.position(span.start);
        Signature {
            file,
            index,
            finding,
            text: source[span].replace(|c: char| c.is_whitespace() || "<>\\".contains(c), ""),
            place: place(start.line - 1),
            column: start.column,
            in_line: nearest_letters(around(source, span)),
            in_paragraph: nearest_letters(within_paragraph(near(source, span))),
            in_file: nearest_letters(near(source, span)),
        }
    };
    in_text.map(signature).collect()
}

fn nearest_letters((before, after): (&str, &str)) -> [String; 2] {
    let is_letter = |c: &char| c.is_alphanumeric();
    [
        before.chars().rev().filter(is_letter).take(NEIGHBOURS).collect(),
        after.chars().filter(is_letter).take(NEIGHBOURS).collect(),
    ]
}

fn near(source: &str, span: Span) -> (&str, &str) {
    let before = &source[source.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &source[span.end..source.floor_char_boundary(span.end + REACH)];
    (before, after)
}

fn within_paragraph<'a>(sides: (&'a str, &'a str)) -> (&'a str, &'a str) {
    ["\n\n", "\n\r\n"].into_iter().fold(sides, |(before, after), blank| {
        (before.rsplit(blank).next().unwrap_or(before), after.split(blank).next().unwrap_or(after))
    })
}

/// `broken-link` doubts a missing page that a build may make. One that was there is not such a page.
fn raise_broken_links(old: &Checked, new: &mut Checked) {
    const RULE: &str = "broken-link";
    let sound = LazyCell::new(|| {
        let broken = old.findings.iter().filter(|finding| finding.rule == RULE);
        let broken: FxHashSet<&str> =
            broken.map(|finding| &old.input.source[finding.span]).collect();
        let links = Document::parse(&old.input.source, old.input.format).links.into_iter();
        let targets = links.map(|link| link.target);
        targets.filter(|target| !broken.contains(target.as_str())).collect::<FxHashSet<String>>()
    });
    for finding in new.findings.iter_mut().filter(|finding| finding.rule == RULE) {
        if finding.severity == Severity::Info && sound.contains(&new.input.source[finding.span]) {
            let level = new.input.settings.level(RULE, &new.input.path);
            finding.severity = level.and_then(Level::severity).unwrap_or(Severity::Warning);
        }
    }
}
