//! The posts of `eval/`, built into the program.

use crate::diff::EntryKind;
use crate::files::{Files, Kind, Listing};
use crate::message::Result;

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../eval/", $path))),)*] };
}

const FILES: &[(&str, &str)] = embedded![
    "en/build-cache.md",
    "en/cli-tutorial.md",
    "en/database-move.md",
    "en/flaky-tests.md",
    "en/history-packs.md",
    "en/history.md",
    "en/illustrations.md",
    "en/incident.md",
    "en/lanternfish.md",
    "en/orders.md",
    "en/release-notes.md",
    "en/reminder-scheduler.md",
    "en/retries.md",
    "en/screen-reader-editor.md",
    "en/search-choice.md",
    "facts.md",
    "ja/android-startup.md",
    "ja/backup.md",
    "ja/certificate-renewal.md",
    "ja/code-review.md",
    "ja/editor-choice.md",
    "ja/history.md",
    "ja/hotaru.md",
    "ja/image-delivery.md",
    "ja/japanese-search.md",
    "ja/log-platform.md",
    "ja/new-plan.md",
    "ja/on-call.md",
    "ja/orders.md",
    "ja/setup-guide.md",
    "ja/support-story.md",
    "labels.toml",
    "proofread.toml",
];

pub struct Shipped(Listing);

impl Default for Shipped {
    fn default() -> Self {
        Self(FILES.iter().map(|(path, _)| (path.to_string(), EntryKind::File)).collect())
    }
}

impl Files for Shipped {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(FILES.iter().find(|(known, _)| *known == path).map(|(_, text)| text.as_bytes().to_vec()))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.0.kind(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}
