//! Reviews a pull request.
