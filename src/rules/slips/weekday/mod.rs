//! `weekday`: a date that does not exist, or that falls on another day of the week.

mod dates;
mod scanner;

use jiff::civil::Date;

use crate::document::Document;
use crate::message::{self, Message};
use crate::rules::Context;
use crate::text::cues::cues;
use crate::text::surroundings::{around, is_cited, mentions};
use crate::text::{Shape, Span};
use crate::violation::Violation;
use dates::{ENGLISH_DAYS, JAPANESE_DAYS, Written};

const LEAP_YEAR: i16 = 2000;

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    let posted = posted(document);
    let (mut read_until, mut earlier) = (0, None);
    for at in numbers(document) {
        let Some(date) = (at >= read_until).then(|| dates::read(&document.prose, at)).flatten()
        else {
            continue;
        };
        read_until = date.span.end;
        earlier = date.year.map(|year| (year, date.month)).or(earlier);
        violations.extend(judge(context, &date, &years(document, &date, posted, earlier)));
    }
}

/// Where the numbers of the prose start.
fn numbers(document: &Document) -> Vec<usize> {
    let words = document.words.iter().filter(|word| word.shape == Shape::Number);
    let mut starts: Vec<usize> = words.map(|word| word.span().start).collect();
    let prose = &document.prose;
    let is_wide_digit = |c| matches!(c, '０'..='９');
    let wide = memchr::memchr_iter(0xEF, prose.as_bytes());
    starts.extend(wide.filter(|&at| {
        prose[at..].starts_with(is_wide_digit) && !prose[..at].ends_with(is_wide_digit)
    }));
    starts.sort_unstable();
    starts
}

fn posted(document: &Document) -> Option<Date> {
    let front_matter = document.front_matter.as_ref()?;
    cues("date-keys").find_map(|key| {
        let value = front_matter.get(key)?;
        let date = dates::read(value, value.find(|c: char| c.is_ascii_digit())?)?;
        Date::new(date.year?, date.month, date.day).ok()
    })
}

/// The years that a date may be in, the likeliest first. None if there is no telling.
/// `earlier` is the year and month of the last date that had a year.
fn years(
    document: &Document,
    date: &Written,
    posted: Option<Date>,
    earlier: Option<(i16, i8)>,
) -> Vec<i16> {
    if let Some(year) = date.year {
        return vec![year];
    }
    let (before, _) = around(&document.prose, date.span);
    // 2026年12月28日(月)から1月3日(日)まで
    let earlier = earlier.filter(|(year, _)| before.contains(&year.to_string()));
    let on_this_line = earlier.map(|(year, month)| year + i16::from(month - date.month > 6));
    let Some(posted) = posted.filter(|_| !mentions(&document.prose, date.span, "other-year"))
    else {
        return Vec::from_iter(on_this_line);
    };
    // A post from December speaks of the January to come.
    let months_ahead = i16::from(date.month - posted.month());
    let nearest = posted.year() - months_ahead / 7;
    let (first, second) =
        if months_ahead.abs() > 9 { (nearest, posted.year()) } else { (posted.year(), nearest) };
    // An almanac for next year says so in its title.
    let title =
        document.front_matter.as_ref().and_then(|front| front.get("title")).unwrap_or_default();
    let in_title = [posted.year() + 1, posted.year() - 1]
        .into_iter()
        .filter(|year| title.contains(&year.to_string()));
    on_this_line.into_iter().chain(in_title).chain([first, second]).collect()
}

fn judge(context: &Context, date: &Written, years: &[i16]) -> Option<Violation> {
    let prose = &context.document.prose;
    let text = &prose[date.span];
    let readings = |year: i16| {
        let swapped = date.is_ambiguous.then(|| Date::new(year, date.day, date.month));
        [Date::new(year, date.month, date.day)].into_iter().chain(swapped).flatten()
    };
    let days: Vec<Date> = years.iter().flat_map(|&year| readings(year)).collect();
    let Some(likeliest) = days.first() else {
        let is_impossible = !years.is_empty() || readings(LEAP_YEAR).next().is_none();
        let is_meant =
            is_cited(prose, date.span) || mentions(prose, date.span, "impossible-on-purpose");
        return (is_impossible && !is_meant)
            .then(|| context.flag("weekday", date.span, message::date_impossible(text)));
    };
    let (name, written) = date.weekday?;
    let weekday = |day: &Date| day.weekday().to_monday_zero_offset() as usize;
    if days.iter().any(|day| weekday(day) == written) {
        return None;
    }
    let right = weekday(likeliest);
    let message = message::weekday_wrong(likeliest, day_name(right), day_name(written));
    let corrected = [
        &prose[date.span.start..name.start],
        &in_style_of(&prose[name], right),
        &prose[Span::new(name.end, date.span.end)],
    ];
    Some(context.replace("weekday", date.span, &corrected.concat(), message))
}

fn day_name(day: usize) -> Message {
    let names = [
        message::monday,
        message::tuesday,
        message::wednesday,
        message::thursday,
        message::friday,
        message::saturday,
        message::sunday,
    ];
    names[day]()
}

fn in_style_of(written: &str, day: usize) -> String {
    match written.len() {
        _ if !written.is_ascii() => JAPANESE_DAYS[day].to_owned(),
        ..6 => crate::text::match_case(written, &ENGLISH_DAYS[day][..3]),
        _ => crate::text::match_case(written, ENGLISH_DAYS[day]),
    }
}
