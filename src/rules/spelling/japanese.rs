//! `likely-typo` in Japanese.

use crate::finding::Finding;
use crate::rules::Context;

pub fn likely_typo(_: &Context, _: &mut Vec<Finding>) {}
