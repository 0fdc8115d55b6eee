mod conversation;
mod events;
mod fake;
mod measure;
mod queue;
mod resolve;
mod resolve_guards;
pub mod rig;
mod triage;
