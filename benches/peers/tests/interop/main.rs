//! This crate beside other KEMs: what they share, and where they differ.

mod generic;
mod pqcrypto;
mod rusty;
