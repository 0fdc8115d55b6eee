//! `proofread triage` and `proofread resolve`

use super::{Outcome, Session};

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
