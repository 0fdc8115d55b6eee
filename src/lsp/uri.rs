//! Between file URIs and paths.
//!
//! The conversions of `ls_types` turn the host of a network share into a drive or drop it, so
//! those of `url` are used.

use std::path::{Path, PathBuf};

use reqwest::Url;
use tower_lsp_server::ls_types::Uri;

use super::wire;

/// `None` for another scheme, and for a file on another host where paths cannot name one.
pub fn file_of(uri: &Uri) -> Option<PathBuf> {
    // RFC 8089 has a second spelling for a share, with the host in the path.
    let share = uri.as_str().strip_prefix("file:////").filter(|_| cfg!(windows));
    let share = share.map(|share| format!("file://{}", share.trim_start_matches('/')));
    let url = Url::parse(share.as_deref().unwrap_or(uri.as_str())).ok()?;
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

pub fn uri_of(file: &Path) -> Option<Uri> {
    wire::escaped_uri(Url::from_file_path(file).ok()?.as_str()).parse().ok()
}
