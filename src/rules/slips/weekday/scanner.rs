//! Reads the parts of a date from left to right. A method that fails moves nothing.

use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Reads one of `choices`, after a space if there is one, and returns its index.
    pub fn any(&mut self, choices: &[&str]) -> Option<usize> {
        self.attempt(|ahead| {
            ahead.space();
            let index = choices.iter().position(|choice| ahead.rest().starts_with(choice))?;
            ahead.at += choices[index].len();
            Some(index)
        })
    }

    pub fn space(&mut self) {
        let space = self.rest().chars().next().filter(|c| matches!(c, ' ' | '\u{A0}' | '　'));
        self.at += space.map_or(0, char::len_utf8);
    }

    /// A number of at most four digits, in either width.
    pub fn number(&mut self, range: RangeInclusive<i16>) -> Option<i16> {
        let digit = |c: char| {
            c.to_digit(10).or_else(|| matches!(c, '０'..='９').then(|| c as u32 - '０' as u32))
        };
        self.attempt(|ahead| {
            ahead.space();
            let (start, mut value) = (ahead.at, 0);
            for (c, digit) in ahead.rest().chars().map_while(|c| Some((c, digit(c)?))).take(5) {
                (ahead.at, value) = (ahead.at + c.len_utf8(), value * 10 + digit);
            }
            i16::try_from(value).ok().filter(|value| ahead.at > start && range.contains(value))
        })
    }

    /// One of `names`, whole or shortened to three letters or more, and its index.
    pub fn name(&mut self, names: &[&str]) -> Option<usize> {
        self.attempt(|ahead| {
            ahead.space();
            let word = &ahead.rest()
                [..ahead.rest().bytes().take(10).take_while(u8::is_ascii_alphabetic).count()];
            ahead.at += word.len();
            index_of(word, names)
        })
    }
}

/// Which of `names` a word is, whole or shortened.
pub fn index_of(word: &str, names: &[&str]) -> Option<usize> {
    let is_short_for =
        |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    (word.len() >= 3 && word.starts_with(char::is_uppercase))
        .then(|| names.iter().position(is_short_for))?
}
