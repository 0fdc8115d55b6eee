//! Pull requests on GitHub, and the report formats of code hosts.

pub mod fake;
