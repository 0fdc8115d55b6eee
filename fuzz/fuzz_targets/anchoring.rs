//! Whatever a model quotes and suggests, a finding lies in the source.
//! The input is a document, a quote and a suggestion, separated by `~`.
#![no_main]

use proofread::document::Format;
use proofread::review::{Brief, Page, Policy, distinct, remarks, rewrite};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [text, original, suggestion] = input.splitn(3, '~').collect::<Vec<_>>()[..] else { return };
    let Some(checked) = proofread_fuzz::check(text, Format::Markdown) else { return };
    let settings = &checked.input.settings;
    if let Ok(edits) = rewrite(&settings.leaks, text, original, suggestion) {
        proofread::fix::apply(text, &edits);
    }
    let review = json!({
        "original": original, "suggestion": suggestion, "evidence": suggestion,
        "comment": "Why.", "confidence": 1, "category": "credentials",
    });
    let remark = &remarks(&[json!({"reviews": [review]})]).unwrap()[0];
    let policy = Policy::new(settings, None, None).unwrap();
    let page = Page::new(&checked, &policy);
    for job in page.views().iter().flat_map(|view| view.jobs(&Default::default())) {
        let brief = Brief::new(job).unwrap();
        brief.review();
        for finding in distinct(brief.judge(remark).into_iter().collect()) {
            assert!(text.get(finding.span.range()).is_some());
        }
    }
});
