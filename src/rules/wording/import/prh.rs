//! Reads `prh.yml`.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};
use serde_saphyr::Spanned;

use super::{RuleFile, text, texts, unused_keys};
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::rule::Subject;
use crate::rules::wording::pattern::{Origin, Pattern};
use crate::rules::wording::rulebook::Rulebook;

const RULE_KEYS: [&str; 7] =
    ["expected", "pattern", "patterns", "options", "regexpMustEmpty", "specs", "prh"];
/// A file that is imported twice is read twice, so a few files could ask for very many reads.
const MOST_READS: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prh {
    version: Value,
    imports: Option<Spanned<Value>>,
    targets: Option<Spanned<Value>>,
    rules: Option<Vec<Spanned<Value>>>,
}

struct Rule {
    /// The regexes as prh shows them, without slashes and flags. `ignoreRules` names them so.
    shown: String,
    pattern: Pattern,
}

impl Rule {
    fn expected(&self) -> &String {
        &self.pattern.replacements[0]
    }

    fn is_named_by(&self, entry: &Value) -> bool {
        let shown = entry.as_str().or(entry["pattern"].as_str());
        let body = shown.and_then(|shown| Some(shown.strip_prefix('/')?.rsplit_once('/')?.0));
        text(entry.get("expected")).as_ref() == Some(self.expected())
            || body.is_some_and(|body| body == self.shown || body == format!("(?:{})", self.shown))
    }
}

pub fn read(file: &RuleFile, book: &mut Rulebook) -> Result<(), FileError> {
    let mut reader = Reader { open: Vec::new(), reads: 0, notices: &mut book.notices };
    for rule in reader.rules(file, true)? {
        book.accepted.insist_on(rule.expected());
        book.patterns.push(rule.pattern);
    }
    Ok(())
}

struct Reader<'a> {
    /// The files that are being read, outermost first.
    open: Vec<String>,
    reads: usize,
    notices: &'a mut Vec<FileError>,
}

impl Reader<'_> {
    fn rules(&mut self, file: &RuleFile, follows_imports: bool) -> Result<Vec<Rule>, FileError> {
        let prh: Prh = file.yaml(&file.text)?;
        if prh.version.is_null()
            && prh.rules.is_none()
            && prh.imports.is_none()
            && prh.targets.is_none()
        {
            return Err(file.at(1).error(message::import_unknown_format(&file.path)));
        }
        self.notices.extend(
            prh.targets.map(|targets| file.place(&targets).error(message::import_unused_targets())),
        );
        let mut rules = Vec::new();
        for rule in prh.rules.unwrap_or_default() {
            let origin = file.place(&rule);
            rules.extend(self.rule(rule.value, origin)?);
        }
        self.open.push(file.path.clone());
        let imports =
            prh.imports.filter(|_| follows_imports).map_or(Value::Null, |imports| imports.value);
        for import in imports.as_array().map_or(std::slice::from_ref(&imports), Vec::as_slice) {
            let mut imported = self.import(file, import)?;
            let known: HashSet<&String> = rules.iter().map(Rule::expected).collect();
            imported.retain(|rule| !known.contains(rule.expected()));
            rules.extend(imported);
        }
        self.open.pop();
        Ok(rules)
    }

    fn import(&mut self, from: &RuleFile, import: &Value) -> Result<Vec<Rule>, FileError> {
        if import.is_null() {
            return Ok(Vec::new());
        }
        let path = import.as_str().or(import["path"].as_str());
        let origin = from.place_of(path.unwrap_or("imports"));
        let path = path.ok_or_else(|| origin.error(message::import_missing_key("path")))?;
        let file = RuleFile::named_at(from.settings, path, &origin)?;
        let follows_imports = import["disableImports"] != true;
        self.reads += 1;
        if follows_imports && self.open.contains(&file.path) {
            return Err(origin.error(message::import_cycle(self.open.join(" → "), &file.path)));
        } else if self.reads > MOST_READS {
            return Err(origin.error(message::import_too_many(MOST_READS)));
        }
        let ignored = import["ignoreRules"].as_array().map_or(&[][..], Vec::as_slice);
        let mut rules = self.rules(&file, follows_imports)?;
        rules.retain(|rule| !ignored.iter().any(|entry| rule.is_named_by(entry)));
        Ok(rules)
    }

    fn rule(&mut self, rule: Value, origin: Origin) -> Result<Option<Rule>, FileError> {
        let rule = if rule.is_object() { rule } else { json!({ "expected": rule }) };
        let unused = rule.as_object().into_iter().flat_map(|map| unused_keys(map, &RULE_KEYS));
        self.notices.extend(unused.map(|notice| origin.error(notice)));
        let expected = text(rule.get("expected"))
            .ok_or_else(|| origin.error(message::import_missing_key("expected")))?;
        let written = texts(
            rule.get("pattern").filter(|pattern| !pattern.is_null()).or(rule.get("patterns")),
        );
        if written.iter().any(String::is_empty) || written.is_empty() && expected.is_empty() {
            return Err(origin.error(message::import_missing_key("pattern")));
        }
        if written.iter().any(|pattern| has_surrogate_range(pattern)) {
            self.notices.push(
                origin.error(message::import_unused_rule(expected, message::import_surrogates())),
            );
            return Ok(None);
        }
        let (shown, source) = regex(&expected, &written, rule["options"]["wordBoundary"] == true);
        let mut pattern = Pattern {
            replacements: vec![expected],
            subject: Subject::Prh,
            note: text(rule.get("prh")).map(|note| note.trim().to_owned()),
            must_be_empty: rule["regexpMustEmpty"]
                .as_str()
                .and_then(|group| group.strip_prefix('$')?.parse().ok()),
            ..Pattern::new("prh", source, origin)?
        };
        if written.is_empty() {
            pattern.expression.literals = spread_literals(&pattern.replacements[0]);
        }
        for spec in rule["specs"].as_array().into_iter().flatten() {
            let side = |key| text(spec.get(key)).ok_or_else(|| message::import_missing_key(key));
            let tested = side("from").and_then(|from| pattern.test_fix(&from, &side("to")?));
            tested.map_err(|problem| pattern.origin.error(problem))?;
        }
        Ok(Some(Rule { shown, pattern }))
    }
}

