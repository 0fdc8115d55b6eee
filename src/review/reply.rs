//! Reads the arguments of the model's calls.

use serde::Serialize;
use serde_json::Value;

/// A finding as the model gave it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remark {
    pub(super) original: String,
    pub(super) suggestion: Option<String>,
    pub(super) comment: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) category: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) evidence: String,
    #[serde(skip)]
    pub(super) confidence: Option<f64>,
}

impl Remark {
    pub(super) fn read(review: &Value) -> Self {
        let text = |name: &str| review[name].as_str().map(str::to_owned);
        let confidence = review["confidence"].as_f64().or_else(|| text("confidence")?.parse().ok());
        Self {
            original: text("original").unwrap_or_default(),
            suggestion: text("suggestion"),
            comment: text("comment").unwrap_or_default(),
            category: text("category").unwrap_or_default().trim().to_owned(),
            evidence: text("evidence").unwrap_or_default(),
            confidence: confidence.map(|given| if given > 1.0 { given / 100.0 } else { given }),
        }
    }

    /// What [`Self::read`] makes this remark of.
    pub(super) fn as_given(&self) -> Value {
        let mut review = serde_json::json!(self);
        review["confidence"] = self.confidence.into();
        review
    }

    fn is_blank(&self) -> bool {
        self.original.trim().is_empty() && self.comment.trim().is_empty()
    }
}

/// The findings of all calls. `None` if the reply is malformed, which is not the same as clean.
pub fn remarks(calls: &[Value]) -> Option<Vec<Remark>> {
    let lists: Vec<&Vec<Value>> =
        calls.iter().map(|call| call["reviews"].as_array()).collect::<Option<_>>()?;
    let remarks: Vec<Remark> = lists.into_iter().flatten().map(Remark::read).collect();
    let is_nonsense =
        calls.is_empty() || (!remarks.is_empty() && remarks.iter().all(Remark::is_blank));
    (!is_nonsense).then_some(remarks)
}

/// Whether a verification keeps its finding. `None` if it does not say.
pub fn decision(calls: &[Value]) -> Option<bool> {
    let keep = &calls.first()?["keep"];
    keep.as_bool().or_else(|| keep.as_str()?.parse().ok())
}
