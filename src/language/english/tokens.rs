//! Turns prose into the words and marks that the networks read.

use std::cell::OnceCell;

use super::lexicon::{self, Lexicon, Mark, ROW_BITS, Row, UNKNOWN_PARTS};
use crate::text::{OPAQUE, Shape, Span, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capital,
    /// All capitals, or capitals inside.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub row: Row,
    pub case: Case,
}

impl Token {
    pub const EDGE: Token = Token::mark(Mark::Edge);

    pub const fn mark(mark: Mark) -> Token {
        Token { row: mark as Row, case: Case::Lower }
    }

    pub fn is_word(self) -> bool {
        self.row >= lexicon::FIRST_CLASS
    }
}

/// Edges between blocks and around the text, enough to keep the gate's window within a block.
pub const PADDING: usize = 2;

pub struct Text<'a> {
    pub prose: &'a str,
    pub tokens: Vec<Token>,
    spans: Vec<[u32; 2]>,
    uses: OnceCell<Vec<u8>>,
}

impl<'a> Text<'a> {
    pub fn new(lexicon: Lexicon, prose: &'a str, words: &[Word]) -> Self {
        let room = words.len() * 3 / 2;
        let mut text = Text {
            prose,
            tokens: Vec::with_capacity(room),
            spans: Vec::with_capacity(room),
            uses: OnceCell::new(),
        };
        text.push_edge(0);
        let mut end = 0;
        for (&word, row) in words.iter().zip(lexicon.rows(words.iter().map(|word| word.hash))) {
            let span = word.span();
            if &prose.as_bytes()[end..span.start] != b" " {
                text.push_marks(Span::new(end, span.start));
            }
            text.push(word_token(prose, word, row), span);
            end = span.end;
        }
        text.push_marks(Span::new(end, prose.len()));
        text.push_edge(prose.len());
        text
    }

    /// Whether a hyphen or a symbol makes the word at `at` part of something longer.
    pub fn is_tied(&self, at: usize) -> bool {
        let ties = [Mark::Hyphen, Mark::Symbol].map(Token::mark);
        ties.contains(&self.tokens[at - 1]) || ties.contains(&self.tokens[at + 1])
    }

    pub fn span(&self, at: usize) -> Span {
        let [start, end] = self.spans[at];
        Span::new(start as usize, end as usize)
    }

    pub fn spelling(&self, at: usize) -> &'a str {
        &self.prose[self.span(at)]
    }

    /// The word at `at` in lower case, unless it is a mark, an acronym or foreign.
    pub fn plain_word(&self, at: usize) -> Option<String> {
        let token = self.tokens[at];
        let is_plain = token.is_word() && token.case != Case::Other;
        let word = is_plain.then(|| self.spelling(at).replace('’', "'").to_ascii_lowercase());
        word.filter(|word| word.is_ascii())
    }

    /// The rows of the token at `at` and of two on either side.
    pub fn rows_around(&self, at: usize) -> [Row; 5] {
        std::array::from_fn(|index| self.tokens[at - 2 + index].row)
    }

    /// How often the text has a row, up to 255.
    pub fn uses(&self, row: Row) -> u8 {
        let uses = self.uses.get_or_init(|| {
            let mut uses = vec![0_u8; 1 << ROW_BITS];
            for token in &self.tokens {
                uses[usize::from(token.row)] = uses[usize::from(token.row)].saturating_add(1);
            }
            uses
        });
        uses[usize::from(row)]
    }

    /// What stands between the token at `at` and the next.
    pub fn gap_after(&self, at: usize) -> &'a str {
        &self.prose[self.span(at).end..self.span(at + 1).start]
    }

    #[inline]
    fn push(&mut self, token: Token, span: Span) {
        self.tokens.push(token);
        self.spans.push([span.start as u32, span.end as u32]);
    }

    fn push_edge(&mut self, at: usize) {
        (0..PADDING).for_each(|_| self.push(Token::EDGE, Span::at(at, 0)));
    }

    fn push_marks(&mut self, gap: Span) {
        let mut rest = self.prose[gap].chars();
        while let Some(c) = rest.next() {
            let at = gap.end - rest.as_str().len() - c.len_utf8();
            match c {
                ' ' | '\u{A0}' => {}
                '\n' => self.push_edge(at),
                _ => {
                    let mark = mark(c, at == gap.start);
                    if mark == Mark::Symbol {
                        // One token up to the next word or line, be it a whole Japanese sentence.
                        let line = rest.as_str();
                        let end = memchr::memchr(b'\n', line.as_bytes()).unwrap_or(line.len());
                        rest = line[end..].chars();
                    }
                    self.push(Token::mark(mark), Span::new(at, gap.end - rest.as_str().len()));
                }
            }
        }
    }
}

fn mark(c: char, follows_word: bool) -> Mark {
    match c {
        OPAQUE => Mark::Code,
        ',' => Mark::Comma,
        '.' | '?' | '!' => Mark::Stop,
        ':' | ';' => Mark::Colon,
        '(' | '[' => Mark::Open,
        ')' | ']' => Mark::Close,
        '"' | '\'' | '“' | '”' | '‘' | '’' => Mark::Quote,
        '-' if follows_word => Mark::Hyphen,
        '-' | '–' | '—' => Mark::Dash,
        _ => Mark::Symbol,
    }
}

#[inline]
fn word_token(prose: &str, word: Word, row: Option<Row>) -> Token {
    let case = match word.shape {
        Shape::Lower | Shape::Foreign => Case::Lower,
        Shape::Capital => Case::Capital,
        Shape::Upper | Shape::Mixed => Case::Other,
        Shape::Number => return Token::mark(Mark::Number),
        Shape::Technical => return Token::mark(Mark::Technical),
    };
    Token { row: row.unwrap_or_else(|| lexicon::class(&prose[word.span()], UNKNOWN_PARTS)), case }
}
