//! A model's replies in one file, so that a score can be worked out again without the model.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::llm::{Model, Usage};
use crate::message::{self, Result};

const VERSION: u32 = 1;

#[derive(Default)]
pub struct Recording {
    is_replay: bool,
    entries: Mutex<BTreeMap<String, Entry>>,
    /// The keys that were asked for since the last summary.
    replayed: Mutex<Vec<String>>,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    /// A digest of the prompt.
    key: String,
    model: String,
    input_tokens: u64,
    output_tokens: u64,
    cost_usd: Option<f64>,
    calls: Vec<Value>,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let invalid = |cause: String| message::recording_unreadable(path.display(), cause);
        let text = std::fs::read_to_string(path).map_err(|error| invalid(error.to_string()))?;
        let mut entries = BTreeMap::new();
        for entry in serde_json::Deserializer::from_str(&text).into_iter::<Entry>() {
            let entry = entry.map_err(|error| invalid(error.to_string()))?;
            if entry.version > VERSION {
                return Err(message::recording_too_new(path.display()));
            }
            entries.insert(entry.key.clone(), entry);
        }
        Ok(Self { is_replay: true, entries: Mutex::new(entries), ..Self::default() })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let line = |entry: &Entry| format!("{}\n", serde_json::json!(entry));
        let text: String = lock(&self.entries).values().map(line).collect();
        std::fs::write(path, text)
            .map_err(|error| message::recording_unwritable(path.display(), error))
    }

    pub(super) fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub(super) fn add(&self, model: &Model, key: &str, calls: &[Value], usage: Usage) {
        let entry = Entry {
            version: VERSION,
            key: key.to_owned(),
            model: model.label(),
            input_tokens: usage.input_tokens,
            output_tokens: usage.output_tokens,
            cost_usd: model.cost(usage),
            calls: calls.to_vec(),
        };
        lock(&self.entries).insert(key.to_owned(), entry);
    }

    pub(super) fn replay(&self, key: &str) -> Result<Vec<Value>> {
        let calls =
            lock(&self.entries).get(key).ok_or_else(message::recording_lacks_reply)?.calls.clone();
        lock(&self.replayed).push(key.to_owned());
        Ok(calls)
    }

    /// The model, the usage and the cost of what was replayed.
    pub(super) fn replayed(&self) -> (Option<String>, Usage, Option<f64>) {
        let (entries, keys) = (lock(&self.entries), std::mem::take(&mut *lock(&self.replayed)));
        let used = || keys.iter().map(|key| &entries[key]);
        let mut usage = Usage::default();
        for &Entry { input_tokens, output_tokens, .. } in used() {
            usage += Usage { requests: 1, input_tokens, output_tokens, ..Usage::default() };
        }
        (
            used().next().map(|entry| entry.model.clone()),
            usage,
            used().map(|entry| entry.cost_usd).sum(),
        )
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
