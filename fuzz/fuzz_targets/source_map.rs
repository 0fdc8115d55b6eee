//! Prose maps to ascending spans of the source, and back.
#![no_main]

use proofread::document::{Document, Format};
use proofread::text::Span;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for format in [Format::Markdown, Format::Mdx, Format::Plain] {
        let document = Document::parse(text, format);
        let mut last = Span::default();
        for (at, c) in document.prose.char_indices() {
            let source = document.source_span(Span::at(at, c.len_utf8()));
            assert!(
                text.get(source.range()).is_some() && (last.end <= source.start || last == source)
            );
            assert!(
                document
                    .prose_span(source)
                    .is_none_or(|prose| document.prose.get(prose.range()).is_some())
            );
            last = source;
        }
        for pair in document.words.windows(2) {
            document.rewrite(pair[0].span().cover(pair[1].span()), document.word(pair[1]));
        }
        for block in &document.blocks {
            assert!(text.get(block.source.range()).is_some());
            document.plain_text(block.prose);
        }
        let mut spans = document.code.iter().map(|code| code.source).chain(document.comments);
        assert!(spans.all(|span| text.get(span.range()).is_some()));
    }
});
