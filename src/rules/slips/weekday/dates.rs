//! The ways in which dates are written, in English and Japanese.

use std::ops::RangeInclusive;

use super::scanner::{Scanner, index_of};
use crate::text::Span;
use crate::text::script::is_kanji;

pub const ENGLISH_DAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
pub const JAPANESE_DAYS: [&str; 7] = ["月", "火", "水", "木", "金", "土", "日"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// Each era with the year before its first.
const ERAS: [(&str, i16); 3] = [("令和", 2018), ("平成", 1988), ("昭和", 1925)];
/// Before these years the calendar was another, and after them a number is no year.
const YEARS: RangeInclusive<i16> = 1753..=2199;
const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];

/// A date as it is written, which need not exist.
pub struct Written {
    /// With its weekday.
    pub span: Span,
    pub year: Option<i16>,
    pub month: i8,
    pub day: i8,
    /// Whether month and day may be the other way round, as in 3/4/2027.
    pub is_ambiguous: bool,
    /// The name's span, and the days since Monday.
    pub weekday: Option<(Span, usize)>,
}

impl Written {
    fn new(span: Span, year: Option<i16>, month: i16, day: i16) -> Self {
        Self { span, year, month: month as i8, day: day as i8, is_ambiguous: false, weekday: None }
    }
}

/// The date whose first number is at `at`.
pub fn read(text: &str, at: usize) -> Option<Written> {
    let start = Scanner::new(text, at);
    let forms = [japanese, year_first, month_name_first, day_first, slashed];
    let mut date = forms.iter().find_map(|form| form(&text[..at], start))?;
    let weekday = weekday_after(Scanner::new(text, date.span.end))
        .or_else(|| weekday_before(&text[..date.span.start]));
    if let Some((whole, name, day)) = weekday {
        (date.span, date.weekday) = (date.span.cover(whole), Some((name, day)));
    }
    // Without a weekday, 3/4 is a fraction.
    (date.weekday.is_some() || !date.is_ambiguous).then_some(date)
}

/// 2027年1月4日, 令和9年1月4日, 1月4日
fn japanese(before: &str, mut scanner: Scanner) -> Option<Written> {
    let mut start = scanner.at;
    let era = ERAS.iter().find(|(name, _)| before.ends_with(name));
    let year = scanner.attempt(|ahead| {
        let year = ahead.number(if era.is_some() { 1..=64 } else { YEARS })?;
        ahead.any(&["年の", "年"]).map(|_| year + era.map_or(0, |(_, offset)| *offset))
    });
    if year.is_some() {
        start -= era.map_or(0, |(name, _)| name.len());
    } else if before.trim_end_matches(' ').ends_with(['年', '暦']) && !before.ends_with("今年")
    {
        return None;
    }
    let month = scanner.number(1..=19)?;
    scanner.any(&["月"])?;
    let day = scanner.number(1..=39)?;
    scanner.any(&["日"])?;
    let is_duration = scanner.rest().starts_with(['間', '分']);
    (!is_duration).then(|| Written::new(Span::new(start, scanner.at), year, month, day))
}

/// 2027-01-04, 2027/1/4, 2027.1.4
fn year_first(before: &str, mut scanner: Scanner) -> Option<Written> {
    let (start, separators) = (scanner.at, ["-", "/", "／", "."]);
    let year = scanner.number(YEARS)?;
    let separator = separators[scanner.any(&separators)?];
    let month = scanner.number(1..=12)?;
    scanner.any(&[separator])?;
    let day = scanner.number(1..=31)?;
    // With dots and no weekday it is a version.
    let is_other = before.ends_with('-')
        || scanner.rest().starts_with(['-', '/'])
        || (separator == "." && weekday_after(scanner).is_none());
    (!is_other).then(|| Written::new(Span::new(start, scanner.at), Some(year), month, day))
}

