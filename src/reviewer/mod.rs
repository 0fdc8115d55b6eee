//! Runs model requests.
