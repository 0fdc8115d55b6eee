//! Every rule does what its page says.

use proofread::rule::BUILT_IN;

use crate::support::found;

#[test]
fn examples_hold() {
    for rule in BUILT_IN.iter().filter(|rule| !rule.name.starts_with("llm/")) {
        let examples = rule.page().examples;
        assert!(
            examples.iter().any(|example| example.wrong.is_some()),
            "{} shows nothing that it finds",
            rule.name
        );
        for example in &examples {
            let findings =
                |text: &str| found(rule.name, example.settings.as_deref().unwrap_or(""), text);
            if let Some(wrong) = &example.wrong {
                assert_ne!(findings(wrong), [], "{} is silent on {wrong:?}", rule.name);
            }
            if let Some(right) = &example.right {
                assert_eq!(findings(right), [], "{} speaks on {right:?}", rule.name);
            }
        }
    }
}
