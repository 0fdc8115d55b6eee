//! The `proofread-disable` comments of a document.

use std::collections::BTreeMap;

use crate::document::Document;
use crate::finding::Finding;
use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

/// The key for comments that name no rule.
const ALL: &str = "";

#[derive(Clone, Default)]
pub struct Directives {
    /// For each rule, the offsets at which it is switched off (`true`) or on again.
    switches: BTreeMap<String, Vec<(usize, bool)>>,
    next_lines: BTreeMap<String, SpanSet>,
}

impl Directives {
    pub fn read(document: &Document) -> Self {
        let (mut switches, mut next_lines) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        let mut lines = None;
        for &comment in &document.comments {
            let Some((command, rules)) = parse(&document.source[comment]) else { continue };
            for rule in rules.into_iter().map(str::to_owned) {
                match command {
                    "disable" | "enable" => {
                        switches.entry(rule).or_default().push((comment.end, command == "disable"))
                    }
                    "disable-next-line" => {
                        let lines = lines.get_or_insert_with(|| {
                            LineIndex::new(document.source, ColumnUnit::Bytes)
                        });
                        next_lines.entry(rule).or_default().push(next_line(
                            document.source,
                            lines,
                            comment,
                        ));
                    }
                    _ => {}
                }
            }
        }
        let next_lines = next_lines
            .into_iter()
            .map(|(rule, spans)| (rule, spans.into_iter().collect()))
            .collect();
        Self { switches, next_lines }
    }

    pub fn silences(&self, finding: &Finding) -> bool {
        // Advice on the whole document has no place, so the comment may stand anywhere.
        let place = if finding.is_from_model() && finding.span.is_empty() {
            usize::MAX
        } else {
            finding.span.start
        };
        // A comment for every rule was written for the prose, and a token may come years later.
        let applies = |key: &str| key != ALL || finding.rule != "secret";
        let keys = [ALL, &finding.rule];
        let last_switch = keys.iter().filter_map(|&key| {
            let switches = self.switches.get(key)?;
            let earlier = &switches[..switches.partition_point(|&(at, _)| at <= place)];
            earlier.iter().rfind(|&&(_, is_off)| !is_off || applies(key))
        });
        let covers = |key| self.next_lines.get(key).is_some_and(|it| it.overlaps(finding.span));
        finding.rule != "banned"
            && (last_switch.max().is_some_and(|&(_, is_off)| is_off)
                || keys.into_iter().any(|key| applies(key) && covers(key)))
    }
}

/// The command of a comment and the rules that it names. A reason may follow ` -- `.
fn parse(comment: &str) -> Option<(&str, Vec<&str>)> {
    let text = comment
        .trim_start_matches(['<', '!', '-', '{', '/', '*', ' '])
        .trim_start()
        .strip_prefix("proofread-")?;
    let text = text.trim_end_matches(['>', '-', '}', '/', '*', ' ']).split(" -- ").next()?;
    let mut parts =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|part| !part.is_empty());
    let (command, rules) = (parts.next()?, parts.collect::<Vec<_>>());
    Some((command, if rules.is_empty() { vec![ALL] } else { rules }))
}

/// The next line with text: formatters put a blank one after a comment, and comments can be stacked.
fn next_line(source: &str, lines: &LineIndex, comment: Span) -> Span {
    const REACH: usize = 8;
    let first = lines.line(comment.end) + 1;
    let has_text = |line: &Span| {
        let text = source[*line].trim_start_matches([' ', '\t', '>']).trim_end();
        let is_directive = parse(text).is_some() && text.ends_with(['>', '}']);
        !text.is_empty() && !is_directive
    };
    (first..first + REACH).map(|line| lines.full_line(line)).find(has_text).unwrap_or_default()
}
