//! English words and the slips made in them.
