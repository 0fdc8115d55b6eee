//! `secret`

use crate::message::Message;
use crate::text::Span;

pub fn find(_text: &str) -> Vec<(Span, Message)> {
    Vec::new()
}
