//! The `text` and `short` formats.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Located, Report};
use crate::finding::Severity;
use crate::message;
use crate::text::script::is_invisible;
use crate::text::{ColumnUnit, Language, Span};

/// How many columns of a long line are shown on each side of a finding.
const CONTEXT: usize = 48;
/// How many columns of the finding itself.
const LONGEST: usize = 120;

struct Styles {
    severity: Style,
    bold: Style,
    gutter: Style,
    suggestion: Style,
}

impl Styles {
    fn new(severity: Severity, colour: bool) -> Self {
        let style = |style: Style| if colour { style } else { Style::new() };
        let severity = match severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Info => AnsiColor::Cyan,
        };
        Self {
            severity: style(severity.on_default().bold()),
            bold: style(Style::new().bold()),
            gutter: style(AnsiColor::BrightBlue.on_default()),
            suggestion: style(AnsiColor::Green.on_default()),
        }
    }
}

pub fn lines(
    out: &mut dyn Write,
    report: &Report,
    language: Language,
    colour: bool,
) -> io::Result<()> {
    for Located { file, finding, start, .. } in report.located(ColumnUnit::CodePoints) {
        let Styles { severity, bold, .. } = Styles::new(finding.severity, colour);
        let (path, message) =
            (printable(&file.shown_path), printable(finding.message.text(language)));
        let (level, rule) = (finding.severity.name(), printable(&finding.rule));
        write!(
            out,
            "{bold}{path}{bold:#}:{}:{}: {severity}{level}[{rule}]{severity:#}: {message}",
            start.line, start.column
        )?;
        match finding
            .suggestion
            .as_deref()
            .filter(|text| !text.is_empty() && !message.contains(text))
        {
            Some(text) => writeln!(out, " → {}", printable(text))?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

pub fn excerpts(
    out: &mut dyn Write,
    report: &Report,
    language: Language,
    colour: bool,
) -> io::Result<()> {
    for located in report.located(ColumnUnit::CodePoints) {
        let Located { file, finding, start, .. } = &located;
        let Styles { severity, bold, gutter, suggestion } = Styles::new(finding.severity, colour);
        let (level, rule, message) = (
            finding.severity.name(),
            printable(&finding.rule),
            printable(finding.message.text(language)),
        );
        let number = start.line.to_string();
        let margin = " ".repeat(number.len());
        writeln!(out, "{severity}{level}[{rule}]{severity:#}{bold}: {message}{bold:#}")?;
        writeln!(
            out,
            "{margin}{gutter}-->{gutter:#} {}:{number}:{}",
            printable(&file.shown_path),
            start.column
        )?;
        if finding.span != Span::default() {
            let [before, marked, after] = excerpt(&located);
            let (indent, marks) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
            writeln!(out, "{gutter}{number} |{gutter:#} {before}{marked}{after}")?;
            write!(out, "{gutter}{margin} |{gutter:#} {indent}{severity}{marks}{severity:#}")?;
            match finding.suggestion.as_deref() {
                Some("") => writeln!(
                    out,
                    " {suggestion}{}{suggestion:#}",
                    message::remove_this().text(language)
                )?,
                Some(text) => writeln!(out, " {suggestion}{}{suggestion:#}", printable(text))?,
                None => writeln!(out)?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The first line of a finding, masked and cut to size: before it, itself, and after it.
fn excerpt(Located { file, finding, .. }: &Located) -> [String; 3] {
    let (source, span) = (&file.input.source, finding.span);
    let (before, is_cut_before) = fitting(source[..span.start].chars().rev(), CONTEXT);
    let (marked, _) = fitting(source[span].chars(), LONGEST);
    let (after, is_cut_after) = fitting(source[span.start + marked..].chars(), CONTEXT);
    let show = |start: usize, len: usize| printable(&file.shown(Span::at(start, len))).into_owned();
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    [
        dots(is_cut_before).to_owned() + &show(span.start - before, before),
        show(span.start, marked),
        show(span.start + marked, after) + dots(is_cut_after),
    ]
}

/// How many bytes of a line fit in `columns`, and whether the line goes on.
fn fitting(chars: impl Iterator<Item = char>, columns: usize) -> (usize, bool) {
    let (mut bytes, mut used) = (0, 0);
    for c in chars.take_while(|&c| c != '\n' && c != '\r') {
        used += if c.len_utf8() > 2 { 2 } else { 1 };
        if used > columns {
            return (bytes, true);
        }
        bytes += c.len_utf8();
    }
    (bytes, false)
}

/// `text` on one line, with nothing in it that a terminal would obey or hide.
pub fn printable(text: &str) -> Cow<'_, str> {
    let joins_emoji = |c: char| c == '\u{200D}' || c == '\u{FE0F}';
    let is_unsafe = |c: char| c.is_control() || (is_invisible(c) && !joins_emoji(c));
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => " ".to_owned(),
        _ if is_unsafe(c) => format!("<U+{:04X}>", u32::from(c)),
        _ => c.to_string(),
    };
    text.replace("\r\n", "\n").chars().map(replace).collect()
}
