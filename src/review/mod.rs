//! The model review without any I/O: blocks into prompts, and replies into anchored findings.
//!
//! A [`Page`] under a [`Policy`] has a [`PassView`] for each pass, which divides what is not yet
//! [`Reviewed`] into [`Job`]s. A job's [`Brief`] writes its prompts and turns the model's
//! [`Remark`]s into [`Candidate`]s, of which [`distinct`] makes the findings.

mod anchor;
mod brief;
mod candidate;
mod chunk;
mod facts;
mod fold;
mod guard;
mod job;
mod judge;
mod mapped;
mod narrow;
mod page;
mod pass_view;
mod policy;
mod prompt;
mod public;
mod redact;
mod relevance;
mod reply;
mod reviewed;
mod rewrite;

pub use anchor::Miss;
pub use brief::Brief;
pub use candidate::{Candidate, distinct};
pub use job::Job;
pub use judge::Refusal;
pub use page::Page;
pub use pass_view::PassView;
pub use policy::{Pass, Policy};
pub use prompt::Prompt;
pub use redact::OPENER;
pub use reply::{Remark, decision, remarks};
pub use reviewed::Reviewed;
pub use rewrite::rewrite;
