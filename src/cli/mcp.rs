//! `proofread mcp`

use super::{Outcome, Session};
use crate::mcp;

#[derive(clap::Args)]
pub struct Args {
    /// Let the agent ask for model reviews
    #[arg(long)]
    llm: bool,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    mcp::serve(session.workspace.reloaded()?, session.language_here(), args.llm)?;
    Ok(0)
}
