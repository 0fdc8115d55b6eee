//! The model layer, against strict fakes of the three wire formats.

pub mod fake;
mod strict;
