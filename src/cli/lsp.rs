//! `proofread lsp`

use super::{Outcome, Session};
use crate::lsp::{self, Speech};

#[derive(clap::Args)]
pub struct Args {
    /// Has no effect: some clients always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(session: &Session, _: &Args) -> Outcome {
    let speech = Speech { language: session.language, is_chosen: session.language_is_chosen };
    let was_shut_down = lsp::serve(session.workspace.reloaded()?, speech)?;
    Ok(u8::from(!was_shut_down))
}
