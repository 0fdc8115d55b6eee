//! Rebuilds the English tables.

fn main() {}
