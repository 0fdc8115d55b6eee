//! Blocks to prompts, and replies to anchored findings.
