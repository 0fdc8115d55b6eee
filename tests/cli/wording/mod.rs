//! Tests of wording.
