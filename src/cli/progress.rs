//! A progress bar that appears only on a terminal, and only once a run has kept someone waiting.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Progress {
    shown_from: Option<Instant>,
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        let shown_from = std::io::stderr().is_terminal().then(|| Instant::now() + PATIENCE);
        Self { shown_from, done: AtomicU64::new(0), bar: OnceLock::new() }
    }

    pub fn step(&self, total: usize) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.shown_from.is_some_and(|from| Instant::now() >= from) {
            self.bar.get_or_init(|| bar(total)).set_position(done);
        }
    }
}

/// A bar that clears itself when dropped, and draws nothing off a terminal.
pub fn bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")
        .expect("a valid template");
    ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
