//! `proofread triage` and `proofread resolve`

use super::{Outcome, Session};
use crate::github::Event;

#[derive(clap::Args)]
pub struct TriageArgs {}

#[derive(clap::Args)]
pub struct ResolveArgs {}

pub fn triage(_: &Session, _: &TriageArgs) -> Outcome {
    unimplemented!()
}

pub fn resolve(_: &Session, _: &ResolveArgs) -> Outcome {
    unimplemented!()
}

#[derive(clap::Args)]
pub struct EventArgs {}

pub fn on_event(_: &Session, _: &Event, _: &EventArgs) -> Outcome {
    unimplemented!()
}
