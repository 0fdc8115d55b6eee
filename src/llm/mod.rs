//! Clients for language models.
