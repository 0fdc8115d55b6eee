//! Tests of issues.
