//! A blocking GitHub client. Requests are serial, as GitHub asks. Knows nothing of prose or rules.

mod account;
mod client;
mod comments;
mod commit;
mod error;
mod event;
pub mod issues;
pub mod markdown;
mod pulls;
mod retry;
mod site;
mod snapshot;

pub use account::User;
pub use client::Client;
pub use comments::Comment;
pub use commit::NewFile;
pub use error::{Error, Result};
pub use event::{Command, Event};
pub use pulls::{
    Branch, ChangedFile, FileStatus, NewComment, PullRequest, Repository, ReviewComment,
};
pub use site::Site;
pub use snapshot::{Snapshot, TreeEntry};

pub use crate::text::percent_encode as encode;
