//! The rules about single characters. One pass finds the few that deserve a closer look.

mod half_width;
mod ime;
mod invisible;
mod lookalike;

use crate::finding::Cap;
use crate::rules::Context;
use crate::text::script::{is_invisible, is_kana};
use crate::text::{OPAQUE, Span};
use crate::violation::Violation;

/// A character of the prose, with all the prose on each side.
#[derive(Clone, Copy)]
struct Place<'a> {
    before: &'a str,
    character: char,
    after: &'a str,
}

impl<'a> Place<'a> {
    fn new(prose: &'a str, at: usize, character: char) -> Self {
        Self { before: &prose[..at], character, after: &prose[at + character.len_utf8()..] }
    }

    fn span(self) -> Span {
        Span::at(self.before.len(), self.character.len_utf8())
    }

    /// The span of this character and those like it that follow, unless one comes before it.
    fn run(self, is_alike: impl Fn(char) -> bool) -> Option<Span> {
        if self.before.ends_with(&is_alike) {
            return None;
        }
        let rest = self.after.len() - self.after.trim_start_matches(is_alike).len();
        Some(Span::new(self.span().start, self.span().end + rest))
    }

    fn previous(self) -> char {
        self.before.chars().next_back().unwrap_or('\n')
    }

    fn next(self) -> char {
        self.after.chars().next().unwrap_or('\n')
    }
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let prose = &context.document.prose;
    let (mut half_width, mut letters) = (Vec::new(), ime::Letters::default());
    let (mut rest, mut previous) = (prose.chars(), '\n');
    loop {
        if previous.is_ascii() {
            rest = after_plain_ascii(rest.as_str()).chars();
        }
        let at = prose.len() - rest.as_str().len();
        let Some(c) = rest.next() else { break };
        let place = || Place::new(prose, at, c);
        match c {
            'a'..='z' | 'ａ'..='ｚ' if previous >= '\u{3000}' => letters.read(prose, place()),
            ' '..='~' if c != '-' || !is_kana(previous) => {}
            OPAQUE => {}
            '｡'..='ﾟ' => half_width.extend(half_width::find(context, place())),
            _ if lookalike::is_japanese_suspect(c) => {
                violations.extend(lookalike::japanese(context, place()));
            }
            'ぁ'..='ヿ' | '一'..='\u{9FFF}' => {}
            '\u{370}'..='\u{52F}' => violations.extend(lookalike::alphabet(context, place())),
            _ if is_invisible(c) || invisible::is_control(c) => {
                violations.extend(invisible::find(context, place()));
            }
            _ => {}
        }
        previous = c;
    }
    violations.extend(letters.leftovers(context));
    violations.extend(half_width.into_iter().map(|found| found.capped(Cap::USUAL)));
}

/// Passes printable ASCII and line ends, sixteen bytes at a time.
fn after_plain_ascii(text: &str) -> &str {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') | (*byte == b'\n');
    // Without an early exit, the test of a chunk is vectorised.
    let is_all_plain =
        |chunk: &&[u8; 16]| chunk.iter().fold(true, |all, byte| all & is_plain(byte));
    let start = text.as_bytes().as_chunks().0.iter().take_while(is_all_plain).count() * 16;
    &text[start + text[start..].bytes().take_while(is_plain).count()..]
}