/// January 4, 2027
fn month_name_first(before: &str, mut scanner: Scanner) -> Option<Written> {
    let (name, month) =
        last_name(before.strip_suffix([' ', '\u{A0}'])?.trim_end_matches('.'), &MONTHS)?;
    let day = scanner.number(1..=39)?;
    let is_ordinal = ordinal(&mut scanner);
    let year = year_after(&mut scanner);
    let rest = scanner.rest();
    let is_count = [" in ", "In "].iter().any(|word| before[..name.start].ends_with(word));
    let is_other_number = rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%');
    (year.is_some() || is_ordinal || (day <= 31 && !is_count && !is_other_number))
        .then(|| Written::new(Span::new(name.start, scanner.at), year, month as i16 + 1, day))
}

/// 4 January 2027, 4th of January
fn day_first(_: &str, mut scanner: Scanner) -> Option<Written> {
    let start = scanner.at;
    let day = scanner.number(1..=39)?;
    let is_ordinal = ordinal(&mut scanner);
    scanner.any(&["of "]);
    let month = scanner.name(&MONTHS)?;
    let year = scanner.attempt(|ahead| {
        ahead.any(&["."]);
        year_after(ahead)
    });
    (day <= 31 || is_ordinal || year.is_some())
        .then(|| Written::new(Span::new(start, scanner.at), year, month as i16 + 1, day))
}

/// 1/4/2027, 1/4
fn slashed(_: &str, mut scanner: Scanner) -> Option<Written> {
    let start = scanner.at;
    let month = scanner.number(1..=31)?;
    scanner.any(&["/", "／"])?;
    let day = scanner.number(1..=31)?;
    let year = scanner.attempt(|ahead| ahead.any(&["/"]).and_then(|_| ahead.number(YEARS)));
    let is_japanese = month <= 12 && scanner.rest().chars().take(3).any(is_kanji);
    let date = Written::new(Span::new(start, scanner.at), year, month, day);
    (!scanner.rest().starts_with('/')).then_some(Written { is_ambiguous: !is_japanese, ..date })
}

fn ordinal(scanner: &mut Scanner) -> bool {
    !scanner.rest().starts_with(' ') && scanner.any(&ORDINALS).is_some()
}

fn year_after(scanner: &mut Scanner) -> Option<i16> {
    scanner.attempt(|ahead| {
        ahead.any(&[","]);
        ahead.number(YEARS)
    })
}

/// (月), 月曜日, (Mon). Gives the whole span, that of the name, and the day.
fn weekday_after(mut scanner: Scanner) -> Option<(Span, Span, usize)> {
    let start = scanner.at;
    let is_bracketed = scanner.any(&["(", "（", "[", "【"]).is_some();
    let is_joined = !is_bracketed && scanner.any(&["は", "の", "、", "is a ", "was a "]).is_some();
    scanner.space();
    let name_start = scanner.at;
    let japanese = scanner.any(&JAPANESE_DAYS);
    let day = japanese.or_else(|| scanner.name(&ENGLISH_DAYS))?;
    let name = Span::new(name_start, scanner.at);
    let is_spelled_out = japanese.is_some() && scanner.any(&["曜日", "曜"]).is_some();
    let is_weekday = match is_bracketed {
        true => {
            scanner.any(&[".)", ")", "）", "]", "】"]).is_some()
                || scanner.rest().starts_with(['・', '･', '祝', '、', '/'])
        }
        false if japanese.is_some() => {
            is_spelled_out && !(is_joined && scanner.rest().starts_with(is_kanji))
        }
        false => is_joined,
    };
    is_weekday.then_some((Span::new(start, scanner.at), name, day))
}

/// "Monday, " or "Mon. the " at the end of `before`.
fn weekday_before(before: &str) -> Option<(Span, Span, usize)> {
    let rest = before.strip_suffix("the ").unwrap_or(before).strip_suffix([' ', '\u{A0}'])?;
    let rest = rest.strip_suffix(',').unwrap_or(rest);
    let (name, day) = last_name(rest.strip_suffix('.').unwrap_or(rest), &ENGLISH_DAYS)?;
    // After a whole name, a full stop ends the sentence.
    (!rest.ends_with("day.")).then_some((name, name, day))
}

/// The span and index of the one of `names` that ends `text`.
fn last_name(text: &str, names: &[&str]) -> Option<(Span, usize)> {
    let start =
        text.len() - text.bytes().rev().take(10).take_while(u8::is_ascii_alphabetic).count();
    Some((Span::new(start, text.len()), index_of(&text[start..], names)?))
}
