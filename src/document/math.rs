//! Picks out the mathematics that `pulldown-cmark` takes for text.

use super::cursor::{Cursor, Reach};
use super::reader::Reader;

impl Reader<'_> {
    /// `$$` around lines that CommonMark took for lists or headings.
    pub fn display_math(&mut self, at: usize) -> Option<()> {
        self.at_line_start.then_some(())?;
        let (_, span) = self.look_ahead(at, |cursor| {
            cursor.expect("$$")?;
            let first_line = Cursor::new(cursor.rest(), 0).rest_of_line();
            (first_line.trim().is_empty() || is_tex(first_line)).then_some(())?;
            cursor.through("$$", Reach::File).filter(|math| !math.contains("```"))
        })?;
        self.standalone_or_opaque(span);
        Some(())
    }

    /// `\( … \)` and `\[ … \]`, told from escaped brackets by what they hold.
    pub fn tex(&mut self, at: usize) -> Option<()> {
        let (_, span) = self.look_ahead(at, |cursor| {
            let closer = if cursor.eat("(") { "\\)" } else { "\\]" };
            cursor.through(closer, Reach::Paragraph).filter(|math| is_tex(math))
        })?;
        self.copy_until(at);
        self.opaque(span);
        Some(())
    }

    /// `\begin{align} … \end{align}`, which MathJax reads without dollar signs.
    pub fn tex_environment(&mut self, at: usize) -> Option<()> {
        let (_, span) = self.look_ahead(at, |cursor| {
            cursor.expect("\\begin")?;
            let name = cursor.braces(Reach::Line)?;
            cursor.through(&format!("\\end{{{name}}}"), Reach::Paragraph)
        })?;
        self.standalone_or_opaque(span);
        Some(())
    }
}

fn is_tex(text: &str) -> bool {
    text.contains(['^', '_', '='])
        || text.split('\\').skip(1).any(|command| command.starts_with(char::is_alphabetic))
}
