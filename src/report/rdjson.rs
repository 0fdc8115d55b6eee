//! The `rdjson` format.

use std::io::{self, Write};

use super::Report;
use crate::text::Language;

pub fn write(_: &mut dyn Write, _: &Report, _: Language) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
