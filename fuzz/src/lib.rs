//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use proofread::check::{Checked, Input};
use proofread::config::Banned;
use proofread::document::Format;
use proofread::files::NoFiles;
use proofread::message;
use proofread::settings::Settings;

/// Short private terms, so that the fuzzer meets them.
static SETTINGS: LazyLock<Arc<Settings>> = LazyLock::new(|| {
    let terms = ["Ab Cd", "リス"].map(|term| Banned { term: term.into(), ..Banned::default() });
    Arc::new(Settings::defaults(&terms).unwrap())
});

/// `None` for a text past a limit.
pub fn check(text: &str, format: Format) -> Option<Checked> {
    let input = Input::new("post.md", text.into(), format, SETTINGS.clone());
    let checked = proofread::check::check(input, &NoFiles);
    checked.inspect_err(|error| assert_ne!(*error, message::internal_error())).ok()
}
