//! `internal-address`

use crate::finding::Finding;
use crate::rules::Context;

pub fn check(_: &Context, _: &mut Vec<Finding>) {}
