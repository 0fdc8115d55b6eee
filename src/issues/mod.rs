//! Sorts readers' issues, and turns them into pull requests.
//!
//! Both commands run the tool loop of `agent`. Their tools only read, or change memory: whatever
//! reaches GitHub is written by code after the loop has ended, and only when posting is on.

mod agent;
mod desk;
pub mod resolve;
mod spent;
mod thread;
pub mod triage;
mod visible;

pub use desk::Desk;
pub use spent::Spent;
pub use thread::Thread;
