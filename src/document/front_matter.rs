//! Reads the top-level keys of YAML, TOML and JSON front matter line by line, since a real
//! parser would refuse a half-typed one and lose the place of each word.

use super::BlockKind;
use super::cursor::Cursor;
use super::reader::Reader;
use crate::text::Span;

const PROSE_KEYS: [&str; 3] = ["title", "description", "summary"];

#[derive(Debug)]
pub struct FrontMatter<'s> {
    /// With its delimiter lines.
    pub source: Span,
    fields: Vec<(&'s str, &'s str)>,
}

impl<'s> FrontMatter<'s> {
    /// A top-level value as it is written, without its quotes. Lists and tables stay unparsed.
    pub fn get(&self, key: &str) -> Option<&'s str> {
        self.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }
}

impl<'s> Reader<'s> {
    /// Reads the front matter, if there is one, and returns where the body starts.
    pub fn front_matter(&mut self) -> usize {
        let source = self.source;
        let start = source.len() - source.trim_start_matches(['\u{FEFF}', '\r', '\n']).len();
        let Some((entries, end)) = entries(source, start) else { return start };
        let mut fields = Vec::new();
        self.containers.push(BlockKind::FrontMatter);
        for (key, written) in entries {
            let (value, quote) = unquote(source, written);
            if PROSE_KEYS.iter().any(|prose| key.eq_ignore_ascii_case(prose)) {
                self.value(value, quote);
            }
            fields.push((key, &source[value]));
        }
        self.containers.pop();
        self.document.front_matter = Some(FrontMatter { source: Span::new(start, end), fields });
        self.limit = source.len();
        end
    }

    fn value(&mut self, value: Span, quote: &str) {
        self.limit = value.end;
        let escape = if quote.starts_with('"') {
            "\\"
        } else if quote == "'" {
            "''"
        } else {
            "\0"
        };
        let mut start = value.start;
        while let Some(at) = self.source[start..value.end].find(escape).map(|at| start + at) {
            let end = self.source.ceil_char_boundary(at + 2).min(value.end);
            self.spaced_lines(Span::new(start, at));
            match &self.source[at + 1..end] {
                _ if at < self.position => {}
                mark @ ("\"" | "'" | "\\") => self.substitute(mark, Span::new(at, end)),
                "u" | "U" | "x" => self.opaque(Span::new(at, end)),
                _ => self.substitute(" ", Span::new(at, end)),
            }
            start = end;
        }
        self.spaced_lines(Span::new(start, value.end));
        self.end_block();
    }

    /// Like `plain_lines`, but keeps the spaces at both ends, which here are inside a sentence.
    fn spaced_lines(&mut self, span: Span) {
        let text = &self.source[span];
        self.text(Span::new(span.start, span.end - text.trim_start_matches(' ').len()));
        self.plain_lines(span);
        self.text(Span::new(span.start + text.trim_end_matches(' ').len(), span.end));
    }
}

/// Each top-level key with the span of all that belongs to it, and the end of the front matter.
fn entries(source: &str, start: usize) -> Option<(Vec<(&str, Span)>, usize)> {
    let mut cursor = Cursor::new(source, start);
    let (fence, separator) = match cursor.line()?.trim_end() {
        "---" => ("---", ':'),
        "+++" => ("+++", '='),
        "{" if cursor.rest().trim_start().starts_with('"') => ("}", ':'),
        _ => return None,
    };
    let may_be_rule = fence == "---" && cursor.rest().starts_with(['\n', '\r']);
    let indent = Cursor::new(cursor.rest(), 0).take_while(|c| c == ' ' || c == '\t');
    let mut entries: Vec<(&str, Span)> = Vec::new();
    let mut in_long_string = false;
    loop {
        let start = cursor.offset();
        let line = cursor.line()?.trim_end();
        if line == fence || line == "..." {
            break;
        }
        let end = start + line.len();
        let line = line.strip_prefix(indent).unwrap_or(line);
        let entry = line.split_once(separator).filter(|(key, _)| is_key(key));
        match (entry, entries.last_mut()) {
            (_, Some((_, last))) if in_long_string => last.end = end,
            _ if line.is_empty() || line.starts_with('#') => {}
            (Some((key, value)), _) => entries
                .push((key.trim_matches([' ', '"', '\'']), Span::new(end - value.len(), end))),
            _ if separator == '=' && line.starts_with('[') => entries.push(("[", Span::at(end, 0))),
            // A rule at the top of the page, with prose below it.
            _ if may_be_rule && line.starts_with(char::is_alphabetic) => return None,
            (None, None) if !line.contains(separator) => return None,
            (None, Some((_, last))) => last.end = end,
            (None, None) => {}
        }
        let long_quotes = line.matches("\"\"\"").count() + line.matches("'''").count();
        in_long_string ^= separator == '=' && long_quotes % 2 == 1;
    }
    // In TOML, what follows a table header is not at the top level.
    entries.truncate(entries.iter().position(|(key, _)| *key == "[").unwrap_or(entries.len()));
    Some((entries, cursor.offset()))
}

fn is_key(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with([' ', '-'])
        && text.chars().all(|c| c.is_alphanumeric() || " _-.$@/\"'".contains(c))
}

/// The text of a value, and the quote that stood around it.
fn unquote(source: &str, written: Span) -> (Span, &'static str) {
    let text = source[written].trim_start();
    let start = written.end - text.len();
    if let Some(quote) =
        ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))
    {
        let inside = &text[quote.len()..];
        let before_comment =
            inside.find(&format!("{quote} #")).filter(|&at| !inside[..at].ends_with('\\'));
        let len = before_comment.or_else(|| inside.rfind(quote)).unwrap_or(inside.len());
        return (Span::at(start + quote.len(), len), quote);
    }
    if text.starts_with(['>', '|']) {
        return (Span::new(start + Cursor::new(text, 0).rest_of_line().len(), written.end), "");
    }
    (Span::at(start, text.find(" #").unwrap_or(text.len())), "")
}
