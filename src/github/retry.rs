//! When to send a request again, and how fast to write.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use jiff::Timestamp;

use super::Error;
use crate::http::Reply;

pub const ATTEMPTS: u32 = 4;
/// A write that GitHub cut off may still be under way, so we wait before we look for it.
pub const SETTLE: Duration = Duration::from_secs(1);
/// A job should fail and say why, not sit out most of an hour.
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

/// The pause after a server error or a lost connection. Attempts count from 1.
pub fn backoff(attempt: u32) -> Duration {
    Duration::from_millis(100) * 4_u32.pow(attempt - 1)
}

/// How long a rate limit lasts, if it is worth waiting for.
pub fn rate_limit_wait(reply: &Reply, error: &Error, attempt: u32) -> Option<Duration> {
    let until_reset = || {
        reply.header("x-ratelimit-remaining").filter(|&remaining| remaining == "0")?;
        let reset: u64 = reply.header("x-ratelimit-reset")?.parse().ok()?;
        let now = Timestamp::now().as_second().unsigned_abs();
        Some(Duration::from_secs(reset.saturating_sub(now).saturating_add(1)))
    };
    // GitHub asks for a minute when it names no time, except for a write that came "too quickly".
    let unnamed = Duration::from_secs(if error.status == Some(422) { 2 } else { 60 }) * attempt;
    let wait = reply.retry_after().or_else(until_reset).unwrap_or(unnamed);
    (wait <= LONGEST_WAIT).then_some(wait)
}

/// GitHub allows 80 new things a minute: a burst of 20, then one a second, stays within that.
#[derive(Default)]
pub struct Pace(AtomicUsize);

impl Pace {
    pub fn before_creating(&self) {
        const BURST: usize = 20;
        if self.0.fetch_add(1, Ordering::Relaxed) >= BURST {
            std::thread::sleep(Duration::from_secs(1));
        }
    }
}

/// The last twentieth of the hourly limit is kept for writing the result, or a run that reads
/// very many files could not even say that it failed.
#[derive(Default)]
pub struct Reserve(AtomicBool);

impl Reserve {
    pub fn note(&self, reply: &Reply) {
        let number = |name| reply.header(name)?.parse::<u64>().ok();
        let is_ours = reply.header("x-ratelimit-resource") == Some("core");
        if let (true, Some(left), Some(limit)) =
            (is_ours, number("x-ratelimit-remaining"), number("x-ratelimit-limit"))
        {
            self.0.store(left < limit / 20, Ordering::Relaxed);
        }
    }

    pub fn is_reached(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
