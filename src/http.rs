//! The HTTP client that models and GitHub share.
