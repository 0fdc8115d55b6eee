//! Tests of japanese.
