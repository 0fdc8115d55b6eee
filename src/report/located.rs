//! What the formats of code hosts say about a finding.

use super::Located;
use crate::text::Language;

impl Located<'_> {
    /// The masked path from the repository's root, wherever the command ran.
    pub(super) fn path_from_root(&self) -> String {
        self.file.input.settings.leaks.mask(&self.file.input.path)
    }

    /// The message, followed by the suggestion unless it says that already.
    pub(super) fn describe(&self, language: Language) -> String {
        let message = self.finding.message.text(language);
        match self.finding.suggestion.as_deref().filter(|text| !message.contains(text)) {
            Some(text) => format!("{message} → {text}"),
            None => message.to_owned(),
        }
    }
}
