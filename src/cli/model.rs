//! The flags of the model review.

use super::{Session, output, progress};
use crate::llm::UserSettings;
use crate::message;
use crate::report::Report;
use crate::reviewer::{self, Options};

#[derive(clap::Args)]
#[group(id = "model")]
pub struct Args {
    /// Also review with a language model
    #[arg(long, overrides_with = "no_llm")]
    llm: bool,
    /// Run only the offline rules
    #[arg(long)]
    no_llm: bool,
    /// The model's passes: structure, typo, clarity, security, compliance, facts, or your own
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    passes: Option<Vec<String>>,
    /// A request of your own to the model
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Neither read nor write the cache of the model's replies
    #[arg(long)]
    no_cache: bool,
    /// Show what the model review would cost, by pass, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// With --dry-run, also print each request that would be sent
    #[arg(long, requires = "dry_run")]
    show_requests: bool,
}

impl Args {
    /// Whether a flag, or the user's own settings, ask for the model.
    pub fn is_on(&self) -> bool {
        // Settings that cannot be read may be asking for it. The review then says what is wrong with them.
        !self.no_llm && (self.llm || self.dry_run || UserSettings::is_enabled().unwrap_or(true))
    }

    pub fn is_refused(&self) -> bool {
        self.no_llm
    }

    pub fn options(&self) -> Options {
        let Self { passes, note, no_cache, dry_run, show_requests, .. } = self;
        Options {
            passes: passes.clone(),
            note: note.clone(),
            no_cache: *no_cache,
            dry_run: *dry_run,
            show_requests: *show_requests,
            verify: None,
        }
    }

    /// Adds the model's findings, usage and failures to the report, if the review is on.
    pub fn review(&self, session: &Session, report: &mut Report) {
        if !self.is_on() {
            if !self.no_llm && (self.passes.is_some() || self.note.is_some()) {
                report.notices.push(message::review_needs_llm().into());
            }
            return;
        }
        block_on(reviewer::review(report, &self.options(), progress_bar()));
        if let Some(model) = &report.llm.model {
            let said = if self.dry_run {
                report.planned.estimate(model)
            } else {
                message::review_model(model)
            };
            output::say(&said, session.language_here());
        }
    }
}

/// Takes how many jobs are done, and of how many. The bar goes when it is dropped.
pub fn progress_bar() -> impl Fn(usize, usize) + Sync {
    let bar = progress::bar(0);
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.expect("the system gives a runtime its few handles").block_on(future)
}
