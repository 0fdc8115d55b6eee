//! Counts what a run has spent, and holds back a request that would pass its budget.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::{Budget, Overrun, Price, Usage};

pub struct Ledger {
    budget: Budget,
    price: Option<Price>,
    totals: Mutex<Totals>,
    released: Notify,
}

#[derive(Default)]
struct Totals {
    spent: Usage,
    /// What the requests that are under way are expected to take.
    reserved: Usage,
    /// What had been estimated for the requests that were billed.
    estimated: Usage,
    has_refused: bool,
}

/// A request's share of the budget. Dropping it releases the share, and bills nothing.
pub struct Reservation<'a> {
    ledger: &'a Ledger,
    estimate: Usage,
    share: Usage,
}

impl Ledger {
    pub fn new(budget: Budget, price: Option<Price>) -> Self {
        Self { budget, price, totals: Mutex::default(), released: Notify::new() }
    }

    pub fn spent(&self) -> Usage {
        self.totals().spent
    }

    pub fn has_refused(&self) -> bool {
        self.totals().has_refused
    }

    /// An estimate, raised by how far the earlier ones fell short on average.
    /// Only replies show how much a model thinks, and what a gateway adds to a prompt.
    pub fn forecast(&self, estimate: Usage) -> Usage {
        let Totals { spent, estimated, .. } = *self.totals();
        let shortfall = spent.minus(estimated);
        let average = |tokens: u64| tokens.checked_div(estimated.requests).unwrap_or(0);
        self.priced(Usage {
            input_tokens: estimate.input_tokens + average(shortfall.input_tokens),
            output_tokens: estimate.output_tokens + average(shortfall.output_tokens),
            ..estimate
        })
    }

    /// Before it refuses, it waits for the requests that are under way: they may take less than
    /// their shares.
    pub async fn reserve(&self, estimate: Usage) -> Result<Reservation<'_>, Overrun> {
        loop {
            let released = self.released.notified();
            if let Some(reservation) = self.try_reserve(estimate)? {
                return Ok(reservation);
            }
            released.await;
        }
    }

    fn try_reserve(&self, estimate: Usage) -> Result<Option<Reservation<'_>>, Overrun> {
        let share = self.forecast(estimate);
        let mut totals = self.totals();
        let total = totals.spent + totals.reserved + share;
        match self.budget.check(total.tokens(), total.cost_usd) {
            Ok(()) => {
                totals.reserved += share;
                Ok(Some(Reservation { ledger: self, estimate, share }))
            }
            Err(_) if totals.reserved.requests > 0 => Ok(None),
            Err(overrun) => {
                totals.has_refused = true;
                Err(overrun)
            }
        }
    }

    /// Fills in the cost: from the price, or else at the rate that the service has charged so far.
    fn priced(&self, usage: Usage) -> Usage {
        let spent = self.spent();
        let by_price = self.price.map(|price| price.of(usage));
        let by_rate =
            || Some(spent.cost_usd? * usage.tokens() as f64 / spent.tokens().max(1) as f64);
        Usage { cost_usd: usage.cost_usd.or(by_price).or_else(by_rate), ..usage }
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reservation<'_> {
    /// Enters what the request took, and returns that with its cost.
    pub fn settle(self, usage: Usage) -> Usage {
        let usage = self.ledger.priced(usage);
        let mut totals = self.ledger.totals();
        totals.spent += usage;
        if usage.tokens() > 0 {
            totals.estimated += self.estimate;
        }
        usage
    }

    /// For a request that was sent and has no reply: the service may finish it, and bill it.
    pub fn settle_unanswered(self) {
        let share = self.share;
        self.settle(share);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut totals = self.ledger.totals();
        totals.reserved = totals.reserved.minus(self.share);
        self.ledger.released.notify_waiters();
    }
}