/// One regex for all of a rule's patterns: as prh shows it, and with the flags that we need.
fn regex(expected: &str, written: &[String], word_boundary: bool) -> (String, String) {
    let mut parts: Vec<(String, bool)> = written.iter().map(|pattern| body(pattern)).collect();
    if parts.is_empty() {
        parts.push((expected.chars().map(spread).collect(), false));
    }
    let edge = if word_boundary { r"\b" } else { "" };
    let (shown, flagged): (Vec<_>, Vec<_>) = parts
        .into_iter()
        .map(|(body, ignores_case)| {
            let shown = [edge, &body, edge].concat();
            let flagged = if ignores_case { format!("(?i:{shown})") } else { shown.clone() };
            (shown, flagged)
        })
        .unzip();
    (shown.join("|"), flagged.join("|"))
}

/// The regex of `/body/flags` or of a literal, and whether it ignores case.
fn body(pattern: &str) -> (String, bool) {
    match pattern.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')) {
        Some((body, flags)) if flags.chars().all(|flag| "gimy".contains(flag)) => {
            (body.to_owned(), flags.contains('i'))
        }
        _ => (regex::escape(pattern), false),
    }
}

/// With no pattern, a letter or digit matches in either case and either width.
fn spread(c: char) -> String {
    let cases = [c.to_ascii_uppercase(), c.to_ascii_lowercase()];
    match c {
        '0'..='9' => format!("[{c}{}]", widen(c)),
        'A'..='Z' | 'a'..='z' => {
            format!("[{}]", cases.into_iter().chain(cases.map(widen)).collect::<String>())
        }
        _ => regex::escape(c.encode_utf8(&mut [0; 4])),
    }
}

/// A spread text is either the text itself in some case, or has a wide letter of it.
fn spread_literals(expected: &str) -> Vec<String> {
    let letters = expected.chars().filter(char::is_ascii_alphanumeric);
    let wide = letters.flat_map(|c| [c.to_ascii_uppercase(), c.to_ascii_lowercase()]).map(widen);
    wide.map(String::from).chain([expected.to_ascii_lowercase()]).collect()
}

fn widen(c: char) -> char {
    char::from_u32(c as u32 + ('Ａ' as u32 - 'A' as u32)).unwrap_or(c)
}

/// `[\uD840-\uD87F]` means halves of UTF-16 pairs, which are not characters.
fn has_surrogate_range(pattern: &str) -> bool {
    let mut units = pattern
        .split(r"-\u")
        .skip(1)
        .filter_map(|rest| u16::from_str_radix(rest.get(..4)?, 16).ok());
    units.any(|unit| (0xD800..0xE000).contains(&unit))
}
