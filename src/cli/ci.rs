//! `proofread ci`

use super::{Outcome, Session};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Session, _: &Args) -> Outcome {
    unimplemented!()
}
