//! Rebuilds the Japanese tables.

fn main() {}
