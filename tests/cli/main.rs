//! Tests through the binary. They share one crate, so that they are linked once.

mod change;
mod core;
mod editor;
mod english;
mod issues;
mod japanese;
mod model;
mod policy;
mod pull;
mod slips;
mod support;
mod wording;
