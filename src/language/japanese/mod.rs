//! Japanese text and the slips made in it.
