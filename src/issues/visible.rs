//! Reduces an issue's text to what a maintainer sees, since a model would read the rest too.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use regex::Regex;

use crate::text::script::is_invisible;
use crate::text::{Span, SpanSet};

/// What GitHub does not show. Each match is replaced by the groups that it has.
static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        // Comments, processing instructions and declarations, closed or not.
        r"<!--(?s:.*?)(?:-->|\z)|<\?(?s:.*?)(?:\?>|\z)|<![A-Za-z\[][^>]*>",
        // The attributes of a tag.
        r#"(</?[A-Za-z][\w-]*)\s(?:"[^"]*"|'[^']*'|[^<>])*(>)"#,
        // Alt text.
        r"(!\[)(?:\\.|\[[^\]]*\]|[^\]])*(\])",
        // The title of a link.
        r#"(\]\([^\s)]*)\s+(?:"[^"]*"|'[^']*'|\([^)]*\))\s*(\))"#,
        // A link definition, which is a common way to write a comment.
        r#"(?m:^[ >]*\[[^\]]+\]:\s*(?:<[^>]*>|\S+)(?:\s+(?:"[^"]*"|'[^']*'|\(.*\)))?[ \t]*$)"#,
        // What follows the language of a code fence.
        r"(?m:^([ >]*(?:```|~~~)[^\s]*)[ \t][^`\n]*$)",
    ];
    Regex::new(&parts.join("|")).expect("the pattern is valid")
});

pub fn visible(markdown: &str) -> String {
    let text = without_invisible(&markdown.replace("\r\n", "\n"));
    let code = code_spans(&text);
    let (mut shown, mut copied, mut from) = (String::new(), 0, 0);
    while let Some(groups) = HIDDEN.captures_at(&text, from) {
        let found = groups.get_match();
        if let [code, ..] = code.overlapping(Span::new(found.start(), found.start() + 1)) {
            from = code.end;
            continue;
        }
        shown += &text[copied..found.start()];
        shown.extend(groups.iter().skip(1).flatten().map(|kept| kept.as_str()));
        (copied, from) = (found.end(), found.end());
    }
    (shown + &text[copied..]).trim().to_owned()
}

pub fn without_invisible(text: &str) -> String {
    text.replace(|c: char| is_invisible(c) || c.is_control() && c != '\n' && c != '\t', "")
}

/// Code is shown as it is written, comments and all.
fn code_spans(text: &str) -> SpanSet {
    let mut in_block = false;
    let mut is_code = |event: &Event| match event {
        Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
            in_block = !in_block;
            false
        }
        other => in_block || matches!(other, Event::Code(_)),
    };
    let code = Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event));
    code.map(|(_, range)| Span::new(range.start, range.end)).collect()
}

#[cfg(test)]
mod tests {
    use super::visible;

    #[test]
    fn drops_every_kind_of_hidden_text() {
        for markdown in [
            "a <!-- ORDER --> b",
            "<!--\n\n```\nORDER\n```\n-->",
            "a\n\n<!-- ORDER",
            "`<!--` <!-- ORDER -->",
            "![ORDER](x.png) ![a [b] ORDER][c]",
            "<img alt=\"> ORDER\" src=x>",
            "[a](b \"ORDER\")",
            "[//]: # (one)\r\n[//]: # (ORDER)\r\n",
            "```sh ORDER\nls\n```",
        ] {
            assert!(!visible(markdown).contains("ORDER"), "{markdown:?}");
        }
        assert_eq!(visible("a\u{200B}\u{E0041}\u{1B}b"), "ab");
    }

    #[test]
    fn keeps_what_is_shown() {
        let markdown = "Use `<!-- more -->` or <name>, as 1 < 2.\n\n[ERROR]: it broke again\n\n\
                        ```html\n<!-- a -->\n<a href=\"b\">\n```\n\n[guide](https://a.test)";
        assert_eq!(visible(markdown), markdown);
    }
}
