//! Issues, labels and search.
