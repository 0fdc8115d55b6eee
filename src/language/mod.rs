//! What we know of English and Japanese. Reads plain prose; knows nothing of Markdown or settings.

mod dot_product;
pub mod english;
pub mod japanese;

use crate::message::Message;
use crate::text::Span;

/// A place in prose that probably holds a slip.
#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// Never empty: an insertion takes in a neighbour.
    pub span: Span,
    pub replacement: String,
    /// Says what kind of slip is suspected.
    pub message: Message,
}
