//! Translates JavaScript's regex syntax, in which teams write their rules, into Rust's.
//!
//! Inline flags, POSIX classes, `\A` and `\z` pass through, for rules written for other tools.

use std::str::Chars;

/// What `\b` and `\B` become. JavaScript's know ASCII only, and each engine says that its own way.
pub type Boundaries = [&'static str; 2];

pub const LINEAR: Boundaries = [r"(?-u:\b)", r"(?-u:\B)"];
pub const BACKTRACKING: Boundaries = [
    "(?:(?<=[0-9A-Z_a-z])(?![0-9A-Z_a-z])|(?<![0-9A-Z_a-z])(?=[0-9A-Z_a-z]))",
    "(?:(?<=[0-9A-Z_a-z])(?=[0-9A-Z_a-z])|(?<![0-9A-Z_a-z])(?![0-9A-Z_a-z]))",
];
/// For reading a regex without running it.
pub const UNCHANGED: Boundaries = [r"\b", r"\B"];

pub fn translate(source: &str, [boundary, no_boundary]: Boundaries) -> String {
    let mut translator = Translator { rest: source.chars(), out: String::from("(?m)") };
    while let Some(c) = translator.rest.next() {
        match c {
            '\\' if translator.eat("b") => translator.out.push_str(boundary),
            '\\' if translator.eat("B") => translator.out.push_str(no_boundary),
            '\\' => translator.escape(),
            '[' if translator.eat("]") => translator.out.push_str(r"[^\s\S]"),
            '[' if translator.eat("^]") => translator.out.push_str(r"[\s\S]"),
            '[' => translator.class(),
            '{' if !opens_count(translator.rest.as_str()) => translator.out.push_str(r"\{"),
            _ => translator.out.push(c),
        }
    }
    translator.out
}

fn opens_count(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    rest.starts_with(|c: char| c.is_ascii_digit()) && after.starts_with('}')
}

struct Translator<'a> {
    rest: Chars<'a>,
    out: String,
}

impl Translator<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.rest.as_str().strip_prefix(prefix);
        rest.inspect(|rest| self.rest = rest.chars()).is_some()
    }

    /// Copies everything up to the next `end`, and that too.
    fn copy_through(&mut self, end: &str) {
        let (copied, rest) = self.rest.as_str().split_once(end).unwrap_or((self.rest.as_str(), ""));
        self.out.extend([copied, end]);
        self.rest = rest.chars();
    }

    fn literal(&mut self, c: char) {
        regex_syntax::escape_into(c.encode_utf8(&mut [0; 4]), &mut self.out);
    }

    /// In Rust a class can nest and has operators, so its marks are escaped.
    fn class(&mut self) {
        self.out.push('[');
        if self.eat("^") {
            self.out.push('^');
        }
        while let Some(c) = self.rest.next() {
            if c == ']' {
                return self.out.push(']');
            }
            let is_single = self.member(c);
            if is_single && self.opens_range() && self.eat("-") {
                self.out.push('-');
                let last = self.rest.next();
                last.map(|last| self.member(last));
            }
        }
    }

    fn opens_range(&self) -> bool {
        let last = self.rest.as_str().strip_prefix('-');
        last.is_some_and(|last| !last.starts_with(']') && !opens_set(last))
    }

    /// Writes the member of a class that starts with `c`, and says if it is a single character.
    fn member(&mut self, c: char) -> bool {
        let rest = self.rest.as_str();
        let name = rest.strip_prefix(':').map(|rest| rest.trim_start_matches(char::is_lowercase));
        if c == '[' && name.is_some_and(|after| after.starts_with(":]")) {
            self.out.push('[');
            self.copy_through(":]");
            return false;
        }
        match c {
            '\\' if self.eat("b") => self.out.push_str(r"\x08"),
            '\\' => self.escape(),
            _ => self.literal(c),
        }
        c != '\\' || !rest.starts_with(SETS)
    }

    fn escape(&mut self) {
        let Some(c) = self.rest.next() else { return self.out.push('\\') };
        match c {
            'd' => self.out.push_str("[0-9]"),
            'D' => self.out.push_str("[^0-9]"),
            'w' => self.out.push_str("[0-9A-Z_a-z]"),
            'W' => self.out.push_str("[^0-9A-Z_a-z]"),
            '0' => self.out.push_str(r"\x00"),
            'p' | 'P' | 'u' | 'x' if self.rest.as_str().starts_with('{') => {
                self.out.extend(['\\', c]);
                self.copy_through("}");
            }
            'u' => self.code_unit(),
            'c' => {
                let letter = self.rest.next().map_or(0, |letter| letter as u8);
                self.literal(char::from(letter % 32));
            }
            's'
            | 'S'
            | 'f'
            | 'n'
            | 'r'
            | 't'
            | 'v'
            | 'x'
            | 'k'
            | 'p'
            | 'P'
            | 'A'
            | 'z'
            | '1'..='9' => {
                self.out.extend(['\\', c]);
            }
            _ => self.literal(c),
        }
    }

    /// `\uD83D\uDE00` is one character. Half of such a pair is left for the engine to refuse.
    fn code_unit(&mut self) {
        let rest = self.rest.as_str();
        let unit = |at: usize| u16::from_str_radix(rest.get(at..at + 4)?, 16).ok();
        let second = unit(6).filter(|_| rest.get(4..6) == Some(r"\u"));
        match char::decode_utf16(unit(0).into_iter().chain(second)).next() {
            Some(Ok(c)) => {
                self.rest = rest[c.len_utf16() * 6 - 2..].chars();
                self.literal(c);
            }
            _ => self.out.push_str(r"\u"),
        }
    }
}

/// The letters that, escaped, stand for many characters.
const SETS: [char; 8] = ['d', 'D', 'w', 'W', 's', 'S', 'p', 'P'];

fn opens_set(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(SETS))
}
