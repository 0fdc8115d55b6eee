//! Gets the reply to a prompt: from a recording, from the cache, or from the model.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::{Mutex, OnceCell, Semaphore};

use super::cache::Cache;
use super::{Options, Recording};
use crate::llm::{Answer, Client, Model, Request, Tool, Turn, Usage, UserSettings};
use crate::message::{self, Message, Result};
use crate::report::{ModelUsage, planned};
use crate::review::{Job, PassView, Prompt, Remark, Reviewed};

const CONCURRENCY: usize = 12;
const MAX_CONCURRENCY: usize = 256;

pub struct Asker<'a> {
    source: Source<'a>,
    cache: Option<Cache>,
    cached: AtomicUsize,
    pub concurrency: usize,
}

enum Source<'a> {
    Live(Box<Live>, Option<&'a Recording>),
    Replay(&'a Recording),
    DryRun(Box<Model>),
}

struct Live {
    client: Client,
    permits: Semaphore,
    /// Set, for each system prompt, once the provider has had a chance to cache it.
    warm: Mutex<HashMap<String, Arc<OnceCell<()>>>>,
}

impl<'a> Asker<'a> {
    pub fn new(
        model: Model,
        user: &UserSettings,
        options: &Options,
        recording: Option<&'a Recording>,
    ) -> Result<Self> {
        let concurrency =
            user.concurrency.map_or(CONCURRENCY, |given| given.get().min(MAX_CONCURRENCY));
        let cache =
            if options.no_cache { None } else { Cache::open(&digest(&json!(model.identity()))) };
        let source = if options.dry_run {
            Source::DryRun(Box::new(model))
        } else {
            let (client, permits) = (Client::new(model)?, Semaphore::new(concurrency));
            Source::Live(Box::new(Live { client, permits, warm: Mutex::default() }), recording)
        };
        Ok(Self { source, cache, cached: AtomicUsize::new(0), concurrency })
    }

    pub fn replaying(recording: &'a Recording) -> Self {
        Self {
            source: Source::Replay(recording),
            cache: None,
            cached: AtomicUsize::new(0),
            concurrency: 1,
        }
    }

    pub fn is_dry_run(&self) -> bool {
        matches!(self.source, Source::DryRun(_))
    }

    /// `read` takes the arguments of the model's calls. What it cannot read is never stored.
    pub async fn ask<T>(&self, prompt: &Prompt, read: fn(&[Value]) -> Option<T>) -> Result<T> {
        let key = key(prompt);
        let (live, recording) = match &self.source {
            Source::Live(live, recording) => (live, recording),
            Source::Replay(recording) => {
                return read(&recording.replay(&key)?).ok_or_else(message::llm_malformed);
            }
            Source::DryRun(_) => unreachable!("a dry run only previews"),
        };
        if let Some(value) = self.cache.as_ref().and_then(|cache| read(&cache.get(&key)?)) {
            self.cached.fetch_add(1, Ordering::Relaxed);
            return Ok(value);
        }
        let Answer { calls, usage, .. } = live.ask(prompt).await?;
        let calls: Vec<Value> = calls
            .into_iter()
            .filter(|call| call.name == prompt.tool)
            .map(|call| call.arguments)
            .collect();
        let value = read(&calls).ok_or_else(message::llm_malformed)?;
        self.cache.iter().for_each(|cache| cache.put(&key, &calls));
        recording
            .iter()
            .for_each(|recording| recording.add(live.client.model(), &key, &calls, usage));
        Ok(value)
    }

    pub fn is_too_long(&self, prompt: &Prompt) -> bool {
        matches!(&self.source, Source::Live(live, _) if live.client.is_too_long(&request(prompt)))
    }

    /// Why the budget would stop the requests of a dry run.
    pub fn overrun(&self, planned: &planned::Planned) -> Option<Message> {
        let (Source::DryRun(model), total) = (&self.source, planned.plan().total) else {
            return None;
        };
        let overrun =
            model.budget().check(total.estimated_tokens, total.estimated_cost_usd).err()?;
        Some(message::planned_over_budget(overrun.message()))
    }

    /// What the cache knows of a long page.
    pub fn reviewed(&self, view: &PassView) -> Reviewed {
        let stored = || self.cache.as_ref()?.get(&view.key()?)?.pop();
        let reviewed = stored().and_then(|stored| serde_json::from_value(stored).ok());
        self.cached.fetch_add(usize::from(reviewed.is_some()), Ordering::Relaxed);
        reviewed.unwrap_or_default()
    }

    pub fn store_reviewed(
        &self,
        view: &PassView,
        known: &Reviewed,
        answered: &[(&Job, &[Remark])],
    ) {
        if let Some(cache) = &self.cache
            && !answered.is_empty()
            && let Some(key) = view.key()
        {
            cache.put(&key, &[json!(view.reviewed(known.clone(), answered))]);
        }
    }

    /// What a dry run would send. Nothing, if the reply is in the cache.
    pub fn preview(&self, prompt: &Prompt) -> Option<planned::Request> {
        let Source::DryRun(model) = &self.source else { return None };
        if self.cache.as_ref().is_some_and(|cache| cache.get(&key(prompt)).is_some()) {
            self.cached.fetch_add(1, Ordering::Relaxed);
            return None;
        }
        let request = request(prompt);
        let estimate = request.estimated_usage();
        Some(planned::Request {
            url: model.address(),
            body: model.body(&request),
            estimated_tokens: estimate.tokens(),
            estimated_cost_usd: model.cost(estimate),
            ..planned::Request::default()
        })
    }

    /// Tidies the cache, and says what the run used.
    pub fn finish(&self) -> ModelUsage {
        self.cache.iter().for_each(Cache::prune);
        let (model, usage, cost_usd) = match &self.source {
            Source::Live(live, _) => {
                let (model, usage) = (live.client.model(), live.client.usage());
                (Some(model.label()), usage, model.cost(usage))
            }
            Source::Replay(recording) => recording.replayed(),
            Source::DryRun(model) => (Some(model.label()), Usage::default(), None),
        };
        let Usage { requests, input_tokens, output_tokens, .. } = usage;
        let cached = self.cached.load(Ordering::Relaxed);
        ModelUsage {
            model,
            requests: requests as usize,
            cached,
            dropped: 0,
            input_tokens,
            output_tokens,
            cost_usd,
        }
    }
}

impl Live {
    /// Where it pays, the first request with a system prompt goes alone, and the rest follow it.
    async fn ask(&self, prompt: &Prompt) -> Result<Answer> {
        let request = request(prompt);
        let mut first = None;
        if self.client.model().caches_after_first_reply() {
            let warm = Arc::clone(self.warm.lock().await.entry(prompt.system.clone()).or_default());
            warm.get_or_init(|| async { first = Some(self.send(&request).await) }).await;
        }
        match first {
            Some(answer) => answer,
            None => self.send(&request).await,
        }
    }

    async fn send(&self, request: &Request) -> Result<Answer> {
        let _permit = self.permits.acquire().await;
        self.client.ask(request).await
    }
}

fn request(prompt: &Prompt) -> Request {
    Request {
        system: prompt.system.clone(),
        turns: vec![Turn::User(prompt.user.clone())],
        tools: vec![Tool::new(prompt.tool, prompt.purpose, prompt.arguments.clone())],
    }
}

fn key(prompt: &Prompt) -> String {
    digest(&json!([prompt.system, prompt.essence, prompt.tool, prompt.purpose, prompt.arguments]))
}

fn digest(value: &Value) -> String {
    Sha256::digest(value.to_string())[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
