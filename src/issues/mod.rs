//! Triage and resolve.
