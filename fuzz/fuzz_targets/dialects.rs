//! Any text in any dialect is checked without a failure, and every finding can be printed.
#![no_main]

use proofread::document::Format;
use proofread::report::{OutputFormat, Report};
use proofread::text::Language;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for format in [Format::Markdown, Format::Mdx, Format::Plain] {
        let Some(checked) = proofread_fuzz::check(text, format) else { return };
        let mut report = Report::default();
        report.add(checked, true, false);
        for format in [OutputFormat::Text, OutputFormat::Json] {
            report.write(&mut std::io::sink(), format, Language::English, false).unwrap();
        }
    }
});
