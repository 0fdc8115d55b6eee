//! A client for GitHub.
