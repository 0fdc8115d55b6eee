//! A verdict, and what code demands of one.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::github::issues::Label;
use crate::issues::agent::{Stop, number, refuse, text};
use crate::llm::Call;

const MAX_LABELS: usize = 5;
const MAX_COMMENT_CHARACTERS: usize = 2000;
/// Parts of the names that projects give to the label for "please tell us more".
const ASKING_FOR_DETAILS: &[&str] =
    &["info", "detail", "repro", "clarif", "incomplete", "unclear", "情報", "詳細"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Bug,
    Feature,
    Question,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    Low,
    #[default]
    Medium,
    High,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub priority: Priority,
    pub labels: Vec<String>,
    pub duplicate_of: Option<u64>,
    pub comment_draft: String,
    pub confidence: f64,
    pub explanation: String,
    pub lessons: Vec<String>,
}

impl Verdict {
    /// Reads a `send_verdict` call. A refusal names every fault, so that one repair is enough.
    pub(super) fn read(call: &Call, known: &[Label], candidates: &[u64]) -> Result<Self, Stop> {
        let mut faults = Vec::new();
        let verdict = Self {
            kind: or_note(choice(call, "type", "bug, feature or question"), &mut faults),
            priority: or_note(choice(call, "priority", "low, medium or high"), &mut faults),
            labels: or_note(labels(&call.arguments["labels"], known), &mut faults),
            duplicate_of: or_note(duplicate(call, candidates), &mut faults),
            confidence: or_note(confidence(call), &mut faults),
            comment_draft: text(call, "comment_draft").trim().to_owned(),
            explanation: text(call, "explanation").trim().to_owned(),
            lessons: Vec::new(),
        };
        faults.extend(verdict.inconsistency());
        if faults.is_empty() { Ok(verdict) } else { refuse(faults.join(" ")) }
    }

    fn inconsistency(&self) -> Option<String> {
        let has_label = |is_it: fn(&str) -> bool| self.labels.iter().any(|name| is_it(name));
        let fault = if self.comment_draft.is_empty() && has_label(asks_for_details) {
            "A request for details needs a `comment_draft` that asks for them."
        } else if self.duplicate_of.is_none() && has_label(marks_duplicate) {
            "The label for duplicates needs a valid `duplicate_of`."
        } else if self.comment_draft.chars().count() > MAX_COMMENT_CHARACTERS {
            "`comment_draft` is too long: write a few sentences."
        } else {
            return None;
        };
        Some(fault.to_owned())
    }
}

/// The word that stands for a kind, a priority or a state in JSON.
pub(super) fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

pub(super) fn marks_duplicate(label: &str) -> bool {
    label.to_lowercase().contains("duplicate") || label.contains("重複")
}

fn asks_for_details(label: &str) -> bool {
    ASKING_FOR_DETAILS.iter().any(|part| label.to_lowercase().contains(part))
}

/// The label's own spelling. GitHub ignores case.
pub(super) fn find_label<'a>(known: &'a [Label], name: &str) -> Option<&'a String> {
    known.iter().map(|label| &label.name).find(|it| it.to_lowercase() == name.to_lowercase())
}

fn or_note<T: Default>(field: Result<T, String>, faults: &mut Vec<String>) -> T {
    field.map_err(|fault| faults.push(fault)).unwrap_or_default()
}

fn choice<T: for<'a> Deserialize<'a>>(call: &Call, name: &str, of: &str) -> Result<T, String> {
    serde_json::from_value(text(call, name).trim().to_lowercase().into())
        .map_err(|_| format!("`{name}` must be {of}."))
}

fn confidence(call: &Call) -> Result<f64, String> {
    let given = number(call, "confidence").filter(|value| (0.0..=1.0).contains(value));
    given.ok_or_else(|| "`confidence` must be a number from 0 to 1.".to_owned())
}

fn labels(given: &Value, known: &[Label]) -> Result<Vec<String>, String> {
    let given = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
    let (mut labels, mut unknown) = (Vec::new(), Vec::new());
    for name in given.iter().filter(|name| !name.is_null() && *name != "") {
        match name.as_str().and_then(|name| find_label(known, name.trim())) {
            Some(label) if labels.contains(label) => {}
            Some(label) => labels.push(label.clone()),
            None => unknown.push(name.clone()),
        }
    }
    if !unknown.is_empty() {
        let unknown = Value::from(unknown);
        return Err(format!(
            "The labels {unknown} do not exist or are not yours: see list_labels."
        ));
    }
    if labels.len() > MAX_LABELS {
        return Err(format!("Give at most {MAX_LABELS} labels."));
    }
    Ok(labels)
}

fn duplicate(call: &Call, candidates: &[u64]) -> Result<Option<u64>, String> {
    let given = &call.arguments["duplicate_of"];
    let number = number(call, "duplicate_of");
    if given.is_null() || number == Some(0.0) || ["", "null", "none"].iter().any(|it| given == it) {
        return Ok(None);
    }
    let found = candidates.iter().copied().find(|&candidate| number == Some(candidate as f64));
    found.map(Some).ok_or_else(|| {
        format!(
            "`duplicate_of` is {given}, but must be 0 or another issue that a search returned: \
             {candidates:?}."
        )
    })
}
