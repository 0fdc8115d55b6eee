//! `article`, and `likely-typo` in English.

use crate::finding::Finding;
use crate::rules::Context;

pub fn article(_: &Context, _: &mut Vec<Finding>) {}

pub fn likely_typo(_: &Context, _: &mut Vec<Finding>) {}
