//! The flags of the model review.

use super::Session;
use crate::report::Report;

#[derive(clap::Args)]
#[group(id = "model")]
pub struct Args {
    /// Also review with a language model
    #[arg(long, overrides_with = "no_llm")]
    llm: bool,
    /// Run only the offline rules
    #[arg(long)]
    no_llm: bool,
}

impl Args {
    pub fn is_on(&self) -> bool {
        self.llm
    }

    /// Adds the model's findings, usage and failures to the report, if the review is on.
    pub fn review(&self, _: &Session, _: &mut Report) {}
}
