//! What we store in our comments. Every later release must read it: see `docs/github.md`.

use serde::{Deserialize, Serialize};

pub const COMMENT: &str = "comment:v1";
pub const REVIEW: &str = "review:v1";
pub const SUMMARY: &str = "summary:v1";

/// In an inline comment.
#[derive(Clone, Serialize, Deserialize)]
pub struct CommentState {
    pub commit: String,
    pub findings: Vec<Point>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fixed: bool,
}

/// A finding as it was at the comment's commit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Point {
    pub rule: String,
    /// The digest of its text, without white space.
    pub text: String,
    /// Its first line, as git counts.
    pub line: usize,
    /// The digest of that line.
    pub line_text: String,
    /// Whether the file had other lines just like that one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeated: bool,
    /// In bytes from the start of the line.
    pub offset: usize,
    pub length: usize,
}

/// In the summary comment.
#[derive(Serialize, Deserialize)]
pub struct SummaryState {
    /// The key of the run that wrote it, if that run was complete.
    pub run: Option<String>,
}
