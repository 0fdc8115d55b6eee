//! Small steps through text, for the syntax that CommonMark does not know.

pub(super) struct Cursor<'s> {
    text: &'s str,
    offset: usize,
}

/// How far a construct may reach before it counts as unclosed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Line,
    Paragraph,
    File,
}

impl<'s> Cursor<'s> {
    pub fn new(text: &'s str, offset: usize) -> Self {
        Self { text, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'s str {
        &self.text[self.offset..]
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.offset += if found { expected.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, expected: &str) -> Option<()> {
        self.eat(expected).then_some(())
    }

    pub fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !accept(c)).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(|c| c == ' ' || c == '\t');
    }

    pub fn rest_of_line(&mut self) -> &'s str {
        self.take_while(|c| c != '\n' && c != '\r')
    }

    /// The next line without its ending, which is passed too.
    pub fn line(&mut self) -> Option<&'s str> {
        let line = (!self.rest().is_empty()).then(|| self.rest_of_line())?;
        self.eat("\r");
        self.eat("\n");
        Some(line)
    }

    /// Moves past `closer` and returns what stood before it.
    pub fn through(&mut self, closer: &str, reach: Reach) -> Option<&'s str> {
        let rest = self.rest();
        if reach == Reach::File {
            let found = memchr::memmem::find(rest.as_bytes(), closer.as_bytes());
            self.offset += found.map_or(rest.len(), |at| at + closer.len());
            return found.map(|at| &rest[..at]);
        }
        let start = self.offset;
        while !self.eat(closer) {
            self.step(reach)?;
        }
        Some(&self.text[start..self.offset - closer.len()])
    }

    /// Moves past balanced braces and returns what stood inside them.
    pub fn braces(&mut self, reach: Reach) -> Option<&'s str> {
        self.expect("{")?;
        let (start, mut depth) = (self.offset, 1_usize);
        while depth > 0 {
            match self.step(reach)? {
                '{' => depth += 1,
                '}' => depth -= 1,
                quote @ ('"' | '\'' | '`') => self.skip_quoted_braces(quote),
                _ => {}
            }
        }
        Some(&self.text[start..self.offset - 1])
    }

    /// `{'{'}` is how JSX writes a brace. Other quotes may be apostrophes, so they hide nothing.
    fn skip_quoted_braces(&mut self, quote: char) {
        let after = self.rest().trim_start_matches(['{', '}']);
        let is_opening = self.text[..self.offset - 1].trim_end().ends_with('{');
        if is_opening && after.starts_with(quote) {
            self.offset = self.text.len() - after.len() + 1;
        }
    }

    /// Takes one character, unless it is out of reach.
    pub fn step(&mut self, reach: Reach) -> Option<char> {
        let c = self.rest().chars().next()?;
        if c == '\n' || c == '\r' {
            let after = self.rest().strip_prefix("\r\n").unwrap_or(&self.rest()[1..]);
            let blank_follows = || after.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
            if reach == Reach::Line || (reach == Reach::Paragraph && blank_follows()) {
                return None;
            }
        }
        self.offset += c.len_utf8();
        Some(c)
    }
}
