//! Resolve: a model edits files in memory, and code makes a pull request of them.

mod draft;
mod overlay;
mod policy;
mod publish;
mod search;
mod tools;
mod tracker;

use std::sync::Arc;

pub use publish::{Proposal, Published};
pub use tracker::report_failure;

use super::agent::Agent;
use super::{Desk, Spent, Thread};
use crate::message::{self, Message, Result};
use draft::Draft;
use tools::{Conclusion, Editing};
use tracker::Tracker;

pub enum Outcome {
    Published(Published),
    /// What would be published if posting were on.
    Planned {
        proposal: Proposal,
        patch: String,
    },
    /// With the reason, which is safe to post.
    Unchanged(Message),
}

pub struct Run {
    pub outcome: Result<Outcome>,
    pub spent: Spent,
    /// Whether the tracking comment says how it ended.
    pub tracked: Result<()>,
}

impl Published {
    pub fn describe(&self) -> Message {
        let Self { url, is_new, .. } = self;
        if *is_new { message::resolve_opened(url) } else { message::resolve_updated(url) }
    }
}

/// `note` is what the maintainer added to the command.
pub fn resolve(desk: &Desk, thread: &Thread, note: &str) -> Result<Run> {
    let (tracker, mut spent) = (Tracker::start(desk, thread)?, Spent::default());
    let outcome = work(desk, thread, note, &tracker, &mut spent);
    Ok(Run { tracked: tracker.finish(&outcome), outcome, spent })
}

fn work(
    desk: &Desk,
    thread: &Thread,
    note: &str,
    tracker: &Tracker,
    spent: &mut Spent,
) -> Result<Outcome> {
    if thread.issue.is_closed() {
        return Ok(Outcome::Unchanged(message::issues_closed()));
    }
    if thread.text().trim().is_empty() && thread.discussion().is_empty() && note.is_empty() {
        return Ok(Outcome::Unchanged(message::issues_empty()));
    }
    let agent = Agent::new(desk)?;
    let earlier = publish::earlier_pull(desk, thread.number())?;
    let earlier = earlier.as_ref();
    // Building on the earlier branch keeps what people have pushed to it.
    let tip = earlier.map(|pull| desk.github.branch_tip(pull.branch())).transpose()?.flatten();
    let base = tip.map_or_else(|| desk.base.clone(), |tip| Arc::new(desk.github.snapshot(&tip)));
    let draft = Draft::new(desk, base);
    let mut editing = Editing { desk, thread, note, earlier, draft, was_reminded: false };
    let conclusion;
    (conclusion, *spent) = agent.run(&mut editing);
    let proposal = match conclusion? {
        Conclusion::Propose { title, body } => Proposal::new(desk, &title, &body),
        Conclusion::Decline(reason) => {
            return Ok(Outcome::Unchanged(Message::verbatim(publish::inert(desk, &reason))));
        }
    };
    if !desk.post {
        return Ok(Outcome::Planned { proposal, patch: editing.draft.patch()? });
    }
    tracker.show(&message::resolve_publishing(editing.draft.changes().len()))?;
    publish::publish(desk, thread, &editing.draft, &proposal, earlier).map(Outcome::Published)
}
