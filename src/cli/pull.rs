//! `proofread diff --pr`

use super::{Outcome, Session, diff};

#[derive(clap::Args)]
#[group(id = "pull")]
pub struct Args {
    /// Review this GitHub pull request
    #[arg(long, value_name = "N")]
    pub pr: Option<u64>,
}

pub fn run(_: &Session, _number: u64, _: &diff::Args) -> Outcome {
    unimplemented!()
}
