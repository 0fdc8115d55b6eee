//! Scores a model and prompts on labelled documents.

mod labels;
mod score;
mod shipped;
mod table;

pub use labels::Suite;
pub use score::Score;
pub use shipped::Shipped;
